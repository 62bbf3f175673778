"""A round as it stands."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.rounds.plan import RoundPlan
from judge.rounds.script import Script


class Ruling(StrEnum):
    """What the director has decided about a faulty puzzle, for everyone at once."""

    VOID = "void"  # Nobody gets its points, and the bonus does without it.
    CREDITED = "credited"  # Everybody who sat the round gets them.


@dataclass(slots=True)
class Round:
    plan: RoundPlan
    scripts: dict[int, Script] = field(default_factory=dict)
    started_at: int | None = None
    ended_at: int | None = None
    extra_ms: int = 0
    rulings: dict[int, Ruling] = field(default_factory=dict)
    finalised: bool = False
    returned_at: int | None = None
    """When the booklets went back, which starts the time for queries."""

    def script(self, entrant: int) -> Script:
        """For events, which may add one. Anything else must use `scripts.get`."""
        if entrant not in self.scripts:
            self.scripts[entrant] = Script(entrant)
        return self.scripts[entrant]
