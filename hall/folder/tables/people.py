"""A table of people with their scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from hall.folder.tables.numbers import decimals, whole_numbers
from hall.folder.tables.table import Table, heading_key, read_table
from judge.people.entrants import LONGEST_NAME

COLUMNS = {
    "name": ("competitor", "fullname", "competitorname", "solver", "player", "finalist"),
    "points": ("pts", "score", "total", "totalpoints", "totalscore"),
    "position": ("pos", "rank", "place"),
    "country": ("nation", "nationality"),
    "number": ("competitornumber", "referencenumber", "ref"),
    "desk": ("desknumber", "seat"),
}
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "average"}


@dataclass(frozen=True)
class Person:
    line: int
    name: str
    country: str
    points: Decimal | None
    position: int | None
    number: int | None
    desk: int | None


def without_summary(table: Table) -> Table:
    """The table without a closing row of totals."""
    if len(table.rows) > 1:
        last = {column: heading_key(text) for column, text in table.rows[-1].cells.items()}
        labelled = {column for column, text in last.items() if text in _SUMMARIES}
        # Beside a label in one of these, the name's cell holds a count, such as "60 entries".
        if labelled & {"name", "number", "position", "desk"} or (labelled and not last["name"]):
            table = replace(table, rows=table.rows[:-1])
    return table


def read_people(path: Path, wanted: Sequence[str], required: Sequence[str] = ()) -> list[Person]:
    """The rows in order. Names and the `required` columns must be filled in every row."""
    required = ("name", *required)
    table = read_table(path, {name: COLUMNS[name] for name in (*required, *wanted)}, required)
    table = without_summary(table)
    for row in table.rows:
        for column in required:
            if not row.cells[column]:
                raise table.refusal(row, f"nothing is entered under {column}")
        for column in ("name", "country"):
            if len(row.cells.get(column, "")) > LONGEST_NAME:
                raise table.refusal(row, f"the {column} is over {LONGEST_NAME} characters long")
    return [
        Person(row.line, row.cells["name"], row.cells.get("country", ""), points, place, ref, desk)
        for row, points, place, ref, desk in zip(
            table.rows,
            decimals(table, "points"),
            whole_numbers(table, "position"),
            whole_numbers(table, "number"),
            whole_numbers(table, "desk"),
            strict=True,
        )
    ]
