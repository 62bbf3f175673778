"""Offset rows of square cells, with one at the top."""

from collections.abc import Iterator, Sequence

from judge.puzzles.boards.drawing import THIN, XY, Polygon, Shape
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.geometry import Geometry


class Pyramid(Geometry):
    """A cell's neighbours are those it rests on and those that rest on it."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.rows = [[(r, c) for c in range(r + 1)] for r in range(height)]

    def centre(self, cell: Cell) -> XY:
        r, c = cell
        return c + (self.height - r) / 2, r + 0.5

    def around(self, cell: Cell) -> Sequence[Cell]:
        r, c = cell
        return (r - 1, c - 1), (r - 1, c), (r + 1, c), (r + 1, c + 1)

    def draw(self) -> Iterator[Shape]:
        return (Polygon(self.outline(cell), width=THIN) for cell in self.cells)
