from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Disc
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.counts import Always
from judge.puzzles.rules.loops import BlackPearls, WhitePearls, single_loop
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited


class Masyu(Puzzle):
    id = "masyu"
    name = "Masyu"
    pzpr = "mashu"
    text = """
        Draw one closed loop from cell centre to cell centre, across or down, that takes in every
        circle and uses no cell twice. It crosses a white circle in a straight line, and turns in
        the cell before it, the cell after it, or both. It turns on a black circle, and keeps
        straight in both the cell before and the cell after.
    """

    visits_all = Option(False, "the loop passes through every cell")
    cells = InCells(Disc())

    def instructions(self) -> str:
        return super().instructions() + " The loop passes through every cell." * self.visits_all

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["line"]
        yield from single_loop(loop, among=list(self.cells)[:1])
        yield WhitePearls(loop, self.cells)
        yield BlackPearls(loop, self.cells)
        if self.visits_all:
            yield Always(Visited(loop), self.grid.cells).called(
                "visits-all", "the loop misses a cell"
            )
