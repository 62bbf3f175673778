"""What the hall's staff note about an entrant in a round."""

from enum import StrEnum
from typing import NamedTuple


class Conduct(StrEnum):
    LATE = "late"  # Let in after the start, with no more time than anyone else.
    ABSENT = "absent"  # Never came, or came late and was not let in.
    LEFT = "left"  # Takes no further part. What was solved still scores.
    WARNING = "warning"
    ZERO = "zero"


class Note(NamedTuple):
    conduct: Conduct
    reason: str
    by: str
    round_ms: int
