from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.connected import Undivided
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sight import Sight, borders_in_view
from judge.puzzles.rules.where import Marked


class WallsSight(Puzzle):
    id = "walls-sight"
    name = "Walls (GP)"
    ruling = "dashed"
    text = """
        Draw walls on some of the dashed lines, leaving a way from every cell to every other. From a
        numbered cell, look up, down, left and right as far as the first wall: the number counts
        all the cells in view, its own among them.
    """

    cells = InCells(Number(1))

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.inner_borders)

    def make_rules(self) -> Iterator[Rule]:
        walls = self.layers["border"]
        yield Sight(
            Marked(walls),
            {c: (borders_in_view(self.grid, c), n - 1) for c, n in self.cells.items()},
        )
        yield Undivided(walls, self.grid)
