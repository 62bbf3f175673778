"""The cells of an xlsx workbook, as the text that a spreadsheet shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from judge.refusal import Refusal

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_UNPACKED = 50_000_000
_MOST_CELLS = 2_000_000
_LAST_ROW = 1_048_576
_WIDEST = 500
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_FORMULA = re.compile(rb"<c\b([^<>]*)>\s*<f\b[^<>]*>(?:[^<]*</f>)?\s*(?:<v>([^<]*))?")
_ADDRESS = re.compile(rb'\br="(\w{1,10})"')
_RECALCULATE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_ESCAPED_SPACE = re.compile("_x00(?:0[9A-D]|1[0-9A-F])_")  # openpyxl leaves these as written.


class Sheet(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]
    """Those that are not empty, each with its number."""


def read_sheets(data: bytes, source: str) -> list[Sheet]:
    """The visible sheets. A cell that is merged downwards counts in each of its rows."""
    from openpyxl.reader.excel import ExcelReader  # Slow to load, and most tables are CSV.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise Refusal(f"unpacks to more than the limit of {_MOST_UNPACKED:,} bytes", source)
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            visible = [it for it in reader.wb.worksheets if it.sheet_state == "visible"]
            # Read-only sheets tell neither of merged cells nor of formulas, but their XML does.
            paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            parts = {sheet.title: archive.read(paths[sheet.title]) for sheet in visible}
            _require_values(parts, _awaits_calculation(archive), source)
            return [_sheet(sheet, parts[sheet.title], source) for sheet in visible]
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever a damaged file happens to cause.
        cause = "is not a workbook that can be read; save it as xlsx with no password, or as CSV"
        raise Refusal(cause, source) from None


def _awaits_calculation(archive: zipfile.ZipFile) -> bool:
    """Whether the file asks to be recalculated. openpyxl says yes when the file does not say."""
    books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    return any(_RECALCULATE.search(archive.read(name)) for name in books)


def _require_values(parts: Mapping[str, bytes], awaited: bool, source: str) -> None:
    """A program that cannot calculate saves each formula with no value, or all of them with 0."""
    for title, xml in parts.items():
        formulas = _FORMULA.findall(xml)
        zeros = awaited and all(value in (b"", b"0") for _, value in formulas)
        for attributes, value in formulas:
            if zeros if value else b't="str"' not in attributes:
                cell = b"!" + address[1] if (address := _ADDRESS.search(attributes)) else b""
                cause = f"the formula in {title}{cell.decode()} has no value"
                raise Refusal(f"{cause}; open the file in a spreadsheet and save it", source)


def _sheet(sheet: Any, xml: bytes, source: str) -> Sheet:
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
        rounded = f"{value:.15g}"
        return f"{Decimal(rounded):f}" if 1e-15 < abs(value) < 1 else rounded
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else str(value)
    return _ESCAPED_SPACE.sub(" ", text.replace("_x000D_\n", "\n")).strip()
