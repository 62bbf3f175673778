"""The judging minute: which verdict is released when it ends, and what a late one costs."""

from judge.playoff.attempt import Attempt
from judge.playoff.heat import Heat
from judge.verdicts.verdict import Verdict

_UNNOTICED_MS = 1000
"""A verdict that was ready in time and left within this of its deadline cost nobody anything."""


def scanner_verdict(attempt: Attempt) -> Verdict | None:
    """What an attempt's scans say together. None with no scan, or while one is being read."""
    if not attempt.scans or not all(scan.verdicts for scan in attempt.scans):
        return None
    said = {scan.verdict() for scan in attempt.scans}
    readable = said - {Verdict.UNREADABLE}
    if len(readable) > 1:
        return Verdict.REVIEW
    return readable.pop() if readable else Verdict.UNREADABLE


def standing_verdict(heat: Heat, attempt: Attempt) -> bool | None:
    """Whether the sheet would be released as correct if its minute ended now. A secret till then.

    None means that it needs a judge. The scanner alone never sends a sheet back.
    """
    if attempt.decision:
        return attempt.decision.correct
    if scanner_verdict(attempt) is Verdict.CORRECT and not heat.settings.confirm_correct:
        return True
    return None


def lost_ms(heat: Heat, attempt: Attempt, correct: bool, released_at: int) -> int:
    """The solving time that a competitor loses by a release at this moment."""
    lane = heat.lanes[attempt.competitor]
    before = sum(it.correct is True and it.number < attempt.number for it in lane.attempts)
    if correct and before == len(heat.puzzles) - 1:
        return 0  # The finish time is the end of the minute, whenever the verdict came.
    until = released_at if heat.ended_at is None else min(released_at, heat.ended_at)
    late = max(0, heat.race_ms(until) - heat.due_ms(attempt))
    return late if attempt.overdue or late >= _UNNOTICED_MS else 0
