"""A table of people with their scores."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from hall.folder.tables.leaving_out import Listed, left_out
from hall.folder.tables.numbers import decimals, whole_numbers
from hall.folder.tables.table import Table, read_table
from judge.people.entrants import LONGEST_NAME
from judge.refusal import Refusal

COLUMNS = {
    "name": ("competitor", "fullname", "competitorname", "solver", "player", "finalist"),
    "points": ("pts", "score", "total", "totalpoints", "totalscore"),
    "position": ("pos", "rank", "place"),
    "country": ("nation", "nationality"),
    "number": ("competitornumber", "referencenumber", "ref"),
    "desk": ("desknumber", "seat"),
}


@dataclass(frozen=True)
class Person:
    line: int
    name: str
    country: str
    points: Decimal | None
    position: int | None
    number: int | None
    desk: int | None


def competing(
    table: Table, notes: list[str], kept: Collection[str] = (), column: str = "name"
) -> Table:
    """Without the rows that every reader leaves out, except those with the `kept` names."""
    rows = [Listed(it.line, it.cells[column], it.whole) for it in table.rows]
    found = left_out(table.header, rows, table.source)
    # Of doubled rows, the first stays anyway.
    spared = [it for it in found if it.name in kept and not it.why.startswith("repeats")]
    gone = [it for it in found if it not in spared]
    notes += map(str, gone)
    notes += (
        f"Line {it.line}: {it.name} {it.why}, but stays until that row is deleted." for it in spared
    )
    lines = {it.line for it in gone}
    if len(lines) == len(rows):
        raise Refusal(f"lists nobody who competes. {gone[0]}", table.source)
    staying = [it for it in table.rows if it.line not in lines]
    return replace(table, rows=staying, kept=[it.name for it in spared])


def read_people(
    path: Path,
    wanted: Sequence[str],
    required: Sequence[str] = (),
    encoding: str | None = None,
    known: Iterable[str] = (),
    notes: list[str] | None = None,
) -> list[Person]:
    """The rows in order. Names and the `required` columns must be filled in every row."""
    required = ("name", *required)
    columns = {name: COLUMNS[name] for name in (*required, *wanted)}
    table = competing(
        read_table(path, columns, required, encoding, known), [] if notes is None else notes
    )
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
