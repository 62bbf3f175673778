"""Clues beside the rows or columns of a square grid."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.signs import Number, Numbers, Sign
from judge.puzzles.clues.table import Mistyped, read_table, write_table
from judge.puzzles.geometries.grid import Side

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

T = TypeVar("T")


class Outside(Clue[Mapping[int, T]]):
    """A sign for some rows or columns, on one side. `rank` 1 is a second row of clues.

    `linked` is the side on which Penpa+ links have it, if that is another.
    """

    def __init__(
        self, side: Side, sign: Sign[T], rank: int = 0, *, linked: Side | None = None
    ) -> None:
        self.linked = linked
        self.side = side
        self.sign = sign
        self.rank = rank
        self.default = {}

    def _layout(self, puzzle: "Puzzle") -> list[list[Cell]]:
        length = puzzle.columns if self.side in ("top", "bottom") else puzzle.rows
        return [[(0, index) for index in range(length)]]

    def indices(self, puzzle: "Puzzle") -> list[int]:
        return [index for _, index in self._layout(puzzle)[0]]

    def read(self, raw: object, puzzle: "Puzzle") -> Mapping[int, T]:
        if isinstance(raw, list):
            raw = " ".join(map(str, raw))
        found = read_table(raw, self._layout(puzzle), self.sign)
        return {index: value for (_, index), value in found.items()}

    def write(self, value: Mapping[int, T], puzzle: "Puzzle") -> object:
        if any((0, index) not in self._layout(puzzle)[0] for index in value):
            raise Mistyped("has a clue beyond the grid")
        row = {(0, index): sign for index, sign in value.items()}
        return " ".join(write_table(row, self._layout(puzzle), self.sign).split())

    def at_most(self: "Outside[int]", most: int, puzzle: "Puzzle") -> None:
        """Refuse a number that its row or column has no room for."""
        from judge.puzzles.puzzle import BadClue  # Here, to avoid an import cycle.

        line = "column" if self.side in ("top", "bottom") else "row"
        for index, number in getattr(puzzle, self.name).items():
            if number > most:
                raise BadClue(self.name, f"{line} {index + 1} has room for {most}, not {number}")

    def at(self, index: int, puzzle: "Puzzle", further: float = 0) -> XY:
        out = 0.55 + 0.9 * self.rank + further
        return {
            "top": (index + 0.5, -out),
            "bottom": (index + 0.5, puzzle.rows + out),
            "left": (-out, index + 0.5),
            "right": (puzzle.columns + out, index + 0.5),
        }[self.side]

    def draw(self, value: Mapping[int, T], puzzle: "Puzzle") -> Iterator[Shape]:
        for index, sign in value.items():
            yield from self.sign.draw(sign, self.at(index, puzzle))


def clued_lines(
    lines: Sequence[Sequence[Cell]], clues: Mapping[int, T]
) -> list[tuple[Sequence[Cell], T]]:
    """Each row or column that has a clue, with that clue."""
    return [(lines[index], clue) for index, clue in clues.items()]


class Stacked(Outside[tuple[int, ...]]):
    """A list of numbers for some rows or columns, printed in line with them. Typed as `2,1 . 4`."""

    def __init__(self, side: Side, each: Number | None = None) -> None:
        self.each = each or Number(size=0.46)
        super().__init__(side, Numbers(self.each))

    def runs_fit(self, puzzle: "Puzzle", total: int | None = None) -> None:
        """Refuse runs that their line has no room for. Given a line's `total`, they are sums."""
        from judge.puzzles.puzzle import BadClue  # Here, to avoid an import cycle.

        down = self.side in ("top", "bottom")
        line, length = ("column", puzzle.rows) if down else ("row", puzzle.columns)
        for index, runs in getattr(puzzle, self.name).items():
            most = length - len(runs) + 1 if total is None else total
            if (
                sum(map(abs, runs)) > most
                or 2 * len(runs) - 1 > length
                or 0 in runs[1:] + runs[:-1]
            ):
                raise BadClue(self.name, f"{line} {index + 1} cannot hold {self.sign.format(runs)}")

    def draw(self, value: Mapping[int, tuple[int, ...]], puzzle: "Puzzle") -> Iterator[Shape]:
        wide = self.side in ("left", "right") and any(max(it) > 9 for it in value.values())
        for index, numbers in value.items():
            outward = numbers[::-1] if self.side in ("top", "left") else numbers
            for place, number in enumerate(outward):
                yield from self.each.draw(
                    number, self.at(index, puzzle, place * (0.8 if wide else 0.6))
                )
