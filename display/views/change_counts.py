"""For desks too big to push: a number in the feed that moves when one may have changed.

An event is counted only for those who may know of it, so that no number betrays a secret.
"""

from collections import Counter
from collections.abc import Iterator

from judge.engine.actors import Actor, Role
from judge.engine.messages import Event
from judge.engine.undo import Undone
from judge.marking.corrections import PuzzleCorrected
from judge.marking.queries import Query, QueryMoved, RaiseQuery, ReturnBooklets
from judge.people.entering import PeopleChanged
from judge.playoff.heat import OnAttempt
from judge.playoff.scans import ScanMarked
from judge.rounds.conduct import Disqualify, NoteConduct
from judge.rounds.finishing import FinishRecorded, PhaseHandedIn
from judge.rounds.hints import RecordHint
from judge.rounds.round import OnBooklet, OnRound
from judge.state import State

COUNTED = frozenset({Role.DIRECTOR, Role.JUDGE, Role.PROCTOR, Role.CAPTAIN})
_ALL = "all"
_Group = tuple[Role, object]
"""A role, with the desk or the team that is concerned."""


class ChangeCounts:
    def __init__(self) -> None:
        self._counts: Counter[_Group] = Counter()
        self._unlogged: object = None

    def add(self, state: State, event: Event) -> None:
        if isinstance(event, Undone):
            event = state.journal.steps[event.seq].event
        self._counts.update(_who_may_know(state, event))

    def compare(self, unlogged: object) -> None:
        """What the marking desk and the director see beyond the log, such as a stack's progress."""
        if unlogged != self._unlogged:
            self._unlogged = unlogged
            self._counts.update([(Role.DIRECTOR, _ALL), (Role.JUDGE, _ALL)])

    def seen_by(self, state: State, actor: Actor) -> int:
        if actor.role is Role.PROCTOR and not actor.desks:
            return sum(n for (role, _), n in self._counts.items() if role is Role.PROCTOR)
        grant = state.grants.get(actor.grant)
        own = [grant.team] if grant and actor.role is Role.CAPTAIN else actor.desks
        return sum(self._counts[actor.role, it] for it in (_ALL, *own))


def _who_may_know(state: State, event: Event) -> Iterator[_Group]:
    yield Role.DIRECTOR, _ALL
    if not isinstance(event, OnAttempt | ScanMarked):  # A judge of other desks sees no such sheet.
        yield Role.JUDGE, _ALL
    if isinstance(event, PeopleChanged | ReturnBooklets):
        yield from ((Role.PROCTOR, _ALL), (Role.CAPTAIN, _ALL))
    if isinstance(event, FinishRecorded | PhaseHandedIn | NoteConduct | Disqualify | RecordHint):
        yield Role.PROCTOR, state.desk_of(event.entrant)
    yield from ((Role.CAPTAIN, team) for team in _teams_concerned(state, event))


def _teams_concerned(state: State, event: Event) -> set[object]:
    about = state.queries[event.query] if isinstance(event, QueryMoved) else event
    if not isinstance(about, OnRound | Query):
        return set()
    if (round_ := state.rounds.get(about.round)) is None or round_.returned_at is None:
        return set()
    if isinstance(about, OnBooklet | RaiseQuery | Query):
        entrants = [about.entrant]
    elif isinstance(about, PuzzleCorrected) and not about.remedy.ruling:
        entrants = list(about.marks)
    else:
        return {_ALL}
    return {state.competitors[n].team if n in state.competitors else n for n in entrants}
