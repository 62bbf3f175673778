"""Bringing a roster's layouts to one: a row for each person, with everything filled in."""

from dataclasses import replace

from hall.folder.tables.people import without_summary
from hall.folder.tables.roster.cells import tidy
from hall.folder.tables.roster.columns import MEMBERS
from hall.folder.tables.table import Row, Table, heading_key

_OF_A_TEAM = ("team", "country", "team type", "captain", "team table")


def one_row_each(table: Table, notes: list[str]) -> Table:
    table = _one_spelling(table)
    if "member 1" in table.columns:
        return _members(table)
    if "first name" in table.columns and not table.columns & {"name", "last name"}:
        raise table.refusal(table.rows[0], "has first names and no last names")
    rows = [Row(row.line, {**row.cells, "name": _name(row)}) for row in table.rows]
    table = without_summary(replace(table, rows=rows))
    return _filled_down(table, notes)


def _one_spelling(table: Table) -> Table:
    """Each country is written as it first was."""
    if "country" not in table.columns:
        return table
    spellings: dict[str, str] = {}
    rows = []
    for row in table.rows:
        country = row.cells["country"]
        country = spellings.setdefault(heading_key(country) or country, country)
        rows.append(Row(row.line, {**row.cells, "country": country}))
    return replace(table, rows=rows)


def _name(row: Row) -> str:
    """A column headed Name may hold the whole name, or the half that the other column lacks."""
    first, name, last = (tidy(row.cells.get(it, "")) for it in ("first name", "name", "last name"))
    if all(f" {half} " in f" {name.replace(',', ' ')} " for half in (first, last) if half):
        return name
    return tidy(f"{first} {last}" if first and last else f"{first} {name} {last}")


def _members(table: Table) -> Table:
    rows = [
        Row(row.line, {**{it: row.cells[it] for it in shared}, "name": name, "member 1": name})
        for shared in [table.columns.intersection(_OF_A_TEAM)]
        for row in table.rows
        for column in MEMBERS
        if (name := tidy(row.cells.get(column, ""))).strip("-–")
    ]
    unused = table.columns - {*_OF_A_TEAM, *MEMBERS}
    return replace(
        table,
        rows=rows,
        headings={it: v for it, v in table.headings.items() if it not in unused},
        ignored=(*table.ignored, *(table.headings[it] for it in sorted(unused))),
    )


def _filled_down(table: Table, notes: list[str]) -> Table:
    """Merged cells saved as CSV, or a heading row for each team, name a group only at its top."""
    rows = list(table.rows)
    for column in ("country", "team"):
        said = [
            (row.cells[column], row.cells.get("country") if column == "team" else "")
            for row in rows
            if row.cells.get(column)
        ]
        headed = all(row.cells.get("team") for row in rows if row.cells.get(column))
        once = len(set(said)) == len(said) or (column == "country" and headed and _grouped(rows))
        if rows[0].cells.get(column) and once and 2 * len(said) <= len(rows):
            for at, row in enumerate(rows):
                if not row.cells[column]:
                    rows[at] = Row(row.line, {**row.cells, column: rows[at - 1].cells[column]})
            notes.append(f"An empty {column} was taken to be the one above it.")
    # A row that only names a group is nobody.
    heads = [{it for it, text in row.cells.items() if text} for row in rows]
    return replace(
        table,
        rows=[row for row, has in zip(rows, heads, strict=True) if not has <= {*_OF_A_TEAM}],
    )


def _grouped(rows: list[Row]) -> bool:
    return 2 * sum(bool(row.cells.get("team")) for row in rows) <= len(rows)
