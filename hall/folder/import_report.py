"""What an import understood and would change, for the command line and the console alike."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from display.views.people import Person, TeamRow, competitor_view, team_view
from hall.folder.importing import Import
from judge.state import State


class ImportedPerson(Person):
    line: int


class ImportReport(TypedDict):
    table: str
    encoding: str
    columns: dict[str, str]
    ignored: list[str]
    notes: list[str]
    competitors: list[ImportedPerson]
    teams: list[TeamRow]
    removed: list[str]
    changes: int


def import_report(state: State, planned: Import) -> ImportReport:
    """Call it before the import is applied."""
    table = planned.roster.table
    before, after = dict(state.teams), dict(state.teams) | {it.number: it for it in planned.teams}
    competitors: list[ImportedPerson] = []
    teams: list[TeamRow] = []
    for entry, person in zip(planned.roster.entries, planned.competitors, strict=True):
        old = state.competitors.get(person.number)
        view = competitor_view(person, after)
        view["change"] = _change(view, competitor_view(old, before) if old else None)
        competitors.append(ImportedPerson(line=entry.line, **view))
    for team in planned.teams:
        was = state.teams.get(team.number)
        row = team_view(team)
        teams.append(row | {"change": _change(row, team_view(was) if was else None)})
    return {
        "table": table.source,
        "encoding": table.encoding,
        "columns": dict(table.headings),
        "ignored": list(table.ignored),
        "notes": planned.roster.notes,
        "competitors": competitors,
        "teams": teams,
        "removed": [state.name_of(number) for number in planned.command.remove],
        "changes": sum(bool(it["change"]) for each in (competitors, teams) for it in each)
        + len(planned.command.remove),
    }


def _change(new: Mapping[str, Any], old: Mapping[str, Any] | None) -> str:
    if old is None:
        return "new"
    if old["name"] != new["name"]:
        return f"was {old['name']}"
    changed = [key for key in new if key != "team" and new[key] != old[key]]
    words = (f"{key.removesuffix('_name')} was {shown(old[key]) or 'empty'}" for key in changed)
    return "; ".join(words)


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
