"""The hall clock: starting, pausing, extending and ending a round."""

from typing import Annotated

from pydantic import Field

from judge.championship.messages import Event, Flag
from judge.championship.rounds.round_subjects import RoundCommand
from judge.championship.state import State
from judge.playoff.heat import Outage, Pause, Phase
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.round import Round

_IS = {
    Phase.READY: "has not started",
    Phase.RUNNING: "is running",
    Phase.PAUSED: "is paused",
    Phase.ENDED: "has ended",
}
_DAY_MS = 86_400_000


def require(round_: Round, *phases: Phase) -> Round:
    if round_.phase not in phases:
        raise Refusal(f"{round_.plan.name} {_IS[round_.phase]}")
    return round_


def _require_hall_free(state: State) -> None:
    for other in state.rounds.values():
        require(other, Phase.READY, Phase.ENDED)


class RoundStarted(Event):
    kind = "round_started"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].started_at = at


class RoundStartUndone(Event):
    kind = "round_start_undone"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        round_.started_at = round_.ended_at = round_.outage = None
        round_.pauses.clear()


class RoundPaused(Event):
    kind = "round_paused"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].pauses.append(Pause(at))


class RoundResumed(Event):
    kind = "round_resumed"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].pauses[-1].until_at = at


class ExtraTimeSet(Event):
    kind = "extra_time_set"
    round: str
    extra_ms: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].extra_ms = self.extra_ms


class RoundEnded(Event):
    kind = "round_ended"
    round: str
    ended_at: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        round_.ended_at, round_.outage = self.ended_at, None


class RoundReopened(Event):
    """It is paused, at the time at which it ended."""

    kind = "round_reopened"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        if not round_.paused and round_.ended_at is not None:
            round_.pauses.append(Pause(round_.ended_at))
        round_.ended_at = None


class RoundOutageNoticed(Event):
    """The clock runs on, as the hall most likely did, but cannot end until the director says so."""

    kind = "round_outage_noticed"
    round: str
    from_at: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        round_.outage = Outage(round_.outage.from_at if round_.outage else self.from_at, at)


class RoundOutageSettled(Event):
    kind = "round_outage_settled"
    round: str
    played_on: bool

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        if round_.outage and not self.played_on:
            since = round_.outage.from_at
            round_.pauses = [*(it for it in round_.pauses if it.from_at < since), Pause(since)]
        round_.outage = None


def rounds_due(state: State, now: int) -> list[Event]:
    return [
        RoundEnded(round=key, ended_at=at)
        for key, round_ in state.rounds.items()
        if (at := round_.deadline) is not None and at <= now
    ]


class StartRound(RoundCommand):
    kind = "start_round"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        require(state.round(self.round), Phase.READY)
        _require_hall_free(state)
        return [RoundStarted(round=self.round)]


class UndoRoundStart(RoundCommand):
    kind = "undo_round_start"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = require(state.round(self.round), Phase.RUNNING, Phase.PAUSED)
        for it in round_.scripts.values():
            if it.marks or it.handed_ms or it.doubted or it.finished_ms is not None:
                raise Refusal(f"{state.name_of(it.entrant)} has handed in work for this round")
        return [RoundStartUndone(round=self.round)]


class PauseRound(RoundCommand):
    kind = "pause_round"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        require(state.round(self.round), Phase.RUNNING)
        return [RoundPaused(round=self.round)]


class ResumeRound(RoundCommand):
    kind = "resume_round"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = require(state.round(self.round), Phase.PAUSED)
        if round_.round_ms(now) >= round_.length_ms:
            raise Refusal("no time is left: give extra time first, or end the round")
        return [RoundResumed(round=self.round)]


class SetExtraTime(RoundCommand):
    """The whole of the extra time, for everyone. Every bonus counts from the new end."""

    kind = "set_extra_time"
    extra_ms: Annotated[int, Field(ge=0, le=_DAY_MS, strict=True)]

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = require(state.round(self.round), Phase.READY, Phase.RUNNING, Phase.PAUSED)
        if round_.plan.length_ms + self.extra_ms < round_.round_ms(now):
            raise Refusal("more time than that has already been played")
        if self.extra_ms > round_.plan.length_ms:
            raise Refusal("that is more extra time than the whole round")
        return [ExtraTimeSet(round=self.round, extra_ms=self.extra_ms)]


class EndRound(RoundCommand):
    """Before its time, as when everyone has finished. Bonuses still count from its full length."""

    kind = "end_round"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        require(state.round(self.round), Phase.RUNNING, Phase.PAUSED)
        return [RoundEnded(round=self.round, ended_at=now)]


class ReopenRound(RoundCommand):
    kind = "reopen_round"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = require(state.round(self.round), Phase.ENDED)
        if round_.finalised or any(script.marks for script in round_.scripts.values()):
            raise Refusal(f"the marking of {round_.plan.name} has begun")
        _require_hall_free(state)
        return [RoundReopened(round=self.round)]


class SettleRoundOutage(RoundCommand):
    """If the hall stopped, the clock goes back to when the server went down, and is paused."""

    kind = "settle_round_outage"
    played_on: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if state.round(self.round).outage is None:
            raise Refusal("there is no time down to settle")
        return [RoundOutageSettled(round=self.round, played_on=self.played_on)]
