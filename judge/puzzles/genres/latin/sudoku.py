import math
import re
from collections.abc import Iterator
from functools import cached_property

from judge.puzzles.boards.drawing import BOLD, Shape, Stroke
from judge.puzzles.clues.clue import Option
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.rule import Rule


class Sudoku(LatinSquare):
    id = "sudoku"
    name = "Sudoku"
    pzpr = "sudoku"
    text = """
        Fill the grid with the numbers 1 to {rows}, so that none is repeated in any row, in any
        column or in any box with a bold outline.
    """

    box = Option("", "a box's rows and columns, such as 2x3; by default as near square as can be")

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
        super().validate()
        self.box_size  # noqa: B018 - Refuses a box that does not fit.

    def make_rules(self) -> Iterator[Rule]:
        height, width = self.box_size
        boxes = [
            [cell for row in self.grid.rows[r : r + height] for cell in row[c : c + width]]
            for r in range(0, self.rows, height)
            for c in range(0, self.rows, width)
        ]
        yield from super().make_rules()
        yield self.once_in(boxes, "boxes", "a box")

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        size, (height, width) = self.rows, self.box_size
        yield from (Stroke(((0, r), (size, r)), BOLD * 0.75) for r in range(height, size, height))
        yield from (Stroke(((c, 0), (c, size)), BOLD * 0.75) for c in range(width, size, width))
