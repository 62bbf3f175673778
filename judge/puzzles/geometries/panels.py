"""Several square grids of one size on a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from judge.puzzles.boards.drawing import Circle, Polygon, Shape, Stroke
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import Grid, Ruling, border_between, sides_of, step


class Panels(Grid):
    """They share one numbering, in which an empty row or column parts each from the next.

    Nothing reaches from one panel into another: not neighbours, rays, lines or blocks.
    """

    def __init__(
        self, height: int, width: int, down: int = 1, across: int = 2, ruling: Ruling = "solid"
    ) -> None:
        super().__init__(down * (height + 1) - 1, across * (width + 1) - 1, ruling)
        self.panel = Grid(height, width, ruling)
        self.origins = [
            (r * (height + 1), c * (width + 1)) for r in range(down) for c in range(across)
        ]
        self.rows = [kept for row in self.rows if (kept := [cell for cell in row if cell in self])]

    def __contains__(self, cell: Cell) -> bool:
        return super().__contains__(cell) and self.local(cell) in self.panel

    def local(self, cell: Cell) -> Cell:
        """A cell's place in its own panel."""
        return cell[0] % (self.panel.height + 1), cell[1] % (self.panel.width + 1)

    def placed(self, panel: int, cell: Cell) -> Cell:
        return step(cell, self.origins[panel])

    def cells_of(self, panel: int) -> list[Cell]:
        return [self.placed(panel, cell) for cell in self.panel.cells]

    def _in_each(self, groups: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
        return [[step(cell, origin) for cell in g] for origin in self.origins for g in groups]

    @property
    def square(self) -> None:
        return None

    @cached_property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return {cell: tuple(n for n in self.around(cell) if n in self) for cell in self.cells}

    @cached_property
    def lines(self) -> Sequence[Sequence[Cell]]:
        return self._in_each(self.panel.lines)

    @cached_property
    def inner_borders(self) -> Mapping[Edge, Edge]:
        return {border_between(*link): link for link in self.links}

    @cached_property
    def borders(self) -> tuple[Edge, ...]:
        return tuple(dict.fromkeys(side for cell in self.cells for side in sides_of(cell)))

    def blocks(self, height: int = 2, width: int = 2) -> list[list[Cell]]:
        return self._in_each(self.panel.blocks(height, width))

    def draw(self) -> Iterator[Shape]:
        for top, left in self.origins:
            for shape in self.panel.draw():
                if isinstance(shape, Circle):
                    yield replace(shape, centre=(shape.centre[0] + left, shape.centre[1] + top))
                elif isinstance(shape, Stroke | Polygon):
                    yield replace(shape, points=tuple((x + left, y + top) for x, y in shape.points))
