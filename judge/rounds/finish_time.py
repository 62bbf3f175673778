"""Finish times as people write them, and which of them to question."""

import re
from datetime import datetime

from judge.engine.clock import face
from judge.refusal import Refusal
from judge.rounds.round import Round

_FORMS = (
    r"(?:(?P<h>\d):(?=[0-5]\d:))?(?P<m>\d{1,4}):(?P<s>[0-5]\d)",
    r"(?:(?P<h>\d)h)?(?P<m>\d{1,4})(?:(?:m|mins?|minutes?|')(?:(?P<s>[0-5]?\d)(?:s|secs?|\")?)?)?",
)


def read_time(typed: str) -> int:
    """Milliseconds from `41:30`, `1:05:30`, `41m 30s` or `41`, which is minutes."""
    text = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(typed.lower().split()))
    for form in _FORMS:
        if found := re.fullmatch(form, text):
            hours, minutes, seconds = (int(found[part] or 0) for part in "hms")
            return ((hours * 60 + minutes) * 60 + seconds) * 1000
    raise Refusal(f"{typed!r} is not clear as a time: type minutes and seconds, as in 41:30")


def may_leave(round_: Round, finished_ms: int) -> bool:
    return round_.length_ms - finished_ms > round_.plan.leave_ms


def doubt_about(round_: Round, entrant: int, typed: str, ms: int) -> str | None:
    """Why a possible time should be looked at again before it scores."""
    booklet = round_.booklets.get(entrant)
    if booklet and booklet.finished_ms is not None:
        return f"{face(booklet.finished_ms)} was recorded before"
    if ms < round_.length_ms * round_.plan.doubt_share:
        return f"that is very quick for a round of {face(round_.length_ms)}"
    if _time_of_day(round_, typed):
        return f"{typed.strip()} may be the time of day"
    return None


def _time_of_day(round_: Round, typed: str) -> bool:
    try:
        starts = datetime.fromisoformat(round_.plan.starts)
        read = datetime.strptime(typed.strip(), "%H:%M")
    except ValueError:
        return False
    minutes = (read.hour - starts.hour) * 60 + read.minute - starts.minute
    return 0 <= minutes * 60_000 <= round_.length_ms
