"""The roster: who plays, under which number, in which team and at which desk."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from hall.folder.event_file import EventFile
from hall.folder.puzzles import beside
from hall.folder.settings_file import SettingsFile
from hall.folder.tables.qualifying import name_key
from hall.folder.tables.roster.columns import TEAMS
from hall.folder.tables.roster.reader import ListedPerson, Roster, parse_roster
from hall.folder.tables.roster.teams import ListedTeam
from hall.folder.tables.table import MOST_BYTES, heading_key, read_table
from judge.files.text import read_limited
from judge.people.entering import ReadRoster
from judge.people.entrants import FIRST_TEAM, HIGHEST_NUMBER, LONGEST_NAME, Competitor, Team
from judge.refusal import Refusal
from judge.state import State


class Filed(NamedTuple):
    """What the roster file says."""

    command: ReadRoster = ReadRoster()
    notes: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    """Those who would be left out today, but whom an earlier release entered."""


def spellings(state: State) -> set[str]:
    entrants: list[Competitor | Team] = [*state.competitors.values(), *state.listed.values()]
    return {text for it in entrants for text in (it.name, it.country)}


def read_roster(folder: Path, event: EventFile, file: SettingsFile, state: State) -> Filed:
    if not event.roster:
        return Filed()
    path, ages = beside(folder, file, event.roster, "roster"), event.ages.limits
    teams = beside(folder, file, event.teams, "teams") if event.teams else None
    needs_points = any(heat.stagger for heat in event.heats.values())
    known, data = spellings(state), read_limited(path, MOST_BYTES)
    declared = read_table(teams, TEAMS, ["team"], known=known) if teams else None
    before: Any = state.files.get("roster", {})
    # A log that does not say what the files called the event is from a release that kept all rows.
    earlier = before.get("kept", ())
    if "name" not in state.files:
        earlier = [it.name for it in state.listed.values()]
    roster = parse_roster(data, str(path), ages, declared, None, known, {*earlier})
    if needs_points and "points" not in roster.table.columns:
        raise Refusal("has no header with a column called 'points'", str(path), 1)
    for entry in roster.entries:
        with roster.at(entry.line):
            if needs_points and entry.points is None:
                raise Refusal("nothing is entered under points")
    # A name that was corrected on the console still has its old spelling in the file.
    people = [*state.competitors.values()]
    people += [it for it in state.listed.values() if isinstance(it, Competitor)]
    sides = [*state.teams.values(), *(it for it in state.listed.values() if isinstance(it, Team))]
    numbers = numbers_of(roster, people, state.competitors.keys() - state.listed.keys())
    team_numbers = numbers_of_teams(roster, sides, state.teams.keys() - state.listed.keys())
    roster.refuse_if_faulty()
    if roster.table.ignored:
        roster.notes.append(f"Not read from the roster: {', '.join(roster.table.ignored)}.")
    rows = zip(roster.entries, numbers, strict=True)
    command = ReadRoster(
        competitors=tuple(competitor_of(entry, number, team_numbers) for entry, number in rows),
        teams=tuple(team_of(it, team_numbers[key]) for key, it in roster.teams.items()),
    )
    return Filed(command, tuple(roster.notes), tuple(roster.table.kept))


def competitor_of(entry: ListedPerson, number: int, teams: Mapping[str, int]) -> Competitor:
    in_b_team = entry.team is not None and entry.team.kind == "B"
    return Competitor(
        number=number,
        name=entry.name,
        country=entry.country,
        points=entry.points,
        position=entry.position,
        team=teams[entry.team.key] if entry.team else None,
        desk=entry.desk or number,
        official=not in_b_team if entry.official is None else entry.official,
        categories=entry.categories,
    )


def team_of(team: ListedTeam, number: int) -> Team:
    return Team(
        number=number,
        name=team.name,
        country=team.country,
        kind=team.kind or "A",
        captain=team.captain,
        desk=team.desk or number - FIRST_TEAM + 1,
    )


def numbers_of(roster: Roster, known: Iterable[Competitor], taken: Collection[int]) -> list[int]:
    """Names keep the numbers on their printed sheets, however the rows are reordered."""
    if any(entry.number for entry in roster.entries):
        return [entry.number or 0 for entry in roster.entries]
    lines: dict[str, int] = {}
    for entry in roster.entries:
        with roster.at(entry.line):
            if entry.name in lines:
                raise Refusal(
                    f"{entry.name} is listed twice; add a number column if these are two people"
                )
        lines[entry.name] = entry.line
    old = {it.name: it.number for it in known}
    # Another letter case or spacing is the same person, unless the file has both.
    unlisted = {name_key(name): number for name, number in old.items() if name not in lines}
    respelt = {name: unlisted[name_key(name)] for name in lines if name_key(name) in unlisted}
    numbers = _kept(lines, respelt | old, taken, 1)
    return [numbers[entry.name] for entry in roster.entries]


def numbers_of_teams(
    roster: Roster, known: Iterable[Team], taken: Collection[int]
) -> dict[str, int]:
    old = {heading_key(it.name): it.number for it in known}
    numbers = _kept(roster.teams, old, taken, FIRST_TEAM)
    for key, team in roster.teams.items():
        with roster.at(team.line):
            if len(team.name) > LONGEST_NAME or len(team.captain) > LONGEST_NAME:
                raise Refusal(f"the team is over {LONGEST_NAME} characters long")
            if max(numbers[key], team.desk or 0) > HIGHEST_NUMBER:
                raise Refusal(f"the highest number for a team or its table is {HIGHEST_NUMBER}")
    return numbers


def _kept(
    names: Collection[str], old: Mapping[str, int], taken: Collection[int], first: int
) -> dict[str, int]:
    holders = {old[name]: name for name in names if name in old}
    numbers = {name: number for number, name in holders.items()}
    free = (number for number in count(first) if number not in holders and number not in taken)
    return {name: numbers.get(name) or next(free) for name in names}
