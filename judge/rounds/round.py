"""A round as it stands."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.playoff.heat import Outage, Pause, Phase
from judge.rounds.floor import Floor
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
    pauses: list[Pause] = field(default_factory=list)
    outage: Outage | None = None
    """Set while the director has yet to say whether the hall played on."""
    floor: Floor = field(default_factory=Floor)

    @property
    def length_ms(self) -> int:
        return self.plan.length_ms + self.extra_ms

    @property
    def phases(self) -> int:
        return len({item.phase for item in self.plan.items})

    @property
    def sat(self) -> bool:
        """With the hall clock or without. A note is no sign: an absence may be known early."""
        return self.started_at is not None or any(
            it.scans or it.marks or it.entries or it.doubted or it.finished_ms is not None
            for it in self.scripts.values()
        )

    @property
    def paused(self) -> bool:
        return bool(self.pauses) and self.pauses[-1].until_at is None

    @property
    def phase(self) -> Phase:
        if self.ended_at is not None:
            return Phase.ENDED
        if self.started_at is None:
            return Phase.READY
        return Phase.PAUSED if self.paused else Phase.RUNNING

    @property
    def ends_at(self) -> int | None:
        """When its time is up, moved by every pause that is over."""
        if self.started_at is None:
            return None
        still = sum(it.until_at - it.from_at for it in self.pauses if it.until_at is not None)
        return self.started_at + still + self.length_ms

    @property
    def deadline(self) -> int | None:
        """When it will end by itself, as things stand."""
        return self.ends_at if self.phase is Phase.RUNNING and not self.outage else None

    def round_ms(self, at: int) -> int:
        """The time played by a moment. It stands still in a pause, and at the end."""
        if self.started_at is None:
            return 0
        at = at if self.ended_at is None else min(at, self.ended_at)
        begun = [it for it in self.pauses if it.from_at < at]
        still = sum(min(at, it.until_at or at) - it.from_at for it in begun)
        return min(at - self.started_at - still, self.length_ms)

    def script(self, entrant: int) -> Script:
        """For events, which may add one. Anything else must use `scripts.get`."""
        if entrant not in self.scripts:
            self.scripts[entrant] = Script(entrant)
        return self.scripts[entrant]
