"""The record behind each mark: beside its scans, entries by eye and people's decisions."""

from dataclasses import dataclass
from enum import StrEnum


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    MINOR_PROPOSED = "minor_proposed"  # Counts as wrong until the director answers.
    MINOR = "minor"  # No points, but part of the bonus may be kept.


LETTERS = {Mark.RIGHT: "r", Mark.WRONG: "w", Mark.MINOR_PROPOSED: "p", Mark.MINOR: "m"}
NO_MARK = "-"
_BY_LETTER = {letter: mark for mark, letter in LETTERS.items()}


@dataclass(slots=True)
class Entry:
    """A booklet, or some of it, as one person typed it."""

    letters: str
    """One for each item."""
    by: str
    at: int
    second: bool = False

    def mark(self, item: int) -> Mark | None:
        return _BY_LETTER.get(self.letters[item - 1 : item])


@dataclass(slots=True)
class Decision:
    item: int
    mark: Mark
    by: str
    at: int
    seq: int
    final: bool = False
    """A rejudge, which the marking desk can neither undo nor put in doubt."""
    undone: bool = False
