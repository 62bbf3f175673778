"""Returning booklets, and queries: a captain asks, a judge answers, the director is final."""

from typing import Annotated

from pydantic import StringConstraints

from judge.championship.marking.corrections import Reason, check_finalised, check_item, mark_of
from judge.championship.messages import Command, Event, Flag, Number, Text
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor, Role
from judge.rounds.evidence import Mark
from judge.rounds.query import FINAL, OPEN, Query, Stage, Step
from judge.rounds.round import Round, Ruling

MOST_QUERIES = 50
"""From a captain, about one booklet."""


class BookletsReturned(Event):
    kind = "booklets_returned"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].returned_at = at


class ReturnUndone(Event):
    kind = "return_undone"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].returned_at = None


class QueryRaised(Event):
    kind = "query_raised"
    round: str
    entrant: int
    item: int | None
    text: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        number = len(state.queries) + 1
        disputed = _standing(state.rounds[self.round], self.entrant, self.item)
        steps = [Step(Stage.RAISED, self.text, actor.name, at)]
        state.queries[number] = Query(number, self.round, self.entrant, self.item, disputed, steps)


class QueryMoved(Event):
    kind = "query_moved"
    query: int
    stage: Stage
    text: str = ""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.queries[self.query].steps.append(Step(self.stage, self.text, actor.name, at))


class ReturnBooklets(Command):
    kind = "return_booklets"
    round: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        check_finalised(round_)
        if round_.returned_at is not None:
            raise Refusal("those booklets have gone back already")
        return [BookletsReturned(round=self.round)]


class UndoReturn(Command):
    kind = "undo_return"
    round: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if state.round(self.round).returned_at is None:
            raise Refusal("those booklets have not gone back")
        return [ReturnUndone(round=self.round)]


class RaiseQuery(Command):
    """A judge may enter one for a captain who comes to the desk, and the director a late one."""

    kind = "raise_query"
    round: Text
    entrant: Number
    item: Number | None = None
    text: Reason

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        if not may_see_booklet(state, actor, round_, self.entrant):
            raise Refusal("that booklet is not yours to query, or has not gone back yet")
        if round_.returned_at is None:
            raise Refusal("queries begin when the booklets go back")
        _check_in_time(actor, queries_close(round_), now)
        if self.item is not None:
            check_item(round_, self.item)
        earlier = queries_of(state, self.round, self.entrant)
        if len(earlier) >= MOST_QUERIES and actor.role is Role.CAPTAIN:
            raise Refusal(f"a booklet may have {MOST_QUERIES} queries; see the director")
        standing = _standing(round_, self.entrant, self.item)
        for query in earlier:
            if self.item is None or query.item != self.item or query.stage is Stage.WITHDRAWN:
                continue
            # A mark that has changed since is a new matter.
            if query.stage in OPEN or query.disputed == standing:
                _check_not_final(query)
                raise Refusal(f"query {query.number} is already about that puzzle")
        return [QueryRaised(**self.model_dump())]


class AnswerQuery(Command):
    kind = "answer_query"
    query: Number
    agree: Flag
    text: Reason

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        query = _query(state, actor, self.query)
        if query.stage is not Stage.RAISED:
            raise Refusal(f"that query has been {query.stage} by {query.steps[-1].by}")
        stage = Stage.SUPPORTED if self.agree else Stage.REJECTED
        return [QueryMoved(query=self.query, stage=stage, text=self.text)]


class AppealQuery(Command):
    kind = "appeal_query"
    query: Number
    text: Reason

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        query = _query(state, actor, self.query)
        if query.stage is not Stage.REJECTED:
            raise Refusal("only a query that a judge has rejected can be appealed")
        _check_in_time(actor, appeal_closes(state, query), now)
        return [QueryMoved(query=self.query, stage=Stage.APPEALED, text=self.text)]


class WithdrawQuery(Command):
    kind = "withdraw_query"
    query: Number
    text: Annotated[str, StringConstraints(max_length=1000)] = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if _query(state, actor, self.query).stage not in OPEN:
            raise Refusal("that query is not open")
        return [QueryMoved(query=self.query, stage=Stage.WITHDRAWN, text=self.text)]


class DecideQuery(Command):
    kind = "decide_query"
    query: Number
    uphold: Flag
    text: Reason

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        query = _query(state, actor, self.query)
        if query.stage is Stage.WITHDRAWN:
            raise Refusal("that query was withdrawn")
        standing = _standing(state.rounds[query.round], query.entrant, query.item)
        if self.uphold and query.item is not None and standing == query.disputed:
            raise Refusal("the mark is as it was; correct it first, then uphold the query")
        stage = Stage.UPHELD if self.uphold else Stage.DISMISSED
        return [QueryMoved(query=self.query, stage=stage, text=self.text)]


def open_queries(state: State) -> list[Query]:
    """Those that wait for a judge or for the director, oldest first."""
    return [query for query in state.queries.values() if query.stage in OPEN]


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


def over(round_: Round) -> bool:
    """A round that was timed by another clock never ends here, but is finalised."""
    return round_.ended_at is not None or round_.finalised


def may_see_booklet(state: State, actor: Actor, round_: Round, entrant: int) -> bool:
    who = state.entrants(round_).get(entrant)
    if who is None:
        return False
    if actor.role is Role.CAPTAIN:
        grant = state.grants.get(actor.grant)
        team = entrant if round_.plan.teams else state.competitors[entrant].team
        return round_.returned_at is not None and grant is not None and grant.team == team
    if actor.role is Role.JUDGE:
        return over(round_) and actor.covers(who.desk or 0)
    return actor.role is Role.DIRECTOR


def _query(state: State, actor: Actor, number: int) -> Query:
    """Another team's query is refused in the same words as one that does not exist."""
    query = state.queries.get(number)
    if query is None or not may_see_booklet(state, actor, state.rounds[query.round], query.entrant):
        raise Refusal(f"you have no query {number}")
    _check_not_final(query)
    return query


def _check_not_final(query: Query) -> None:
    if query.stage in FINAL:
        raise Refusal(f"the director has decided query {query.number}, and that is final")


def _check_in_time(actor: Actor, closes: int | None, now: int) -> None:
    if closes is not None and now > closes and actor.role is not Role.DIRECTOR:
        raise Refusal("the time for that is over; only the director can still allow it")


def _standing(round_: Round, entrant: int, item: int | None) -> tuple[Mark | None, Ruling | None]:
    if item is None:
        return None, None
    return mark_of(round_, entrant, item), round_.rulings.get(item)
