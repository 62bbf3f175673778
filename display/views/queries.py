"""The query desk's lists, and a captain's or a competitor's share of them."""

from typing_extensions import TypedDict

from display.views.marking import RoundHeading
from display.views.trace import Remark, item_title
from judge.engine.actors import ENTRANTS, Actor, Role
from judge.marking.corrections import REMEDIES, Correction
from judge.marking.queries import (
    OPEN,
    Query,
    QueryStage,
    has_captain,
    may_see_booklet,
    queries_close,
    stage_of,
)
from judge.state import State


class QueryReply(Remark):
    stage: QueryStage


class QueryJson(TypedDict):
    number: int
    round: str
    entrant: int
    item: int | None
    about: str
    stage: QueryStage
    open: bool
    steps: list[QueryReply]


class QueriedRound(RoundHeading):
    teams: bool
    minor: bool
    returned: bool
    undo_return: str | None
    closes_at: int | None
    cut: list[int]
    """Those of the entrants who did not go on to it."""


class Entrant(TypedDict):
    number: int
    name: str
    is_team: bool


class CorrectionJson(Remark):
    number: int
    about: str
    undo: str | None


class Captain(TypedDict):
    team: int
    name: str
    grant: int | None


class Queries(TypedDict):
    rounds: list[QueriedRound]
    entrants: list[Entrant]
    queries: list[QueryJson]
    corrections: list[CorrectionJson]
    captains: list[Captain]
    may_query: bool
    """False for a competitor who has a captain."""


def queries_view(state: State, actor: Actor) -> Queries:
    staff, grant = actor.role not in ENTRANTS, state.grants[actor.grant]
    people = [
        it
        for it in state.competitors.values()
        if staff or it.number == grant.competitor or (grant.team and it.team == grant.team)
    ]
    teams = [it for it in state.teams.values() if staff or it.number == grant.team]
    queries = [
        query
        for query in state.queries.values()
        if may_see_booklet(state, actor, state.rounds[query.round], query.entrant)
    ]
    # Open ones wait their turn; of the rest, the latest matter most.
    queries.sort(key=lambda it: (0, it.number) if stage_of(state, it) in OPEN else (1, -it.number))
    links = {it.team: it.number for it in state.tokens.values()}
    return {
        "rounds": [
            {
                "id": key,
                "label": it.plan.label,
                "name": it.plan.name,
                "teams": it.plan.teams,
                "minor": it.plan.allows_minor,
                "finalised": it.finalised,
                "returned": it.returned_at is not None,
                "undo_return": state.journal.undoing(it, "returned_at") if staff else None,
                "closes_at": queries_close(it),
                "cut": sorted(
                    {each.number for each in (teams if it.plan.teams else people)}.difference(
                        state.entrants(it)
                    )
                ),
            }
            for key, it in state.rounds.items()
            if (it.over if staff else it.returned_at is not None)
            and not (grant.competitor and it.plan.teams)
        ],
        "entrants": [
            {"number": it.number, "name": it.name, "is_team": it.number in state.teams}
            for each in (people, teams)
            for it in each
        ],
        "queries": [_query(state, query) for query in queries],
        "corrections": [
            _correction(state, made)
            for made in reversed([*state.corrections.values()])
            if staff and _still_set(state, made)
        ],
        "captains": [
            {"team": it.number, "name": it.name, "grant": links.get(it.number)}
            for it in teams
            if actor.role is Role.DIRECTOR
        ],
        "may_query": not (grant.competitor and has_captain(state, grant.competitor)),
    }


def _still_set(state: State, made: Correction) -> bool:
    """Once it is undone, its puzzle or its round may be removed."""
    return made.round in state.rounds and made.item <= len(state.rounds[made.round].plan.items)


def _place(state: State, key: str, item: int | None) -> str:
    round_ = state.rounds[key]
    return round_.plan.name + (f", {item}. {item_title(state, round_, item)}" if item else "")


def _query(state: State, query: Query) -> QueryJson:
    return {
        "number": query.number,
        "round": query.round,
        "entrant": query.entrant,
        "item": query.item,
        "about": f"{state.name_of(query.entrant)}: {_place(state, query.round, query.item)}",
        "stage": stage_of(state, query),
        "open": stage_of(state, query) in OPEN,
        "steps": [
            {"stage": it.stage, "text": it.text, "by": it.by, "at": it.at} for it in query.steps
        ],
    }


def _correction(state: State, made: Correction) -> CorrectionJson:
    step = state.journal.steps[made.seq]
    names = [state.name_of(entrant) for entrant in made.marks]
    whom = f"{len(names)} sheets" if len(names) > 3 else ", ".join(names)
    what = REMEDIES[made.remedy] + (whom and f" for {whom}") + " (undone)" * bool(step.undone)
    lines = [made.reason]
    if made.like:
        lines.append(f"The answer is the one on {state.name_of(made.like)}'s sheet")
    if made.unsure and not step.undone:
        lines.append(f"To check by eye: {', '.join(map(state.name_of, made.unsure))}")
    return {
        "number": made.number,
        "about": f"{_place(state, made.round, made.item)}: {what}",
        "text": "\n".join(lines),
        "by": step.actor.name,
        "at": step.at,
        "undo": None if step.undone else step.id,
    }
