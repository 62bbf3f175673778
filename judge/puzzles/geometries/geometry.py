"""What every shape of board provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from judge.puzzles.boards.drawing import XY, Box, Shape, box_around
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Cell, Edge, Site, is_edge


class Geometry(ABC):
    """Cells with places on the page, and which of them are neighbours."""

    rows: Sequence[Sequence[Cell]]
    """The cells in the rows in which puzzle files list them."""

    @abstractmethod
    def centre(self, cell: Cell) -> XY: ...

    @abstractmethod
    def around(self, cell: Cell) -> Sequence[Cell]:
        """The cell's neighbours, were the board endless."""

    @abstractmethod
    def draw(self) -> Iterator[Shape]:
        """The empty board."""

    @property
    def square(self) -> tuple[int, int] | None:
        """Rows and columns, if this is a plain square grid."""
        return None

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for row in self.rows for cell in row)

    @cached_property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        cells = set(self.cells)
        return {cell: tuple(n for n in self.around(cell) if n in cells) for cell in self.cells}

    @cached_property
    def links(self) -> tuple[Edge, ...]:
        """Every pair of neighbours."""
        return tuple([(a, b) for a, others in self.neighbours.items() for b in others if a < b])

    @cached_property
    def box(self) -> Box:
        return box_around([corner for cell in self.cells for corner in self.outline(cell)])

    def outline(self, cell: Cell) -> tuple[XY, ...]:
        x, y = self.centre(cell)
        return (x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)

    def point(self, point: Cell) -> XY:
        return point[1], point[0]

    def spot(self, kind: Kind, site: Site) -> tuple[XY, ...]:
        """Where a mark goes: a cell's outline, or the ends of a line or border."""
        if not is_edge(site):
            return self.outline(site)  # type: ignore[arg-type]
        place = self.point if kind is Kind.BORDER else self.centre
        return place(site[0]), place(site[1])
