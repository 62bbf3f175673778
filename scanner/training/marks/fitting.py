"""The marks network, and its training on a stream of tiles."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from judge.puzzles.pencil_marks import CellMark
from scanner.reading.marks.lattice import CHANNELS, HEADS, IN_CELLS, PLANES
from scanner.simulation.page import Random
from scanner.training import weights
from scanner.training.descent import Descent, quickly, temper
from scanner.training.marks.tiles import UNASKED, Tile

_BATCH = 10
_RATE, _RESUMED_RATE = 3e-3, 2.4e-3
_FRESH = 2  # New tiles for each step, so each is seen five times.
_KEPT = 5000
_EASY, _HARD = 0.8, 4.0  # Losses. A tile is seen more often, the harder it is between these.
_WEIGHTS = {"cell": 0.6, "inked": 0.3, "cancelled": 0.4}
_ROUND = 1000  # Steps between reports.


def _layer(before: int, after: int, kernel: int = 3, stride: int = 1) -> list[Any]:
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]


class _Residual(nn.Sequential):  # type: ignore[misc]
    def forward(self, features: Any) -> Any:
        return features + super().forward(features)


def network(seed: int) -> Any:
    """Sixteen pixels to a node, and each node sees about two cells each way."""
    torch.manual_seed(seed)
    return nn.Sequential(
        *_layer(PLANES, 16, 5, 2),
        *_layer(16, 48, 3, 2),
        *_layer(48, 96, 3, 2),
        _Residual(*_layer(96, 96)),
        *_layer(96, 128, 3, 2),
        _Residual(*_layer(128, 128)),
        _Residual(*_layer(128, 128)),
        _Residual(*_layer(128, 128)),
        *_layer(128, 192, 1),
        nn.Conv2d(192, sum(HEADS.values()), 1),
    ).to(memory_format=torch.channels_last)


def _exchanged(*pairs: tuple[CellMark, CellMark]) -> Any:
    table = np.array([*range(len(IN_CELLS)), UNASKED], np.int8)
    for one, other in pairs:
        a, b = IN_CELLS.index(one), IN_CELLS.index(other)
        table[[a, b]] = b, a
    return table


_MIRRORED = _exchanged((CellMark.NW, CellMark.NE), (CellMark.SW, CellMark.SE))
_TRANSPOSED = _exchanged((CellMark.NE, CellMark.SW))
_UPSIDE_DOWN = _exchanged((CellMark.NW, CellMark.SW), (CellMark.NE, CellMark.SE))


def _turned(tile: Tile, rng: Random) -> Tile:
    """Mirrored at random. A dash on its side is a 1, so tiles with writing are not transposed."""
    planes, truth = tile
    for axis, table in ((2, _MIRRORED), (1, _UPSIDE_DOWN)):
        if rng.random() < 0.5:
            planes, truth = np.flip(planes, axis), np.flip(truth, axis)[[0, 1, 2, 4, 3, 5, 6]]
            truth[0] = table[truth[0]]
    if rng.random() < 0.5 and not (truth[0] == IN_CELLS.index(CellMark.GLYPH)).any():
        planes, truth = planes.swapaxes(1, 2), truth.swapaxes(1, 2)[[0, 2, 1, 3, 4, 5, 6]]
        truth[0] = _TRANSPOSED[truth[0]]
    return Tile(planes, truth)


def _tensors(tiles: Iterable[Tile]) -> tuple[Any, Any]:
    planes, truth = (torch.from_numpy(np.stack(it)) for it in zip(*tiles, strict=True))
    return planes.contiguous(memory_format=torch.channels_last) / 255, truth.long()


def _losses(scores: Any, truth: Any) -> Any:
    """Of each tile. Whether a cell has a mark matters more than the mark's name."""
    lost = partial(cross_entropy, ignore_index=UNASKED, reduction="none")
    losses = [
        _WEIGHTS.get(name, 1) * lost(scores[:, channels], truth[:, head])
        for head, (name, channels) in enumerate(CHANNELS.items())
    ]
    cell = scores[:, CHANNELS["cell"]]
    marked = torch.stack([cell[:, 0], cell[:, 1:].logsumexp(1)], 1)
    losses.append(0.5 * lost(marked, truth[:, 0].clamp(max=1)))
    return torch.stack(losses).sum(dim=(0, 2, 3))


def resume(net: Any, layers: list[tuple[Any, Any]], tiles: Iterator[Tile]) -> None:
    weights.resume(net, layers, _tensors(islice(tiles, 0, 192, 4))[0])


def fit(
    net: Any,
    tiles: Iterator[Tile],
    steps: int,
    seed: int,
    say: Callable[[str], None],
    resumed: bool,
) -> None:
    rng = np.random.default_rng([seed, 9])
    descent = Descent(net, _RESUMED_RATE if resumed else _RATE)
    recent = list(islice(tiles, min(steps, 400)))
    losses, count = np.full(_KEPT, _HARD), len(recent)
    total = 0.0
    net.train()
    for step in range(1, steps + 1):
        for tile in islice(tiles, _FRESH):
            oldest, count = count % _KEPT, count + 1
            recent[oldest : oldest + 1], losses[oldest] = [tile], 3 * _HARD
        shares = losses[: len(recent)]
        chosen = rng.choice(len(recent), _BATCH, replace=False, p=shares / shares.sum())
        planes, truth = _tensors(_turned(recent[n], rng) for n in chosen)
        each = _losses(quickly(net, planes), truth)
        losses[chosen] = each.detach().clamp(_EASY, _HARD).numpy()
        # One hopeless tile must not steer the whole step.
        descent.step((each / (1 + each.detach() / (4 * _HARD)).sqrt()).mean(), (step - 1) / steps)
        total += each.mean().item()
        if step % _ROUND == 0:
            say(f"Step {step} of {steps}: loss {total / _ROUND:.2f}")
            total = 0
    net.eval()


def calibrate(net: Any, held: list[Tile]) -> str:
    """Tells how often each head is right."""
    with torch.no_grad():
        scores = torch.cat([net(_tensors([tile])[0]) for tile in held]).permute(0, 2, 3, 1)
        truth, report = torch.from_numpy(np.stack([tile.truth for tile in held])).long(), []
        for head, (name, channels) in enumerate(CHANNELS.items()):
            asked = truth[:, head] != UNASKED
            own, wanted = scores[asked][:, channels], truth[:, head][asked]
            if len(wanted):
                temper(net, channels, own, wanted)
                report.append(f"{name} {float((own.argmax(1) == wanted).float().mean()):.2%}")
    return ", ".join(report)
