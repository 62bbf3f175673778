"""Rules that hold an area together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from judge.boards.areas import areas, joined_by
from judge.boards.layers import Answer, Layer
from judge.boards.sites import Cell
from judge.geometries.grid import Grid
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Where
from judge.verdict import Fault


def reach_first(program: Program, marked: str, reached: str, cells: Sequence[Cell]) -> None:
    """Start `reached` at the first marked one of these cells, and demand that there is one."""
    before = program.fresh("before")
    following = program.facts("following", pairwise([*cells, 0]))
    program.add(
        f"{before}(B) :- {following}(A,B), {marked}(A).",
        f"{before}(B) :- {following}(A,B), {before}(A).",
        f"{reached}(A) :- {following}(A,_), {marked}(A), not {before}(A).",
        f":- not {before}(0).",
    )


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
        marked, reached = self.where.predicate(program), program.fresh("reached")
        beside = program.facts("beside", ((a, b) for a, n in self.neighbours.items() for b in n))
        reach_first(program, marked, reached, self.among or list(self.neighbours))
        program.add(
            f"{reached}(B) :- {reached}(A), {beside}(A,B), {marked}(B).",
            f":- {marked}(A), not {reached}(A).",
        )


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
        reached, cell = program.fresh("reached"), program.members("cell", self.grid.cells)
        program.add(
            f"{reached}({self.grid.cells[0]}).",
            f"{reached}(B) :- {reached}(A), {passage(program, self.walls, self.grid)}(A,B).",
            f":- {cell}(A), not {reached}(A).",
        )


def regions(grid: Grid, walls: Mapping[object, object]) -> list[list[Cell]]:
    """The parts into which these borders divide a grid."""
    links = (link for border, link in grid.inner_borders.items() if border not in walls)
    return areas(grid.cells, joined_by(links, grid.cells))


def passage(program: Program, walls: Layer, grid: Grid) -> str:
    """A predicate of two neighbouring cells with no border between them, either way round."""

    def define(name: str) -> None:
        parts = program.facts("parts", ((e, a, b) for e, (a, b) in grid.inner_borders.items()))
        program.add(
            f"{name}(A,B) :- {parts}(E,A,B), not {walls.name}(E).",
            f"{name}(B,A) :- {parts}(E,A,B), not {walls.name}(E).",
        )

    return program.once(("passage", walls.name), "passage", define)
