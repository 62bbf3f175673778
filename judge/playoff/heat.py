"""A heat: its lanes, and the race time that stands still in a pause."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.playoff.attempt import Attempt
from judge.playoff.settings import Awaited, Entrant, HeatSettings


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Ending(StrEnum):
    FINISHERS = "finishers"
    NOBODY_LEFT = "nobody_left"
    TIME_LIMIT = "time_limit"
    DIRECTOR = "director"


class Status(StrEnum):
    WAITING = "waiting"
    SOLVING = "solving"
    JUDGING = "judging"
    FINISHED = "finished"
    WITHDRAWN = "withdrawn"
    STOPPED = "stopped"


@dataclass(slots=True)
class Lane:
    """One competitor's race."""

    competitor: int
    seed: int
    desk: int
    start_ms: int
    attempts: list[Attempt] = field(default_factory=list)
    """Those that count, oldest first. Only the last can be open."""
    withdrawn: bool = False
    credit_ms: int = 0

    @property
    def solved(self) -> int:
        return sum(attempt.correct is True for attempt in self.attempts)

    @property
    def open_attempt(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts and self.attempts[-1].open else None

    @property
    def last_correct(self) -> Attempt | None:
        return next((attempt for attempt in reversed(self.attempts) if attempt.correct), None)

    @property
    def lost_ms(self) -> int:
        return sum(attempt.lost_ms for attempt in self.attempts)

    @property
    def penalty_ms(self) -> int:
        return sum(attempt.penalty_ms for attempt in self.attempts if attempt.correct)

    @property
    def allowance_ms(self) -> int:
        """What comes off its times."""
        return self.credit_ms - self.penalty_ms


@dataclass(slots=True)
class Pause:
    from_at: int
    until_at: int | None = None


@dataclass(frozen=True, slots=True)
class Outage:
    from_at: int
    until_at: int


@dataclass(slots=True)
class Heat:
    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...]
    lanes: dict[int, Lane]
    """By competitor, best seed first."""
    reserves: tuple[int, ...] = ()
    replaced: dict[int, int] = field(default_factory=dict)
    """The place in the order of play of each broken puzzle that gave way to a reserve."""
    drawn: bool = False
    """Whether its lanes come from a play-off's draw."""
    awaited: tuple[Awaited, ...] = ()
    opened: bool = False
    """Whether judges may see the puzzles."""
    started_at: int | None = None
    """When the countdown reaches zero, unless it is paused first."""
    pauses: list[Pause] = field(default_factory=list)
    outage: Outage | None = None
    """Set while the director has yet to say whether the hall played on. The heat is paused."""
    ended_at: int | None = None
    ending: Ending | None = None
    tie_orders: list[tuple[int, ...]] = field(default_factory=list)

    @property
    def planned(self) -> tuple[int, ...]:
        """The puzzles before any reserve was used."""
        first = {place: puzzle for puzzle, place in reversed(self.replaced.items())}
        return tuple(first.get(place, puzzle) for place, puzzle in enumerate(self.puzzles))

    @property
    def unused_reserves(self) -> tuple[int, ...]:
        return self.reserves[len(self.replaced) :]

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(competitor=it.competitor, seed=it.seed, desk=it.desk, start_ms=it.start_ms)
            for it in self.lanes.values()
        )

    def carry_over(self, old: "Heat") -> None:
        """Keep the director's rulings on the heat that this one replaces before its start."""
        if (old.planned, old.reserves) == (self.puzzles, self.reserves):
            self.puzzles, self.replaced = old.puzzles, old.replaced
        self.opened = old.opened and old.puzzles == self.puzzles
        for number in self.lanes.keys() & old.lanes.keys():
            self.lanes[number].withdrawn = old.lanes[number].withdrawn

    @property
    def paused(self) -> bool:
        return bool(self.pauses) and self.pauses[-1].until_at is None

    @property
    def phase(self) -> Phase:
        if self.started_at is None:
            return Phase.READY
        if self.ended_at is not None:
            return Phase.ENDED
        return Phase.PAUSED if self.paused else Phase.RUNNING

    def race_ms(self, at: int) -> int:
        """The race time at a moment: negative in the countdown, and 0 before there is one."""
        if self.started_at is None:
            return 0
        still = sum(
            (at if pause.until_at is None else min(at, pause.until_at)) - pause.from_at
            for pause in self.pauses
            if pause.from_at < at
        )
        return at - self.started_at - still

    def clock_at(self, race_ms: int) -> int | None:
        """When a race time is reached; None while that waits for a start or a resumption."""
        if self.started_at is None:
            return None
        at = self.started_at + race_ms
        for pause in self.pauses:
            if pause.from_at < at:
                if pause.until_at is None:
                    return None
                at += pause.until_at - pause.from_at
        return at

    def due_ms(self, attempt: Attempt) -> int:
        """The race time at which an attempt's minute ends."""
        return self.race_ms(attempt.hand_at) + attempt.minute_ms

    def due_at(self, attempt: Attempt) -> int | None:
        return self.clock_at(self.due_ms(attempt))

    def place_of(self, puzzle: int) -> int:
        """Where a puzzle comes in the order of play, from 0."""
        return self.replaced[puzzle] if puzzle in self.replaced else self.puzzles.index(puzzle)

    def place_reached(self, lane: Lane) -> int:
        """The place of the sheet that a lane has in, or else of its first unsolved puzzle."""
        if hand := lane.open_attempt:
            return self.place_of(hand.puzzle)
        solved = {self.place_of(it.puzzle) for it in lane.attempts if it.correct}
        return next(place for place in range(len(self.puzzles) + 1) if place not in solved)

    def puzzle_of(self, lane: Lane) -> int | None:
        """The number of the puzzle that a lane is on; None when it has solved them all."""
        place = self.place_reached(lane)
        return self.puzzles[place] if place < len(self.puzzles) else None

    def open_attempts(self) -> list[Attempt]:
        """The sheets being judged, the most urgent first."""
        attempts = [attempt for lane in self.lanes.values() if (attempt := lane.open_attempt)]
        return sorted(attempts, key=lambda attempt: (self.due_ms(attempt), attempt.number))

    def status(self, lane: Lane, now: int) -> Status:
        if lane.withdrawn:
            return Status.WITHDRAWN
        if self.puzzle_of(lane) is None:
            return Status.FINISHED
        if lane.open_attempt:
            return Status.JUDGING
        if self.ended_at is not None:
            return Status.STOPPED
        if self.started_at is None or self.race_ms(now) < lane.start_ms:
            return Status.WAITING
        return Status.SOLVING
