"""The round in play, as anyone may see it."""

from display.feed import View
from judge.rounds.round import Round
from judge.state import State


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


def clock_view(round_: Round) -> View:
    return {
        "id": round_.plan.id,
        "name": round_.plan.name,
        "phase": round_.phase.value,
        "length_ms": round_.length_ms,
        "extra_ms": round_.extra_ms,
        "leave_ms": round_.plan.leave_ms,
        "ends_at": round_.shown_at(round_.length_ms),
        "paused_at": round_.paused_at,
    }


def hall_clock(state: State) -> View:
    """Nothing for an event without rounds."""
    if not state.rounds:
        return {}
    round_ = current_round(state)
    coming = next((it.plan for it in state.rounds.values() if it.started_at is None), None)
    return {
        "round": round_ and clock_view(round_),
        "next_round": coming and {"name": coming.name, "starts": coming.starts},
    }
