from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, shading
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.connected import scattered_shading
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Unmarked


class Hitori(Puzzle):
    id = "hitori"
    name = "Hitori"
    pzpr = "hitori"
    text = """
        Shade some cells so that, among those left white, no row or column has the same number
        twice. Shaded cells never share a side, and the white cells form one area, joined side to
        side. You may ring the numbers that you keep.
    """

    cells = InCells(Number(unknown=True))

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        alike: dict[tuple[int, int, int], list[Cell]] = {}
        for cell, number in self.cells.items():
            for axis in (0, 1) if number != UNKNOWN else ():
                alike.setdefault((axis, cell[axis], number), []).append(cell)
        repeats = ((group, range(2)) for group in alike.values() if len(group) > 1)
        shade = self.layers["shade"]
        yield Counts(Unmarked(shade), repeats).called("distinct", "a white number is repeated")
        yield from scattered_shading(shade, self.grid)
