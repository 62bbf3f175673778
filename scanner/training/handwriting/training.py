"""From the data to the file of weights."""

from collections.abc import Callable
from pathlib import Path

from scanner.training import weights
from scanner.training.handwriting import fitting
from scanner.training.handwriting.examples import gather

_CELLS, _PASSES = 1_120_000, 4


def train(
    data: Path,
    output: Path,
    share: float,
    seed: int,
    start: Path | None,
    say: Callable[[str], None],
) -> None:
    net, cells = fitting.network(seed), max(round(share * _CELLS), 2000)
    stored = weights.stored(start, net) if start else None
    say(f"Composing {cells:,} cells")
    material = gather(data, cells, seed)
    if stored:
        fitting.resume(net, stored, material.training)
        say(f"At the start, held-out writers: {fitting.accuracy(net, material.held_simulated)}")
    fitting.fit(net, material.training, _PASSES, seed, say, resumed=bool(stored))
    fitting.calibrate(net, material.held_simulated)
    fitting.export(net, output)
    say(f"Held-out writers, simulated: {fitting.accuracy(net, material.held_simulated)}")
    say(f"Held-out photos: {fitting.accuracy(net, material.held_real)}")
