"""`hall import`"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.table import Table

from hall.cli.output import Output, encoding_option, json_option
from hall.folder.event import event_ages, for_printing, open_event
from hall.folder.import_report import import_report, shown
from hall.folder.importing import plan_import
from hall.folder.tables.problems import each_of
from hall.folder.tables.roster.reader import parse_roster
from hall.folder.tables.table import MOST_BYTES
from hall.log.store import InUse
from judge.engine.actors import SERVER
from judge.files.text import read_limited
from judge.refusal import Refusal

_PEOPLE = ("line", "number", "name", "country", "team_name", "desk", "official", "categories")
_TEAMS = ("name", "kind", "country", "captain", "desk")


@click.command("import")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("source", metavar="FILE")
@click.option("--dry-run", is_flag=True, help="Show what was understood, and change nobody.")
@click.option("--replace", is_flag=True, help="Remove everyone who is not in the file.")
@click.option("--new-teams", is_flag=True, help="Accept teams that the event does not have yet.")
@encoding_option
@json_option
def command(
    folder: Path,
    source: str,
    dry_run: bool,
    replace: bool,
    new_teams: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Add and correct competitors and teams from a CSV or xlsx file, wholly or not at all."""
    output = Output(as_json)
    try:
        data = read_limited(Path(source), MOST_BYTES)
        roster = parse_roster(data, source, event_ages(folder), encoding=encoding)
        if dry_run:
            state = for_printing(folder, output.say)
            planned = plan_import(state, roster, replace=replace, new_teams=new_teams)
            report = import_report(state, planned)
        else:
            with open_event(folder) as ledger:
                for notice in ledger.notices:
                    output.say(notice)
                planned = plan_import(ledger.state, roster, replace=replace, new_teams=new_teams)
                report = import_report(ledger.state, planned)
                ledger.execute(planned.command, SERVER)
    except InUse:
        cause = "has its server running; import the file on the director's People page"
        output.refuse(source, Refusal(cause, str(folder)))
    except Refusal as refusal:
        for problem in [refusal] if as_json else each_of(refusal):
            output.refuse(source, problem)
        hint = " For a whole new roster use --replace, and for more teams --new-teams."
        clash = "no team called" in str(refusal) or "is already" in str(refusal)
        output.say("Nothing was imported." + hint * (clash and not replace))
    else:
        last = "Nothing was changed: this was a dry run." if dry_run else "Imported."
        row = {"source": source, "applied": not dry_run, **report}
        output.result(row, Group(*_told(report), last))
    output.finish()


def _told(report: Mapping[str, Any]) -> Iterator[RenderableType]:
    for rows, columns in ((report["competitors"], _PEOPLE), (report["teams"], _TEAMS)):
        used = [key for key in (*columns, "change") if any(shown(row[key]) for row in rows)]
        table = Table(box=None, pad_edge=False)
        for key in used:
            table.add_column(key.removesuffix("_name").capitalize(), overflow="fold")
        for row in rows:
            table.add_row(*(shown(row[key]) for key in used))
        yield from (table, "") if rows else ()
    read = (f"{heading} as {name}" for name, heading in report["columns"].items())
    yield f"Read {', '.join(read)}."
    if report["encoding"]:
        yield f"Encoding: {report['encoding']}."
    if report["ignored"]:
        yield f"Not read: {', '.join(report['ignored'])}."
    if report["removed"]:
        yield f"Removed: {', '.join(report['removed'])}."
    yield from report["notes"]
    yield (
        f"Competitors: {len(report['competitors'])}. Teams: {len(report['teams'])}. "
        f"Changes: {report['changes']}."
    )
