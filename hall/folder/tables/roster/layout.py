"""Bringing a roster's layouts to one: a row for each person, with everything filled in."""

from collections.abc import Collection
from dataclasses import replace

from hall.folder.tables.people import competing
from hall.folder.tables.roster.cells import tidy
from hall.folder.tables.roster.columns import MEMBERS
from hall.folder.tables.table import Row, Table, heading_key

_OF_A_TEAM = ("team", "country", "team type", "captain", "team table")


def one_row_each(table: Table, notes: list[str], kept: Collection[str]) -> Table:
    by_team = "member 1" in table.columns
    if not by_team and "first name" in table.columns and not table.columns & {"name", "last name"}:
        raise table.refusal(table.rows[0], "has first names and no last names")
    rows = [replace(row, cells={**row.cells, "name": _name(row)}) for row in table.rows]
    table = _one_spelling(replace(table, rows=rows))
    staying = competing(table, notes, kept)
    if by_team:
        return _members(staying)
    # Someone who is left out may be the one whose row names the group.
    lines = {row.line for row in staying.rows}
    named = [row for row in table.rows if row.line in lines or _names_a_group(row)]
    filled = _filled_down(replace(table, rows=named), notes)
    return replace(staying, rows=[row for row in filled.rows if row.line in lines])


def _names_a_group(row: Row) -> bool:
    return bool(row.cells.get("country") or row.cells.get("team"))


def _one_spelling(table: Table) -> Table:
    """Each country is written as it first was."""
    if "country" not in table.columns:
        return table
    spellings: dict[str, str] = {}
    rows = []
    for row in table.rows:
        country = row.cells["country"]
        country = spellings.setdefault(heading_key(country) or country, country)
        rows.append(replace(row, cells={**row.cells, "country": country}))
    return replace(table, rows=rows)


def _name(row: Row) -> str:
    """A column headed Name may hold the whole name, or the half that the other column lacks."""
    if "member 1" in row.cells:
        return tidy(row.cells["member 1"])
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
