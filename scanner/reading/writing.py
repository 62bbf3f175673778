"""Reads a layer of numbers, letters or symbols from the solver's ink.

The network sees one cell. Whether a mark is a note or an erasure also depends on how large and how
dark the same person's answers are, and that is weighed here.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.reading import UNCLEAR, Read, mixed
from scanner.handwriting import MARGIN, SIZE
from scanner.handwriting.cells import study_cells
from scanner.handwriting.specimen import looks_of
from scanner.reading.canvas import Floats, square, step
from scanner.reading.ink import Ink, central_blots

_FAINT = 0.03
_TINY_HAND = 0.15

_AXIS = ((np.arange(SIZE) + 0.5) / SIZE - 0.5) * (1 + 2 * MARGIN)
_CROP = np.dstack(np.meshgrid(_AXIS, _AXIS))
_FROM_CENTRE = np.abs(_CROP).max(axis=2)  # In cells, as all sizes are.
_PIXEL = (1 + 2 * MARGIN) / SIZE

_FEWEST = 3  # Answers needed to measure a writer's size.
_ANSWER_SIZES = 0.38, 0.5, 0.75  # Small, usual and large.
_NOTE = 0.63  # Of the writer's usual size. Under one real digit in a hundred is smaller.
_ERASURE, _FIRM = 0.33, 0.55  # A share of the pen's darkness, and the most that this counts as.


class Written(NamedTuple):
    reads: list[Read]
    looks: list[bytes]


def read_written(
    ink: Ink,
    marks: Floats,
    outlines: Sequence[tuple[XY, ...]],
    layer: Layer,
    stray: float | None = None,
) -> Written:
    """`marks` is the solver's ink without lines and borders.

    With `stray`, blots that dark which keep to a cell's rim are borders or notes on them.
    """
    if not outlines:
        return Written([], [])
    cells = [np.array(outline) for outline in outlines]
    points = np.array([c.mean(axis=0) + _CROP * np.ptp(c, axis=0).min() for c in cells])
    crops = ink.canvas.sample(marks, points)
    if stray is not None:
        inked = crops > np.maximum(stray, 0.25 * crops.max(axis=(1, 2), keepdims=True))
        crops[_grown(inked & ~central_blots(inked, _FROM_CENTRE < 0.24))] = 0
    read, features = study_cells(list(crops), layer.kind, layer.values, layer.full)

    darkness = np.sort(crops[:, _FROM_CENTRE < 0.3])[:, -12]
    written = _written(read)
    pen = min(np.quantile(darkness[written], 0.6), _FIRM) if written.any() else _FIRM
    if written.sum() >= 5:
        read = _emptied(read, 1 - step(darkness / max(pen, 0.01), _ERASURE, 0.06))
    # Ink as tall as an answer that reads as none was rubbed out, or written very lightly.
    middle = np.abs(_AXIS) < 0.3
    suspect = (crops[:, middle][:, :, middle].max(axis=2) > 0.05).mean(axis=1) > 0.35
    sizes = np.zeros(len(crops))
    if layer.kind is not Kind.SYMBOL:
        hidden = ink.canvas.sample(ink.hidden.astype(np.uint8), points) > 0
        sizes = _sizes(crops, darkness, hidden, read, layer)
        written = _written(read)
        shares = sizes / _usual(sizes[written])
        # The smaller a lone candidate is, the less it can have been meant as the answer.
        most = np.interp(shares, (0.4, 0.6), (0.975, 0.92))
        read = _emptied(read, most * (1 - step(shares, _NOTE, 0.025)))
        inked = np.sort(crops[:, _FROM_CENTRE < 0.42])[:, -6] > 0.15
        if written.sum() >= max(_FEWEST, 0.15 * inked.sum()):
            # Beside plain answers, what is firm and small is surely a note.
            suspect &= (darkness < 0.4 * pen) | (shares > 0.8)
        elif not layer.notation:
            # With no answers to set them against, the notes may be a very small hand.
            tiny = (inked & ~written) * (_TINY_HAND if layer.full else _FAINT)
            read = [mixed(c, UNCLEAR, share) for c, share in zip(read, tiny.tolist(), strict=True)]
    read = [perhaps_faint(c) if doubt else c for c, doubt in zip(read, suspect, strict=True)]
    return Written(read, looks_of(features, sizes, darkness / max(pen, 0.01)))


def _written(read: list[Read]) -> Floats:
    return np.array([candidates[0].value is not None for candidates in read])


def _emptied(read: list[Read], shares: Floats) -> list[Read]:
    return [mixed(c, None, share) for c, share in zip(read, shares.tolist(), strict=True)]


def _grown(masks: Floats) -> Floats:
    stack = np.pad(masks, ((0, 0), (0, 1), (0, 0))).astype(np.uint8)
    return cv2.dilate(stack.reshape(-1, SIZE), square(3)).reshape(stack.shape)[:, :-1] > 0


def _sizes(
    crops: Floats, darkness: Floats, hidden: Floats, read: list[Read], layer: Layer
) -> Floats:
    """How large the largest mark is in each cell, less the width of the pen."""
    inked = (crops > np.maximum(0.3 * darkness, 0.04)[:, None, None]) & (_FROM_CENTRE < 0.46)
    # A stroke goes on under the print, and over a small gap.
    near = _grown(inked)
    joined = near | (_grown(_grown(near)) & hidden & (_FROM_CENTRE < 0.4))
    own = central_blots(joined, _FROM_CENTRE < 0.27).astype(np.uint8)
    sizes = np.zeros(len(crops))
    for index in np.flatnonzero(own.any(axis=(1, 2))):
        boxes = cv2.connectedComponentsWithStats(own[index])[2][1:, 2:4]
        width, height = (boxes.max(axis=0) - 4).clip(0) * _PIXEL
        # Two digits where no answer has two are a pair of candidates, unless they are full size.
        value = read[index][0].value
        pair = isinstance(value, int) and value > 9 and value not in layer.values
        sizes[index] = 0.8 * height if pair else max(height, 0.75 * width)
    return sizes


def _usual(sizes: Floats) -> float:
    """The size of the writer's answers. On a half-finished sheet most marks may be notes."""
    small, usual, large = _ANSWER_SIZES
    if len(sizes) < _FEWEST:
        return usual
    plain = sizes[sizes >= small]
    chosen = plain if len(plain) >= max(_FEWEST, 0.25 * len(sizes)) else sizes
    alone = chosen[chosen <= 1.3 * np.quantile(chosen, 0.2)]  # The rest touch their candidates.
    return float(np.clip(np.median(alone), _PIXEL, large))


def perhaps_faint(candidates: Read) -> Read:
    """Allow that a site read as empty holds a mark too light to read."""
    if candidates[0].value is not None or dict(candidates).get(UNCLEAR, 0) >= _FAINT:
        return candidates
    return mixed(candidates, UNCLEAR, _FAINT)
