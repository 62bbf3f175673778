"""A change that the director made to one puzzle's marks, with what it replaced."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from judge.rounds.round import Ruling
from judge.rounds.script import Mark


class Remedy(StrEnum):
    REJUDGE = "rejudge"  # One mark.
    READINGS = "readings"  # Every stored reading, put to the rules again.
    ANSWER = "answer"  # Every stored reading that equals an added answer.
    VOID = "void"
    CREDIT = "credit"

    @property
    def ruling(self) -> Ruling | None:
        return {Remedy.VOID: Ruling.VOID, Remedy.CREDIT: Ruling.CREDITED}.get(self)


@dataclass(slots=True)
class Correction:
    number: int
    round: str
    item: int
    remedy: Remedy
    reason: str
    by: str
    at: int
    before: Mapping[int, Mark | None]
    after: Mapping[int, Mark]
    """By entrant."""
    ruling_before: Ruling | None
    like: int | None
    """Whose sheet shows the added answer."""
    undone: tuple[str, int] | None = None
    """By whom, and when."""

    def touches(self, entrant: int) -> bool:
        return self.remedy.ruling is not None or entrant in self.after
