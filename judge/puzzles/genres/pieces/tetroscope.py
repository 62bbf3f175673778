from collections.abc import Iterator

from judge.puzzles.boards.polyominoes import TETROMINOES, flipped
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.placed import AtPoints
from judge.puzzles.clues.signs import Circled
from judge.puzzles.genres.pieces._placed import ShadedPieces
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.pieces import cells_at, separate_pieces
from judge.puzzles.rules.rule import Rule

ONE_SIDED = (*TETROMINOES.values(), flipped(TETROMINOES["L"]), flipped(TETROMINOES["S"]))


class Tetroscope(ShadedPieces):
    id = "tetroscope"
    name = "Tetroscope"
    text = """
        Shade each of the pieces shown into the grid once. You may turn them, but not flip them
        over. No two pieces share a side or even a corner. A number counts the shaded cells
        among those that meet at its point.
    """

    pieces = Bank(ONE_SIDED, below=0.7)
    corners = AtPoints(Circled(0, 4, unknown=True, size=0.32))

    def validate(self) -> None:
        super().validate()
        for point, count in self.corners.items():
            if count > len(cells_at(point, self.grid)):
                cause = f"fewer than {count} cells meet at {site_name(point)}"
                raise BadClue("corners", cause, point[0])

    def make_rules(self) -> Iterator[Rule]:
        yield from separate_pieces(self.shaded, self.grid, self.pieces, flip=False)
        clues = self.corners.items()
        yield Counts(self.shaded, ((cells_at(p, self.grid), n) for p, n in clues if n >= 0))
