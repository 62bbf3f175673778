"""What the logbook tells of, mostly in the words of History.

A solver may walk past the terminal, so this is an allow-list: nothing of a scan, a judge's
decision, a mark or a draw is on it.
"""

from collections.abc import Iterable, Iterator
from logging import INFO, WARNING

from judge.engine import clock
from judge.engine.messages import Event, Record
from judge.engine.undo import Undone
from judge.marking.finalising import FinaliseRound
from judge.people.access import Grant, GrantAccess, ReplaceToken, RevokeAccess
from judge.playoff.deadlines import VerdictOverdue, VerdictReleased
from judge.playoff.decisions import VerdictCorrected, verdict_word
from judge.playoff.heat import OnAttempt
from judge.results.freeze import FreezeStandings, RevealStandings
from judge.state import State

_NEWS: tuple[type[Event], ...] = (
    *(clock.Started, clock.Pause, clock.Resume, clock.Ended, clock.Reopen),
    *(FinaliseRound, FreezeStandings, RevealStandings),
    *(GrantAccess, ReplaceToken, RevokeAccess),
)
_DEADLINES = VerdictReleased, VerdictOverdue, clock.Ended
_DOWN = "The server was down during {}. The director's page asks whether the hall played on."


def news(state: State, record: Record) -> tuple[int, str] | None:
    """A level and a sentence."""
    steps, event = state.journal.steps, record.event
    match event:
        case clock.OutageNoticed():
            return WARNING, _DOWN.format(event.name(state))
        case VerdictReleased(correct=correct, lost_ms=lost_ms):
            lost = f" The wait cost {lost_ms / 1000:.1f} s." if lost_ms else ""
            return INFO, f"{_sheet(state, event)} is {verdict_word(correct)}.{lost}"
        case VerdictOverdue():
            return WARNING, f"{_sheet(state, event)} is overdue. A judge must decide it."
        case VerdictCorrected(correct=correct):
            return INFO, f"{_sheet(state, event)} was overruled as {verdict_word(correct)}."
        case Undone():
            event = steps[event.seq].event
            if isinstance(event, VerdictCorrected):
                return INFO, f"{_sheet(state, event)} is no longer overruled."
    told = record.seq in steps and isinstance(event, _NEWS)
    return (INFO, f"{steps[record.seq].told}.") if told else None


def _sheet(state: State, event: OnAttempt) -> str:
    """By its place. History gives its title, which slower finalists have not yet seen."""
    attempt = state.attempts[event.attempt]
    place = state.heats[attempt.heat].place_of(attempt.puzzle) + 1
    return f"Puzzle {place} of {state.name_of(attempt.competitor)}"


def on_opening(state: State, just_now: Iterable[Record]) -> Iterator[tuple[int, str]]:
    yield INFO, f'Opened "{state.name}". Its log holds {state.seq:,} events.'
    for timed in state.clocks():
        if timed.outage:
            yield WARNING, _DOWN.format(timed.timing.name)
        elif timed.phase in clock.IN_PLAY:
            yield INFO, f'"{timed.timing.name}" is still {timed.phase}.'
    for record in just_now:
        if isinstance(record.event, _DEADLINES) and (told := news(state, record)):
            yield told


def device(grant: Grant) -> str:
    return f'{grant.role} "{grant.label}"'
