"""The competitors and teams, for the director."""

from collections.abc import Mapping
from typing import NotRequired

from typing_extensions import TypedDict

from judge.people.entering import with_results
from judge.people.entrants import FIRST_TEAM, Competitor, Team
from judge.state import State


class Person(TypedDict):
    number: int
    name: str
    country: str
    team: int | None
    team_name: str
    desk: int | None
    official: bool
    categories: list[str]
    points: str | None
    position: int | None
    change: NotRequired[str]
    """What an import would do."""


class TeamRow(TypedDict):
    number: int
    name: str
    country: str
    kind: str
    captain: str
    desk: int | None
    change: NotRequired[str]


class People(TypedDict):
    competitors: list[Person]
    teams: list[TeamRow]
    with_results: list[int]
    disqualified: list[int]
    next_number: int
    next_team: int


def competitor_view(person: Competitor, teams: Mapping[int, Team]) -> Person:
    return {
        "number": person.number,
        "name": person.name,
        "country": person.country,
        "team": person.team,
        "team_name": teams[person.team].name if person.team else "",
        "desk": person.desk,
        "official": person.official,
        "categories": list(person.categories),
        "points": None if person.points is None else str(person.points),
        "position": person.position,
    }


def team_view(team: Team) -> TeamRow:
    return {
        "number": team.number,
        "name": team.name,
        "country": team.country,
        "kind": team.kind,
        "captain": team.captain,
        "desk": team.desk,
    }


def people_view(state: State) -> People:
    # A number that was once used may be on paper still, so it is not offered again.
    used = {*state.competitors, *state.teams, *state.listed}
    return {
        "competitors": [
            competitor_view(state.competitors[number], state.teams)
            for number in sorted(state.competitors)
        ],
        "teams": [team_view(state.teams[number]) for number in sorted(state.teams)],
        "with_results": sorted(with_results(state)),
        "disqualified": sorted(state.disqualified),
        "next_number": max((n for n in used if n < FIRST_TEAM), default=0) + 1,
        "next_team": max(used | {FIRST_TEAM - 1}) + 1,
    }
