from collections.abc import Iterator, Sequence

from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.patterns import Nowhere, runs
from judge.puzzles.rules.program import Program, atom
from judge.puzzles.rules.rule import Cut, Rule
from judge.puzzles.rules.where import Marked


class DifferentLines(Rule):
    name = "different-lines"
    message = "two lines have the same pattern"

    def __init__(self, where: Marked, lines: Sequence[Sequence[Cell]]) -> None:
        self.where = where
        self.lines = lines

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        seen: dict[tuple[bool, ...], Sequence[Cell]] = {}
        for line in self.lines:
            first = seen.setdefault(tuple(cell in marked for cell in line), line)
            if first is not line:
                yield self.fault([*first, *line])

    def encode(self, program: Program) -> None:
        """Few lines turn out alike, so `cuts` parts them when they do."""

    def cuts(self, answer: Answer) -> Iterator[Cut]:
        layer = self.where.layer
        for fault in self.faults(answer):
            yield [(atom(layer, cell, answer[layer.name][cell]), True) for cell in fault.sites]


class TicTacLogic(Puzzle):
    id = "tic-tac-logic"
    name = "Tic-Tac-Logic"
    text = """
        Put an O or an X in every empty cell. Each row and each column is half Os and half Xs, and
        never has three of a kind side by side. No two rows are alike, and no two columns are alike.
    """

    cells = InCells(Symbol("circle", "cross"))

    def validate(self) -> None:
        if self.rows % 2 or self.columns % 2:
            raise BadClue("size", "the numbers of rows and of columns must be even")

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.SYMBOL, self.grid.cells, ("circle", "cross"), self.cells)

    def make_rules(self) -> Iterator[Rule]:
        grid, symbol = self.grid, self.layers["symbol"]
        circles = Marked(symbol, "circle")
        halves = ((line, len(line) // 2) for line in grid.lines)
        yield Counts(circles, halves).called("balance", "a line is not half Os and half Xs")
        for value in symbol.values:
            yield Nowhere(Marked(symbol, value), runs(3)).called(
                "no-three", "three alike are in a row"
            )
        yield DifferentLines(circles, grid.rows).called("different-rows", "two rows are alike")
        yield DifferentLines(circles, grid.columns).called(
            "different-columns", "two columns are alike"
        )
