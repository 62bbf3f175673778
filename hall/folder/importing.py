"""Bringing a roster from outside into an event that already has people."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count

from hall.folder.roster import competitor_of, numbers_of, numbers_of_teams, team_of
from hall.folder.tables.roster.columns import CATEGORIES
from hall.folder.tables.roster.reader import ListedPerson, Roster, unknown_team
from hall.folder.tables.table import heading_key
from judge.people.entering import ChangePeople, with_results
from judge.people.entrants import Competitor, Team, alike, clashes
from judge.refusal import Refusal
from judge.state import State


@dataclass(frozen=True)
class Import:
    roster: Roster
    competitors: list[Competitor]
    teams: list[Team]
    command: ChangePeople
    """With only those who change."""


def plan_import(
    state: State, roster: Roster, *, replace: bool = False, new_teams: bool = False
) -> Import:
    """`replace` makes the file the whole roster. Otherwise what it does not say is kept."""
    fixed = with_results(state)
    numbers = numbers_of(
        roster, state.competitors.values(), fixed if replace else state.competitors
    )
    taken = {*state.teams, *state.listed}
    team_numbers = numbers_of_teams(roster, state.teams.values(), fixed if replace else taken)
    _check_names(state, roster, numbers, fixed if replace else state.competitors)
    if state.teams and not (replace or new_teams or roster.closed):
        _check_teams(state, roster)
    roster.refuse_if_faulty()

    people = [
        competitor_of(entry, number, team_numbers)
        for entry, number in zip(roster.entries, numbers, strict=True)
    ]
    teams = [team_of(it, team_numbers[key]) for key, it in roster.teams.items()]
    listed = {*numbers, *team_numbers.values()}
    others = {n: it for n, it in state.competitors.items() if n not in listed}
    other_teams = {n: it for n, it in state.teams.items() if n not in listed}
    remove: tuple[int, ...] = ()
    if replace:
        remove, others, other_teams = (*others, *other_teams), {}, {}
    else:
        people = list(_merged_people(state, roster, people))
        teams = list(_merged_teams(state, roster, teams))

    lines = {number: entry.line for number, entry in zip(numbers, roster.entries, strict=True)}
    lines |= {team_numbers[key]: team.line for key, team in roster.teams.items()}
    for number, cause in clashes([*others.values(), *people], [*other_teams.values(), *teams]):
        roster.problems.append(Refusal(cause, roster.table.source, lines.get(number)))
    for number in sorted(fixed.intersection(remove)):
        cause = f"leaves out {state.name_of(number)}, who has results or is in a heat"
        roster.problems.append(Refusal(cause, roster.table.source))
    roster.refuse_if_faulty()
    command = ChangePeople(
        competitors=tuple(it for it in people if state.competitors.get(it.number) != it),
        teams=tuple(it for it in teams if state.teams.get(it.number) != it),
        remove=remove,
    )
    return Import(roster, people, teams, command)


def _check_names(state: State, roster: Roster, numbers: list[int], kept: Collection[int]) -> None:
    """A row may correct someone's name, but not take their number and so their results."""
    holders: dict[str, list[int]] = {}
    for person in state.competitors.values():
        holders.setdefault(person.name, []).append(person.number)
    for entry, number in zip(roster.entries, numbers, strict=True):
        namesakes = holders.get(entry.name, [])
        with roster.at(entry.line):
            if not entry.number and len(namesakes) > 1:
                raise Refusal(f"several people are called {entry.name}; add a number column")
            if number in kept and number in state.competitors and number not in namesakes:
                name = state.name_of(number)
                if namesakes or not alike(name, entry.name):
                    raise Refusal(f"number {number} is already {name}'s")
            elif namesakes and number not in namesakes and namesakes[0] in kept:
                roster.notes.append(f"Number {namesakes[0]} is also called {entry.name}.")


def _check_teams(state: State, roster: Roster) -> None:
    known = {heading_key(team.name): team.name for team in state.teams.values()}
    causes = {
        key: unknown_team(team.name, known.values())
        for key, team in roster.teams.items()
        if key not in known
    }
    rows = {(it.line, it.team.key) for it in roster.entries if it.team}
    for line, key in rows | {(it.line, key) for key, it in roster.teams.items()}:
        if key in causes:
            roster.problems.append(Refusal(causes[key], roster.table.source, line))


def _merged_people(state: State, roster: Roster, people: list[Competitor]) -> Iterator[Competitor]:
    desks = {it.desk for it in state.competitors.values()}
    free = (desk for desk in count(1) if desk not in desks)
    for entry, new in zip(roster.entries, people, strict=True):
        if old := state.competitors.get(new.number):
            said = _said(entry, roster.table.columns, moved=old.team != new.team)
            yield old.model_copy(update={key: getattr(new, key) for key in said})
            continue
        desk = next(free) if not entry.desk and new.desk in desks else new.desk
        desks.add(desk)
        yield new.model_copy(update={"desk": desk})


def _said(entry: ListedPerson, columns: frozenset[str], *, moved: bool) -> set[str]:
    """The fields that a row speaks of."""
    teamed = bool(columns & {"team", "team type", "member 1"})
    more = {
        "desk": entry.desk,
        "team": teamed,
        "official": entry.official is not None or (teamed and moved),
        "categories": columns & {"category", "age", *CATEGORIES},
    }
    return {"name", *columns & {"country", "points", "position"}, *filter(more.get, more)}


def _merged_teams(state: State, roster: Roster, teams: list[Team]) -> Iterator[Team]:
    tables = {it.desk for it in state.teams.values()} | {it.desk for it in roster.teams.values()}
    free = (table for table in count(1) if table not in tables)
    for listed, new in zip(roster.teams.values(), teams, strict=True):
        if old := state.teams.get(new.number):
            said = {"captain": listed.captain, "desk": listed.desk}
            said["kind"] = listed.kind if "team type" in roster.table.columns else None
            yield old.model_copy(update={key: value for key, value in said.items() if value})
        else:
            yield new.model_copy(update={"desk": listed.desk or next(free)})
