from collections.abc import Iterator
from itertools import pairwise

from judge.boards.layers import Layer, borders
from judge.boards.sites import Cell, Edge
from judge.clues.placed import InCells
from judge.clues.signs import Number
from judge.geometries.grid import STEPS, border_between
from judge.puzzle import Puzzle
from judge.rules.connected import Undivided
from judge.rules.rule import Rule
from judge.rules.sight import Sight
from judge.rules.where import Marked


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
        yield Sight(Marked(walls), {c: (self._rays(c), n - 1) for c, n in self.cells.items()})
        yield Undivided(walls, self.grid)

    def _rays(self, cell: Cell) -> list[list[Edge]]:
        rays = ([cell, *self.grid.ray(cell, by)] for by in STEPS)
        return [[border_between(a, b) for a, b in pairwise(ray)] for ray in rays]
