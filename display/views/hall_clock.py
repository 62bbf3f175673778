"""The round in play, as anyone may see it."""

from typing_extensions import TypedDict

from judge.engine.clock import Phase
from judge.rounds.round import Round
from judge.state import State


class RoundClock(TypedDict):
    id: str
    name: str
    phase: Phase
    length_ms: int
    """With the extra time."""
    extra_ms: int
    leave_ms: int
    """Those who finish may leave only with more than this left."""
    ends_at: int | None
    paused_at: int | None
    """While this is set, use it in place of the time."""


class NextRound(TypedDict):
    name: str
    starts: str
    """Local time, as `2014-08-14 09:10`, or empty."""


def current_round(state: State) -> Round | None:
    """The round in play; else the last played, until a heat takes the stage."""
    started = [it for it in state.rounds.values() if it.started_at is not None]
    latest = max(started, key=lambda it: (it.ended_at is None, it.ended_at), default=None)
    if latest is None or latest.ended_at is None:
        return latest
    for heat in state.heats.values():
        if (heat.opened and heat.started_at is None) or (heat.started_at or 0) >= latest.ended_at:
            return None
    return latest


def clock_view(round_: Round) -> RoundClock:
    return {
        "id": round_.plan.id,
        "name": round_.plan.name,
        "phase": round_.phase,
        "length_ms": round_.length_ms,
        "extra_ms": round_.extra_ms,
        "leave_ms": round_.plan.leave_ms,
        "ends_at": round_.shown_at(round_.length_ms),
        "paused_at": round_.paused_at,
    }


def hall_clock(state: State) -> tuple[RoundClock | None, NextRound | None]:
    round_ = current_round(state)
    coming = next((it.plan for it in state.rounds.values() if it.started_at is None), None)
    return (
        clock_view(round_) if round_ else None,
        {"name": coming.name, "starts": coming.starts} if coming else None,
    )
