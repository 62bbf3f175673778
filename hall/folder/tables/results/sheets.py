"""The cells of a table whose headings are not known beforehand."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hall.folder.tables.headings import Kind, kind_of
from hall.folder.tables.numbers import readings
from hall.folder.tables.table import MOST_BYTES, MOST_ROWS, SEPARATORS, csv_lines
from hall.folder.tables.workbook import SIGNATURES, read_sheets
from judge.files.text import decode, is_code_page, read_limited
from judge.refusal import Refusal

Line = tuple[int, list[str]]
_SAMPLE = 100


def read_sheet(path: Path, encoding: str | None, known: Iterable[str]) -> tuple[str, list[Line]]:
    """What the user should know of how the file was read, and its rows that are not empty."""
    source = str(path)
    data = read_limited(path, MOST_BYTES)
    if data.startswith(SIGNATURES):
        sheets = [it for it in read_sheets(data, source) if it.rows]
        if not sheets:
            raise Refusal("is an empty workbook", source)
        sheet = max(sheets, key=lambda it: _looks_like_results(list(it.rows[:_SAMPLE])))
        note = f"Sheet: {sheet.name}. " if len(sheets) > 1 else ""
        lines = sheet.rows
    else:
        text, encoding = decode(data, source, encoding, known)
        note = f"Encoding: {encoding}. " if is_code_page(encoding) else ""
        separator = max(SEPARATORS, key=lambda it: _numbers(text, it))
        lines = list(islice(csv_lines(text, separator, source), MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise Refusal(f"has more than the limit of {MOST_ROWS:,} rows", source, lines[-1][0])
    return note, lines


def _numbers(text: str, separator: str) -> int:
    """The right separator sets the most numbers apart, in the header's columns."""
    lines: list[list[str]] = []
    with suppress(Refusal):  # Under the right separator it is reported when the rows are read.
        for _, cells in islice(csv_lines(text, separator, ""), _SAMPLE):
            lines.append(cells[:_SAMPLE])
    headed = max((sum(not readings(cell) for cell in cells) for cells in lines), default=0) > 1
    named = max((len({*map(kind_of, cells)} - {Kind.UNKNOWN}) for cells in lines[:10]), default=0)
    numbers = sum(bool(readings(cell)) for cells in lines for cell in cells)
    return headed * (numbers + 1) * max(named, 1)


def _looks_like_results(lines: list[Line]) -> int:
    """The first sheet that has names, rounds and a total is the one."""
    kinds = {kind_of(cell) for _, cells in lines[:10] for cell in cells}
    names = bool(kinds & {Kind.NAME, Kind.FAMILY_NAME})
    return names + (Kind.ROUND in kinds) + (Kind.TOTAL in kinds)
