"""The network, its training and calibration, and its export to ONNX."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.functional import cross_entropy

from scanner.handwriting.classes import COLUMNS, HEADS
from scanner.handwriting.network import SIZE
from scanner.training import weights
from scanner.training.descent import Descent, quickly, temper
from scanner.training.handwriting.examples import Examples
from scanner.training.handwriting.labels import UNASKED

_BATCH = 192
_LAYERS = ((32, 5, 2), (48, 3, 2), (48, 3, 1), (96, 3, 2), (96, 3, 1), (160, 3, 2))
"""Channels, kernel and stride."""
_RATE, _RESUMED_RATE = 4e-3, 1.4e-3
_HARD, _LEAST_SHARE = 0.08, 0.12
"""A cell with this loss is seen in every pass. Easier ones are seen less, down to this share."""


def network(seed: int) -> Any:
    torch.manual_seed(seed)
    layers, before = [], 1
    for channels, kernel, stride in _LAYERS:
        convolution = nn.Conv2d(before, channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    layers += [nn.Conv2d(before, 256, 3, bias=False), nn.BatchNorm2d(256), nn.ReLU(inplace=True)]
    layers += [nn.Flatten(), nn.Linear(256, sum(map(len, HEADS.values())))]
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def _input(crops: Any) -> Any:
    return (torch.from_numpy(crops)[:, None] / 255).contiguous(memory_format=torch.channels_last)


def resume(net: Any, layers: list[tuple[Any, Any]], examples: Examples) -> None:
    weights.resume(net, layers, _input(examples.crops[:2000]))


def fit(
    net: Any, examples: Examples, passes: int, seed: int, say: Callable[[str], None], resumed: bool
) -> None:
    """Most cells are soon easy and teach nothing more, so each pass dwells on the hard ones."""
    rng = np.random.default_rng(seed)
    targets = torch.from_numpy(examples.targets)
    losses = _losses(_scores(net, examples), targets) if resumed else torch.ones(len(targets))
    descent = Descent(net, _RESUMED_RATE if resumed else _RATE)
    net.train()
    for done in range(passes):
        shares = (losses / _HARD).clamp(_LEAST_SHARE, 1)
        seen = rng.permutation(np.flatnonzero(rng.random(len(shares)) < shares.numpy()))
        steps = len(seen) // _BATCH
        for step, chosen in enumerate(seen[: steps * _BATCH].reshape(steps, _BATCH)):
            each = _losses(quickly(net, _moved(examples.crops[chosen], rng)), targets[chosen])
            losses[chosen] = each.detach()
            # An easy cell stands in for some of those left out.
            descent.step((each / shares[chosen].sqrt()).mean(), (done + step / steps) / passes)
        say(f"Pass {done + 1} of {passes}: {len(seen):,} cells, loss {losses.mean():.4f}")
    net.eval()


def _moved(crops: NDArray[np.uint8], rng: np.random.Generator) -> Any:
    """Seen again, a cell has moved a little and is fainter or darker."""
    top, left = rng.integers(5, size=2)
    crops = np.pad(crops, ((0, 0), (2, 2), (2, 2)), "edge")[:, top:, left:]
    return _input(crops[:, :SIZE, :SIZE]) * (0.88 + 0.24 * torch.rand(len(crops), 1, 1, 1))


def _losses(scores: Any, targets: Any) -> Any:
    return sum(
        cross_entropy(scores[:, columns], targets[:, head], ignore_index=UNASKED, reduction="none")
        for head, columns in enumerate(COLUMNS.values())
    )


def _scores(net: Any, examples: Examples) -> Any:
    parts = np.array_split(examples.crops, len(examples.crops) // 64 + 1)
    with torch.no_grad():
        return torch.cat([net(_input(part)) for part in parts])


def _answers(net: Any, examples: Examples) -> dict[str, tuple[Any, Any]]:
    """Each head's scores and targets, on the cells that it is asked about."""
    scores = _scores(net, examples)
    return {
        head: (scores[wanted != UNASKED, columns], wanted[wanted != UNASKED])
        for (head, columns), wanted in zip(
            COLUMNS.items(), torch.from_numpy(examples.targets).T, strict=True
        )
    }


def calibrate(net: Any, held: Examples) -> None:
    for head, (scores, wanted) in _answers(net, held).items():
        temper(net, COLUMNS[head], scores, wanted)


def accuracy(net: Any, examples: Examples) -> str:
    return ", ".join(
        f"{head} {float((scores.argmax(1) == wanted).float().mean()):.2%} of {len(wanted)}"
        for head, (scores, wanted) in _answers(net, examples).items()
    )


def export(net: Any, path: Path) -> None:
    """Writes the network with one output: each cell's scores, then the features behind them."""
    last = net[-1]
    both = nn.Linear(last.in_features, last.out_features + last.in_features)
    both.weight.data = torch.cat([last.weight.data, torch.eye(last.in_features)])
    both.bias.data = torch.cat([last.bias.data, torch.zeros(last.in_features)])
    weights.export(nn.Sequential(*net[:-1], both), (1, 1, SIZE, SIZE), {0: "count"}, path)
