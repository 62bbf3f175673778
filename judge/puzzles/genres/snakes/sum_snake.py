from collections.abc import Iterator

from judge.puzzles.boards.drawing import GREY, MEDIUM, XY, Circle, Shape
from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Stacked, clued_lines
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.genres.snakes._ends import check_ends
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import Runs
from judge.puzzles.rules.snakes import snake
from judge.puzzles.rules.values import Distinct
from judge.puzzles.rules.where import Marked


class Ring(Symbol):
    """Wide enough to write in."""

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.46, None, GREY, MEDIUM)


class SumSnake(Puzzle):
    id = "sum-snake"
    name = "Sum Snake"
    text = """
        Write numbers from 1 to {high} so that their cells form a snake, one cell wide, that runs
        side to side from one circle to the other and never touches itself, even at a corner. Both
        circles hold numbers, and cells off the snake stay empty. No number is twice in a row or
        column. The clues of a row or column are, in order, the sums of all its runs of numbers,
        with at least one empty cell between runs.
    """

    high = Option(7, "the greatest number", low=2, high=9)
    ends = InCells(Ring("circle"))
    top = Stacked("top")
    left = Stacked("left")

    def validate(self) -> None:
        check_ends(self.ends)
        for clue in (SumSnake.top, SumSnake.left):
            clue.runs_fit(self, sum(range(self.high + 1)))

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.grid.cells, range(1, self.high + 1), full=False)

    def make_rules(self) -> Iterator[Rule]:
        grid, number = self.grid, self.layers["number"]
        yield from snake(Marked(number), grid, self.ends)
        yield Distinct(number, grid.lines)
        yield Runs(number, clued_lines(grid.rows, self.left) + clued_lines(grid.columns, self.top))
