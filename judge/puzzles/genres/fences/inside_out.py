from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Disc
from judge.puzzles.genres.fences._sections import TEXT, Sections, section_rules
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.fences import Inside, single_fence
from judge.puzzles.rules.rule import Rule


class InsideOut(Puzzle):
    id = "inside-out"
    name = "Inside Out"
    ruling = "dots"
    text = f"""
        Join neighbouring dots, across or down, into one closed loop that never meets itself. It
        has every black circle inside it, and every white one outside. {TEXT}
    """

    cells = InCells(Disc(0.24))
    top = Sections("top")
    left = Sections("left")

    def validate(self) -> None:
        InsideOut.top.validate(self)
        InsideOut.left.validate(self)

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        inside = Inside(self.layers["border"], self.grid)
        black = [cell for cell, colour in self.cells.items() if colour == "black"]
        white = [cell for cell, colour in self.cells.items() if colour == "white"]
        yield from single_fence(inside)
        yield from section_rules(self, InsideOut.top, InsideOut.left)
        yield Always(inside, black).called("inside", "a black circle is not inside the loop")
        yield Never(inside, white).called("outside", "a white circle is inside the loop")
