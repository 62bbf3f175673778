"""Competitors and teams, and what must hold of them all together."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from difflib import SequenceMatcher
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from judge.engine.messages import Model

HIGHEST_NUMBER = 65_535
"""The most that a sheet's code can carry."""
LONGEST_NAME = 200

Name = Annotated[
    str, StringConstraints(min_length=1, max_length=LONGEST_NAME, strip_whitespace=True)
]
Label = Annotated[str, StringConstraints(max_length=LONGEST_NAME, strip_whitespace=True)]
Desk = Annotated[int, Field(ge=1, le=HIGHEST_NUMBER, strict=True)]


FIRST_TEAM = 60_001
"""Teams are numbered from here and people below, so that one number on a sheet can name either."""


class Team(Model):
    """Its members are the competitors who name it."""

    number: int = Field(ge=FIRST_TEAM, le=HIGHEST_NUMBER, strict=True)
    name: Name
    country: Label = ""
    kind: Literal["A", "B", "UN"] = "A"
    """Only A-teams are official."""
    captain: Label = ""
    desk: Desk | None = None


class Competitor(Model):
    number: int = Field(ge=1, lt=FIRST_TEAM, strict=True)
    name: Name
    country: Label = ""
    points: Decimal | None = None
    """From qualifying."""
    position: int | None = None
    team: int | None = None
    desk: Desk | None = None
    official: bool = True
    categories: tuple[Name, ...] = Field(default=(), max_length=20)
    """Such as "under 18", "over 50" and "newcomer"."""


def clashes(competitors: Iterable[Competitor], teams: Iterable[Team]) -> Iterator[tuple[int, str]]:
    """Each fault, with the number of the later entrant that it concerns."""
    names: dict[str, Team] = {}
    tables: dict[int, Team] = {}
    numbers = set()
    for team in teams:
        numbers.add(team.number)
        if names.setdefault(team.name.casefold(), team) is not team:
            yield team.number, f"there are two teams called {team.name}"
        if team.desk and (other := tables.setdefault(team.desk, team)) is not team:
            yield team.number, f"{other.name} and {team.name} would share table {team.desk}"
    desks: dict[int, Competitor] = {}
    for person in competitors:
        if person.team is not None and person.team not in numbers:
            yield person.number, f"{person.name} would be in a team that does not exist"
        if person.desk and (first := desks.setdefault(person.desk, person)) is not person:
            yield person.number, f"{first.name} and {person.name} would share desk {person.desk}"


_LEAST_LIKENESS = 0.75


def alike(one: str, other: str) -> bool:
    """Whatever their case, accents and order of words, and with a few letters changed."""
    a, b = _words(one), _words(other)
    likeness = SequenceMatcher(None, "".join(a), "".join(b)).ratio()
    return sorted(a) == sorted(b) or likeness >= _LEAST_LIKENESS


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"\w+", "".join(it for it in letters if not unicodedata.combining(it)))
