"""The lines of History that the logbook repeats.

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
from judge.playoff.decisions import VerdictCorrected
from judge.results.freeze import FreezeStandings, RevealStandings
from judge.state import State

_NEWS: tuple[type[Event], ...] = (
    *(clock.Started, clock.Pause, clock.Resume, clock.Ended, clock.Reopen),
    *(VerdictReleased, VerdictCorrected, FinaliseRound, FreezeStandings, RevealStandings),
    *(GrantAccess, ReplaceToken, RevokeAccess),
)
_DEADLINES = VerdictReleased, VerdictOverdue, clock.Ended
_DOWN = "The server was down during {}. The director's page asks whether the hall played on."


def news(state: State, record: Record) -> tuple[int, str] | None:
    """A level and a sentence."""
    steps, event = state.journal.steps, record.event
    if isinstance(event, clock.OutageNoticed):
        return WARNING, _DOWN.format(event.name(state))
    if isinstance(event, Undone):
        event = steps[event.seq].event
    if record.seq not in steps:
        return None
    if isinstance(event, VerdictOverdue):
        return WARNING, f"{steps[record.seq].told}. A judge must decide it."
    return (INFO, f"{steps[record.seq].told}.") if isinstance(event, _NEWS) else None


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
