"""A roster's people and teams, with every fault reported by its row."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from hall.folder.tables.numbers import decimals, whole_numbers
from hall.folder.tables.people import Person, competing
from hall.folder.tables.problems import refuse_any
from hall.folder.tables.roster import cells
from hall.folder.tables.roster.columns import CATEGORIES, NAMES, PEOPLE, TEAMS
from hall.folder.tables.roster.layout import one_row_each
from hall.folder.tables.roster.teams import ListedTeam, named_team
from hall.folder.tables.table import Row, Table, heading_key, parse_table, sheet_table
from hall.folder.tables.workbook import SIGNATURES, read_sheets
from judge.files.text import is_code_page
from judge.people.entrants import FIRST_TEAM, HIGHEST_NUMBER, LONGEST_NAME
from judge.refusal import Refusal

_MOST_CATEGORIES = 20
_MOST_GUESSES = 200


@dataclass(frozen=True)
class ListedPerson(Person):
    team: ListedTeam | None
    official: bool | None
    categories: tuple[str, ...]


@dataclass
class Roster:
    table: Table
    entries: list[ListedPerson] = field(default_factory=list)
    teams: dict[str, ListedTeam] = field(default_factory=dict)
    closed: bool = False
    """Whether the teams have a list of their own, so that any other is unknown."""
    notes: list[str] = field(default_factory=list)
    """What was assumed, and what looks odd."""
    problems: list[Refusal] = field(default_factory=list)

    @contextmanager
    def at(self, line: int, source: str | None = None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(Refusal(refusal.cause, source or self.table.source, line))

    def refuse_if_faulty(self) -> None:
        refuse_any(sorted(self.problems, key=lambda it: (it.source or "", it.line or 0)))


def parse_roster(
    data: bytes,
    source: str,
    ages: cells.Ages,
    teams: Table | None = None,
    encoding: str | None = None,
    known: Iterable[str] = (),
    kept: Collection[str] = (),
) -> Roster:
    """Faults of single rows are left in `problems`, so that the caller can add its own.

    `known` names tell one code page from another. The rows of `kept` names are never left out.
    """
    if data.startswith(SIGNATURES):
        sheets = read_sheets(data, source)
        own = [it for it in sheets if heading_key(it.name) == "teams" and len(sheets) > 1]
        teams = teams or (sheet_table(own, source, TEAMS, ["team"]) if own else None)
        table = sheet_table([it for it in sheets if it not in own], source, PEOPLE, [NAMES])
    else:
        table = parse_table(data, source, PEOPLE, [NAMES], encoding, known)
    notes = [f"The sheet {name} was not read." for name in table.other_sheets]
    if is_code_page(table.encoding) and not encoding:
        notes.append(
            f"The encoding {table.encoding} is a guess. If a name is misspelt, "
            "import the file with another encoding, or save it as UTF-8."
        )
    roster = Roster(one_row_each(table, notes, kept), notes=notes)
    if teams:
        teams = competing(teams, notes, kept, "team")
        roster.table = replace(roster.table, kept=[*roster.table.kept, *teams.kept])
        _declare(roster, teams)
    _enter(roster, _players(roster))
    _require_distinct(roster, "number", FIRST_TEAM - 1)
    _require_distinct(roster, "desk", HIGHEST_NUMBER)
    _remark(roster, ages)
    roster.entries = [
        _categorised(roster, person, row, ages)
        for person, row in zip(roster.entries, roster.table.rows, strict=True)
    ]
    return roster


def unknown_team(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, sorted(known)[:_MOST_GUESSES], 1)
    return f"there is no team called {name}" + (f"; did you mean {close[0]}?" if close else "")


def _declare(roster: Roster, table: Table) -> None:
    for row, desk in zip(table.rows, whole_numbers(table, "team table"), strict=True):
        with roster.at(row.line, table.source):
            before = len(roster.teams)
            team = _team(roster, row, desk)
            if team is None or len(roster.teams) == before:
                raise Refusal(f"{team.name} is listed twice" if team else "the team has no name")
            team.captain = cells.tidy(row.cells.get("captain", ""))
    roster.closed = True


def _team(roster: Roster, row: Row, desk: int | None = None) -> ListedTeam | None:
    for column, text in row.cells.items():
        if len(text) > LONGEST_NAME:
            raise Refusal(f"the {column} is over {LONGEST_NAME} characters long")
    if not (named := named_team(row)):
        return None
    if roster.closed and named.key not in roster.teams:
        raise Refusal(unknown_team(named.name, (it.name for it in roster.teams.values())))
    team = roster.teams.setdefault(named.key, named)
    if row.cells.get("team type"):
        team.agree("kind", named.kind)
    team.agree("desk", desk)
    team.countries.update(filter(None, [cells.tidy(row.cells.get("country", ""))]))
    return team


def _players(roster: Roster) -> Table:
    """Pass over those who do not compete, and give the teams their captains."""
    table = roster.table
    ticked = all(cells.is_tick(row.cells.get("captain", ""), "captain") for row in table.rows)
    seated = any(row.cells.get("number") or row.cells.get("desk") for row in table.rows)
    rows, delegations, odd = [], {}, set()
    for row, desk in zip(table.rows, whole_numbers(table, "team table"), strict=True):
        with roster.at(row.line):
            name, role, said = (row.cells.get(it, "") for it in ("name", "role", "captain"))
            if not name:
                raise Refusal("nothing is entered under name")
            part, team = cells.part(role), _team(roster, row, desk)
            captain = part.captain or (ticked and cells.tick(said, "captain"))
            if team:
                team.agree("captain", name if captain else "" if ticked else cells.tidy(said))
            elif captain:
                delegations[cells.tidy(row.cells.get("country", ""))] = name
            plays = part.plays
            if plays is None and captain:
                seat = row.cells.get("number", "") + row.cells.get("desk", "")
                plays = bool(seat.strip("-–")) if seated else not part.captain
            elif plays is None and role:
                odd.add(role)
            if plays is False:
                roster.notes.append(
                    f"Line {row.line}: {name} ({role or 'captain'}) does not compete."
                )
            else:
                rows.append(row)
    for team in roster.teams.values():
        team.captain = team.captain or (team.country and delegations.get(team.country, ""))
    roster.notes += [f"Those marked {role!r} are taken to compete." for role in sorted(odd)]
    if not rows and not roster.problems:
        raise Refusal("lists nobody who competes", table.source)
    return replace(table, rows=rows)


def _enter(roster: Roster, table: Table) -> None:
    roster.table = table
    columns = [whole_numbers(table, it) for it in ("position", "number", "desk")]
    for row, points, position, number, desk, official in zip(
        table.rows, decimals(table, "points"), *columns, _officials(roster), strict=True
    ):
        team = named_team(row)
        if team := team and roster.teams[team.key]:
            team.size += 1
        name, country = row.cells["name"], cells.tidy(row.cells.get("country", ""))
        roster.entries.append(
            ListedPerson(
                row.line, name, country, points, position, number, desk, team, official, ()
            )
        )


def _officials(roster: Roster) -> Sequence[bool | None]:
    """Where only the yeses, or only the noes, are written, an empty cell is the other."""
    rows = roster.table.rows
    ticks = [cells.part(row.cells.get("role", "")).official for row in rows]
    for at, row in enumerate(rows):
        for column in ("official", "unofficial"):
            with roster.at(row.line):
                if (tick := cells.tick(row.cells.get(column, ""), column)) is not None:
                    ticks[at] = tick == (column == "official")
    written = set(ticks) - {None}
    if len(written) == 1:
        return [not all(written) if tick is None else tick for tick in ticks]
    faulty = {problem.line for problem in roster.problems}
    for row, tick in zip(rows, ticks, strict=True):
        if written and tick is None and row.line not in faulty:
            cause = f"{row.cells['name']} is marked neither official nor unofficial"
            roster.problems.append(roster.table.refusal(row, cause))
    return ticks


def _categorised(roster: Roster, entry: ListedPerson, row: Row, ages: cells.Ages) -> ListedPerson:
    with roster.at(row.line):
        found = cells.categories(row.cells.get("category", ""))
        found += cells.by_age(row.cells.get("age", ""), ages)
        found += [it for it, text in row.cells.items() if it in CATEGORIES and cells.tick(text, it)]
        if len(found) > _MOST_CATEGORIES:
            raise Refusal(f"has more than the limit of {_MOST_CATEGORIES} categories")
        return replace(entry, categories=tuple(sorted(set(found))))
    return entry


def _require_distinct(roster: Roster, what: str, highest: int) -> None:
    """A column that is filled in for all, or else for none."""
    if not any(getattr(entry, what) for entry in roster.entries):
        return
    lines: dict[int, int] = {}
    for entry in roster.entries:
        with roster.at(entry.line):
            if (value := getattr(entry, what)) is None:
                raise Refusal(f"{entry.name} has no {what}, though others do")
            if value > highest:
                raise Refusal(f"the highest {what} is {highest}")
            if value in lines:
                raise Refusal(f"{what} {value} is also on line {lines[value]}")
            lines[value] = entry.line


def _remark(roster: Roster, ages: cells.Ages) -> None:
    if "age" in roster.table.columns and not (ages.under or ages.over):
        roster.notes.append("Ages in years give no category, since event.toml has no [ages].")
    for usual, _ in Counter(team.size for team in roster.teams.values()).most_common(1):
        roster.notes += [
            f"{team.name} has {team.size} in this file, where most teams have {usual}."
            for team in roster.teams.values()
            if team.size != usual
        ]
    if any(entry.number for entry in roster.entries):
        times = Counter(entry.name for entry in roster.entries)
        roster.notes += [f"{n} people are called {name}." for name, n in times.items() if n > 1]
