"""Genres in which the pieces of a bank are shaded into the grid."""

from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, shading
from judge.puzzles.boards.polyominoes import PENTOMINOES
from judge.puzzles.clues.pieces import Bank, must_fit
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.where import Marked


class ShadedPieces(Puzzle):
    pieces = Bank(tuple(PENTOMINOES.values()))

    def validate(self) -> None:
        must_fit(self.pieces, self)

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    @property
    def shaded(self) -> Marked:
        return Marked(self.layers["shade"])
