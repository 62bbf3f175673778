"""Clues that stand in cells."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.signs import Sign
from judge.puzzles.clues.table import Mistyped, read_table, write_table
from judge.puzzles.geometries.grid import Step

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

T = TypeVar("T")


class InCells(Clue[Mapping[Cell, T]]):
    """A sign in some cells. A subclass may put them elsewhere by `layout` and `at`."""

    def __init__(self, sign: Sign[T], *, full: bool = False, under: bool = False) -> None:
        self.sign = sign
        self.full = full
        self.under = under
        self.default = {}

    def layout(self, puzzle: "Puzzle") -> Sequence[Sequence[Cell]]:
        return puzzle.geometry.rows

    def at(self, site: Cell, puzzle: "Puzzle") -> XY:
        return puzzle.geometry.centre(site)

    def read(self, raw: object, puzzle: "Puzzle") -> Mapping[Cell, T]:
        return self._whole(read_table(raw, self.layout(puzzle), self.sign), puzzle)

    def write(self, value: Mapping[Cell, T], puzzle: "Puzzle") -> object:
        return write_table(value, self.layout(puzzle), self.sign)

    def checked(self, value: Mapping[Cell, T], puzzle: "Puzzle") -> Mapping[Cell, T]:
        sites = {site for row in self.layout(puzzle) for site in row}
        found = {}
        for site in sorted(value):
            if site not in sites:
                raise Mistyped(f"{site_name(site)} is off the board")
            try:
                found[site] = self.sign.parse(self.sign.format(value[site]))
            except ValueError as error:
                raise Mistyped(f"{site_name(site)}: {error}") from None
        return self._whole(found, puzzle)

    def _whole(self, value: Mapping[Cell, T], puzzle: "Puzzle") -> Mapping[Cell, T]:
        for row in self.layout(puzzle) if self.full else ():
            for site in row:
                if site not in value:
                    raise Mistyped(f"{site_name(site)} is empty, but every place needs an entry")
        return value

    def draw(self, value: Mapping[Cell, T], puzzle: "Puzzle") -> Iterator[Shape]:
        for site, sign in value.items():
            yield from self.sign.draw(sign, self.at(site, puzzle))


class AtPoints(InCells[T]):
    """A sign on some points of a square grid, those of the frame included."""

    def layout(self, puzzle: "Puzzle") -> Sequence[Sequence[Cell]]:
        return puzzle.grid.points

    def at(self, site: Cell, puzzle: "Puzzle") -> XY:
        return puzzle.geometry.point(site)


class Between(InCells[T]):
    """A sign between some cells and the next one `by` a step right or down. Keyed by the first."""

    def __init__(self, by: Step, sign: Sign[T]) -> None:
        super().__init__(sign)
        self.by = by

    def layout(self, puzzle: "Puzzle") -> Sequence[Sequence[Cell]]:
        rows = puzzle.grid.rows[: puzzle.rows - self.by[0]]
        return [row[: puzzle.columns - self.by[1]] for row in rows if len(row) > self.by[1]]

    def at(self, site: Cell, puzzle: "Puzzle") -> XY:
        x, y = puzzle.geometry.centre(site)
        return x + self.by[1] / 2, y + self.by[0] / 2
