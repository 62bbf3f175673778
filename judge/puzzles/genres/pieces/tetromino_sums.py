from collections.abc import Iterator

from judge.puzzles.boards.drawing import Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer, shading, writing
from judge.puzzles.boards.polyominoes import TETROMINOES
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Stacked, clued_lines
from judge.puzzles.clues.pieces import Bank, must_fit
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Digit, Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pieces import separate_pieces
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import Runs
from judge.puzzles.rules.values import Distinct
from judge.puzzles.rules.where import Unmarked

_SUM = Number(1, 45, unknown=True, size=0.46)


class TetrominoSums(Puzzle):
    id = "tetromino-sums"
    name = "Tetromino Sums"
    text = """
        Write digits from {low} to {high} in some cells, with none twice in a row or column. The
        cells without digits form the pieces shown, each once, perhaps turned or flipped over.
        Pieces never touch each other, not even at a corner. The numbers beside a row or column
        are the sums of all its unbroken groups of digits, in order. The digits alone earn credit;
        shading is only a note.
    """

    low = Option(1, "the least digit", 1, 9)
    high = Option(6, "the greatest digit", 1, 9)
    pieces = Bank(tuple(TETROMINOES.values()))
    cells = InCells(Digit(1, 9))
    top = Stacked("top", _SUM)
    left = Stacked("left", _SUM)

    @property
    def digits(self) -> range:
        return range(self.low, self.high + 1)

    def validate(self) -> None:
        if not self.digits:
            raise BadClue("high", f"{self.high} is less than low, which is {self.low}")
        must_fit(self.pieces, self)
        for cell, digit in self.cells.items():
            if digit not in self.digits:
                cause = f"{site_name(cell)}: {digit} is not from {self.low} to {self.high}"
                raise BadClue("cells", cause, cell[0])
        for side, line, length in ("top", "column", self.rows), ("left", "row", self.columns):
            for index, sums in getattr(self, side).items():
                if 2 * len(sums) - 1 > length or sum(max(n, 1) for n in sums) > sum(self.digits):
                    raise BadClue(side, f"{line} {index + 1} cannot hold these sums")

    def instructions(self) -> str:
        hidden = any(min(sums) < 0 for sums in (*self.top.values(), *self.left.values()))
        return super().instructions() + " A ? stands for any one sum." * hidden

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.grid.cells, self.digits, self.cells, full=False)
        yield shading(self.grid.cells, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        grid, digits = self.grid, self.layers["number"]
        yield Distinct(digits, grid.lines)
        yield from separate_pieces(Unmarked(digits), grid, self.pieces)
        clues = clued_lines(grid.rows, self.left) + clued_lines(grid.columns, self.top)
        yield Runs(digits, clues).called("sums", "the sums in a line do not match their clue")

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        return {"number": written["number"]}, []

    def notations(self, solution: Answer) -> list[Answer]:
        empty = (cell for cell in self.grid.cells if cell not in solution["number"])
        return [solution, {**solution, "shade": dict.fromkeys(empty, 1)}]

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield Text((self.columns + 0.25, -0.5), f"({self.low}-{self.high})", 0.42, align="left")
