"""Returning booklets, and queries: a captain asks, a judge answers, the director is final."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import StringConstraints

from judge.engine.actors import DIRECTORS, ENTRANTS, JUDGES, Actor, Forbidden, Role
from judge.engine.journal import Edit
from judge.engine.messages import Action, Command, Event, Flag, Number
from judge.marking.corrections import Reason, check_finalised
from judge.refusal import Refusal
from judge.rounds.round import OnRound, Round

if TYPE_CHECKING:
    from judge.state import State

MOST_QUERIES = 50
"""From a captain or a competitor, about one booklet."""


class QueryStage(StrEnum):
    RAISED = "raised"  # It waits for a judge.
    REJECTED = "rejected"  # By a judge. The captain may appeal.
    SUPPORTED = "supported"  # By a judge. Only the director can change a score.
    APPEALED = "appealed"
    UPHELD = "upheld"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"
    REOPENED = "reopened"  # It was upheld, and then its correction was taken back.


OPEN = frozenset(
    {QueryStage.RAISED, QueryStage.SUPPORTED, QueryStage.APPEALED, QueryStage.REOPENED}
)
FINAL = frozenset({QueryStage.UPHELD, QueryStage.DISMISSED})


class Reply(NamedTuple):
    stage: QueryStage
    text: str
    by: str
    at: int


@dataclass(frozen=True, slots=True)
class Query:
    number: int
    round: str
    entrant: int
    item: int | None
    """None if it is about the whole booklet, such as its finish time."""
    disputed: tuple[object, ...]
    """How that stood when the query was raised."""
    steps: tuple[Reply, ...]
    corrected: bool = False
    """Whether that had been changed when the query was upheld."""


def stage_of(state: State, query: Query) -> QueryStage:
    """A query follows its correction, however that is taken back or made again."""
    said = query.steps[-1].stage
    taken_back = said is QueryStage.UPHELD and query.corrected and _unchanged(state, query)
    return QueryStage.REOPENED if taken_back else said


class ReturnBooklets(OnRound, Action):
    kind = "return_booklets"
    roles = JUDGES

    def authorise(self, state: State, actor: Actor) -> None:
        if actor.desks:
            raise Forbidden("that concerns every desk, and this link is for only some")

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_ = state.round(self.round)
        check_finalised(round_)
        if round_.returned_at is not None:
            raise Refusal("those booklets have gone back already")

    def told(self, state: State) -> str:
        return f"The booklets of {self.round_name(state)} went back"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.rounds[self.round], returned_at=edit.at)


class RaiseQuery(OnRound, Action):
    """A judge may enter one for a captain who comes to the desk, and the director a late one."""

    kind = "raise_query"
    roles = JUDGES | ENTRANTS
    irreversible = "withdraw or dismiss it instead"
    entrant: Number
    item: Number | None = None
    text: Reason

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_ = state.round(self.round)
        if not may_see_booklet(state, actor, round_, self.entrant):
            raise Refusal("that booklet is not yours to query, or has not gone back yet")
        if round_.returned_at is None:
            raise Refusal("queries begin when the booklets go back")
        _check_own_voice(state, actor, self.entrant)
        _check_in_time(actor, queries_close(round_), now)
        if self.item is not None:
            round_.check_item(self.item)
        earlier = queries_of(state, self.round, self.entrant)
        if len(earlier) >= MOST_QUERIES and actor.role in ENTRANTS:
            raise Refusal(f"a booklet may have {MOST_QUERIES} queries; see the director")
        for query in earlier:
            stage = stage_of(state, query)
            if self.item is None or query.item != self.item or stage is QueryStage.WITHDRAWN:
                continue
            # A mark that has changed since is a new matter.
            if stage in OPEN or _unchanged(state, query):
                _check_not_final(state, query)
                raise Refusal(f"query {query.number} is already about that puzzle")

    def told(self, state: State) -> str:
        about = f"{state.name_of(self.entrant)}, {self.round_name(state)}"
        return f"Query {len(state.queries) + 1} was raised about {about}"

    def apply(self, state: State, edit: Edit) -> None:
        number = len(state.queries) + 1
        disputed = _standing(state, self.round, self.entrant, self.item)
        raised = Reply(QueryStage.RAISED, self.text, edit.actor.name, edit.at)
        query = Query(number, self.round, self.entrant, self.item, disputed, (raised,))
        edit.put(state.queries, number, query)


class QueryMoved(Event):
    kind = "query_moved"
    query: int
    stage: QueryStage
    text: str = ""

    def told(self, state: State) -> str:
        return f"Query {self.query} was {self.stage}"

    def apply(self, state: State, edit: Edit) -> None:
        query = state.queries[self.query]
        reply = Reply(self.stage, self.text, edit.actor.name, edit.at)
        corrected = self.stage is QueryStage.UPHELD and not _unchanged(state, query)
        edit.set(query, steps=(*query.steps, reply), corrected=corrected)


class _OnQuery(Command):
    query: Number
    text: Reason

    def subject(self, state: State, actor: Actor) -> Query:
        """Another team's query is refused in the same words as one that does not exist."""
        query = state.queries.get(self.query)
        if not (query and may_see_booklet(state, actor, state.rounds[query.round], query.entrant)):
            raise Refusal(f"you have no query {self.query}")
        _check_own_voice(state, actor, query.entrant)
        _check_not_final(state, query)
        return query

    def moved(self, stage: QueryStage) -> list[Event]:
        return [QueryMoved(query=self.query, stage=stage, text=self.text)]


class AnswerQuery(_OnQuery):
    kind = "answer_query"
    roles = JUDGES
    agree: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        query = self.subject(state, actor)
        if (last := query.steps[-1]).stage is not QueryStage.RAISED:
            raise Refusal(f"that query has been {last.stage} by {last.by}")
        return self.moved(QueryStage.SUPPORTED if self.agree else QueryStage.REJECTED)


class AppealQuery(_OnQuery):
    kind = "appeal_query"
    roles = JUDGES | ENTRANTS

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        query = self.subject(state, actor)
        if stage_of(state, query) is not QueryStage.REJECTED:
            raise Refusal("only a query that a judge has rejected can be appealed")
        _check_in_time(actor, appeal_closes(state, query), now)
        return self.moved(QueryStage.APPEALED)


class WithdrawQuery(_OnQuery):
    kind = "withdraw_query"
    roles = DIRECTORS | ENTRANTS
    text: Annotated[str, StringConstraints(max_length=1000)] = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if stage_of(state, self.subject(state, actor)) not in OPEN:
            raise Refusal("that query is not open")
        return self.moved(QueryStage.WITHDRAWN)


class DecideQuery(_OnQuery):
    kind = "decide_query"
    uphold: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        query = self.subject(state, actor)
        if stage_of(state, query) is QueryStage.WITHDRAWN:
            raise Refusal("that query was withdrawn")
        if self.uphold and _unchanged(state, query):
            what = "the mark is as it was" if query.item else "the time and marks are as they were"
            raise Refusal(f"{what}; correct it first, then uphold the query")
        return self.moved(QueryStage.UPHELD if self.uphold else QueryStage.DISMISSED)


def open_queries(state: State) -> list[Query]:
    """Those that wait for a judge or for the director, oldest first."""
    return [query for query in state.queries.values() if stage_of(state, query) in OPEN]


def queries_of(state: State, round_: str, entrant: int) -> list[Query]:
    return [it for it in state.queries.values() if (it.round, it.entrant) == (round_, entrant)]


def queries_close(round_: Round) -> int | None:
    """None before the booklets go back, and where the hosts set no limit."""
    if round_.returned_at is None or not round_.plan.query_ms:
        return None
    return round_.returned_at + round_.plan.query_ms


def appeal_closes(state: State, query: Query) -> int | None:
    """A slow answer must not use up the captain's time."""
    allowed = state.rounds[query.round].plan.query_ms
    return query.steps[-1].at + allowed if allowed else None


def may_see_booklet(state: State, actor: Actor, round_: Round, entrant: int) -> bool:
    who = state.entrants(round_).get(entrant)
    if who is None:
        return False
    if actor.role is Role.CAPTAIN:
        grant = state.grants.get(actor.grant)
        team = entrant if round_.plan.teams else state.competitors[entrant].team
        return round_.returned_at is not None and grant is not None and grant.team == team
    if actor.role is Role.COMPETITOR:
        grant = state.grants.get(actor.grant)
        return round_.returned_at is not None and grant is not None and grant.competitor == entrant
    if actor.role is Role.JUDGE:
        return round_.over and actor.covers(who.desk)
    return actor.role is Role.DIRECTOR


def has_captain(state: State, entrant: int) -> bool:
    """Whether the roster names one for the entrant's team, or one has a link."""
    person = state.competitors.get(entrant)
    team = state.teams.get((person.team or 0) if person else entrant)
    links = state.tokens.values()
    return bool(team and (team.captain or any(it.team == team.number for it in links)))


def _check_own_voice(state: State, actor: Actor, entrant: int) -> None:
    if actor.role is Role.COMPETITOR and has_captain(state, entrant):
        raise Refusal("your queries go through your captain")


def _check_not_final(state: State, query: Query) -> None:
    if stage_of(state, query) in FINAL:
        raise Refusal(f"the director has decided query {query.number}, and that is final")


def _check_in_time(actor: Actor, closes: int | None, now: int) -> None:
    if closes is not None and now > closes and actor.role is not Role.DIRECTOR:
        raise Refusal("the time for that is over; only the director can still allow it")


def _standing(state: State, key: str, entrant: int, item: int | None) -> tuple[object, ...]:
    """All that the item's points rest on, or the whole booklet's."""
    round_ = state.rounds[key]
    booklet = round_.booklet(entrant)
    if item is not None:
        return booklet.marks.get(item), round_.rulings.get(item)
    run = round_.floor.runs.get(entrant)
    conduct = booklet.absent, booklet.zeroed, entrant in state.disqualified
    times = booklet.finished_ms, round_.length_ms, run and round_.floor.time_ms(run)
    return *times, *conduct, dict(booklet.marks), dict(round_.rulings)


def _unchanged(state: State, query: Query) -> bool:
    return _standing(state, query.round, query.entrant, query.item) == query.disputed
