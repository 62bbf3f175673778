"""What happens in a heat with nobody asking: verdicts are released or overdue, and it ends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from judge.engine.clock import Ended, Ending, Reopen
from judge.engine.journal import Edit
from judge.engine.messages import Event
from judge.playoff.heat import Attempt, Heat, OnAttempt
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State


def scanner_verdict(attempt: Attempt) -> Verdict | None:
    """What an attempt's scans say together. None with no scan, or while one is being read."""
    if not attempt.scans or not all(scan.verdicts for scan in attempt.scans):
        return None
    readable = [scan for scan in attempt.scans if scan.verdict() is not Verdict.UNREADABLE]
    if all(scan.witness for scan in readable):
        return Verdict.UNREADABLE
    said = {scan.verdict() for scan in readable}
    return said.pop() if len(said) == 1 else Verdict.REVIEW


def standing_verdict(heat: Heat, attempt: Attempt) -> bool | None:
    """Whether the sheet would be released as correct if its minute ended now. A secret till then.

    None means that it needs a judge. The scanner alone never sends a sheet back.
    """
    if attempt.decision:
        return attempt.decision.correct
    needs_a_judge = heat.settings.confirm_correct or attempt.questioned
    if scanner_verdict(attempt) is Verdict.CORRECT and not needs_a_judge:
        return True
    return None


class VerdictReleased(OnAttempt, Event):
    kind = "verdict_released"
    version = 2
    irreversible = "the solver has been told; overrule it instead"
    correct: bool
    lost_ms: int
    waived: bool = False
    """Whether the director need not be asked about the time lost."""

    def told(self, state: State) -> str:
        return f"{self.sheet(state)} was {'accepted' if self.correct else 'handed back'}"

    def apply(self, state: State, edit: Edit) -> None:
        attempt = state.attempts[self.attempt]
        edit.set(attempt, correct=self.correct, released_at=edit.at, lost_ms=self.lost_ms)
        if self.waived:
            edit.set(state.lane_of(attempt), answered_ms=state.lane_of(attempt).lost_ms)


class VerdictOverdue(OnAttempt, Event):
    kind = "verdict_overdue"
    irreversible = "the minute has passed"

    def told(self, state: State) -> str:
        return f"The minute on {self.sheet(state)} ended with no verdict"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.attempts[self.attempt], overdue=True)


def due(state: State, now: int) -> list[Event]:
    return [event for heat in _started(state) for event in _verdicts(heat, now) or _end(heat, now)]


def coming(state: State) -> Iterator[int | None]:
    for heat in (it for it in _started(state) if it.paused_at is None):
        for attempt in heat.open_attempts():
            if not attempt.overdue or standing_verdict(heat, attempt) is not None:
                yield heat.due_at(attempt)
        end = heat.rightful_end() if heat.ended_at is None and not heat.outage else None
        if end and end[1] is not None:
            yield heat.clock_at(end[1])


def _started(state: State) -> list[Heat]:
    return [it for it in state.heats.values() if it.started_at is not None]


def _verdicts(heat: Heat, now: int) -> list[Event]:
    events: list[Event] = []
    for attempt in heat.open_attempts() if heat.paused_at is None else ():
        if heat.release_ms(attempt) > heat.played_ms(now):
            continue
        correct = standing_verdict(heat, attempt)
        if correct is not None:
            lost = heat.lost_ms(attempt, correct, now)
            events.append(VerdictReleased(attempt=attempt.number, correct=correct, lost_ms=lost))
        elif not attempt.overdue:
            events.append(VerdictOverdue(attempt=attempt.number))
    return events


def _end(heat: Heat, now: int) -> list[Event]:
    why, end_ms = heat.rightful_end() or (None, None)
    if heat.ended_at is None:
        ticking = heat.paused_at is None and not heat.outage
        if why is None or not (end_ms is None or (ticking and end_ms <= heat.played_ms(now))):
            return []
        at = heat.clock_at(end_ms) if why is Ending.TIME_LIMIT and end_ms else None
        return [Ended(heat=heat.id, ending=why, ended_at=now if at is None else at)]
    # A correction may take away the reason for the end.
    # So may a penalty, if someone could still have passed its bearer.
    penalised = any(lane.penalty_ms for lane in heat.lanes.values())
    too_soon = end_ms is not None and heat.played_ms(heat.ended_at) < end_ms
    undone = why is None or ((why is Ending.TIME_LIMIT or penalised) and too_soon)
    if heat.ending in (Ending.FINISHERS, Ending.NOBODY_LEFT) and undone:
        return [Reopen(heat=heat.id)]
    return []
