"""From the data to the file of weights."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np

from scanner.reading.marks.lattice import PLANES, SCALE
from scanner.training import weights
from scanner.training.marks import fitting, material
from scanner.training.marks.tiles import SIDE, tiles

_STEPS, _HELD = 24_000, 1200


def train(
    data: Path,
    output: Path,
    share: float,
    seed: int,
    start: Path | None,
    say: Callable[[str], None],
) -> None:
    net, steps = fitting.network(seed), max(round(share * _STEPS), 10)
    stored = weights.stored(start, net) if start else None
    stream = tiles(material.templates(data), material.hands(data), np.random.default_rng(seed))
    if stored:
        fitting.resume(net, stored, stream)
    fitting.fit(net, stream, steps, seed, say, resumed=bool(stored))
    say(f"Fresh tiles: {fitting.calibrate(net, list(islice(stream, min(steps, _HELD))))}")
    side = SIDE * SCALE + 1
    weights.export(net, (1, PLANES, side, side), {2: "height", 3: "width"}, output)
