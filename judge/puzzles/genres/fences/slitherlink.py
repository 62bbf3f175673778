from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.counts import Always
from judge.puzzles.rules.fences import side_counts
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited


class Slitherlink(Puzzle):
    id = "slitherlink"
    name = "Slitherlink"
    pzpr = "slither"
    ruling = "dots"
    text = """
        Join neighbouring dots, across or down, into one closed loop that never meets itself.
        A number says how many of its cell's four sides the loop runs along.
    """

    visits_all = Option(False, "the loop passes through every dot")
    cells = InCells(Number(0, 4, unknown=True))

    def instructions(self) -> str:
        return super().instructions() + " The loop passes through every dot." * self.visits_all

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["border"]
        # Three sides of a cell take in all its corners.
        yield from single_loop(loop, among=[c for c, n in self.cells.items() if n >= 3][:1])
        yield side_counts(Marked(loop), self.cells)
        if self.visits_all:
            points = [point for row in self.grid.points for point in row]
            yield Always(Visited(loop), points).called("visits-all", "the loop misses a dot")
