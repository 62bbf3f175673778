from collections.abc import Iterator

from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.genres.stickers._stickers import Dotted
from judge.puzzles.geometries.lattice import squares_among, unfinished_squares
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.rule import Rule


class IncompleteSquares(Dotted):
    id = "incomplete-squares"
    name = "Incomplete Squares"
    text = """
        The large dots are three corners each of {squares} squares, which may be tilted and which
        share no corner. Put a sticker on the missing corner of each. No other square can be
        finished with one sticker on the lattice.
    """

    def hidden(self) -> list[frozenset[Cell]]:
        found = unfinished_squares(self.cells)
        return [square for square in found if all(corner in self.grid for corner in square)]

    def validate(self) -> None:
        self.expect_dots(3 * self.squares)
        for corner in map(min, squares_among(self.cells)):
            raise BadClue("cells", f"the square at {site_name(corner)} is complete", corner[0])
        self.expect_squares(self.hidden())

    def make_rules(self) -> Iterator[Rule]:
        missing = {cell for square in self.hidden() for cell in square if cell not in self.cells}
        others = (cell for cell in self.grid.cells if cell not in missing)
        yield Always(self.stuck, sorted(missing)).called("corner", "a square lacks a corner")
        yield Never(self.stuck, others).called("stray", "a sticker finishes no square")
