from collections.abc import Iterator
from operator import ne

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Digit
from judge.puzzles.geometries.grid import DOWN, RIGHT, step
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.pairs import Pairs
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

DIGITS = (1, 2, 3, 4)
_THREES = (("across", [RIGHT]), ("down", [DOWN]), ("diagonally", [(1, 1), (1, -1)]))


class Chaos(Puzzle):
    id = "chaos"
    name = "Chaos"
    text = """
        Write 1, 2, 3 or 4 in every cell. No three cells in a row, whether across, down or
        diagonally, may hold the same digit. Nor may two cells that are a knight's move apart: two
        cells one way and one to the side.
    """

    cells = InCells(Digit(1, 4))

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.grid.cells, DIGITS, self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number, grid = self.layers["number"], self.grid
        for name, steps in _THREES:
            threes = [[step(c, by, n) for n in range(3)] for c in grid.cells for by in steps]
            for digit in DIGITS:
                yield NotAll(Marked(number, digit), (it for it in threes if it[2] in grid)).called(
                    name, f"three equal digits are in a row {name}"
                )
        leaps = grid.pairs((1, 2), (2, 1), (1, -2), (2, -1))
        yield Pairs(number, ((a, b, ne) for a, b in leaps)).called(
            "knights", "equal digits are a knight's move apart"
        )
