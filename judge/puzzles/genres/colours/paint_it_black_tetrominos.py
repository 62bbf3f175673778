from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from judge.puzzles.boards.layers import Layer
from judge.puzzles.boards.polyominoes import TETROMINOES
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Number, Numbers
from judge.puzzles.genres.colours._table import TableForFour
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import Runs
from judge.puzzles.rules.where import Marked


class PenRuns(Runs):
    """Runs of one colour, to which every other is a gap."""

    def __init__(
        self, layer: Layer, pen: str, lines: Iterable[tuple[Sequence[Cell], tuple[int, ...]]]
    ) -> None:
        super().__init__(layer, lines)
        self.pen = pen

    def fits(self, clue: tuple[int, ...], marks: list[Any]) -> bool:
        return super().fits(clue, [1 if mark == self.pen else None for mark in marks])

    def after(self, clue: tuple[int, ...], state: Any, mark: Any) -> Any:
        return super().after(clue, state, 1 if mark == self.pen else None)


class PaintItBlackTetrominos(TableForFour):
    id = "paint-it-black-tetrominos"
    name = "Paint it Black Tetrominos"
    text = """
        Each player places all the pieces that are shown, which may be turned and flipped. Pieces
        of one colour never touch, not even at a corner. The numbers beside a row or column are
        the lengths of all that colour's blocks in it, in the order in which they stand, with at
        least one other cell between two blocks.
    """
    sign = Numbers(Number(0))

    pieces = Bank(tuple(TETROMINOES.values()))

    def cells_each(self) -> int:
        return sum(map(len, self.pieces))

    def room_for(self, clue: tuple[int, ...]) -> int:
        return sum(clue) + len(clue) - 1

    def validate(self) -> None:
        if not self.pieces:
            raise BadClue("pieces", "there are no pieces")
        super().validate()

    def pen_rules(self, pen: str, marked: Marked) -> Iterator[Rule]:
        yield PlacedPieces(marked, self.grid, self.pieces)
        yield PenRuns(marked.layer, pen, ((sorted(line), n) for _, line, n in self.clued(pen)))
