"""The query desk's lists, a captain's share of them, and what a correction would change."""

from collections.abc import Iterator

from display.feed import View
from display.views.trace import REMEDIES, item_title, points_text
from judge.championship.marking.queries import may_see_booklet, over, queries_close
from judge.championship.state import State
from judge.roles import Actor, Role
from judge.rounds.correction import Correction
from judge.rounds.query import OPEN, Query
from judge.scoring.standings import standings


def queries_view(state: State, actor: Actor) -> View:
    captain = actor.role is Role.CAPTAIN
    own = state.grants[actor.grant].team
    people = [it for it in state.competitors.values() if not captain or it.team == own]
    teams = [it for it in state.teams.values() if not captain or it.number == own]
    queries = [
        query
        for query in state.queries.values()
        if may_see_booklet(state, actor, state.rounds[query.round], query.entrant)
    ]
    # Open ones wait their turn; of the rest, the latest matter most.
    queries.sort(key=lambda it: (0, it.number) if it.stage in OPEN else (1, -it.number))
    links = {grant.team: grant.number for grant in state.tokens.values()}
    return {
        "rounds": [
            {
                "id": key,
                "name": it.plan.name,
                "teams": it.plan.teams,
                "minor": bool(it.plan.bonus.minor_puzzles),
                "finalised": it.finalised,
                "returned": it.returned_at is not None,
                "closes_at": queries_close(it),
            }
            for key, it in state.rounds.items()
            if (it.returned_at is not None if captain else over(it))
        ],
        "entrants": [
            *({"number": it.number, "name": it.name, "is_team": False} for it in people),
            *({"number": it.number, "name": it.name, "is_team": True} for it in teams),
        ],
        "queries": [_query(state, query) for query in queries],
        "corrections": [
            _correction(state, made) for made in reversed(state.corrections.values()) if not captain
        ],
        "captains": [
            {"team": it.number, "name": it.name, "grant": links.get(it.number)}
            for it in teams
            if actor.role is Role.DIRECTOR
        ],
    }


def moves(before: State, after: State) -> Iterator[View]:
    """Everyone whose points or rank differ, competitors first."""
    for teams in (False, True):
        was = {row.entrant: row for row in standings(before, teams=teams)}
        for new in standings(after, teams=teams):
            old = was[new.entrant]
            if (old.total, old.rank, old.official_rank) != (new.total, new.rank, new.official_rank):
                yield {
                    "entrant": new.entrant,
                    "name": new.name,
                    "total": [points_text(old.total), points_text(new.total)],
                    "rank": [old.rank, new.rank],
                    "official": [old.official_rank, new.official_rank],
                }


def _place(state: State, key: str, item: int | None) -> str:
    round_ = state.rounds[key]
    return round_.plan.name + (f", {item}. {item_title(state, round_, item)}" if item else "")


def _query(state: State, query: Query) -> View:
    return {
        "number": query.number,
        "round": query.round,
        "entrant": query.entrant,
        "item": query.item,
        "about": f"{state.name_of(query.entrant)}: {_place(state, query.round, query.item)}",
        "stage": query.stage,
        "open": query.stage in OPEN,
        "steps": [step._asdict() for step in query.steps],
    }


def _correction(state: State, made: Correction) -> View:
    names = [state.name_of(entrant) for entrant in made.after]
    whom = f"{len(names)} sheets" if len(names) > 3 else ", ".join(names)
    what = REMEDIES[made.remedy] + (whom and f" for {whom}") + " (undone)" * bool(made.undone)
    lines = [made.reason]
    if made.like:
        lines.append(f"The answer is the one on {state.name_of(made.like)}'s sheet")
    if made.unsure and not made.undone:
        lines.append(f"To check by eye: {', '.join(map(state.name_of, made.unsure))}")
    return {
        "number": made.number,
        "about": f"{_place(state, made.round, made.item)}: {what}",
        "text": "\n".join(lines),
        "by": made.by,
        "at": made.at,
        "undone": bool(made.undone),
    }
