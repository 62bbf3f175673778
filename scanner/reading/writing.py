"""Reads a layer of numbers, letters or symbols from the solver's ink."""

from collections.abc import Sequence

import cv2
import numpy as np

from judge.boards.drawing import XY
from judge.boards.layers import Layer
from judge.boards.sites import Value
from judge.reading import UNCLEAR, Candidate
from scanner.handwriting import MARGIN, SIZE, read_cells
from scanner.reading.canvas import Floats, square, step
from scanner.reading.ink import Ink, central_blots

_SUREST = 0.9999
_FAINT = 0.03


def read_written(
    ink: Ink,
    marks: Floats,
    outlines: Sequence[tuple[XY, ...]],
    layer: Layer,
    stray: float | None = None,
) -> list[tuple[Candidate, ...]]:
    """`marks` is the solver's ink without lines and borders.

    With `stray`, blots that dark which keep to a cell's rim are borders or notes on them.
    """
    if not outlines:
        return []
    axis = ((np.arange(SIZE) + 0.5) / SIZE - 0.5) * (1 + 2 * MARGIN)
    crop = np.dstack(np.meshgrid(axis, axis))
    cells = [np.array(outline) for outline in outlines]
    points = np.array([c.mean(axis=0) + crop * np.ptp(c, axis=0).min() for c in cells])
    crops = ink.canvas.sample(marks, points)
    if stray is not None:
        inked = crops > np.maximum(stray, 0.25 * crops.max(axis=(1, 2), keepdims=True))
        rim = inked & ~central_blots(inked, np.abs(crop).max(axis=2) < 0.24)
        crops[
            cv2.dilate(rim.astype(np.uint8).reshape(-1, SIZE), square(3)).reshape(rim.shape) > 0
        ] = 0
    read = read_cells(list(crops), layer.kind, layer.values, full=layer.full)
    middle = np.abs(axis) < 0.3
    cores = crops[:, middle][:, :, middle]
    darkness = np.sort(cores.reshape(len(crops), -1))[:, -12]
    written = np.array([candidates[0].value is not None for candidates in read])
    if written.sum() >= 5:
        rubbed_out = 1 - step(darkness / max(np.quantile(darkness[written], 0.6), 0.01), 0.33, 0.06)
        read = [mixed(c, None, share) for c, share in zip(read, rubbed_out.tolist(), strict=True)]
    # Ink as tall as an answer that reads as none was rubbed out, or written very lightly.
    heights = (cores.max(axis=2) > 0.05).mean(axis=1)
    return [
        perhaps_faint(c) if height > 0.35 else c for c, height in zip(read, heights, strict=True)
    ]


def perhaps_faint(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """Allow that a site read as empty holds a mark too light to read."""
    if candidates[0].value is not None or dict(candidates).get(UNCLEAR, 0) >= _FAINT:
        return candidates
    return mixed(candidates, UNCLEAR, _FAINT)


def mixed(
    candidates: tuple[Candidate, ...], value: Value | None, share: float
) -> tuple[Candidate, ...]:
    if share < 1 - _SUREST:
        return candidates
    chances = {other: chance * (1 - share) for other, chance in candidates}
    chances[value] = chances.get(value, 0) + share
    return tuple(sorted(map(Candidate._make, chances.items()), key=lambda c: -c.confidence))
