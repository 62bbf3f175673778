"""Polyominoes: turning, flipping and names."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from judge.puzzles.boards.sites import Cell

Polyomino: TypeAlias = tuple[Cell, ...]
"""Sorted cells that reach row 0 and column 0."""


def normalised(cells: Iterable[Cell]) -> Polyomino:
    """The same shape, moved to the top left."""
    ordered = sorted(cells)
    top, left = ordered[0][0], min(c for _, c in ordered)
    return tuple((r - top, c - left) for r, c in ordered)


def turned(shape: Iterable[Cell]) -> Polyomino:
    """A quarter turn clockwise."""
    return normalised((c, -r) for r, c in shape)


def flipped(shape: Iterable[Cell]) -> Polyomino:
    return normalised((r, -c) for r, c in shape)


def extent(shape: Polyomino) -> tuple[int, int]:
    """Its height and width."""
    return shape[-1][0] + 1, max(c for _, c in shape) + 1


@lru_cache(maxsize=4096)
def orientations(shape: Polyomino, turn: bool = True, flip: bool = True) -> tuple[Polyomino, ...]:
    """The different ways in which a piece can lie, in order."""
    found = {shape, flipped(shape)} if flip else {shape}
    for _ in range(3 if turn else 0):
        found |= set(map(turned, found))
    return tuple(sorted(found))


def canonical(cells: Iterable[Cell], turn: bool = True, flip: bool = True) -> Polyomino:
    """Equal for two sets of cells just if they are the same piece."""
    return orientations(normalised(cells), turn, flip)[0]


def pictured(picture: str) -> Polyomino:
    """From rows of `#` and `.` parted by `/`."""
    rows = picture.split("/")
    return normalised((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#")


def picture_of(shape: Polyomino) -> str:
    height, width = extent(shape)
    return "/".join("".join(".#"[(r, c) in shape] for c in range(width)) for r in range(height))


def bar(length: int) -> Polyomino:
    return tuple((0, c) for c in range(length))


TETROMINOES: Mapping[str, Polyomino] = {
    "I": pictured("####"),
    "L": pictured("#./#./##"),
    "O": pictured("##/##"),
    "S": pictured(".##/##."),
    "T": pictured("###/.#."),
}
PENTOMINOES: Mapping[str, Polyomino] = {
    "F": pictured(".##/##./.#."),
    "I": pictured("#####"),
    "L": pictured("#./#./#./##"),
    "N": pictured(".#/.#/##/#."),
    "P": pictured("##/##/#."),
    "T": pictured("###/.#./.#."),
    "U": pictured("#.#/###"),
    "V": pictured("#../#../###"),
    "W": pictured("#../##./.##"),
    "X": pictured(".#./###/.#."),
    "Y": pictured(".#/##/.#/.#"),
    "Z": pictured("##./.#./.##"),
}
_LETTERS = {
    canonical(shape): letter for letter, shape in (*TETROMINOES.items(), *PENTOMINOES.items())
}


def letter_of(cells: Iterable[Cell]) -> str | None:
    """The usual name of a tetromino or pentomino, however it lies."""
    return _LETTERS.get(canonical(cells))
