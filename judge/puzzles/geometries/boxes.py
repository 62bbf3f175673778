"""A row of boxes to write in."""

from collections.abc import Iterator, Sequence

from judge.puzzles.boards.drawing import MEDIUM, XY, Polygon, Shape
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.geometry import Geometry


class Boxes(Geometry):
    def __init__(self, count: int) -> None:
        self.rows = [[(0, c) for c in range(count)]]

    def centre(self, cell: Cell) -> XY:
        return cell[1] + 0.5, 0.5

    def around(self, cell: Cell) -> Sequence[Cell]:
        return (0, cell[1] - 1), (0, cell[1] + 1)

    def draw(self) -> Iterator[Shape]:
        return (Polygon(self.outline(cell), width=MEDIUM) for cell in self.cells)
