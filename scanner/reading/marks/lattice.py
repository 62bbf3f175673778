"""What the network is shown, and where its answers lie: at every half cell of the canvas."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from judge.puzzles.boards.drawing import XY
from judge.puzzles.pencil_marks import CellMark, EdgeMark
from scanner.reading.canvas import Canvas, Floats, blur
from scanner.reading.ink import Ink

SCALE = 32
"""Pixels to a cell."""
PLANES = 4
IN_CELLS = tuple(CellMark)
ON_EDGES = (EdgeMark.NOTHING, EdgeMark.SINGLE, EdgeMark.DOUBLE, EdgeMark.STRUCK)
WAYS = ("across", "down", "falling", "rising")
HEADS = {"cell": len(IN_CELLS), **dict.fromkeys(WAYS, len(ON_EDGES)), "inked": 2, "cancelled": 2}
"""How many classes each head tells apart. A way's head is about a stroke one cell long."""
CHANNELS = {
    head: slice(end - size, end)
    for (head, size), end in zip(HEADS.items(), np.cumsum(list(HEADS.values())), strict=True)
}
_PALEST_PEN = 0.2
_MIRRORED = {1: (("nw", "sw"), ("ne", "se")), 2: (("nw", "ne"), ("sw", "se"))}


def planes(ink: Ink, cells: Iterable[Sequence[XY]]) -> NDArray[np.uint8]:
    """The picture, the printing, what the solver added beside their usual ink, and the cells."""
    canvas = ink.canvas
    added = ink.added_on_white
    seen, printed, added = (canvas.shrunk(it, SCALE) for it in (ink.seen, ink.printed, added))
    centres = np.zeros_like(seen)
    x, y = ((middles(cells) - (canvas.left, canvas.top)) * SCALE).round().astype(int).T
    kept = (x >= 0) & (y >= 0) & (x < centres.shape[1]) & (y < centres.shape[0])
    centres[y[kept], x[kept]] = 50
    # The root gives faint pencil more of the range than black print needs.
    lifted = (np.sqrt(it.clip(0, 1) + 0.01) - 0.1 for it in (seen, printed))
    relative = 0.2 + 0.5 * added / max(ink.usual, _PALEST_PEN)
    stack = np.stack([*lifted, relative, blur(centres, 3)])
    # One more pixel each way puts the last nodes on the picture.
    return np.pad((stack.clip(0, 1) * 255 + 0.5).astype(np.uint8), ((0, 0), (0, 1), (0, 1)), "edge")


def mirrored(axis: int) -> list[int]:
    """For each channel, the one that says the same in a picture flipped along that axis."""
    order, cell = np.arange(sum(HEADS.values())), CHANNELS["cell"].start
    for pair in _MIRRORED[axis]:
        one, other = (cell + IN_CELLS.index(CellMark(half)) for half in pair)
        order[[one, other]] = other, one
    falling, rising = CHANNELS["falling"], CHANNELS["rising"]
    order[falling], order[rising] = order[rising].copy(), order[falling].copy()
    return list(order)


def middles(spots: Iterable[Sequence[XY]]) -> Floats:
    found = [(sum(x for x, _ in it) / len(it), sum(y for _, y in it) / len(it)) for it in spots]
    return np.reshape(found, (-1, 2))


def nodes(canvas: Canvas, points: Floats) -> tuple[Floats, Floats]:
    """The rows and columns of two nodes for each point. They differ if it lies between two."""
    at = 2 * (points - (canvas.left, canvas.top))
    x, y = np.round([at - 0.05, at + 0.05]).astype(int).transpose(2, 0, 1)
    return y.clip(0, 2 * canvas.rows), x.clip(0, 2 * canvas.columns)


def way_of(ends: Sequence[XY]) -> str:
    (x0, y0), (x1, y1) = ends
    if abs(y1 - y0) < 0.2 or abs(x1 - x0) < 0.2:
        return "across" if abs(y1 - y0) < 0.2 else "down"
    return "falling" if (x1 - x0) * (y1 - y0) > 0 else "rising"
