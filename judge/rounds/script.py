"""What one competitor or team handed in for one round, and how it was marked."""

from dataclasses import dataclass, field
from enum import StrEnum


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    MINOR_PROPOSED = "minor_proposed"  # Counts as wrong until the director answers.
    MINOR = "minor"  # No points, but part of the bonus may be kept.


@dataclass(slots=True)
class Script:
    entrant: int
    """A competitor's number, or a team's."""
    marks: dict[int, Mark] = field(default_factory=dict)
    """The marks that stand, by item. An item that is missing or in doubt has none."""
    finished_ms: int | None = None
    """When "finished" was declared, in round time. None while a doubtful time is unconfirmed."""
    zeroed: bool = False
    absent: bool = False
    """No booklet is expected."""
