"""The standings for spreadsheets and scripts."""

import csv
import io
import json
import re

from openpyxl import Workbook
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from display.views.standings import Cell, Table, table_json
from hall.paper.export.publication import Publication

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _headings(table: Table) -> list[str]:
    """A CSV file has no room for a note, so a provisional round says so in its heading."""
    flagged = {*table.provisional, *(["Total", "Points"] if table.provisional else [])}
    return [f"{it} (provisional)" if it in flagged else it for it in table.headings]


def csv_files(publication: Publication) -> dict[str, bytes]:
    def as_text(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

    files = {}
    for name, table in publication.tables.items():
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(map(as_text, _headings(table)))
        writer.writerows(map(as_text, row) for row in table.rows())
        files[f"csv/{name}.csv"] = text.getvalue().encode("utf-8-sig")  # Excel needs the mark.
    if publication.head:  # A line in a table would be read as a row.
        files["csv/head.txt"] = f"{publication.seal}\n".encode()
    return files


def xlsx_files(publication: Publication) -> dict[str, bytes]:
    book = Workbook()
    book.remove(book.worksheets[0])
    for name, table in publication.tables.items():
        sheet = book.create_sheet(name)
        title = " ".join([f"{publication.event}: {table.title}.", *publication.notes(table)])
        title = " ".join(filter(None, (title, publication.rules, publication.seal)))
        for row in ([title], table.headings, *table.rows()):
            sheet.append([_NOT_XML.sub(" ", it) if isinstance(it, str) else it for it in row])
        for cells in sheet.iter_rows():
            for cell in cells:
                if isinstance(cell, SheetCell) and isinstance(cell.value, str):
                    cell.data_type = "s"  # Or else a leading = would make a formula.
        for cell in (*sheet[1], *sheet[2]):
            cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(table.headings.index("Name") + 1)].width = 32
        sheet.freeze_panes = "D3"
    saved = io.BytesIO()
    book.save(saved)
    return {"standings.xlsx": saved.getvalue()}


def json_files(publication: Publication) -> dict[str, bytes]:
    content = {
        "format": 1,
        "event": publication.event,
        "frozen": publication.frozen,
        "head": publication.head,
        "tie_breaks": publication.tie_breaks,
        "rules": publication.rules,
        "tables": [table_json(table) for table in publication.tables.values()],
    }
    return {"standings.json": json.dumps(content, ensure_ascii=False).encode()}
