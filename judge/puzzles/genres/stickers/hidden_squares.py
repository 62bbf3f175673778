from collections.abc import Iterator

from judge.puzzles.clues.clue import Option
from judge.puzzles.genres.stickers._stickers import Dotted
from judge.puzzles.geometries.lattice import squares_among
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.rule import Rule


class HiddenSquares(Dotted):
    id = "hidden-squares"
    name = "Hidden Squares"
    text = """
        Among the large dots are the corners of just {squares} squares, which may be tilted and
        which share no corner. The other {extra} large dots are corners of no square. Cover each of
        those with a sticker, and nothing else.
    """

    extra = Option(4, "how many dots belong to no square", 1, 40)

    def validate(self) -> None:
        self.expect_dots(4 * self.squares + self.extra)
        self.expect_squares(squares_among(self.cells))

    def make_rules(self) -> Iterator[Rule]:
        corners = {corner for square in squares_among(self.cells) for corner in square}
        bare = (cell for cell in self.grid.cells if cell not in self.cells)
        spare = (cell for cell in self.cells if cell not in corners)
        yield Never(self.stuck, bare).called("on-dot", "a sticker is not on a dot")
        yield Never(self.stuck, sorted(corners)).called("corner", "a square's corner is covered")
        yield Always(self.stuck, spare).called("extra", "a dot of no square is left uncovered")
