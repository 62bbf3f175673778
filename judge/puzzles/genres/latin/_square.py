"""What the Latin-square genres share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, Value, site_name
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Digit
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import EachOnce


class LatinSquare(Puzzle):
    """Each row and column holds every value once. With fewer values than cells, some stay empty."""

    kind = Kind.NUMBER
    cells: Clue[Mapping[Cell, Any]] = InCells(Digit(1, 99))

    @property
    def values(self) -> Sequence[Value]:
        return range(1, self.rows + 1)

    @property
    def last(self) -> Value:
        return self.values[-1]

    @property
    def written(self) -> Layer:
        return self.layers[self.kind]

    def outside(self) -> Iterator[tuple[Outside[Any], int, Any]]:
        """Each known clue beside the grid: its side, the index of its line, and its value."""
        for side in self.declared().values():
            if isinstance(side, Outside):
                clues = getattr(self, side.name).items()
                yield from ((side, index, clue) for index, clue in clues if clue != UNKNOWN)

    def views(self) -> list[tuple[Sequence[Cell], Any]]:
        """Each clued line, in order from its clue, with that clue."""
        return [(self.grid.seen_from(s.side, index), clue) for s, index, clue in self.outside()]

    def impossible(self, clue: Any) -> str | None:
        """Why no line can have this clue beside it, if none can."""
        return None

    def validate(self) -> None:
        if self.rows != self.columns:
            raise BadClue("size", f"{self.name} is square, not {self.rows}x{self.columns}")
        if not 1 <= len(self.values) <= self.rows:
            cause = f"a row of {self.rows} cells cannot hold {len(self.values)} {self.kind}s"
            raise BadClue("size", cause)
        values = set(self.values)
        for cell, value in self.cells.items():
            if value not in values:
                raise BadClue("cells", f"{site_name(cell)}: {value} is above {self.last}", cell[0])
        for side, index, clue in self.outside():
            if why := self.impossible(clue):
                raise BadClue(side.name, f"entry {index + 1}: {why}")

    def require_line_sized(self, regions: Sequence[Sequence[Cell]]) -> None:
        for region in regions:
            if len(region) != self.rows:
                cause = f"the region at {site_name(region[0])} has {len(region)} cells"
                raise BadClue("regions", f"{cause}, not {self.rows}", region[0][0])

    def make_layers(self) -> Iterator[Layer]:
        full = len(self.values) == self.rows
        yield writing(self.kind, self.grid.cells, self.values, self.cells, full=full)

    def make_rules(self) -> Iterator[Rule]:
        yield self.once_in(self.grid.rows, "rows", "a row")
        yield self.once_in(self.grid.columns, "columns", "a column")

    def once_in(self, groups: Sequence[Sequence[Cell]], name: str, each: str) -> Rule:
        message = f"{each} repeats or lacks a {self.kind}"
        return EachOnce(self.written, groups).called(name, message)
