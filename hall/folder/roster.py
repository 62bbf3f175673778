"""The roster: who plays, under which number, and at which desk."""

import unicodedata
from collections import Counter
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hall.tables.people import Person, read_people
from judge.championship.state import Competitor, State
from judge.refusal import Refusal

HIGHEST_NUMBER = 65_535
"""The most that a sheet's code can carry."""


class Seat(NamedTuple):
    competitor: Competitor
    desk: int


def read_roster(path: Path, state: State, *, needs_points: bool) -> list[Seat]:
    wanted = ("country", "points", "position", "number", "desk")
    people = read_people(path, wanted, ("points",) if needs_points else ())
    source = str(path)
    numbers = _distinct(people, [it.number for it in people], "number", source)
    numbers = numbers or _numbers_by_name(people, state, source)
    desks = _distinct(people, [it.desk for it in people], "desk", source) or numbers
    return [
        Seat(
            Competitor(
                number=number,
                name=_tidy(it.name),
                country=it.country,
                points=it.points,
                position=it.position,
            ),
            desk,
        )
        for it, number, desk in zip(people, numbers, desks, strict=True)
    ]


def _tidy(name: str) -> str:
    """One spelling of a name, whichever system or web page it was copied from."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _distinct(people: list[Person], values: list[int | None], what: str, source: str) -> list[int]:
    """A column that is filled in for all, or else for none."""
    if not any(values):
        return []
    lines: dict[int, int] = {}
    for person, value in zip(people, values, strict=True):
        if value is None:
            raise Refusal(f"{person.name} has no {what}, though others do", source, person.line)
        if value > HIGHEST_NUMBER:
            raise Refusal(f"the highest {what} is {HIGHEST_NUMBER}", source, person.line)
        if value in lines:
            raise Refusal(f"{what} {value} is also on line {lines[value]}", source, person.line)
        lines[value] = person.line
    return list(lines)


def _numbers_by_name(people: list[Person], state: State, source: str) -> list[int]:
    """Names keep the numbers on their printed sheets, however the rows are reordered."""
    names = [_tidy(person.name) for person in people]
    times = Counter(names)
    for person, name in reversed(list(zip(people, names, strict=True))):
        if times[name] > 1:
            cause = f"{name} is listed twice; add a number column if these are two people"
            raise Refusal(cause, source, person.line)
    known = {it.name: it.number for it in state.competitors.values() if it.name in times}
    taken = set(known.values())
    free = (number for number in count(1) if number not in taken)
    return [known.get(name) or next(free) for name in names]
