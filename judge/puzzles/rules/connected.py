"""Rules that hold an area together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE, Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unmarked, Where


def first_of(program: Program, marked: Literals, cells: Sequence[Cell]) -> dict[Cell, int]:
    """For each cell, the literal that none before it is marked. Requires some mark."""
    if certain := next((cell for cell in cells if marked[cell] == TRUE), None):
        return {certain: TRUE}
    starts: dict[Cell, int] = {}
    before = FALSE
    for cell in cells:
        if marked[cell] != FALSE:
            starts.setdefault(cell, -before)
            (so_far,) = program.atoms(1)
            program.derive(so_far, (before,))
            program.derive(so_far, (marked[cell],))
            before = so_far
    program.never((-before,))
    return starts


def spread(
    program: Program,
    marked: Literals,
    starts: Mapping[Cell, int],
    neighbours: Mapping[Cell, Sequence[Cell]],
) -> None:
    """Each marked cell is joined by marked cells to a start, whose literal is TRUE or negative."""
    reached = {c: program.needing_reason(n) for c in neighbours if (n := marked[c]) != FALSE}
    for cell, start in starts.items():
        if cell in reached:
            program.permit((reached[cell],), start)
    for cell, atom in reached.items():
        program.permit([reached[other] for other in neighbours[cell] if other in reached], atom)


def strays(parts: list[list[Cell]]) -> list[list[Cell]]:
    """All parts but the largest."""
    return sorted(parts, key=len)[:-1]


class Connected(Rule):
    """The marked cells form one area.

    `among` may name a few cells of which other rules mark at least one, which speeds the solver.
    """

    name = "connected"
    message = "the marked cells do not form one connected area"

    def __init__(
        self, where: Where, neighbours: Mapping[Cell, Sequence[Cell]], among: Sequence[Cell] = ()
    ) -> None:
        self.where = where
        self.neighbours = neighbours
        self.among = among

    def faults(self, answer: Answer) -> Iterator[Fault]:
        parts = areas(self.where.sites(answer), self.neighbours)
        if not parts:
            yield self.fault()
        yield from map(self.fault, strays(parts))

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        starts = first_of(program, marked, self.among or list(self.neighbours))
        spread(program, marked, starts, self.neighbours)


class ReachesEdge(Rule):
    """Every area of marked cells touches the frame."""

    name = "reaches-edge"
    message = "these cells are cut off from the edge of the grid"

    def __init__(self, where: Where, grid: Grid) -> None:
        self.where = where
        self.neighbours = grid.neighbours
        self.rim = {cell for cell, others in grid.neighbours.items() if len(others) < 4}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        parts = areas(self.where.sites(answer), self.neighbours)
        yield from map(self.fault, filter(self.rim.isdisjoint, parts))

    def encode(self, program: Program) -> None:
        starts = dict.fromkeys(self.rim, TRUE)
        spread(program, self.where.literals(program), starts, self.neighbours)


class Undivided(Rule):
    """The borders cut no cell off from the rest."""

    name = "undivided"
    message = "the walls cut these cells off from the rest"

    def __init__(self, walls: Layer, grid: Grid) -> None:
        self.walls = walls
        self.grid = grid

    def faults(self, answer: Answer) -> Iterator[Fault]:
        yield from map(self.fault, strays(regions(self.grid, answer[self.walls.name])))

    def encode(self, program: Program) -> None:
        drawn, cells = program.marks(self.walls), self.grid.cells
        reached = dict(zip(cells, program.atoms(len(cells)), strict=True))
        program.derive(reached[cells[0]], ())
        for border, (a, b) in self.grid.inner_borders.items():
            program.derive(reached[a], (reached[b], -drawn[border]))
            program.derive(reached[b], (reached[a], -drawn[border]))
        program.either([program.all_of(reached.values())])


def regions(grid: Grid, walls: Mapping[object, object]) -> list[list[Cell]]:
    """The parts into which these borders divide a grid."""
    links = (link for border, link in grid.inner_borders.items() if border not in walls)
    return areas(grid.cells, joined_by(links, grid.cells))


def stray_borders(grid: Grid, walls: Iterable[Edge], parts: Iterable[list[Cell]]) -> list[Edge]:
    """The borders that have the same part on both sides."""
    home = {cell: part for part in parts for cell in part}
    parted = grid.inner_borders
    return [border for border in walls if home[parted[border][0]] is home[parted[border][1]]]


def scattered_shading(shade: Layer, grid: Grid) -> list[Rule]:
    """Hitori's rules: shaded cells share no side, and leave the white ones connected."""
    white = Connected(Unmarked(shade), grid.neighbours, among=grid.cells[:2])
    return [
        NotAll(Marked(shade), grid.links).called("apart", "two shaded cells share a side"),
        white.called("connected", "these white cells are cut off from the rest"),
    ]
