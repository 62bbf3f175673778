"""A set of dominoes, drawn under the grid for the solver to tick off."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, TypeAlias

from judge.puzzles.boards.drawing import GREY, THIN, Box, Polygon, Shape, Stroke, Text
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.table import Mistyped, typed_lines

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

Dominoes: TypeAlias = tuple[tuple[int, int], ...]
"""Each has its lesser number first."""

_HALF = 0.44
_GAP = 0.16


def domino_set(low: int, high: int) -> Dominoes:
    """Every pair of these numbers."""
    return tuple(combinations_with_replacement(range(low, high + 1), 2))


def draw_checklist(dominoes: Dominoes, grid: Box) -> Iterator[Shape]:
    across = max(4, int((grid.width + _GAP) / (2 * _HALF + _GAP)))
    for place, domino in enumerate(dominoes):
        row, column = divmod(place, across)
        x, y = grid.left + column * (2 * _HALF + _GAP), grid.bottom + 0.6 + row * (_HALF + _GAP)
        right, bottom = x + 2 * _HALF, y + _HALF
        yield Polygon(((x, y), (right, y), (right, bottom), (x, bottom)))
        yield Stroke(((x + _HALF, y), (x + _HALF, bottom)), THIN, GREY)
        for along, pips in zip((0.5, 1.5), domino, strict=True):
            yield Text((x + along * _HALF, y + _HALF / 2), str(pips), 0.32)


class DominoBank(Clue[Dominoes]):
    """Different dominoes of digits. Typed as `0-0 0-1 2-5`, or as `0..6` for a full set."""

    def __init__(self, default: Dominoes) -> None:
        self.default = default

    def read(self, raw: object, puzzle: "Puzzle") -> Dominoes:
        found: set[tuple[int, int]] = set()
        for number, line in typed_lines(raw):
            for token in re.findall(r"[^\s,;]+", line):
                if not (match := re.fullmatch(r"(\d)(\.\.|[-\u2013:|/]?)(\d)", token)):
                    cause = f"{token[:20]!r} is not a domino such as 2-5, or a set such as 0..6"
                    raise Mistyped(cause, number)
                low, high = sorted((int(match[1]), int(match[3])))
                for domino in domino_set(low, high) if match[2] == ".." else [(low, high)]:
                    if domino in found:
                        raise Mistyped(f"has {domino[0]}-{domino[1]} twice", number)
                    found.add(domino)
        if not found:
            raise Mistyped("has no dominoes")
        return tuple(sorted(found))

    def write(self, value: Dominoes, puzzle: "Puzzle") -> object:
        if len(value) > 1 and value == domino_set(low := value[0][0], high := value[-1][1]):
            return f"{low}..{high}"
        return " ".join(f"{a}-{b}" for a, b in value)

    def draw(self, value: Dominoes, puzzle: "Puzzle") -> Iterator[Shape]:
        return draw_checklist(value, puzzle.geometry.box)
