"""What one competitor or team handed in for one round, and how it was marked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from judge.rounds.conduct import Conduct, Note
from judge.rounds.evidence import Decision, Entry
from judge.rounds.evidence import Mark as Mark
from judge.verdicts.scan import Scan


class DoubtedTime(NamedTuple):
    ms: int
    why: str


@dataclass(slots=True)
class Script:
    entrant: int
    """A competitor's number, or a team's."""
    marks: dict[int, Mark] = field(default_factory=dict)
    """The marks that stand, by item. An item that is missing or in doubt has none."""
    finished_ms: int | None = None
    """When "finished" was declared, in round time."""
    doubted: DoubtedTime | None = None
    """A finish time that does not count until a judge confirms it."""
    handed_ms: list[int] = field(default_factory=list)
    """When each phase before the last was handed in."""
    notes: dict[int, Note] = field(default_factory=dict)
    zeroed: bool = False
    absent: bool = False
    """No booklet is expected."""
    scans: list[Scan] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    """`judge.rounds.settling.settle` works the marks out from these three."""

    def noted(self, conduct: Conduct) -> int | None:
        """The number of a note of this kind."""
        return next((number for number, it in self.notes.items() if it.conduct is conduct), None)
