from collections.abc import Iterator

from judge.puzzles.boards.drawing import Shape, Text
from judge.puzzles.boards.layers import Layer, one_symbol
from judge.puzzles.boards.sites import site_name
from judge.puzzles.boards.symbols import draw_symbol
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.grid import RING
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts, CountsAround, Never
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class Minesweeper(Puzzle):
    id = "minesweeper"
    name = "Minesweeper"
    pzpr = "mines"
    text = """
        Put mines in some empty cells, one at most in each. A number counts the mines in the cells
        that touch its own at a side or a corner. {how_many} Any one sign, used throughout,
        counts as a mine.
    """

    total = Option(0, "the number of mines, or 0 if it is not stated", 0, 4096)
    cells = InCells(Number(0, 8, unknown=True))

    @property
    def how_many(self) -> str:
        return f"The number of mines is {self.total or 'not given'}."

    def validate(self) -> None:
        if self.total > self.rows * self.columns - len(self.cells):
            raise BadClue("total", "is more than there are empty cells")
        for cell, mines in self.cells.items():
            if mines > sum(other not in self.cells for other in self.grid.touching(cell)):
                cause = f"{site_name(cell)} touches too few empty cells for {mines}"
                raise BadClue("cells", cause, cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield one_symbol(self.grid.cells, "blob")

    def make_rules(self) -> Iterator[Rule]:
        mines = Marked(self.layers["symbol"])
        yield Never(mines, self.cells).called("empty", "a mine is on a clue")
        yield CountsAround(mines, self.cells, RING)
        if self.total:
            yield Counts(mines, [(self.grid.cells, self.total)]).called(
                "total", "the number of mines is wrong"
            )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        if self.total:
            yield Text((self.columns - 0.7, -0.5), str(self.total), 0.5, align="right")
            yield from draw_symbol("blob", (self.columns - 0.3, -0.5), radius=0.18)
