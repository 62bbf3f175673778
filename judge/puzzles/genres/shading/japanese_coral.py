from collections.abc import Iterator

from judge.puzzles.boards.layers import Kind, Layer, shading, writing
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Stacked, clued_lines
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.coral import coral
from judge.puzzles.rules.either import NumberOrShade
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import Runs
from judge.puzzles.rules.values import Distinct


class JapaneseCoral(Puzzle):
    id = "japanese-coral"
    name = "Japanese Coral"
    text = """
        Shade some cells, and write a number from 1 to {high} in each of the others. No number is
        twice in a row or column. The clues of a row or column are, in order, the sums of all its
        runs of numbers; a run may be a single number. The shaded cells form one coral, joined side
        to side, that never fills a 2x2 block and never touches itself, even at a corner: so from
        every number there is a way to the edge of the grid, side to side through numbers. Show
        both the shading and the numbers.
    """

    high = Option(9, "the greatest number", low=1, high=9)
    cells = InCells(Number(1, 9))
    top = Stacked("top")
    left = Stacked("left")

    def validate(self) -> None:
        for clue in (JapaneseCoral.top, JapaneseCoral.left):
            clue.runs_fit(self, sum(range(self.high + 1)))
        for cell, number in self.cells.items():
            if number > self.high:
                raise BadClue("cells", f"{site_name(cell)}: {number} is above {self.high}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        numbers = range(1, self.high + 1)
        yield writing(Kind.NUMBER, self.grid.cells, numbers, self.cells, full=False)
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        grid, number, shade = self.grid, self.layers["number"], self.layers["shade"]
        yield NumberOrShade(number, shade)
        yield Distinct(number, grid.lines)
        yield Runs(number, clued_lines(grid.rows, self.left) + clued_lines(grid.columns, self.top))
        yield from coral(shade, grid)
