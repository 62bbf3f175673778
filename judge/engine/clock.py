"""The one clock of heats and rounds: start, pause, extra time, end, and time down.

Names that end in `_at` are milliseconds on the event's clock. Names that end in `_ms` are lengths,
or time played: milliseconds since the start, not counting pauses.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Command, Event, Flag, Message, Millis, Text
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.engine.referrals import Referral
    from judge.state import State


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


IN_PLAY = Phase.RUNNING, Phase.PAUSED
_IS = {
    Phase.READY: "has not started",
    Phase.RUNNING: "is running",
    Phase.PAUSED: "is paused",
    Phase.ENDED: "has ended",
}


class Ending(StrEnum):
    FINISHERS = "finishers"
    NOBODY_LEFT = "nobody_left"
    TIME_LIMIT = "time_limit"
    DIRECTOR = "director"


class Stop(NamedTuple):
    """A pause."""

    from_at: int
    until_at: int | None = None


class Outage(NamedTuple):
    from_at: int
    until_at: int
    guessed: bool = False
    """Whether its length is only by a wall clock, as after a reboot or on the spare laptop."""


class Timing(NamedTuple):
    """What the hosts set for a clock."""

    name: str
    limit_ms: int | None
    countdown_ms: int
    outage_ms: int


def face(ms: int) -> str:
    """As 41:30, without the fraction of a second."""
    return f"{max(ms, 0) // 60_000}:{max(ms, 0) // 1000 % 60:02}"


def exact_face(ms: int) -> str:
    """As 1:27.27, or 1:27 for whole seconds."""
    seconds, hundredths = divmod((max(ms, 0) + 5) // 10, 100)
    return face(seconds * 1000) + (f".{hundredths:02}" if hundredths else "")


@dataclass(frozen=True, kw_only=True)
class Timed(ABC):
    """A heat or a round."""

    started_at: int | None = None
    """When the countdown reaches zero, unless it is paused first."""
    pauses: tuple[Stop, ...] = ()
    outage: Outage | None = None
    """Until the director says what the hall did. The clock runs on, but its time cannot run out."""
    guesses: tuple[Outage, ...] = ()
    """Time down of a guessed length that counts as played. It never counts towards a minute."""
    times_down: tuple[Outage, ...] = ()
    """Each within that, if the server stopped again before the director had answered."""
    extra_ms: int = 0
    ended_at: int | None = None
    ending: Ending | None = None
    referrals: Mapping[int, Referral] = field(default_factory=dict)
    """Those that are open and may change its result."""

    @property
    @abstractmethod
    def address(self) -> dict[str, Any]:
        """The field by which a command names it."""

    @property
    @abstractmethod
    def timing(self) -> Timing: ...

    def alongside(self, state: State) -> Sequence[Timed]:
        """The clocks that start, pause and resume as one, with this among them."""
        return [self]

    def joint_name(self, state: State) -> str:
        """Of it and those alongside, together."""
        return self.timing.name

    def check_resume(self, state: State) -> None:  # noqa: B027 - Most clocks may always go on.
        """Refuse if play cannot go on now."""

    @abstractmethod
    def check_start(self, state: State) -> None: ...

    @abstractmethod
    def check_unstart(self, state: State) -> None: ...

    @abstractmethod
    def check_reopen(self, state: State) -> None: ...

    def needed_until(self) -> int:
        """The last moment up to which the clock must be left running, for verdicts' minutes."""
        return 0

    def counting(self, at: int) -> bool:
        """Whether anything is being timed."""
        return self.phase is Phase.RUNNING

    def in_play_at(self, at: int) -> bool:
        """Whether it had started by then, and not ended."""
        started = self.started_at is not None and self.started_at <= at
        return started and (self.ended_at is None or at < self.ended_at)

    def active_since(self, at: int) -> bool:
        return self.ended_at is not None

    def retime(self, edit: Edit, since: int) -> None:  # noqa: B027
        """Bring up to date what was worked out from the clock after this moment."""

    @property
    def limit_ms(self) -> int | None:
        planned = self.timing.limit_ms
        return None if planned is None else planned + self.extra_ms

    @property
    def paused_at(self) -> int | None:
        return self.pauses[-1].from_at if self.pauses and self.pauses[-1].until_at is None else None

    @property
    def phase(self) -> Phase:
        if self.started_at is None:
            return Phase.READY
        if self.ended_at is not None:
            return Phase.ENDED
        return Phase.RUNNING if self.paused_at is None else Phase.PAUSED

    def require(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise Refusal(f"{self.timing.name} {_IS[self.phase]}")

    def require_no_outage(self) -> None:
        if self.outage:
            raise Refusal("first say whether the hall played on while the server was down")

    def played_ms(self, at: int) -> int:
        """Negative in the countdown, and 0 before there is one. It runs on after the end."""
        if self.started_at is None:
            return 0
        begun = (it for it in self.pauses if it.from_at < at)
        return at - self.started_at - sum(min(at, it.until_at or at) - it.from_at for it in begun)

    def clock_at(self, played_ms: int) -> int | None:
        """When so much has been played; None while that waits for a start or a resumption."""
        if self.started_at is None:
            return None
        at = self.started_at + played_ms
        for from_at, until_at in self.pauses:
            if from_at < at:
                if until_at is None:
                    return None
                at += until_at - from_at
        return at

    def shown_at(self, played_ms: int | None) -> int | None:
        """For pages: moved by every pause that is over, so that differences are time played."""
        if self.started_at is None or played_ms is None:
            return None
        still = sum(it.until_at - it.from_at for it in self.pauses if it.until_at is not None)
        return self.started_at + still + played_ms

    def resumed(self, at: int) -> tuple[Stop, ...]:
        paused_at = self.paused_at
        return self.pauses if paused_at is None else (*self.pauses[:-1], Stop(paused_at, at))


class OnClock(Message):
    """It names either a heat or a round."""

    heat: Text | None = None
    round: Text | None = None

    def timed(self, state: State) -> Timed:
        if self.heat is not None and self.round is None:
            return state.heat(self.heat)
        if self.round is not None and self.heat is None:
            return state.round(self.round)
        raise Refusal("name either a heat or a round")

    def name(self, state: State) -> str:
        return self.timed(state).timing.name

    def name_of_all(self, state: State, moved: Sequence[Timed]) -> str:
        return self.timed(state).joint_name(state) if len(moved) > 1 else self.name(state)


class Start(OnClock, Command):
    kind = "start"
    at_once = True
    countdown_ms: Millis | None = Field(default=None, le=3_600_000)

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        timed = self.timed(state)
        timed.require(Phase.READY)
        for it in _ready_with(state, timed):
            it.check_start(state)
        countdown = timed.timing.countdown_ms if self.countdown_ms is None else self.countdown_ms
        return [Started(**timed.address, started_at=now + countdown)]


def _ready_with(state: State, timed: Timed) -> list[Timed]:
    return [it for it in timed.alongside(state) if it is timed or it.phase is Phase.READY]


class Started(OnClock, Event):
    kind = "started"
    started_at: int

    def told(self, state: State) -> str:
        return f"{self.name_of_all(state, _ready_with(state, self.timed(state)))} was started"

    def apply(self, state: State, edit: Edit) -> None:
        for timed in _ready_with(state, self.timed(state)):
            edit.set(timed, started_at=self.started_at)
            edit.derive(_reset_if_unstarted, timed)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        for timed in self.timed(state).alongside(state):
            if timed is self.timed(state) or timed.started_at == self.started_at:
                timed.require(*IN_PLAY)
                timed.check_unstart(state)


def _reset_if_unstarted(edit: Edit, timed: Timed) -> None:
    if timed.started_at is None:
        edit.set(timed, pauses=(), outage=None, guesses=())


class Pause(OnClock, Action):
    kind = "pause"
    at_once = True
    irreversible = "the hall has stopped; resume it instead"

    def check(self, state: State, actor: Actor, now: int) -> None:
        self.timed(state).require(Phase.RUNNING)

    def told(self, state: State) -> str:
        return f"{self.name_of_all(state, self._moved(state))} was paused"

    def apply(self, state: State, edit: Edit) -> None:
        for timed in self._moved(state):
            edit.set(timed, pauses=(*timed.pauses, Stop(edit.at)))

    def _moved(self, state: State) -> list[Timed]:
        named = self.timed(state)
        return [it for it in named.alongside(state) if it is named or it.phase is Phase.RUNNING]


class Resume(OnClock, Action):
    kind = "resume"
    at_once = True
    irreversible = "the hall has played on; pause it instead"

    def check(self, state: State, actor: Actor, now: int) -> None:
        timed = self.timed(state)
        timed.require(Phase.PAUSED)
        if timed.limit_ms is not None and timed.played_ms(now) >= timed.limit_ms:
            raise Refusal("no time is left: give extra time first, or end it")
        timed.check_resume(state)

    def told(self, state: State) -> str:
        return f"{self.name_of_all(state, self._moved(state))} was resumed"

    def apply(self, state: State, edit: Edit) -> None:
        for timed in self._moved(state):
            edit.set(timed, pauses=timed.resumed(edit.at))

    def _moved(self, state: State) -> list[Timed]:
        named = self.timed(state)
        return [
            it
            for it in named.alongside(state)
            if it is named or (it.phase is Phase.PAUSED and it.paused_at == named.paused_at)
        ]


class SetExtraTime(OnClock, Action):
    """The whole of the extra time, for everyone. Every bonus counts from the new end."""

    kind = "set_extra_time"
    extra_ms: Millis

    def check(self, state: State, actor: Actor, now: int) -> None:
        _check_extra(self.timed(state), self.extra_ms, now)

    def told(self, state: State) -> str:
        return f"The extra time in {self.name(state)} was set to {face(self.extra_ms)}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(self.timed(state), extra_ms=self.extra_ms)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        timed = self.timed(state)
        _check_extra(timed, step.changes[0].before, now)


def _check_extra(timed: Timed, extra_ms: int, now: int) -> None:
    timed.require(Phase.READY, *IN_PLAY)
    name, planned, *_ = timed.timing
    if planned is None:
        raise Refusal(f"{name} has no time limit")
    if planned + extra_ms < timed.played_ms(now):
        raise Refusal("more time than that has already been played")
    if extra_ms > planned:
        raise Refusal(f"that is more extra time than the whole of {name}")


class End(OnClock, Command):
    """Before its time. A round's bonuses still count from its full length."""

    kind = "end"
    at_once = True
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        timed = self.timed(state)
        timed.require(*IN_PLAY)
        timed.require_no_outage()
        return [Ended(**timed.address, ending=Ending.DIRECTOR, ended_at=now, reason=self.reason)]


class Ended(OnClock, Event):
    kind = "ended"
    irreversible = "the hall has stopped; reopen it instead"
    ending: Ending
    ended_at: int
    reason: str = ""

    def told(self, state: State) -> str:
        return f"{self.name(state)} ended"

    def apply(self, state: State, edit: Edit) -> None:
        timed = self.timed(state)
        # A pause ends too, since the last hands' minutes have to run out.
        edit.set(timed, ended_at=self.ended_at, ending=self.ending, pauses=timed.resumed(edit.at))
        if self.ending is Ending.DIRECTOR:
            edit.set(timed, outage=None)


class Reopen(OnClock, Action):
    """It is paused from the moment at which it ended, since the solvers stopped then."""

    kind = "reopen"
    at_once = True
    irreversible = "end it instead"

    def check(self, state: State, actor: Actor, now: int) -> None:
        self.timed(state).require(Phase.ENDED)
        self.timed(state).check_reopen(state)

    def told(self, state: State) -> str:
        return f"{self.name(state)} was reopened, and is paused"

    def apply(self, state: State, edit: Edit) -> None:
        timed = self.timed(state)
        resumptions = (it.until_at or 0 for it in timed.pauses)
        since = max(timed.ended_at or 0, timed.needed_until(), *resumptions)
        edit.set(timed, pauses=(*timed.pauses, Stop(since)), ended_at=None, ending=None)


class ClockAnchored(Event):
    """A sign of life. Its place in the log ties the event's clock to the wall clock."""

    kind = "clock_anchored"
    irreversible = "it changes nothing"

    def told(self, state: State) -> str:
        return ""

    def apply(self, state: State, edit: Edit) -> None:
        """Only the record's time matters."""


def after_time_down(state: State, since: int, now: int, guessed: bool = False) -> list[Event]:
    """`since` is the last moment at which the server is known to have run."""
    running = (it for it in state.clocks() if it.counting(since))
    asked = (it for it in running if guessed or now - since > it.timing.outage_ms)
    noticed = (OutageNoticed(**it.address, from_at=since, guessed=guessed) for it in asked)
    return [ClockAnchored(), *noticed]


class OutageNoticed(OnClock, Event):
    kind = "outage_noticed"
    irreversible = "say what the hall did instead"
    from_at: int
    guessed: bool = False

    def told(self, state: State) -> str:
        return f"The server came back after time down in {self.name(state)}"

    def apply(self, state: State, edit: Edit) -> None:
        timed = self.timed(state)
        down = Outage(self.from_at, edit.at, self.guessed)
        edit.set(timed, times_down=(*timed.times_down, down) if timed.outage else (down,))
        first = timed.outage or down
        edit.set(timed, outage=Outage(first.from_at, edit.at, first.guessed or self.guessed))


class SettleOutage(OnClock, Command):
    """If the hall stopped, the time down is a pause. It lasts until play is seen to go on."""

    kind = "settle_outage"
    played_on: Flag
    counted: Flag = True
    """False if the hall played on but the guessed length is wrong. None of it then counts."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        timed = self.timed(state)
        if timed.outage is None:
            raise Refusal("there is no time down to settle")
        back_at, uncounted = timed.outage.until_at, self.played_on and not self.counted
        resumed_at = back_at if uncounted or timed.active_since(back_at) else None
        settled = OutageSettled(
            **timed.address, played_on=self.played_on, resumed_at=resumed_at, counted=not uncounted
        )
        return [settled]


class OutageSettled(OnClock, Event):
    kind = "outage_settled"
    played_on: bool
    resumed_at: int | None = None
    counted: bool = True

    def told(self, state: State) -> str:
        did = "played on" if self.played_on else "paused"
        counted = "" if self.counted else ", which does not count"
        return f"The hall {did} during the time down in {self.name(state)}{counted}"

    def apply(self, state: State, edit: Edit) -> None:
        timed = self.timed(state)
        assert timed.outage
        since, pauses = timed.outage.from_at, timed.pauses
        if self.played_on and not self.counted:
            guessed = (Stop(it.from_at, it.until_at) for it in timed.times_down if it.guessed)
            pauses = tuple(sorted((*guessed, *pauses), key=lambda it: it.from_at))
        elif not self.played_on:
            later = [it for it in pauses if self.resumed_at and it.from_at >= self.resumed_at]
            earlier = (it for it in pauses if it.from_at < since)
            pauses = (*earlier, Stop(since, self.resumed_at), *later)
        elif timed.outage.guessed:
            edit.set(timed, guesses=(*timed.guesses, timed.outage))
        edit.set(timed, outage=None, pauses=pauses)
        edit.derive(timed.retime, since)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        timed = self.timed(state)
        timed.require(*IN_PLAY)
        if (start := state.journal.writer(timed, "started_at")) and start.seq > step.seq:
            raise Refusal(f"{timed.timing.name} has been started again since")
