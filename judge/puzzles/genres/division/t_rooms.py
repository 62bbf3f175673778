from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.figures import Figures, FiguresApart, OnlyFigures, penned, points_of
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sight import Sight, borders_in_view
from judge.puzzles.rules.where import Marked


class TRooms(Puzzle):
    id = "t-rooms"
    name = "T Rooms"
    ruling = "dashed"
    text = """
        Draw walls on the dashed lines, all in the shape of a T, turned as you like: a bar two cells
        long, and a stem two cells long from its middle. No two Ts touch, not even at a point. A T
        never runs along the frame, and meets it at one point at most. A number counts the cells in
        view up, down, left and right as far as the first wall, without its own.
    """

    cells = InCells(Number(0, unknown=True))

    def validate(self) -> None:
        most = self.rows + self.columns - 2
        for cell, count in self.cells.items():
            if count > most:
                raise BadClue("cells", f"{site_name(cell)} can see {most} cells, so not {count}")

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.inner_borders)

    def make_rules(self) -> Iterator[Rule]:
        walls, grid = self.layers["border"], self.grid
        tees = Figures(walls, grid, {penned("RRLDD"): 1})
        wedged = [
            sorted(tee)
            for tee in tees.values
            if sum(r in (0, self.rows) or c in (0, self.columns) for r, c in points_of(tee)) > 1
        ]
        views = {c: (borders_in_view(grid, c), n) for c, n in self.cells.items() if n != UNKNOWN}
        yield OnlyFigures(tees).called("shapes", "these walls are not part of a T")
        yield FiguresApart(tees).called("apart", "two Ts touch")
        yield NotAll(Marked(walls), wedged).called("frame", "a T meets the frame more than once")
        yield Sight(Marked(walls), views)
