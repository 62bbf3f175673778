"""The record behind each mark: scanned papers, entries by eye, and people's decisions."""

from dataclasses import dataclass
from enum import StrEnum

from judge.verdict import Verdict


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    MINOR_PROPOSED = "minor_proposed"  # Counts as wrong until the director answers.
    MINOR = "minor"  # No points, but part of the bonus may be kept.


LETTERS = {Mark.RIGHT: "r", Mark.WRONG: "w", Mark.MINOR_PROPOSED: "p", Mark.MINOR: "m"}
NO_MARK = "-"
_BY_LETTER = {letter: mark for mark, letter in LETTERS.items()}


@dataclass(slots=True)
class Paper:
    """One puzzle on one scanned page. What was read is kept beside the pictures."""

    number: int
    picture: str
    """The hash of the whole page, as a JPEG."""
    reading: str
    """The hash of what the scanner made of it."""
    seq: int
    at: int
    by: str
    sheet: int
    """The number of the first scan of the same sheet of paper."""
    puzzle: int = 0
    verdicts: tuple[Verdict, ...] = ()
    """By part. There are none if only a person can mark it."""
    entrant: int = 0
    """Zero while nobody knows whose it is."""
    spare: int = 0
    aside: bool = False
    """Whether it is left out of the marking."""

    def verdict(self, part: int) -> Verdict:
        return self.verdicts[part] if part < len(self.verdicts) else Verdict.REVIEW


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
