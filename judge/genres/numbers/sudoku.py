import math
import re
from collections.abc import Iterator
from functools import cached_property

from judge.boards.drawing import BOLD, Shape, Stroke
from judge.boards.layers import Kind, Layer, writing
from judge.boards.sites import site_name
from judge.clues.clue import Option
from judge.clues.placed import InCells
from judge.clues.signs import Digit
from judge.puzzle import BadClue, Puzzle
from judge.rules.rule import Rule
from judge.rules.values import Distinct


class Sudoku(Puzzle):
    id = "sudoku"
    name = "Sudoku"
    pzpr = "sudoku"
    text = """
        Fill the grid with the numbers 1 to {rows}, so that none is repeated in any row, in any
        column or in any box with a bold outline.
    """

    box = Option("", "a box's rows and columns, such as 2x3; by default as near square as can be")
    cells = InCells(Digit(1, 99))

    @cached_property
    def box_size(self) -> tuple[int, int]:
        if not self.box:
            height = max(n for n in range(1, math.isqrt(self.rows) + 1) if self.rows % n == 0)
            return height, self.rows // height
        match = re.fullmatch(r"(\d\d?)(?: *[xX×] *(\d\d?))?", self.box)
        if not match or int(match[1]) * int(match[2] or match[1]) != self.rows:
            raise BadClue("box", f"must be rows x columns that make {self.rows} cells")
        return int(match[1]), int(match[2] or match[1])

    def validate(self) -> None:
        if self.rows != self.columns or math.prod(self.box_size) != self.rows:
            raise BadClue("size", f"a Sudoku is square, not {self.rows}x{self.columns}")
        for cell, number in self.cells.items():
            if number > self.rows:
                raise BadClue("cells", f"{site_name(cell)}: {number} is above {self.rows}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.grid.cells, range(1, self.rows + 1), self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number, (height, width) = self.layers["number"], self.box_size
        blocks = self.grid.blocks(height, width)
        boxes = [b for b in blocks if b[0][0] % height == 0 and b[0][1] % width == 0]
        yield Distinct(number, self.grid.rows).called("rows", "a number repeats in a row")
        yield Distinct(number, self.grid.columns).called("columns", "a number repeats in a column")
        yield Distinct(number, boxes).called("boxes", "a number repeats in a box")

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        size, (height, width) = self.rows, self.box_size
        yield from (Stroke(((0, r), (size, r)), BOLD * 0.75) for r in range(height, size, height))
        yield from (Stroke(((c, 0), (c, size)), BOLD * 0.75) for c in range(width, size, width))
