from collections.abc import Iterator
from itertools import pairwise

from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Disc
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.patterns import BLOCK, Nowhere
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

_SYMBOLS = {"white": "circle", "black": "blob"}


class TwoAreas(Rule):
    """Each of a full layer's two values forms one area."""

    name = "connected"
    message = "these circles are cut off from the rest of their colour"

    def __init__(self, layer: Layer, grid: Grid) -> None:
        self.grid = grid
        self.colours = [
            Connected(
                Marked(layer, value),
                grid.neighbours,
                [cell for cell, given in layer.givens.items() if given == value][:1],
            ).called(self.name, self.message)
            for value in layer.values
        ]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for colour in self.colours:
            yield from colour.faults(answer)

    def encode(self, program: Program) -> None:
        for colour in self.colours:
            colour.encode(program)
        # The two cannot cross, so no 2x2 is chequered and each has one stretch of the frame.
        white = self.colours[0].where.literals(program)
        for upper, lower in pairwise([white[cell] for cell in row] for row in self.grid.rows):
            for (a, b), (c, d) in zip(pairwise(upper), pairwise(lower), strict=True):
                program.never((a, -b, -c, d))
                program.never((-a, b, c, -d))
        rows, columns = self.grid.rows, self.grid.columns
        frame = [*rows[0], *columns[-1][1:], *rows[-1][-2::-1], *columns[0][-2::-1]]
        program.count([program.all_of((white[a], -white[b])) for a, b in pairwise(frame)], 0, 1)


class YinYang(Puzzle):
    id = "yin-yang"
    name = "Yin Yang"
    pzpr = "yinyang"
    text = """
        Put a white or a black circle in every empty cell. All the white circles are joined through
        the sides of their cells, and so are all the black ones. No 2x2 block has four circles of
        one colour.
    """

    cells = InCells(Disc(0.3))

    def validate(self) -> None:
        if min(self.rows, self.columns) < 2:
            raise BadClue("size", "the grid must be at least 2x2")
        for rule in self._no_blocks():
            for fault in rule.faults({"symbol": dict(self.layers["symbol"].givens)}):
                raise BadClue.broken("cells", fault)

    def make_layers(self) -> Iterator[Layer]:
        givens = {cell: _SYMBOLS[colour] for cell, colour in self.cells.items()}
        yield writing(Kind.SYMBOL, self.grid.cells, _SYMBOLS.values(), givens)

    def make_rules(self) -> Iterator[Rule]:
        yield TwoAreas(self.layers["symbol"], self.grid)
        yield from self._no_blocks()

    def _no_blocks(self) -> Iterator[Rule]:
        for value in _SYMBOLS.values():
            yield Nowhere(Marked(self.layers["symbol"], value), [BLOCK]).called(
                "no-block", "a 2x2 block has one colour"
            )
