"""Rules about chains of marked cells."""

from collections.abc import Iterator

from judge.boards.layers import Answer
from judge.geometries.grid import Grid
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Where
from judge.verdict import Fault


class Chain(Rule):
    """Every marked cell has exactly two marked neighbours."""

    name = "chain"
    message = "the loop ends, branches or runs beside itself"

    def __init__(self, where: Where, grid: Grid) -> None:
        self.where = where
        self.grid = grid

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for cell in sorted(marked):
            if sum(other in marked for other in self.grid.neighbours[cell]) != 2:
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        marked = self.where.predicate(program)
        for cell, others in self.grid.neighbours.items():
            around = ";".join(f"{marked}({other})" for other in others)
            program.add(f":- {marked}({cell}), not 2 {{{around}}} 2.")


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
