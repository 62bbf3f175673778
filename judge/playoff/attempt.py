"""One raised hand, and all that is learnt about its sheet."""

from dataclasses import dataclass, field

from judge.roles import Actor
from judge.verdicts.scan import Scan


@dataclass(frozen=True, slots=True)
class Decision:
    correct: bool
    by: Actor
    at: int


@dataclass(slots=True)
class Attempt:
    number: int
    heat: str
    competitor: int
    puzzle: int
    hand_at: int
    """The time that counts."""
    received_at: int
    minute_ms: int
    claimed_at: int | None = None
    """The earlier time of a late tap, until the director confirms or rejects it."""
    scans: list[Scan] = field(default_factory=list)
    decision: Decision | None = None
    overdue: bool = False
    """Whether its minute ended with no verdict."""
    correct: bool | None = None
    """The released verdict: the only one that a solver, a proctor or the public may learn."""
    released_at: int | None = None
    lost_ms: int = 0
    """Solving time lost in waiting beyond the minute."""
    penalty_ms: int = 0
    """What it costs that this sheet counts as solved although it proved wrong."""
    void: bool = False
    """Undone, or made needless by an earlier attempt that proved right."""

    @property
    def open(self) -> bool:
        return self.correct is None and not self.void
