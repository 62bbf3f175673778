"""Clues that are lists beside the board, such as words or allowed numbers."""

import re
from typing import TYPE_CHECKING, TypeVar

from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.signs import Sign
from judge.puzzles.clues.table import Mistyped, typed_lines

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

T = TypeVar("T")

MOST_ENTRIES = 500


class Listed(Clue[tuple[T, ...]]):
    """Entries parted by spaces or commas or, with `one_a_line`, by lines. The genre draws them."""

    def __init__(self, sign: Sign[T], *, one_a_line: bool = False) -> None:
        self.sign = sign
        self.one_a_line = one_a_line
        self.default = ()

    def read(self, raw: object, puzzle: "Puzzle") -> tuple[T, ...]:
        entries = []
        for number, line in typed_lines(list(map(str, raw)) if isinstance(raw, list) else raw):
            for token in [line.strip()] if self.one_a_line else re.findall(r"[^\s,;]+", line):
                try:
                    entries.append(self.sign.parse(token))
                except ValueError as error:
                    raise Mistyped(str(error), number) from None
            if len(entries) > MOST_ENTRIES:
                raise Mistyped(f"has more than {MOST_ENTRIES} entries", number)
        return tuple(entries)

    def write(self, value: tuple[T, ...], puzzle: "Puzzle") -> object:
        entries = map(self.sign.format, value)
        return "".join(f"{entry}\n" for entry in entries) if self.one_a_line else " ".join(entries)
