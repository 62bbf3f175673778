"""A heat, its lanes and their raised hands, and what commands about them have in common."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from judge.engine.actors import Actor
from judge.engine.clock import IN_PLAY, Ending, Phase, Timed, Timing
from judge.engine.journal import Edit
from judge.engine.messages import Message, Number, Text
from judge.engine.referrals import Referral
from judge.playoff.plan import Awaited, Entrant, HeatSettings, matches
from judge.playoff.written import name_of_turn
from judge.refusal import Refusal
from judge.verdicts.scan import Scan

if TYPE_CHECKING:
    from judge.state import State

Source = Literal["draw", "list", "fixed"]
"""What its lanes follow until the start: the play-off's draw, its own listing, or nothing."""

_UNNOTICED_MS = 1000
"""A verdict that was ready in time and left within this of its deadline cost nobody anything."""


class Status(StrEnum):
    WAITING = "waiting"
    SOLVING = "solving"
    JUDGING = "judging"
    FINISHED = "finished"
    WITHDRAWN = "withdrawn"
    STOPPED = "stopped"


class Decision(NamedTuple):
    correct: bool
    by: Actor
    at: int


@dataclass(frozen=True, slots=True)
class Attempt:
    """One raised hand, and all that is learnt about its sheet."""

    number: int
    heat: str
    competitor: int
    puzzle: int
    hand_at: int
    """The time that counts."""
    received_at: int
    minute_ms: int
    seq: int
    claimed_at: int | None = None
    """The earlier time of a late tap, until the director confirms or rejects it."""
    scans: tuple[Scan, ...] = ()
    decision: Decision | None = None
    questioned: bool = False
    """Whether a scan went against a decision, so that only a judge can release it."""
    overdue: bool = False
    """Whether its minute ended with no verdict."""
    correct: bool | None = None
    """The released verdict: the only one that a solver, a proctor or the public may learn."""
    released_at: int | None = None
    lost_ms: int = 0
    """Solving time lost in waiting beyond the minute."""
    penalty_ms: int = 0
    """What it costs that this sheet counts as solved although it proved wrong."""
    void: bool = True
    """Undone, or made needless by an earlier attempt that proved right."""

    @property
    def open(self) -> bool:
        return self.correct is None and not self.void

    def add_to(self, state: State, edit: Edit) -> None:
        """After an undo it stays, void, since scans and later events name it."""
        lane = state.lane_of(self)
        edit.lasting.put(state.attempts, self.number, self)
        edit.lasting.set(lane, hands=(*lane.hands, self))
        edit.set(self, void=False)


@dataclass(frozen=True, slots=True)
class Lane:
    """One competitor's race."""

    competitor: int
    seed: int
    desk: int
    start_ms: int
    hands: tuple[Attempt, ...] = ()
    withdrawn: bool = False
    credit_ms: int = 0
    answered_ms: int = 0
    """How much it had lost when the director last gave or refused a credit."""
    silent_at: int | None = None
    """Since when a phone at its desk has been out of touch."""

    @property
    def attempts(self) -> list[Attempt]:
        """The hands that count, oldest first. Only the last can be open."""
        return [it for it in self.hands if not it.void]

    @property
    def solved(self) -> int:
        return sum(attempt.correct is True for attempt in self.attempts)

    @property
    def open_attempt(self) -> Attempt | None:
        return next((attempt for attempt in self.hands if attempt.open), None)

    @property
    def last_correct(self) -> Attempt | None:
        return next((attempt for attempt in reversed(self.attempts) if attempt.correct), None)

    @property
    def lost_ms(self) -> int:
        return sum(attempt.lost_ms for attempt in self.attempts)

    @property
    def awaited(self) -> bool:
        return self.silent_at is not None and not self.withdrawn

    @property
    def owed_ms(self) -> int:
        """What a credit that the director has yet to give or refuse would add."""
        return max(0, self.lost_ms - self.credit_ms) if self.lost_ms > self.answered_ms else 0

    @property
    def penalty_ms(self) -> int:
        return sum(attempt.penalty_ms for attempt in self.attempts if attempt.correct)

    @property
    def allowance_ms(self) -> int:
        """What comes off its times."""
        return self.credit_ms - self.penalty_ms

    def raised_since(self, seq: int) -> bool:
        return any(attempt.seq > seq for attempt in self.attempts)


@dataclass(frozen=True)
class Heat(Timed):
    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...] = ()
    lanes: Mapping[int, Lane] = field(default_factory=dict)
    """By competitor, best seed first."""
    all_lanes: Mapping[int, Lane] = field(default_factory=dict)
    """With those that left the line-up, which an undo may bring back."""
    reserves: tuple[int, ...] = ()
    replaced: Mapping[int, int] = field(default_factory=dict)
    """The place in the order of play of each broken puzzle that gave way to a reserve."""
    source: Source = "fixed"
    awaited: tuple[Awaited, ...] = ()
    turn: str = ""
    """Shared by the heats that are played side by side. Empty for one that is played alone."""
    obstacle: str = ""
    """Why its starts cannot be worked out, if they cannot."""
    opened: bool = False
    """Whether judges may see the puzzles."""
    tie_orders: tuple[tuple[int, ...], ...] = ()
    asked_at_end: int | None = None
    """The end after which the director said that no hand is missing."""

    @property
    def address(self) -> dict[str, str]:
        return {"heat": self.id}

    @property
    def timing(self) -> Timing:
        it = self.settings
        return Timing(self.name, it.time_limit_ms, it.countdown_ms, it.outage_ms)

    @property
    def drawn(self) -> bool:
        return self.source == "draw"

    @property
    def planned(self) -> tuple[int, ...]:
        """The puzzles before any reserve was used."""
        first = {place: puzzle for puzzle, place in reversed([*self.replaced.items()])}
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

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for lane in self.lanes.values() for attempt in lane.attempts]

    def alongside(self, state: State) -> list[Heat]:
        """It and the heats that are played side by side with it, leaving out walkovers."""
        if not self.turn:
            return [self]
        decided = {it.match.id for it in state.playoff.lineups(state.heats) if it.decided}
        return [
            it
            for it in state.heats.values()
            if it.turn == self.turn
            and (it is self or it.started_at is not None or it.id not in decided)
        ]

    def joint_name(self, state: State) -> str:
        plan = state.playoff.plan
        found = (it for it in (matches(plan) if plan else ()) if it.turn == self.turn)
        return next(map(name_of_turn, found), self.name)

    def check_start(self, state: State) -> None:
        if self.obstacle:
            raise Refusal(self.obstacle)
        if self.awaited:
            first = self.awaited[0]
            what = "winner" if first.place == 1 else "result"
            raise Refusal(f"{self.name} waits for the {what} of {first.heat}")
        if self.drawn and state.draw_is_outdated():
            raise Refusal("qualifying has changed since the draw; draw the play-off again")
        racing = {number for number, lane in self.lanes.items() if not lane.withdrawn}
        if not racing:
            raise Refusal(f"everyone has withdrawn from {self.name}")
        for other in state.heats.values():
            if other.phase in IN_PLAY and (both := racing & {*other.lanes}):
                raise Refusal(f"{state.name_of(min(both))} is still playing in {other.name}")
            if self.turn and other.turn != self.turn and other.phase in IN_PLAY and other.drawn:
                raise Refusal(f"{self.name} needs the desks, and {other.name} is still in play")

    def check_resume(self, state: State) -> None:
        """A ruling may have reopened it after its players went on to another heat."""
        for other in state.heats.values():
            if other.phase is Phase.RUNNING and (both := self._racing() & other._racing()):
                raise Refusal(f"{state.name_of(min(both))} is playing in {other.name}")

    def _racing(self) -> set[int]:
        left = (it for it in self.lanes.values() if not it.withdrawn)
        return {it.competitor for it in left if self.puzzle_of(it) is not None}

    def check_unstart(self, state: State) -> None:
        if any(lane.hands for lane in self.lanes.values()):
            raise Refusal("a hand has been raised, so the start can no longer be undone")

    def check_reopen(self, state: State) -> None:
        end = self.rightful_end()
        if self.ending not in (Ending.DIRECTOR, Ending.TIME_LIMIT) or (end and end[1] is None):
            raise Refusal(f"{self.name} is over by its own rules")

    def needed_until(self) -> int:
        return max((attempt.released_at or 0 for attempt in self.attempts), default=0)

    def counting(self, at: int) -> bool:
        """The last hands' minutes run on after the end."""
        if self.ended_at is None:
            return super().counting(at)
        return any(self.release_ms(it) > self.played_ms(at) for it in self.open_attempts())

    def active_since(self, at: int) -> bool:
        raised = any(attempt.hand_at >= at for attempt in self.attempts)
        return raised or self.needed_until() >= at or self.ended_at is not None

    def in_hand_at(self, at: int) -> bool:
        """Whether it was being played or judged then."""
        if self.started_at is None or at < self.started_at:
            return False
        return self.ended_at is None or at < max(self.ended_at, self.needed_until())

    def referred_hand(self, competitor: int) -> Referral | None:
        taps = (it for it in self.referrals.values() if it.kind == "raise_hand")
        return next((it for it in taps if it.of.competitor == competitor), None)

    def retime(self, edit: Edit, since: int) -> None:
        for it in self.attempts:
            if it.released_at is not None and it.released_at >= since:
                edit.set(it, lost_ms=self.lost_ms(it, bool(it.correct), it.released_at))

    def due_ms(self, attempt: Attempt) -> int:
        """The time played at which an attempt's minute ends."""
        return self.played_ms(attempt.hand_at) + attempt.minute_ms

    def release_ms(self, attempt: Attempt) -> int:
        """Later than that by any time down that is guessed, or may prove to have been a pause."""
        ms = self.due_ms(attempt)
        for down in (*self.guesses, self.outage):
            if down and ms > self.played_ms(down.from_at):
                ms += max(0, down.until_at - max(down.from_at, attempt.hand_at))
        return ms

    def due_at(self, attempt: Attempt) -> int | None:
        return self.clock_at(self.release_ms(attempt))

    def lost_ms(self, attempt: Attempt, correct: bool, released_at: int) -> int:
        """The solving time that a competitor loses by a release at this moment."""
        lane = self.lanes[attempt.competitor]
        before = sum(it.correct is True and it.number < attempt.number for it in lane.attempts)
        if correct and before == len(self.puzzles) - 1:
            return 0  # The finish time is the end of the minute, whenever the verdict came.
        until = released_at if self.ended_at is None else min(released_at, self.ended_at)
        late = max(0, self.played_ms(until) - self.due_ms(attempt))
        return late if attempt.overdue or late >= _UNNOTICED_MS else 0

    def finish_ms(self, lane: Lane) -> int | None:
        """The end of the last puzzle's minute, less any time credited, plus any penalty."""
        if lane.withdrawn or self.puzzle_of(lane) is not None:
            return None
        return self.due_ms(lane.last_correct or lane.attempts[-1]) - lane.allowance_ms

    def rightful_end(self) -> tuple[Ending, int | None] | None:
        """Why it will end as things stand, and at what time played; None for a time means now.

        Hands that are already up are still judged, each for its minute.
        """
        limit, lanes, settings = self.limit_ms, self.lanes.values(), self.settings
        racing = [lane for lane in lanes if not lane.withdrawn and self.puzzle_of(lane) is not None]
        finishes = sorted(ms for lane in lanes if (ms := self.finish_ms(lane)) is not None)
        if len(finishes) >= settings.finishers:
            # Someone with over a minute's credit, given or owed, can raise a hand later and still
            # take a place. So can anyone while a finisher's penalty runs.
            to_beat = finishes[settings.finishers - 1]
            most = max((lane.allowance_ms + lane.owed_ms for lane in racing), default=0)
            grace = most - settings.minute_ms
            penalised = any(lane.penalty_ms for lane in lanes)
            if not racing or (grace <= 0 and not penalised):
                return Ending.FINISHERS, None
            if limit is None or to_beat + grace < limit:
                return Ending.FINISHERS, to_beat + grace
        if not racing:
            return Ending.NOBODY_LEFT, None
        return None if limit is None else (Ending.TIME_LIMIT, limit)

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
        if self.started_at is None or self.played_ms(now) < lane.start_ms:
            return Status.WAITING
        return Status.SOLVING


class OnHeat(Message):
    heat: Text


class OnLane(OnHeat):
    competitor: Number

    def lane(self, state: State) -> Lane:
        return state.lane(self.heat, self.competitor)

    def authorise(self, state: State, actor: Actor) -> None:
        actor.check_covers(self.lane(state).desk)


class OnAttempt(Message):
    attempt: Number

    def authorise(self, state: State, actor: Actor) -> None:
        actor.check_covers(state.lane_of(state.attempt(self.attempt)).desk)

    def counting(self, state: State) -> Attempt:
        if state.attempts[self.attempt].void:
            raise Refusal("that hand no longer counts")
        return state.attempts[self.attempt]

    def sheet(self, state: State) -> str:
        return sheet_name(state, state.attempts[self.attempt])


def sheet_name(state: State, sheet: Attempt) -> str:
    return f"{state.name_of(sheet.competitor)}'s {state.puzzles[sheet.puzzle].title}"
