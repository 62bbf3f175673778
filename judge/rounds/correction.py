"""A change that the director made to one puzzle's marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from judge.rounds.evidence import Mark
from judge.rounds.round import Ruling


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
    seq: int
    """Its event's number, which its decisions carry too."""
    after: Mapping[int, Mark]
    """By entrant."""
    ruling_before: Ruling | None
    like: int | None
    """Whose sheet shows the added answer."""
    unsure: tuple[int, ...]
    """Whose sheets were left for a person to check."""
    undone: tuple[str, int] | None = None
    """By whom, and when."""

    def touches(self, entrant: int) -> bool:
        return self.remedy.ruling is not None or entrant in self.after
