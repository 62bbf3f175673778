"""Lays out sheets and writes them as a PDF."""

import io
from collections.abc import Iterable

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from judge.boards.drawing import BLACK, GREY, Box
from judge.reading import SheetCode
from judge.refusal import Refusal
from scanner.sheets import lettering, shapes
from scanner.sheets.code import Stamp
from scanner.sheets.layout import MARGIN, MARK_SIDE
from scanner.sheets.sharing import LEADING, RULES_SIZE, TITLE_HEIGHT, SharedPage
from scanner.sheets.sheet import LONGEST_RULES, Heading, Sheet
from scanner.sheets.stamping import stamp_code, stamp_frame, stamp_marks

LARGE = 2**0.5
"""The scale that makes A4 into A3."""
SMALLEST_CELL = 3.0
LONGEST_LINE = 200
_QUIET = "#555555"
_INSET = MARGIN + MARK_SIDE + 5  # Clear of the corner marks.


def print_sheets(
    pages: Iterable[Sheet | SharedPage], title: str = "Puzzle sheets", scale: float = 1
) -> bytes:
    """One PDF. The same pages always give the same bytes."""
    pdf, unit = io.BytesIO(), mm * scale
    canvas = Canvas(pdf, invariant=True)
    canvas.setTitle(title)
    canvas.setCreator("Puzzle Hall")
    for page in pages:
        paper = page.paper if isinstance(page, Sheet) else page.frame
        canvas.setPageSize((paper.width * unit, paper.height * unit))
        canvas.transform(unit, 0, 0, -unit, 0, paper.height * unit)
        if isinstance(page, Sheet):
            _print_alone(canvas, page)
        else:
            _print_shared(canvas, page)
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def _print_alone(canvas: Canvas, sheet: Sheet) -> None:
    paper, placement = sheet.paper, sheet.placement
    if placement.cell < SMALLEST_CELL:
        raise Refusal(
            f"{sheet.heading.title} is too large for one page: "
            f"its cells would be under {SMALLEST_CELL:g} mm"
        )
    _header(canvas, sheet)
    shapes.draw(canvas, sheet.template.drawing, placement.origin, placement.cell)
    _footer(canvas, sheet)
    stamp_marks(canvas, paper)
    stamp_code(canvas, Stamp(sheet.code, sheet.template.fingerprint, placement), paper.code_area)


def _print_shared(canvas: Canvas, page: SharedPage) -> None:
    if not page.fits:
        titles = ", ".join(sheet.heading.title for sheet in page.sheets)
        raise Refusal(f"{titles} cannot share a page")
    frame, first = page.frame, page.sheets[0]
    _name_line(canvas, first.heading, frame.width, 9)
    for panel in page.panels:
        sheet, box, placement = panel.sheet, panel.box, panel.placement
        title_line(canvas, sheet.heading, box, box.top + 4.5, 0.62)
        for number, line in enumerate(panel.rules, 1):
            y = box.top + TITLE_HEIGHT - 1 + number * LEADING
            lettering.write(canvas, box.left, y, line, RULES_SIZE)
        shapes.draw(canvas, sheet.template.drawing, placement.origin, placement.cell)
        _ink(canvas, _QUIET)
        small_print = ". ".join(filter(None, (sheet.heading.note, *_in_plain_type(sheet.code))))
        _fitted(canvas, box.left, box.bottom + 2.5, small_print, 2.2, box.width)
    puzzles = [(it.sheet.code, it.sheet.template.fingerprint, it.placement) for it in page.panels]
    stamp_frame(canvas, frame, puzzles)


def _ink(canvas: Canvas, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.setStrokeColor(colour)


def _fitted(
    canvas: Canvas, x: float, y: float, text: str, size: float, room: float, *, bold: bool = False
) -> None:
    text = text if len(text) <= LONGEST_LINE else text[: LONGEST_LINE - 1] + "…"
    size *= min(1, room / max(lettering.width_of(text, size), 1))
    lettering.write(canvas, x, y, text, size, bold=bold)


def _name_line(canvas: Canvas, heading: Heading, width: float, top: float) -> None:
    _ink(canvas, _QUIET)
    _fitted(canvas, _INSET, top, heading.event, 3.4, width - 2 * _INSET)
    lettering.write(canvas, _INSET, top + 8, "Name", 3.4)
    canvas.setLineWidth(0.2)
    canvas.line(_INSET + 12, top + 9.4, width - _INSET, top + 9.4)
    _ink(canvas, BLACK)
    _fitted(canvas, _INSET + 13, top + 8, heading.name, 5, width - 2 * _INSET - 14)


def title_line(canvas: Canvas, heading: Heading, area: Box, y: float, scale: float = 1) -> None:
    _ink(canvas, BLACK)
    lettering.write(canvas, area.right, y, heading.points, 5 * scale, align=1, bold=True)
    room = area.width - lettering.width_of(heading.points, 5 * scale) - 6
    _fitted(canvas, area.left, y, heading.title, 7.5 * scale, room, bold=True)
    canvas.setLineWidth(0.4 * scale)
    canvas.line(area.left, y + 3.5 * scale, area.right, y + 3.5 * scale)


def _in_plain_type(code: SheetCode) -> list[str]:
    """For a person to identify the sheet when the code is spoilt."""
    if code == SheetCode():
        return []
    return [
        f"Competitor {code.competitor}, puzzle {code.puzzle}",
        f"Revision {code.revision}, copy {code.copy}, event {code.event:08x}",
    ]


def _header(canvas: Canvas, sheet: Sheet) -> None:
    heading, area = sheet.heading, sheet.paper.puzzle_area
    _name_line(canvas, heading, sheet.paper.width, 13)
    title_line(canvas, heading, area, 35)

    # The rules give way to the puzzle, whose place must not depend on their length.
    top, bottom = 40.5, sheet.placement.box(sheet.template.drawing.bounds).top - 1
    for size in (3.9, 3.6, 3.3, 3.0, 2.7, 2.4, 2.1):
        lines = list(lettering.wrap(heading.rules[: LONGEST_RULES + 1], size, area.width))
        if len(lines) * size * 1.35 <= bottom - top and len(heading.rules) <= LONGEST_RULES:
            break
    else:
        raise Refusal(f"the rules of {heading.title} are too long to fit above the puzzle")
    for number, line in enumerate(lines, 1):
        lettering.write(canvas, area.left, top + number * size * 1.35, line, size)


def _footer(canvas: Canvas, sheet: Sheet) -> None:
    code, area = sheet.code, sheet.paper.code_area
    _ink(canvas, _QUIET)
    lines = [sheet.heading.note, "Please keep the corner marks and the code clean."]
    lines += _in_plain_type(code)
    for number, line in enumerate(reversed([line for line in lines if line])):
        _fitted(canvas, _INSET, area.bottom - 0.5 - number * 4, line, 2.7, area.left - _INSET - 5)

    left, right, top = area.right + 6, sheet.paper.width - _INSET, area.bottom - 15
    lettering.write(canvas, left, top - 1.5, "For the markers", 2.7)
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.25)
    step = (right - left) / 3
    for number, label in enumerate(("Time", "Points", "Initials")):
        canvas.rect(left + number * step, top, step, area.bottom - top)
        lettering.write(canvas, left + number * step + 1.2, top + 3.2, label, 2.4)
