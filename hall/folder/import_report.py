"""What an import understood and would change, for the command line and the console alike."""

from collections.abc import Mapping
from typing import Any

from display.views.people import competitor_view, team_view
from hall.folder.importing import Import
from judge.state import State


def import_report(state: State, planned: Import) -> dict[str, Any]:
    """Call it before the import is applied."""
    table = planned.roster.table
    before, after = dict(state.teams), dict(state.teams) | {it.number: it for it in planned.teams}
    competitors, teams = [], []
    for entry, person in zip(planned.roster.entries, planned.competitors, strict=True):
        old = state.competitors.get(person.number)
        view = _changed(
            competitor_view(person, after), competitor_view(old, before) if old else None
        )
        competitors.append({"line": entry.line, **view})
    for team in planned.teams:
        was = state.teams.get(team.number)
        teams.append(_changed(team_view(team), team_view(was) if was else None))
    return {
        "table": table.source,
        "encoding": table.encoding,
        "columns": dict(table.headings),
        "ignored": list(table.ignored),
        "notes": planned.roster.notes,
        "competitors": competitors,
        "teams": teams,
        "removed": [state.name_of(number) for number in planned.command.remove],
        "changes": sum(bool(it["change"]) for it in competitors + teams)
        + len(planned.command.remove),
    }


def _changed(new: Mapping[str, Any], old: Mapping[str, Any] | None) -> dict[str, Any]:
    if old is None:
        return {**new, "change": "new"}
    if old["name"] != new["name"]:
        return {**new, "change": f"was {old['name']}"}
    changed = [key for key in new if key != "team" and new[key] != old[key]]
    words = (f"{key.removesuffix('_name')} was {shown(old[key]) or 'empty'}" for key in changed)
    return {**new, "change": "; ".join(words)}


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
