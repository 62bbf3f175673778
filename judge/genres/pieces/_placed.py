"""Genres in which the pieces of a bank are shaded into the grid."""

from collections.abc import Iterator

from judge.boards.layers import Layer, shading
from judge.boards.polyominoes import PENTOMINOES
from judge.clues.pieces import Bank, must_fit
from judge.puzzle import Puzzle
from judge.rules.where import Marked


class ShadedPieces(Puzzle):
    pieces = Bank(tuple(PENTOMINOES.values()))

    def validate(self) -> None:
        must_fit(self.pieces, self)

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    @property
    def shaded(self) -> Marked:
        return Marked(self.layers["shade"])
