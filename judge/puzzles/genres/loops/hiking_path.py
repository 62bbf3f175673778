from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.geometries.grid import STEPS
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.arms import ArmLengths, line_arm
from judge.puzzles.rules.counts import Always, NotAll
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited


class HikingPath(Puzzle):
    id = "hiking-path"
    name = "Hiking Path"
    text = """
        Draw one closed loop from cell centre to cell centre, across or down, that passes through
        every cell exactly once. It turns on every number. The number adds up the lengths of the two
        straight stretches that meet there, each counted in steps as far as its next turn.
    """

    cells = InCells(Number(2, 126, unknown=True, size=0.5))

    def validate(self) -> None:
        if self.rows * self.columns % 2:
            raise BadClue("size", "no loop passes through an odd number of cells")
        for (r, c), number in self.cells.items():
            if number > (room := max(r, self.rows - 1 - r) + max(c, self.columns - 1 - c)):
                raise BadClue("cells", f"{site_name((r, c))} has room for {room}, not {number}", r)

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["line"]
        arms = {cell: [line_arm(self.grid, cell, by) for by in STEPS] for cell in self.cells}
        axes = (axis for four in arms.values() for axis in (four[:2], four[2:]))
        straight = ((a[0][0], b[0][0]) for a, b in axes if a and b)
        yield from single_loop(loop, among=self.grid.cells[:1])
        yield Always(Visited(loop), self.grid.cells).called("visits-all", "the loop misses a cell")
        yield NotAll(Marked(loop), straight).called("turns", "the loop must turn on a number")
        yield ArmLengths(loop, ((c, arms[c], n) for c, n in self.cells.items() if n != UNKNOWN))
