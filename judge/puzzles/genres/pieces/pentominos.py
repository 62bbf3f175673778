from collections.abc import Iterator

from judge.puzzles.boards.polyominoes import PENTOMINOES
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.pieces._placed import ShadedPieces
from judge.puzzles.geometries.grid import SIDES
from judge.puzzles.rules.pieces import separate_pieces
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sight import Sight


class Pentominos(ShadedPieces):
    id = "pentominos"
    name = "Pentominos"
    text = """
        Shade each of the pieces shown into the grid once. You may turn them and flip them over.
        No two pieces share a side or even a corner. A number counts the empty cells
        between it and the first piece in its row or column.
    """

    pieces = Bank(tuple(PENTOMINOES.values()), below=1.3)
    top = Outside("top", Number())
    bottom = Outside("bottom", Number())
    left = Outside("left", Number())
    right = Outside("right", Number())

    def validate(self) -> None:
        super().validate()
        for clue in Pentominos.top, Pentominos.bottom:
            clue.at_most(self.rows - 1, self)
        for clue in Pentominos.left, Pentominos.right:
            clue.at_most(self.columns - 1, self)

    def make_rules(self) -> Iterator[Rule]:
        yield from separate_pieces(self.shaded, self.grid, self.pieces)
        for side in SIDES:
            lines = [(self.grid.seen_from(side, i), n) for i, n in getattr(self, side).items()]
            yield Sight(self.shaded, {line[0]: ([line], n) for line, n in lines}).called(
                "distance", f"the first piece from the {side} is not as far as its clue says"
            )
