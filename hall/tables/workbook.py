"""The cells of an xlsx workbook, as the text that a spreadsheet shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any, NamedTuple

from judge.refusal import Refusal

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_UNPACKED = 50_000_000
_MOST_CELLS = 2_000_000
_LAST_ROW = 1_048_576
_WIDEST = 500
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNCALCULATED = re.compile(
    rb'<c r="(\w{1,10})"([^<>]*)><f\b[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


class Sheet(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]
    """Those that are not empty, each with its number."""


def read_sheets(data: bytes, source: str) -> list[Sheet]:
    """The visible sheets. A cell that is merged downwards counts in each of its rows."""
    import openpyxl  # Slow to load, and most tables are CSV.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise Refusal(f"unpacks to more than the limit of {_MOST_UNPACKED:,} bytes", source)
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                _sheet(sheet, archive.read(sheet._worksheet_path), source)
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever a damaged file happens to cause.
        cause = "is not a workbook that can be read; save it as xlsx with no password, or as CSV"
        raise Refusal(cause, source) from None


def _sheet(sheet: Any, xml: bytes, source: str) -> Sheet:
    for cell, attributes in _UNCALCULATED.findall(xml):
        if b't="str"' not in attributes:
            cause = f"the formula in {sheet.title}!{cell.decode()} has no value"
            raise Refusal(f"{cause}; open the file in a spreadsheet and save it", source)
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows, count = {}, 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        count += len(values)
        if count > _MOST_CELLS or line > _LAST_ROW:
            raise Refusal(f"has more than the limit of {_MOST_CELLS:,} cells", source)
        if any(cells := [_text(value) for value in values]):
            rows[line] = cells
    _fill_merged(rows, _MERGED.findall(xml), source)
    return Sheet(sheet.title, list(rows.items()))


def _fill_merged(
    rows: dict[int, list[str]], merged: Iterable[tuple[bytes, bytes, bytes]], source: str
) -> None:
    from openpyxl.utils import column_index_from_string

    count, last = 0, max(rows, default=0)
    for letters, top, bottom in merged:
        at, first = column_index_from_string(letters.decode()) - 1, rows.get(int(top), [])
        if at >= min(len(first), _WIDEST):
            continue
        lines = range(int(top) + 1, min(int(bottom), last) + 1)
        if (count := count + len(lines)) > _MOST_CELLS:
            raise Refusal(f"has more than the limit of {_MOST_CELLS:,} cells", source)
        for cells in filter(None, map(rows.get, lines)):
            cells += [""] * (at + 1 - len(cells))
            cells[at] = first[at]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).strip()
