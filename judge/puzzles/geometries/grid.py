"""The square grid."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from judge.puzzles.boards.drawing import BLACK, BOLD, GREY, THIN, XY, Circle, Polygon, Shape, Stroke
from judge.puzzles.boards.sites import Cell, Edge, edge
from judge.puzzles.geometries.geometry import Geometry

Step: TypeAlias = tuple[int, int]
Side: TypeAlias = Literal["top", "bottom", "left", "right"]
Ruling: TypeAlias = Literal["solid", "dashed", "dots"]

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
STEPS = (UP, DOWN, LEFT, RIGHT)
DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
RING = ((-1, -1), UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1), LEFT)
SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")


def step(cell: Cell, by: Step, times: int = 1) -> Cell:
    return cell[0] + by[0] * times, cell[1] + by[1] * times


def border_between(a: Cell, b: Cell) -> Edge:
    """The border that parts two neighbouring cells."""
    r, c = max(a, b)
    return ((r, c), (r + 1, c)) if a[0] == b[0] else ((r, c), (r, c + 1))


def cells_beside(border: Edge) -> Edge:
    """The two cells that a border parts. One may be off the grid."""
    (r, c), (other_r, _) = border
    return ((r - 1, c), (r, c)) if r == other_r else ((r, c - 1), (r, c))


def sides_of(cell: Cell) -> tuple[Edge, ...]:
    """A cell's top, bottom, left and right borders."""
    r, c = cell
    a, b, d, e = cell, (r, c + 1), (r + 1, c), (r + 1, c + 1)
    return (a, b), (d, e), (a, d), (b, e)


class Grid(Geometry):
    def __init__(self, height: int, width: int, ruling: Ruling = "solid") -> None:
        self.height = height
        self.width = width
        self.ruling = ruling
        self.rows = [[(r, c) for c in range(width)] for r in range(height)]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @property
    def square(self) -> tuple[int, int] | None:
        return self.height, self.width

    def centre(self, cell: Cell) -> XY:
        return cell[1] + 0.5, cell[0] + 0.5

    def around(self, cell: Cell) -> Sequence[Cell]:
        r, c = cell
        return (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)

    @cached_property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        """As for any geometry, in a third of the time."""
        rim = [None] * self.width
        found: dict[Cell, tuple[Cell, ...]] = {}
        for above, row, below in zip([rim, *self.rows], self.rows, [*self.rows[1:], rim]):  # noqa: B905
            sides = zip(above, below, [None, *row[:-1]], [*row[1:], None], strict=True)
            found.update(zip(row, [tuple(filter(None, four)) for four in sides], strict=True))
        return found

    @cached_property
    def columns(self) -> Sequence[Sequence[Cell]]:
        return list(zip(*self.rows, strict=True))

    @cached_property
    def lines(self) -> Sequence[Sequence[Cell]]:
        """The rows, then the columns."""
        return [*self.rows, *self.columns]

    @cached_property
    def points(self) -> Sequence[Sequence[Cell]]:
        return [[(r, c) for c in range(self.width + 1)] for r in range(self.height + 1)]

    @cached_property
    def inner_borders(self) -> Mapping[Edge, Edge]:
        """Each border inside the grid, with the two cells that it parts."""
        parted = {}
        for cell in self.cells:
            r, c = cell
            below, beside, corner = (r + 1, c), (r, c + 1), (r + 1, c + 1)
            if r + 1 < self.height:
                parted[below, corner] = cell, below
            if c + 1 < self.width:
                parted[beside, corner] = cell, beside
        return parted

    @cached_property
    def borders(self) -> tuple[Edge, ...]:
        """All borders, those of the frame too."""
        across = [((r, c), (r, c + 1)) for r in range(self.height + 1) for c in range(self.width)]
        down = [((r, c), (r + 1, c)) for r in range(self.height) for c in range(self.width + 1)]
        return (*across, *down)

    def parting(self, a: Cell, b: Cell) -> Sequence[Edge]:
        """The borders that show two neighbours to be apart."""
        return (border_between(a, b),)

    def blocks(self, height: int = 2, width: int = 2) -> list[list[Cell]]:
        """Every rectangle of this size."""
        return [
            [(r + i, c + j) for i in range(height) for j in range(width)]
            for r in range(self.height - height + 1)
            for c in range(self.width - width + 1)
        ]

    def touching(self, cell: Cell) -> list[Cell]:
        """The cells that share a side or a corner with this one."""
        return [other for by in RING if (other := step(cell, by)) in self]

    def pairs(self, *steps: Step) -> list[Edge]:
        """Every two cells that are one of these steps apart."""
        found = (edge(a, b) for a in self.cells for by in steps if (b := step(a, by)) in self)
        return list(dict.fromkeys(found))

    def ray(self, cell: Cell, by: Step) -> list[Cell]:
        """The cells from beside this one to the frame."""
        cells = []
        while (cell := step(cell, by)) in self:
            cells.append(cell)
        return cells

    def seen_from(self, side: Side, index: int) -> Sequence[Cell]:
        """A row or column, in order from one side."""
        line = self.columns[index] if side in ("top", "bottom") else self.rows[index]
        return line if side in ("top", "left") else line[::-1]

    def draw(self) -> Iterator[Shape]:
        if self.ruling == "dots":
            for row in self.points:
                yield from (Circle(self.point(point), 0.06, BLACK, None) for point in row)
            return
        # Pencil borders must stand out from the printed lines under them.
        colour, dash = (GREY, (0.1, 0.1)) if self.ruling == "dashed" else (BLACK, None)
        for r in range(1, self.height):
            yield Stroke(((0, r), (self.width, r)), THIN, colour, dash)
        for c in range(1, self.width):
            yield Stroke(((c, 0), (c, self.height)), THIN, colour, dash)
        frame = (0, 0), (self.width, 0), (self.width, self.height), (0, self.height)
        yield Polygon(frame, width=BOLD)
