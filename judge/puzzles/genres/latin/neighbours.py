from collections.abc import Iterator, Mapping, Sequence
from operator import ne

from judge.puzzles.boards.layers import Answer, Layer, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Grey
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pairs import Pairs
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class BesideAnEqual(Rule):
    name = "white"
    message = "a number in a white cell has no equal beside it"

    def __init__(self, layer: Layer, neighbours: Mapping[Cell, Sequence[Cell]]) -> None:
        self.layer = layer
        self.neighbours = neighbours

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for cell, others in self.neighbours.items():
            if cell in marks and marks[cell] not in map(marks.get, others):
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        for marks in (program.marks(self.layer, value) for value in self.layer.values):
            for cell, others in self.neighbours.items():
                program.either([-marks[cell], *(marks[other] for other in others)])


class Neighbours(LatinSquare):
    id = "neighbours"
    name = "Neighbours"
    text = """
        Fill the grid with the numbers 1 to {highest}, so that every row and column holds {times} of
        each. A number in a grey cell differs from all that share a side with it. A number in a
        white cell equals at least one that shares a side with it.
    """

    highest = Option(3, "the highest number", low=2, high=9)
    grey = InCells(Grey(), under=True)

    @property
    def values(self) -> range:
        return range(1, self.highest + 1)

    @property
    def times(self) -> int:
        return self.rows // self.highest

    def validate(self) -> None:
        super().validate()
        if self.rows % self.highest:
            raise BadClue("size", f"{self.rows} is not a multiple of {self.highest}")

    def make_layers(self) -> Iterator[Layer]:
        yield writing(self.kind, self.grid.cells, self.values, self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number, beside = self.written, self.grid.neighbours
        for lines, each in ((self.grid.rows, "row"), (self.grid.columns, "column")):
            for value in self.values:
                yield Counts(Marked(number, value), ((it, self.times) for it in lines)).called(
                    f"{each}s", f"a {each} does not hold {self.times} of the number {value}"
                )
        apart = ((a, b, ne) for a, b in self.grid.links if a in self.grey or b in self.grey)
        yield Pairs(number, apart).called("grey", "a number in a grey cell has an equal beside it")
        yield BesideAnEqual(number, {c: beside[c] for c in self.grid.cells if c not in self.grey})
