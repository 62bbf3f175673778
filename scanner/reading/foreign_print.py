"""How someone else printed a puzzle: our drawing, with their lines, circles and type."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY, Circle, Drawing, Polygon, Shape, Stroke
from scanner.reading.bare.ruling import ruling
from scanner.reading.canvas import CELL, Canvas, Floats, blur, square
from scanner.sheets.shapes import render

MARGIN = CELL // 2
_ASTRAY = CELL // 4 | 1  # Their type may lie half of this from ours.


@dataclass(frozen=True)
class ForeignPrint:
    lines: Floats
    clues: Floats

    @property
    def ink(self) -> Floats:
        return np.asarray(np.maximum(self.lines, self.clues), np.float32)


def foreign_print(seen: Floats, drawing: Drawing) -> ForeignPrint:
    """Generous where unsure, since whatever is left over is taken for the solver's."""
    canvas = Canvas.around(drawing)
    our_lines, our_clues = _ours(drawing)
    window = grid_window(canvas, drawing)
    lines = np.zeros_like(seen)
    lines[window] = ruling(seen[window], our_lines[window], CELL, MARGIN)
    circles = _circles(seen, canvas, drawing)
    broad = square(CELL // 4 | 1)
    our_tints = cv2.morphologyEx(our_clues * (our_clues < 0.6), cv2.MORPH_OPEN, broad)
    tints = cv2.morphologyEx(blur(seen, 1), cv2.MORPH_OPEN, broad)
    tints = np.minimum(tints + 0.03, 1.5 * cv2.dilate(our_tints, square(5)))
    our_clues = our_clues - our_tints
    # Type and shapes are whatever is dark close to where we would print them.
    near = cv2.dilate(our_clues, square(_ASTRAY))
    darkest = cv2.dilate(seen * (our_clues > 0.1), square(CELL // 2 + 1))
    cores = ((seen > 0.7 * darkest) & (near > 0.05)).astype(np.uint8)
    clues = np.minimum(seen * cv2.dilate(cores, square(5)), 1.6 * near + tints)
    lines, clues = _snapped(lines, seen), np.maximum(clues, _snapped(circles, seen))
    return ForeignPrint(lines, np.maximum(clues, 1 - (1 - tints) * (1 - lines * (tints > 0))))


def grid_window(canvas: Canvas, drawing: Drawing) -> tuple[slice, slice]:
    """The grid's cells on the canvas, with a margin."""
    corners = canvas.pixels(np.reshape(drawing.grid, (2, 2)))
    (left, top), (right, bottom) = np.round(corners + 0.5).astype(int).tolist()
    return slice(top - MARGIN, bottom + MARGIN), slice(left - MARGIN, right + MARGIN)


def has_lines(drawing: Drawing) -> bool:
    """Whether we print the grid in lines, and not in dots."""
    window = grid_window(Canvas.around(drawing), drawing)
    return bool((_ours(drawing)[0][window] > 0.1).mean() > 0.01)


def _snapped(expected: Floats, seen: Floats) -> Floats:
    """With a pixel of misalignment and a little more darkness taken in, where no stroke crosses."""
    wider = cv2.dilate(expected, square(3))
    off_print = cv2.dilate(expected, square(5)) < 0.05
    crossed = cv2.dilate((off_print & (seen > 0.15)).astype(np.uint8), square(9))
    # Dashes vary more than lines do, and are too short to be the solver's.
    along = np.ones((1, CELL // 3 | 1), np.uint8)
    lasting = np.maximum(*(cv2.morphologyEx(seen, cv2.MORPH_OPEN, it) for it in (along, along.T)))
    room = np.where(lasting < 0.6 * seen, np.float32(2), np.float32(1.2)) * wider * (crossed == 0)
    return np.asarray(np.maximum(expected, np.minimum(seen, room)))


@lru_cache(maxsize=4)
def _ours(drawing: Drawing) -> tuple[Floats, Floats]:
    """The grid's lines, and all else apart from circles."""
    canvas = Canvas.around(drawing)

    def printed(shapes: list[Shape]) -> Floats:
        fine = render(replace(drawing, shapes=tuple(shapes)), canvas.box, 2 * CELL)
        return 1 - canvas.shrunk(fine, CELL) / np.float32(255)

    rest: list[Shape] = [
        it for it in drawing.shapes if not _is_ruled(it) and not isinstance(it, Circle)
    ]
    return printed([it for it in drawing.shapes if _is_ruled(it)]), printed(rest)


def _is_ruled(shape: Shape) -> bool:
    if not (isinstance(shape, Stroke) or (isinstance(shape, Polygon) and shape.fill is None)):
        return False
    on_points = np.allclose(shape.points, np.round(shape.points))
    return on_points and all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(shape.points))


def _circles(seen: Floats, canvas: Canvas, drawing: Drawing) -> Floats:
    """Each kind of circle, as dark at each distance from its centre as most of them are."""
    kinds: dict[Circle, list[XY]] = defaultdict(list)
    for shape in drawing.shapes:
        if isinstance(shape, Circle):
            kinds[replace(shape, centre=(0, 0))].append(shape.centre)
    circles = np.zeros_like(seen)
    turns = (np.arange(24) + 0.5) * np.pi / 12
    for kind, centres in kinds.items():
        reach = round(min(2 * kind.radius + 0.05, kind.radius + 0.14) * CELL)
        radii = np.arange(0, reach, 0.5)
        rays = np.c_[np.cos(turns), np.sin(turns)][:, None] * radii[:, None] / CELL
        around = canvas.sample(seen, np.array(centres)[:, None, None] + rays)
        # A loop runs over most dots, and widens them.
        profile = np.quantile(np.median(around, axis=1), 0.5 if kind.radius > 0.2 else 0.3, axis=0)
        if kind.radius > 0.2:  # Close to the centre, a line through it lies all round.
            middle = int(kind.radius * CELL)
            profile[:middle] = np.minimum(profile[:middle], profile[middle])
        for x, y in canvas.pixels(centres).tolist():
            rows, columns = (np.arange(round(at) - reach, round(at) + reach + 1) for at in (y, x))
            away = np.hypot(rows[:, None] - y, columns - x)
            at = np.ix_(rows.clip(0, len(seen) - 1), columns.clip(0, seen.shape[1] - 1))
            circles[at] = np.maximum(circles[at], np.interp(away, radii, profile, right=0))
    return blur(circles, 0.4)
