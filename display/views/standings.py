"""The standings as tables. The page and every export show these same tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import NotRequired

from typing_extensions import TypedDict

from display.views.totals import TotalsDesk
from judge.engine.actors import Role
from judge.results.ranks import Column, Results, Row, Working, heading, shared_ranks
from judge.results.tie_breaks import ONE_ROUND, TIE_BREAKS
from judge.results.totals import add_up
from judge.results.working import working

Cell = str | int | Decimal | None
DISQUALIFIED = "DQ"
WORKING = "How it came about"
WORDS = ("Name", "Country", "Team", "Kind", WORKING)
"""The headings of the columns that hold no numbers."""
_Content = tuple[list[str], Callable[[], list[list[Cell]]]]


class TableHeading(TypedDict):
    key: str
    title: str


class TableJson(TableHeading):
    headings: Sequence[str]
    provisional: Sequence[str]
    rows: list[list[str | float | None]]


class StaffStandings(TypedDict):
    role: Role
    tie_breaks: Sequence[str]
    choices: dict[str, str]
    totals: NotRequired[TotalsDesk]


class Standings(TypedDict):
    event: str
    frozen: bool
    tie_breaks: str
    rules: str
    tables: list[TableHeading]
    table: TableJson
    staff: NotRequired[StaffStandings]


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    headings: Sequence[str]
    rows: Callable[[], list[list[Cell]]]
    """Made only when asked for, since a page shows one table of many."""
    provisional: Sequence[str]
    """The headings of its rounds that may still change."""

    @property
    def caution(self) -> str:
        rounds = ", ".join(self.provisional)
        return rounds and f"Provisional: the marking of {rounds} is not final."


def tables(results: Results) -> list[Table]:
    people, teams = results.competitors, results.teams
    own = [it for it in results.rounds if not it.teams]
    found = []

    def add(key: str, title: str, rounds: Sequence[Column], content: _Content) -> None:
        provisional = [_heading(it) for it in rounds if it.provisional]
        found.append(Table(key, title, *content, provisional))

    if any(row.final_rank for row in people):
        add("final", "Final ranking", own, _final(people))
    add("overall", "Overall", own, _totals(people, own))
    add("official", "Official", own, _totals([it for it in people if it.official_rank], own))
    for category in sorted({name for row in people for name in row.categories}):
        members = [row for row in people if category in row.categories]
        add(f"category:{category}", category[:1].upper() + category[1:], own, _totals(members, own))
    if teams:
        add("teams", "Teams", results.rounds, _totals(teams, results.rounds, teams=True))
    if not results.plain:
        add("working", "How totals came about", own, _workings(results, people, teams=False))
    if teams and not results.plain:
        content = _workings(results, teams, teams=True)
        add("working:teams", "How teams' totals came about", results.rounds, content)
    for it in results.rounds:
        headings = [*_who(it.teams), "Points"]
        rows = partial(_round_rows, teams if it.teams else people, it.id)
        add(f"round:{it.id}", f"{_heading(it)}: {it.name}", [it], (headings, rows))
    return found


def standings_view(event: str, results: Results, frozen: bool, key: str) -> Standings:
    """One table and the titles of the rest. The first stands in for one that does not exist."""
    every = tables(results)
    table = next((it for it in every if it.key == key), every[0])
    return {
        "event": event,
        "frozen": frozen,
        "tie_breaks": tie_break_words(results),
        "rules": " ".join(results.rules),
        "tables": [{"key": it.key, "title": it.title} for it in every],
        "table": table_json(table),
    }


def table_json(table: Table) -> TableJson:
    return {
        "key": table.key,
        "title": table.title,
        "headings": table.headings,
        "provisional": table.provisional,
        "rows": [
            [float(it) if isinstance(it, Decimal) else it for it in row] for row in table.rows()
        ],
    }


def tie_break_choices(labels: dict[str, str]) -> dict[str, str]:
    """`labels` are those of the rounds, by id."""
    return TIE_BREAKS | {ONE_ROUND + k: f"More points in round {it}" for k, it in labels.items()}


def tie_break_words(results: Results) -> str:
    keys = [name.removeprefix(ONE_ROUND) for name in results.tie_breaks]
    known = tie_break_choices({it: it for it in keys} | {it.id: it.label for it in results.rounds})
    steps = [known[name][0].lower() + known[name][1:] for name in results.tie_breaks]
    return f"Ties go to: {'; then '.join(steps)}." if steps else "Equal totals share a rank."


def _heading(round_: Column) -> str:
    return heading(round_.label)


def _points(value: Fraction | None) -> Cell:
    if value is None:
        return None
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else Decimal(numerator) / denominator


def _who(teams: bool) -> list[str]:
    return ["Rank", "Official", "Name", "Country", "Kind" if teams else "Team"]


def _ranked(rows: Sequence[Row], merits: dict[int, Fraction | int]) -> list[tuple[Row, list[Cell]]]:
    """Ranks among these rows alone."""
    ranks = shared_ranks(merits)
    official = shared_ranks({it.entrant: -ranks[it.entrant] for it in rows if it.official_rank})
    return [
        (it, [ranks.get(it.entrant, DISQUALIFIED), official.get(it.entrant), *_names(it)])
        for it in sorted(rows, key=lambda it: ranks.get(it.entrant, len(rows) + 1))
    ]


def _names(row: Row) -> list[Cell]:
    return [row.name, row.country, row.team]


def _by_rank(rows: Sequence[Row]) -> list[tuple[Row, list[Cell]]]:
    return _ranked(rows, {it.entrant: -it.rank for it in rows if it.rank})


def _totals(rows: Sequence[Row], rounds: Sequence[Column], teams: bool = False) -> _Content:
    """Each row adds up: what is not a round has a column, if anyone has points in it."""
    extras = {name: it for name, (has, it) in _EXTRAS.items() if any(has(r.working) for r in rows)}
    cut = any(row.cut_before for row in rows)

    def made() -> list[list[Cell]]:
        return [
            [
                *cells,
                _points(row.total),
                *map(_points, map(row.working.counted.get, keys)),
                *(_points(it(row.working) or None) for it in extras.values()),
                *[row.cut_before] * cut,
            ]
            for row, cells in _by_rank(rows)
        ]

    keys = [it.id for it in rounds]
    return [*_who(teams), "Total", *map(_heading, rounds), *extras, *["Cut before"] * cut], made


_EXTRAS: dict[str, tuple[Callable[[Working], object], Callable[[Working], Fraction]]] = {
    "Not counted": (lambda it: it.dropped, lambda it: -add_up(it.counted[k] for k in it.dropped)),
    "Carried in": (lambda it: it.carried, lambda it: it.carried),
    "Adjusted": (lambda it: it.adjustments, lambda it: add_up(a.points for a in it.adjustments)),
}


def _workings(results: Results, rows: Sequence[Row], teams: bool) -> _Content:
    def made() -> list[list[Cell]]:
        return [[*cells, _points(it.total), working(results, it)] for it, cells in _by_rank(rows)]

    return [*_who(teams), "Total", WORKING], made


def _round_rows(rows: Sequence[Row], key: str) -> list[list[Cell]]:
    sat = [row for row in rows if key in row.rounds]
    ranked = _ranked(sat, {it.entrant: it.rounds[key] for it in sat if it.rank})
    return [[*cells, _points(row.rounds[key])] for row, cells in ranked]


def _final(rows: Sequence[Row]) -> _Content:
    def made() -> list[list[Cell]]:
        placed = sorted((it for it in rows if it.final_rank), key=lambda it: it.final_rank or 0)
        return [[it.final_rank, it.official_rank, *_names(it), _points(it.total)] for it in placed]

    return ["Rank", "Before play-off", "Name", "Country", "Team", "Total"], made
