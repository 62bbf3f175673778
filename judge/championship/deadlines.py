"""What happens with nobody asking: verdicts are released or overdue; heats and rounds end."""

from judge.championship.messages import Event
from judge.championship.playoff.advancing import heats_due
from judge.championship.playoff.heats import HeatEnded, HeatReopened
from judge.championship.rounds.floor_runs import session_deadlines, sessions_due
from judge.championship.rounds.round_clock import rounds_due
from judge.championship.state import State
from judge.playoff.ending import ending
from judge.playoff.heat import Ending, Heat
from judge.playoff.minute import lost_ms, standing_verdict
from judge.roles import Actor


class VerdictReleased(Event):
    kind = "verdict_released"
    attempt: int
    correct: bool
    lost_ms: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        attempt = state.attempts[self.attempt]
        attempt.correct, attempt.released_at, attempt.lost_ms = self.correct, at, self.lost_ms


class VerdictOverdue(Event):
    kind = "verdict_overdue"
    attempt: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.attempts[self.attempt].overdue = True


def falls_due(state: State, now: int) -> list[Event]:
    """The events that are due. Apply them and ask again until there are none."""
    return heat_events_due(state, now) + rounds_due(state, now) + sessions_due(state, now)


def heat_events_due(state: State, now: int) -> list[Event]:
    events = [event for heat in _moving(state) for event in _verdicts(heat, now) or _end(heat, now)]
    return events or heats_due(state)


def next_due(state: State) -> int | None:
    """The next deadline, once all that is due has been applied. None if nothing is waiting."""
    times: list[int | None] = [round_.deadline for round_ in state.rounds.values()]
    times += [at for at, _, _ in session_deadlines(state)]
    for heat in _moving(state):
        for attempt in heat.open_attempts():
            if not attempt.overdue or standing_verdict(heat, attempt) is not None:
                times.append(heat.due_at(attempt))
        if heat.ended_at is None and (end := ending(heat)) and end[1] is not None:
            times.append(heat.clock_at(end[1]))
    return min((at for at in times if at is not None), default=None)


def _moving(state: State) -> list[Heat]:
    return [it for it in state.heats.values() if it.started_at is not None and not it.paused]


def _verdicts(heat: Heat, now: int) -> list[Event]:
    events: list[Event] = []
    for attempt in heat.open_attempts():
        if heat.due_ms(attempt) > heat.race_ms(now):
            break
        correct = standing_verdict(heat, attempt)
        if correct is not None:
            lost = lost_ms(heat, attempt, correct, now)
            events.append(VerdictReleased(attempt=attempt.number, correct=correct, lost_ms=lost))
        elif not attempt.overdue:
            events.append(VerdictOverdue(attempt=attempt.number))
    return events


def _end(heat: Heat, now: int) -> list[Event]:
    end = ending(heat)
    reached = end is not None and (end[1] is None or end[1] <= heat.race_ms(now))
    if heat.ended_at is None:
        if end is None or not reached:
            return []
        at = heat.clock_at(end[1]) if end[0] is Ending.TIME_LIMIT and end[1] else None
        return [HeatEnded(heat=heat.id, ending=end[0], ended_at=now if at is None else at)]
    # A correction may take away the reason for the end.
    # So may a penalty, if someone could still have passed its bearer.
    penalised = any(lane.penalty_ms for lane in heat.lanes.values())
    undone = end is None or ((end[0] is Ending.TIME_LIMIT or penalised) and _before(heat, end[1]))
    if heat.ending in (Ending.FINISHERS, Ending.NOBODY_LEFT) and undone:
        return [HeatReopened(heat=heat.id)]
    return []


def _before(heat: Heat, limit_ms: int | None) -> bool:
    """Whether the heat ended before this race time."""
    return heat.ended_at is not None and heat.race_ms(heat.ended_at) < (limit_ms or 0)
