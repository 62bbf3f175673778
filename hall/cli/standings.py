"""`hall standings`"""

from decimal import Decimal
from pathlib import Path

import click
from rich.table import Column, Table

from hall.cli.output import Output, console, encoding_option, json_option
from hall.folder.tables.results import read_results


@click.command("standings")
@click.argument("sources", metavar="RESULTS.csv...", nargs=-1, required=True)
@click.option(
    "--best", type=click.IntRange(min=1), metavar="N", help="Count only each row's best N rounds."
)
@encoding_option
@json_option
def command(
    sources: tuple[str, ...], best: int | None, encoding: str | None, as_json: bool
) -> None:
    """Add up and rank a table of results from elsewhere, in CSV or xlsx."""
    output = Output(as_json)
    for source in sources:
        with output.answering(source):
            results = read_results(Path(source), encoding, best=best)
            for it in results.entries:
                row = {"source": source, "name": it.name, "total": _number(it.total)}
                row |= {"rank": it.rank, "line": it.line}
                if it.mismatch and it.stated is not None:
                    row |= {"stated_total": _number(it.stated), "mismatch": str(it.mismatch)}
                output.result(row, ok=not it.mismatch)
            if not as_json:
                table = Table(
                    Column("Rank", justify="right"), "Name", Column("Total", justify="right")
                )
                for it in sorted(results.entries, key=lambda entry: entry.rank):
                    table.add_row(str(it.rank), it.name, str(_number(it.total)))
                output.say(table)
            output.say(results.understood)
            for note in results.notes:
                output.say(note)
            for mismatch in results.mismatches:
                console(stderr=True).print(f"Error: {mismatch}", soft_wrap=True)
    output.finish()


def _number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)
