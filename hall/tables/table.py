"""Finding the header and the rows of a CSV file."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from judge.refusal import Refusal
from judge.typed_text import decode, read_limited

MOST_BYTES = 5_000_000
MOST_ROWS = 20_000
_HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Columns = Mapping[str, Sequence[str]]
"""For each column wanted, the other headings that it may have. Its own name is preferred."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[str, str]


@dataclass(frozen=True)
class Table:
    source: str
    separator: str
    columns: frozenset[str]
    rows: Sequence[Row]

    def refusal(self, row: Row, cause: str) -> Refusal:
        return Refusal(cause, self.source, row.line)


def read_table(path: Path, columns: Columns, required: Sequence[str]) -> Table:
    source = str(path)
    data = read_limited(path, MOST_BYTES)
    if data.startswith(_WORKBOOKS):
        raise Refusal("is a workbook; save the sheet as CSV", source)
    text = decode(data, source)
    separator, header_line, header = _find_header(text, source, columns, required)
    places = _places(header, columns)
    for name, found in places.items():
        if len(found) > 1:
            headings = " and ".join(repr(header[index]) for index in found[:2])
            raise Refusal(f"{headings} could both be the {name} column", source, header_line)

    rows: list[Row] = []
    for line, cells in _lines(text, separator, source):
        if line <= header_line or cells == header:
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
        rows.append(Row(line, named))
    if not rows:
        raise Refusal("has no rows under its header", source, header_line)
    return Table(source, separator, frozenset(places), rows)


def heading_key(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:200]).casefold()))


def _lines(text: str, separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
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


def _find_header(
    text: str, source: str, columns: Columns, required: Sequence[str]
) -> tuple[str, int, list[str]]:
    """The row near the top, under any separator, that names the most columns."""
    best: tuple[int, int] = (0, 0)
    found: tuple[str, int, list[str]] = (",", 1, [])
    for separator in _SEPARATORS:
        try:
            for line, cells in islice(_lines(text, separator, source), _HEADER_WITHIN):
                places = _places(cells, columns)
                score = (sum(name in places for name in required), len(places))
                if score > best:
                    best, found = score, (separator, line, cells)
        except Refusal:
            continue  # Under the right separator it is reported when the rows are read.
    if missing := [name for name in required if name not in _places(found[2], columns)]:
        cause = f"has no header with a column called {' and one called '.join(map(repr, missing))}"
        raise Refusal(cause, source, found[1])
    return found


def _places(header: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    keys = [heading_key(cell) for cell in header]
    places = {}
    for name, others in columns.items():
        found = [at for at, key in enumerate(keys) if key == heading_key(name)]
        if found := found or [at for at, key in enumerate(keys) if key in others]:
            places[name] = found
    return places
