"""Where Penpa+'s numbered points lie, in the coordinates of our drawings."""

import math
from collections.abc import Sequence
from itertools import accumulate

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.sites import site_name
from judge.puzzles.geometries.pyramid import Pyramid
from judge.puzzles.puzzle import LONGEST_SIDE
from judge.refusal import Refusal

CORNERS = {"nw": (-0.25, -0.25), "ne": (0.25, -0.25), "sw": (-0.25, 0.25), "se": (0.25, 0.25)}
SIDES = {"up": (0.0, -0.3), "right": (0.3, 0.0), "left": (-0.3, 0.0), "down": (0.0, 0.3)}

_CENTRE, _CORNER, _RIGHT = [(0.0, 0.0)], [(0.5, 0.5)], [(0.5, 0.0)]
_RUNS: dict[str, Sequence[Sequence[XY]]] = {
    "square": (_CENTRE, _CORNER, [(0.0, 0.5)], _RIGHT, [*CORNERS.values()], [*SIDES.values()]),
    "pyramid": (
        *(_CENTRE, [(0.5, -0.5)], _CORNER, _RIGHT),
        *([(-0.25, 0.5), (0.25, 0.5)], [*CORNERS.values()]),
    ),
}
"""Points are numbered in runs over all cells, each run at these offsets from their centres."""
_WIDEST = 200


class Points:
    def __init__(self, grid: str, nx: int, ny: int, steps: Sequence[int]) -> None:
        """`steps` lists the board's cells: the first one's number, then differences."""
        self.grid = {"sudoku": "square", "kakuro": "square"}.get(grid, grid)
        if self.grid not in _RUNS:
            raise Refusal(f"Penpa+'s {grid[:20]!r} grid is not supported, only square and pyramid")
        if not (0 < nx <= _WIDEST and 0 < ny <= _WIDEST and len(steps) <= _WIDEST**2):
            raise Refusal(f"{ny}x{nx} is not from 1 to {LONGEST_SIDE} cells a side")
        self._width, self._count = nx + 4, (nx + 4) * (ny + 4)
        self._origin = 0.0, 0.0
        numbers = list(accumulate(steps))
        if not numbers or max(numbers) >= self._count:
            raise ValueError("no board")
        xs, ys = zip(*map(self.at, numbers), strict=True)
        self._origin = min(xs) - 0.5, min(ys) - 0.5
        self.rows, self.columns = round(max(ys) - min(ys)) + 1, round(max(xs) - min(xs)) + 1
        self.cells = set(map(self.at, numbers))
        if max(self.rows, self.columns) > LONGEST_SIDE:
            size = f"{self.rows}x{self.columns}"
            raise Refusal(f"{size} is not from 1 to {LONGEST_SIDE} cells a side")
        if self.grid == "pyramid":
            pyramid = Pyramid(self.rows)
            if self.cells != set(map(pyramid.centre, pyramid.cells)):
                raise Refusal("a pyramid with cells added or removed is not supported")

    def at(self, point: object) -> XY:
        """Raises ValueError."""
        number = int(str(point))
        for offsets in _RUNS[self.grid]:
            if 0 <= number < self._count * len(offsets):
                cell, which = divmod(number, len(offsets))
                row, column = divmod(cell, self._width)
                x = column + offsets[which][0] + (row % 2 / 2 if self.grid == "pyramid" else 0)
                y = row + offsets[which][1]
                return round(x - self._origin[0], 2), round(y - self._origin[1], 2)
            number -= self._count * len(offsets)
        raise ValueError(f"no point {point}")

    def where(self, at: XY) -> str:
        """A place in the words of a refusal."""
        x, y = at
        if self.grid == "pyramid":
            x -= (self.rows - 1 - math.floor(y)) / 2
        row = min(max(math.floor(y), 0), self.rows - 1)
        last = row if self.grid == "pyramid" else self.columns - 1
        column = min(max(math.floor(x), 0), last)
        words = [("above", y < row), ("below", y > row + 1)]
        words += [("left of", x < column), ("right of", x > column + 1)]
        beyond = " and ".join(word for word, holds in words if holds)
        return f"{beyond or 'at'} {site_name((row, column))}"
