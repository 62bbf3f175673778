from collections.abc import Iterator, Mapping

from judge.puzzles.boards.areas import distances, joined_by
from judge.puzzles.boards.layers import Answer, Layer, lines
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Always
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited, drawn_at


class Ripples(Rule):
    """Along the lines, no two numbers N are within N steps of each other."""

    name = "ripple"
    message = "two equal numbers are too close along the loop"

    def __init__(self, layer: Layer, numbers: Mapping[Cell, int]) -> None:
        self.layer = layer
        self.numbers = numbers

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name], self.numbers)
        for cell, number in self.numbers.items():
            for other in distances(cell, neighbours, number):
                if other > cell and self.numbers.get(other) == number:
                    yield self.fault([cell, other])

    def encode(self, program: Program) -> None:
        meeting = drawn_at(program, self.layer)
        for cell, number in self.numbers.items():
            reached = {cell: TRUE}
            for _ in range(number):
                ways: dict[Cell, list[tuple[int, int]]] = {}
                for here, literal in reached.items():
                    for there, drawn in meeting.get(here, {}).items():
                        if there != cell:
                            ways.setdefault(there, []).append((literal, drawn))
                reached = dict(zip(ways, program.atoms(len(ways)), strict=True))
                for there, atom in reached.items():
                    for way in ways[there]:
                        program.derive(atom, way)
                    if self.numbers.get(there) == number:
                        program.never([atom])


class RippleLoop(Puzzle):
    id = "ripple-loop"
    name = "Ripple Loop"
    text = """
        Draw one closed loop from cell centre to cell centre, across or down, that passes through
        every cell exactly once. Between two equal numbers it passes at least that many other
        cells, whichever way round it is followed.
    """

    cells = InCells(Number(1, 9, size=0.45))

    def validate(self) -> None:
        if self.rows * self.columns % 2:
            raise BadClue("size", "no loop passes through an odd number of cells")

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["line"]
        yield from single_loop(loop, among=self.grid.cells[:1])
        yield Always(Visited(loop), self.grid.cells).called("visits-all", "the loop misses a cell")
        yield Ripples(loop, self.cells)
