from collections.abc import Iterator

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.patterns import SLANTED, STRAIGHT, Nowhere, runs
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class NoFourInARow(Puzzle):
    id = "no-four-in-a-row"
    name = "No Four in a Row"
    text = """
        Put an O or an X in every empty cell. Four of a kind never stand next to each other in a
        line, whether across, down or on a diagonal.
    """

    cells = InCells(Symbol("circle", "cross"))

    def validate(self) -> None:
        for rule in self.rules:
            for fault in rule.faults({"symbol": dict(self.cells)}):
                raise BadClue.broken("cells", fault)

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.SYMBOL, self.grid.cells, ("circle", "cross"), self.cells)

    def make_rules(self) -> Iterator[Rule]:
        symbol = self.layers["symbol"]
        for value in symbol.values:
            yield Nowhere(Marked(symbol, value), runs(4, STRAIGHT + SLANTED)).called(
                "no-four", "four alike are in a row"
            )
