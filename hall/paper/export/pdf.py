"""The standings for the notice board. The pages fit both A4 and Letter paper."""

import io
from collections.abc import Sequence
from itertools import accumulate

from reportlab.pdfgen.canvas import Canvas

from display.views.standings import WORDS, WORKING, Table
from hall.paper.export.publication import Publication
from scanner.sheets.lettering import width_of, wrap, write

_SHORT, _LONG = 595, 792
_MARGIN, _SIZE, _LINE, _GAP, _WIDEST = 36, 9, 14, 10, 190
_WORKING_WIDTH = 380
_TOP = _MARGIN + 58


def pdf_files(publication: Publication) -> dict[str, bytes]:
    saved = io.BytesIO()
    canvas = Canvas(saved, invariant=True)
    canvas.setTitle(f"{publication.event}: standings")
    for name, table in publication.tables.items():
        canvas.bookmarkPage(name)
        canvas.addOutlineEntry(table.title, name)
        _print(canvas, publication, table)
    canvas.save()
    return {"standings.pdf": saved.getvalue()}


def _print(canvas: Canvas, publication: Publication, table: Table) -> None:
    headings = [it + "*" * (it in table.provisional) for it in table.headings]
    rows = [["" if it is None else str(it) for it in row] for row in table.rows()]
    widest = _WIDEST
    if headings[-1] == WORKING:  # It runs on over further lines.
        widest, blank = _WORKING_WIDTH, [""] * (len(headings) - 1)
        rows = [
            [*(blank if number else row[:-1]), text]
            for row in rows
            for number, text in enumerate(wrap(row[-1], _SIZE, widest))
        ]
    widths = [
        min(widest, max(width_of(text, _SIZE) for text in set(column))) + _GAP
        for column in zip(headings, *rows, strict=True)
    ]
    width, height = (_SHORT, _LONG) if sum(widths) < _SHORT - 2 * _MARGIN else (_LONG, _SHORT)
    room = width - 2 * _MARGIN
    scale = min(1.0, room / sum(widths))
    widths = [it * scale for it in widths]
    widths[table.headings.index("Name")] += room - sum(widths)

    def line(y: float, cells: Sequence[str], heading: bool) -> None:
        x = float(_MARGIN)
        for title, text, span in zip(table.headings, cells, widths, strict=True):
            bold, inner = heading or title in ("Total", "Points"), span - _GAP * scale
            if title in WORDS:
                size = _fitting(text, _SIZE * scale, inner)
                write(canvas, x + _GAP * scale / 2, y, text, size, bold=bold)
            else:
                write(
                    canvas, x + span - _GAP * scale / 2, y, text, _SIZE * scale, align=1, bold=bold
                )
            x += span

    footnote = [*wrap(publication.footnote(table), 8, room - 70)]
    each = max(1, (height - _TOP - _MARGIN - _LINE - 10 * (len(footnote) - 1)) // _LINE)
    entries = [*accumulate(any(row[:-1]) for row in rows)]  # A line that runs on shares a stripe.
    starts = range(0, len(rows) or 1, each)
    title, notes = f"{publication.event}: {table.title}", " ".join(publication.notes(table))
    for page, start in enumerate(starts, 1):
        canvas.setPageSize((width, height))
        canvas.transform(1, 0, 0, -1, 0, height)
        write(canvas, _MARGIN, _MARGIN + 14, title, _fitting(title, 16, room), bold=True)
        write(canvas, _MARGIN, _MARGIN + 32, notes, _fitting(notes, 10, room))
        line(_TOP - 4, headings, heading=True)
        canvas.line(_MARGIN, _TOP, width - _MARGIN, _TOP)
        for index, cells in enumerate(rows[start : start + each]):
            if not entries[start + index] % 2:
                canvas.setFillGray(0.93)
                canvas.rect(_MARGIN, _TOP + index * _LINE, room, _LINE, stroke=0, fill=1)
                canvas.setFillGray(0)
            line(_TOP + (index + 1) * _LINE - 4, cells, heading=False)
        foot = height - _MARGIN
        for above, text in enumerate(reversed(footnote)):
            write(canvas, _MARGIN, foot - 10 * above, text, 8)
        write(canvas, width - _MARGIN, foot, f"Page {page} of {len(starts)}", 8, align=1)
        write(canvas, _MARGIN, foot + 11, publication.seal, 8)
        canvas.showPage()


def _fitting(text: str, size: float, room: float) -> float:
    """A long name is set smaller, never cut."""
    return min(size, room / (width_of(text, 1) or 1))
