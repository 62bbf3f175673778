"""Clues that count how far they can see."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell, Edge, Site
from judge.puzzles.geometries.grid import STEPS, Grid, border_between
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class Sight(Rule):
    """Along its rays, each clue sees just so many sites before the first that blocks the view."""

    name = "sight"
    message = "a clue does not see as many cells as it says"

    def __init__(
        self, blocking: Where, clues: Mapping[Cell, tuple[Sequence[Sequence[Site]], int]]
    ) -> None:
        self.blocking = blocking
        self.clues = clues

    def faults(self, answer: Answer) -> Iterator[Fault]:
        blocking = self.blocking.sites(answer)
        for cell, (rays, count) in self.clues.items():
            if sum(1 for ray in rays for _ in takewhile(lambda s: s not in blocking, ray)) != count:
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        blocking = self.blocking.literals(program)
        for rays, count in self.clues.values():
            seen = []
            for ray in rays:
                clear = TRUE
                for site in ray[: count + 1]:
                    seen.append(clear := program.all_of((clear, -blocking[site])))
            program.count(seen, count, count)


def borders_in_view(grid: Grid, cell: Cell) -> list[list[Edge]]:
    """The rays of a clue whose view is blocked by borders."""
    rays = ([cell, *grid.ray(cell, by)] for by in STEPS)
    return [[border_between(a, b) for a, b in pairwise(ray)] for ray in rays]
