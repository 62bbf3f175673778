"""Rules about chains of marked cells."""

from collections.abc import Collection, Iterator
from itertools import combinations

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE, Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class Chain(Rule):
    """Each of the `ends` is marked and has one marked neighbour. Any other marked cell has two.

    The ends may be given cells, or marked cells that the answer picks out.
    """

    name = "chain"

    def __init__(self, where: Where, grid: Grid, ends: Collection[Cell] | Where = ()) -> None:
        self.where = where
        self.grid = grid
        self.ends = ends
        self.message = (
            "the snake misses an end, stops short, branches or runs beside itself"
            if ends
            else "the loop ends, branches or runs beside itself"
        )

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        ends = self.ends.sites(answer) if isinstance(self.ends, Where) else self.ends
        for cell in sorted({*marked, *ends}):
            beside = sum(other in marked for other in self.grid.neighbours[cell])
            if cell not in marked or beside != (1 if cell in ends else 2):
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        if isinstance(self.ends, Where):
            ends = self.ends.literals(program)
        else:
            ends = Literals((cell, TRUE) for cell in self.ends)
        for cell, others in self.grid.neighbours.items():
            program.never((ends[cell], -marked[cell]))
            # An end stands in for the neighbour that it lacks.
            around = [n for n in (ends[cell], *(marked[o] for o in others)) if n != FALSE]
            for three in combinations(around, 3):
                program.never((marked[cell], *three))
            for rest in combinations(around, max(len(around) - 1, 0)):
                program.either((-marked[cell], *rest))


class NoCornerTouch(Rule):
    """Marked cells that share a corner are also joined round it."""

    name = "no-corner-touch"
    message = "marked cells touch only at a corner"

    def __init__(self, where: Where, grid: Grid) -> None:
        self.where = where
        self.corners = [c for a, b, d, e in grid.blocks() for c in ((a, e, b, d), (b, d, a, e))]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for a, b, c, d in self.corners:
            if a in marked and b in marked and c not in marked and d not in marked:
                yield self.fault([a, b])

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for a, b, c, d in self.corners:
            program.never((marked[a], marked[b], -marked[c], -marked[d]))


def snake(where: Where, grid: Grid, ends: Collection[Cell]) -> list[Rule]:
    """One snake from a given head to a given tail, which does not touch itself even at a corner."""
    whole = Connected(where, grid.neighbours, among=list(ends)[:1])
    return [
        Chain(where, grid, ends),
        NoCornerTouch(where, grid),
        whole.called(whole.name, "these cells are not part of the snake"),
    ]
