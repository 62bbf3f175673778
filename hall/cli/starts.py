"""`hall starts`"""

from decimal import Decimal
from pathlib import Path
from typing import Any

import click
from rich.table import Table

from hall.cli.output import Output, encoding_option, json_option
from hall.folder.tables.numbers import readings
from hall.folder.tables.starts import read_starts

Rows = list[dict[str, Any]]
_HEADINGS = {"name": "Name", "heat": "Heat", "start_s": "Start", "winner_start_s": "Winner's next"}


def _points(context: click.Context, option: click.Parameter, text: str | None) -> Decimal | None:
    if text is None:
        return None
    meanings = readings(text.strip())
    if "." in meanings and "," not in text:
        return meanings["."]
    if len(set(meanings.values())) != 1:
        raise click.BadParameter(f"{text!r} is not plainly a number; write it like 3644.5")
    return meanings.popitem()[1]


@click.command("starts")
@click.argument("sources", metavar="SCORES.csv...", nargs=-1, required=True)
@click.option(
    "--rule",
    type=click.Choice(["gp", "wpc"], case_sensitive=False),
    required=True,
    help="Whose rule turns points into starts: the Grand Prix's or the WPC's.",
)
@click.option("--tenth", metavar="POINTS", callback=_points, help="Tenth place's, if not listed.")
@click.option("--first", metavar="POINTS", callback=_points, help="First place's, if not listed.")
@click.option("--best", type=click.IntRange(1), metavar="N", help="Count only the best N rounds.")
@click.option("--absent", metavar="NAME", multiple=True, help="The next in line plays instead.")
@encoding_option
@json_option
def command(
    sources: tuple[str, ...],
    rule: str,
    tenth: Decimal | None,
    first: Decimal | None,
    best: int | None,
    absent: tuple[str, ...],
    encoding: str | None,
    as_json: bool,
) -> None:
    """Work out staggered starts from a table of names and points, or of results by round."""
    if rule == "wpc" and (tenth is not None or first is not None):
        raise click.UsageError("--tenth and --first belong to --rule gp")
    output = Output(as_json)
    for source in sources:
        with output.answering(source):
            starts = read_starts(
                Path(source),
                rule,
                first=first,
                tenth=tenth,
                best=best,
                absent=absent,
                encoding=encoding,
                tell=output.say,
            )
            rows = [{k: v for k, v in it._asdict().items() if v is not None} for it in starts]
            for row in rows:
                output.result({"source": source, **row})
            if not as_json:
                output.say(_table(rows))
    output.finish()


def clock_time(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes:.0f}:{rest:05.2f}" if isinstance(seconds, float) else f"{minutes}:{rest:02}"


def _table(rows: Rows) -> Table:
    keys = [key for key in _HEADINGS if any(key in row for row in rows)]
    table = Table(*(_HEADINGS[key] for key in keys))
    for row in rows:
        shown = {k: clock_time(v) if k.endswith("_s") else str(v) for k, v in row.items()}
        table.add_row(*(shown.get(key, "") for key in keys))
    return table
