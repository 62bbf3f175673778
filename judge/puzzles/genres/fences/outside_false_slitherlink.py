from collections.abc import Iterator, Mapping

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.signs import UNKNOWN
from judge.puzzles.genres.fences.slitherlink import Slitherlink
from judge.puzzles.geometries.grid import sides_of
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.fences import Inside, Outdoors, just_sides, single_fence
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class OffBy(Rule):
    """Each clue in these cells differs by just so much from the number of its drawn sides."""

    def __init__(self, where: Inside, clues: Mapping[Cell, int], by: int) -> None:
        self.where = where
        self.true = {c: {n - by, n + by} - {-1} for c, n in clues.items() if n != UNKNOWN}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        cells, drawn = self.where.sites(answer), answer[self.where.layer.name]
        for cell, counts in self.true.items():
            if cell in cells and sum(side in drawn for side in sides_of(cell)) not in counts:
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        here, drawn = self.where.literals(program), program.marks(self.where.layer)
        for cell, counts in self.true.items():
            program.either([-here[cell], *(just_sides(program, drawn, cell, n) for n in counts)])


class OutsideFalseSlitherlink(Slitherlink):
    id = "outside-false-slitherlink"
    name = "Outside False Slitherlink"
    text = """
        Join neighbouring dots, across or down, into one closed loop that never meets itself.
        A number inside the loop says how many of its cell's four sides the loop runs along.
        A number outside the loop is wrong: it is one too high or one too low.
    """

    visits_all = False

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["border"]
        inside, outside = Inside(loop, self.grid), Outdoors(loop, self.grid)
        yield from single_fence(inside)
        yield OffBy(inside, self.cells, 0).called("true", "a number inside the loop is not true")
        yield OffBy(outside, self.cells, 1).called("false", "a number outside is not off by one")
