"""Outlined regions and other printed borders."""

import string
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeAlias

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.drawing import BOLD, Shape, Stroke
from judge.puzzles.boards.sites import Cell, Edge, site_name
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.picture import read_picture, write_picture
from judge.puzzles.clues.signs import Sign
from judge.puzzles.clues.table import Mistyped, read_table, write_table

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

Partition: TypeAlias = tuple[tuple[Cell, ...], ...]


class _Label(Sign[str]):
    def parse(self, token: str) -> str:
        if not token.isalnum() or len(token) > 4:
            raise ValueError(f"{token[:20]!r} is not a region's letter or number")
        return token


class Regions(Clue[Partition]):
    """Typed as a label in each cell. Touching cells with one label are one region.

    With `scattered`, a label is one region wherever it stands. Unless `full`, cells may be in none.
    """

    def __init__(self, *, full: bool = True, scattered: bool = False) -> None:
        self.full = full
        self.scattered = scattered
        self.default = ()

    def read(self, raw: object, puzzle: "Puzzle") -> Partition:
        groups: dict[str, list[Cell]] = {}
        for cell, label in read_table(raw, puzzle.geometry.rows, _Label()).items():
            groups.setdefault(label, []).append(cell)
        return self.checked(tuple(map(tuple, groups.values())), puzzle)

    def write(self, value: Partition, puzzle: "Puzzle") -> object:
        names = string.ascii_letters if len(value) <= 52 else list(map(str, range(len(value))))
        labels = {cell: names[number] for number, region in enumerate(value) for cell in region}
        return write_table(labels, puzzle.geometry.rows, _Label())

    def checked(self, value: Partition, puzzle: "Puzzle") -> Partition:
        cells, neighbours = (
            [cell for region in value for cell in region],
            puzzle.geometry.neighbours,
        )
        if len(set(cells)) < len(cells) or not set(cells) <= neighbours.keys():
            raise Mistyped("regions overlap or leave the board")
        if self.full and (left := neighbours.keys() - set(cells)):
            raise Mistyped(f"{site_name(min(left))} is in no region")
        parts = (p for r in value for p in ([r] if self.scattered else areas(r, neighbours)))
        return tuple(sorted(tuple(sorted(part)) for part in parts))

    def draw(self, value: Partition, puzzle: "Puzzle") -> Iterator[Shape]:
        if not value:
            return iter(())
        home = {cell: number for number, region in enumerate(value) for cell in region}
        parted = (link for link in puzzle.grid.links if home.get(link[0]) != home.get(link[1]))
        return draw_borders((it for link in parted for it in puzzle.grid.parting(*link)), puzzle)


class Walls(Clue[Mapping[Edge, int]]):
    """Printed borders, typed as a picture."""

    def __init__(self) -> None:
        self.default = {}

    def read(self, raw: object, puzzle: "Puzzle") -> Mapping[Edge, int]:
        if not isinstance(raw, str):
            raise Mistyped("must be text in quotes")
        return dict.fromkeys(sorted(read_picture(raw, puzzle.rows + 1, puzzle.columns + 1)), 1)

    def write(self, value: Mapping[Edge, int], puzzle: "Puzzle") -> object:
        if not value.keys() <= set(puzzle.grid.borders):
            raise Mistyped("has a border off the grid")
        return write_picture(value, puzzle.rows + 1, puzzle.columns + 1)

    def draw(self, value: Mapping[Edge, int], puzzle: "Puzzle") -> Iterator[Shape]:
        return draw_borders(value, puzzle)


def draw_borders(borders: Iterable[Edge], puzzle: "Puzzle") -> Iterator[Shape]:
    for a, b in borders:
        yield Stroke((puzzle.geometry.point(a), puzzle.geometry.point(b)), BOLD)
