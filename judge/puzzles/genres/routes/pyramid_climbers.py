from collections.abc import Iterator, Mapping

from judge.puzzles.boards.layers import Answer, Layer, lines
from judge.puzzles.boards.sites import Cell, edge
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Letter
from judge.puzzles.geometries.pyramid import Pyramid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class NoLetterTwice(Rule):
    name = "letters"
    message = "a path has the same letter twice"

    def __init__(self, layer: Layer, letters: Mapping[Cell, str]) -> None:
        self.layer = layer
        self.letters = letters

    def faults(self, answer: Answer) -> Iterator[Fault]:
        passed = {cell: {letter} for cell, letter in self.letters.items()}
        for above, below in sorted(answer[self.layer.name], reverse=True):
            if self.letters[above] in passed[below]:
                yield self.fault([above])
            passed[above] |= passed[below]

    def encode(self, program: Program) -> None:
        letter, passed = program.facts("letter", self.letters.items()), program.fresh("passed")
        step = f"{self.layer.name}((Above,Below))"
        program.add(
            f"{passed}(C,L) :- {letter}(C,L).",
            f"{passed}(Above,L) :- {passed}(Below,L), {step}.",
            f":- {step}, {passed}(Below,L), {letter}(Above,L).",
        )


class PyramidClimbers(Puzzle):
    id = "pyramid-climbers"
    name = "Pyramid Climbers"
    text = """
        A climber starts in each cell of the bottom row. Draw their paths: every step goes up to a
        touching cell of the next row, and a climber may stop anywhere, even at the start. Every
        cell is on exactly one path, and no path has the same letter twice.
    """

    cells = InCells(Letter(size=0.42), full=True)

    def make_geometry(self) -> Pyramid:
        if self.rows != self.columns:
            raise BadClue("size", "a pyramid is as wide as it is high")
        return Pyramid(self.rows)

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.geometry.links)

    def make_rules(self) -> Iterator[Rule]:
        line, around = self.layers["line"], self.geometry.neighbours.items()
        down = [[edge(cell, o) for o in others if o > cell] for cell, others in around]
        up = [[edge(cell, o) for o in others if o < cell] for cell, others in around]
        yield Counts(Marked(line), ((steps, 1) for steps in down if steps)).called(
            "reached", "a cell is not reached by exactly one climber"
        )
        yield Counts(Marked(line), ((steps, range(2)) for steps in up)).called(
            "forks", "a path forks"
        )
        yield NoLetterTwice(line, self.cells)
