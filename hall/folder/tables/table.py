"""Finding the header and the rows of a CSV file or a workbook."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hall.folder.tables.workbook import SIGNATURES, Sheet, read_sheets
from judge.files.text import decode, read_limited
from judge.refusal import Refusal

MOST_BYTES = 5_000_000
MOST_ROWS = 20_000
_HEADER_WITHIN = 50
_HINT = re.compile(r"\([^()/]*/[^()]*\)")
_ERROR = re.compile(
    r"#(?:[¡¿]?(?:REF|VAL(?:UE|EUR|OR)|NUM|NULL|DIV/0|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL)!"
    r"|¿?(?:NAME|NOM|NOMBRE)\?|N/[AD]|NV)|Err:5\d\d"
)
SEPARATORS = ",;\t|"

Columns = Mapping[str, Sequence[str]]
"""For each column wanted, the other headings that it may have. Its own name is preferred."""
Required = Sequence[str | tuple[str, ...]]
"""The columns that there must be. Of a tuple, any one will do."""
Lines = Iterable[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[str, str]
    whole: Sequence[str] = ()
    """With the columns that were not asked for."""


@dataclass(frozen=True)
class Table:
    source: str
    separator: str
    headings: Mapping[str, str]
    """For each column found, its heading as written."""
    rows: Sequence[Row]
    ignored: Sequence[str] = ()
    """The other headings."""
    other_sheets: Sequence[str] = ()
    encoding: str = ""
    """Empty for a workbook."""
    header: Sequence[str] = ()
    kept: Sequence[str] = ()
    """The names in rows that were spared from being left out."""

    @property
    def columns(self) -> frozenset[str]:
        return frozenset(self.headings)

    def refusal(self, row: Row, cause: str) -> Refusal:
        return Refusal(cause, self.source, row.line)


def read_table(
    path: Path,
    columns: Columns,
    required: Required,
    encoding: str | None = None,
    known: Iterable[str] = (),
) -> Table:
    data = read_limited(path, MOST_BYTES)
    return parse_table(data, str(path), columns, required, encoding, known)


def parse_table(
    data: bytes,
    source: str,
    columns: Columns,
    required: Required,
    encoding: str | None = None,
    known: Iterable[str] = (),
) -> Table:
    """`known` names tell one code page from another."""
    if data.startswith(SIGNATURES):
        return sheet_table(read_sheets(data, source), source, columns, required)
    text, encoding = decode(data, source, encoding, known)
    if not text.strip():
        raise Refusal("is empty", source)
    headers = {it: _header(csv_lines(text, it, source), columns, required) for it in SEPARATORS}
    separator = max(headers, key=lambda it: headers[it].score)
    lines = csv_lines(text, separator, source)
    table = _table(source, separator, lines, headers[separator], columns, required)
    return replace(table, encoding=encoding)


def sheet_table(sheets: list[Sheet], source: str, columns: Columns, required: Required) -> Table:
    """The table on the sheet whose header names the most columns."""
    found = [(_header(sheet.rows, columns, required), sheet) for sheet in sheets if sheet.rows]
    if not found:
        raise Refusal("is empty", source)
    (header, sheet), *rest = sorted(found, key=lambda it: it[0].score, reverse=True)
    if rest and rest[0][0].score == header.score and header.score[0] == len(required):
        cause = f"the sheets {sheet.name} and {rest[0][1].name} could both be the table"
        raise Refusal(f"{cause}; join them, or hide one", source)
    place = f"{source}, sheet {sheet.name}"
    width = max(len(cells) for _, cells in sheet.rows)  # A note beside the table is no fault.
    header.cells.extend([""] * (width - len(header.cells)))
    table = _table(place, ",", sheet.rows, header, columns, required)
    return replace(table, other_sheets=[other.name for _, other in rest])


class _Header(NamedTuple):
    score: tuple[int, int]
    line: int
    cells: list[str]


def _table(
    source: str, separator: str, lines: Lines, top: _Header, columns: Columns, required: Required
) -> Table:
    _, header_line, header = top
    places = _places(header, columns)
    if missing := _missing(places, required):
        cause = f"has no header with a column called {' and one called '.join(map(repr, missing))}"
        raise Refusal(cause, source, header_line)
    for name, found in places.items():
        if len(found) > 1:
            headings = " and ".join(repr(header[index]) for index in found[:2])
            raise Refusal(f"{headings} could both be the {name} column", source, header_line)

    rows: list[Row] = []
    for line, cells in lines:
        if line <= header_line or (cells == header[: len(cells)] and not any(header[len(cells) :])):
            continue
        if any(cells[len(header) :]):
            raise Refusal(
                f"has more cells than the header; put quotes round any that holds {separator!r}",
                source,
                line,
            )
        if len(rows) == MOST_ROWS:
            raise Refusal(f"has more than the limit of {MOST_ROWS:,} rows", source, line)
        named = {name: cells[at] if at < len(cells) else "" for name, (at,) in places.items()}
        for name, cell in named.items():
            if _ERROR.fullmatch(cell):
                raise Refusal(f"{cell} under {name} is a spreadsheet's error", source, line)
        rows.append(Row(line, named, [*cells, *[""] * len(header)][: len(header)]))
    if not rows:
        raise Refusal("has no rows under its header", source, header_line)
    used = {at: name for name, (at,) in places.items()}
    ignored = [heading for at, heading in enumerate(header) if heading and at not in used]
    headed = {used[at]: header[at] for at in sorted(used)}
    return Table(source, separator, headed, rows, ignored, header=header)


def heading_key(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:200]).casefold()))


def csv_lines(text: str, separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            cells = [cell.strip().strip("\ufeff\u200b") for cell in raw]
            if reader.line_num > line and any(_swallows_rows(cell, separator) for cell in raw):
                raise Refusal("a quotation mark is opened and not closed", source, line)
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"is not a CSV table: {error}", source, line) from None


def _swallows_rows(cell: str, separator: str) -> bool:
    parts = cell.strip("\n").split("\n")
    return "\n" in cell and all(separator in part for part in parts[:2])


def _header(lines: Lines, columns: Columns, required: Required) -> _Header:
    """The row near the top that names the most columns."""
    best = _Header((0, 0), 1, [])
    # Under the right separator, a fault is reported when the rows are read.
    with suppress(Refusal):
        for line, cells in islice(lines, _HEADER_WITHIN):
            places = _places(cells, columns)
            score = (len(required) - len(_missing(places, required)), len(places))
            if score > best.score:
                best = _Header(score, line, cells)
    return best


def _missing(places: Mapping[str, object], required: Required) -> list[str]:
    choices = [(it,) if isinstance(it, str) else it for it in required]
    return [names[0] for names in choices if places.keys().isdisjoint(names)]


def _places(header: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    keys: dict[str, list[int]] = {}
    for at, cell in enumerate(header):
        # "50+" is a category, and "Official (Y/N)" only has a hint.
        cell = re.sub(r"(?<=[0-9]) ?\+", "plus", _HINT.sub("", cell[:200]))
        keys.setdefault(heading_key(cell), []).append(at)
    places = {}
    for name, others in columns.items():
        found = keys.get(heading_key(name))
        if found := found or sorted(at for key in set(others) for at in keys.get(key, ())):
            places[name] = found
    return places
