from collections.abc import Iterator

from judge.puzzles.genres.shading.lits import Lits
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tetrominoes import Tetrominoes
from judge.puzzles.rules.where import Marked, Unmarked


class LitsPlus(Lits):
    id = "lits-plus"
    name = "LITS+"
    text = """
        In each outlined region shade either nothing or exactly four cells, joined side to side in
        the shape of an L, I, T or S. All shaded cells together form one area. No 2x2 block is
        wholly shaded, and none is wholly white. Two pieces of the same shape never share a side;
        turning or flipping a piece does not change its shape.
    """

    def validate(self) -> None:
        """A region that is too small for a tetromino stays white."""

    def make_tetrominoes(self) -> Tetrominoes:
        return Tetrominoes(Marked(self.layers["shade"]), self.grid, self.regions, optional=True)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        white = Unmarked(self.layers["shade"])
        yield NotAll(white, self.grid.blocks()).called("no-white-2x2", "a 2x2 block is white")
