"""Lays out sheets and writes them as a PDF."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from judge.boards.drawing import BLACK, GREY
from judge.reading import SheetCode, Template
from judge.refusal import Refusal
from scanner.sheets import lettering, shapes
from scanner.sheets.code import Stamp
from scanner.sheets.layout import A4, MARGIN, MARK_SIDE, Paper, Placement, place
from scanner.sheets.stamping import stamp_code, stamp_marks

SMALLEST_CELL = 3.0
LONGEST_LINE = 200
LONGEST_RULES = 4000
_QUIET = "#555555"
_INSET = MARGIN + MARK_SIDE + 5  # Clear of the corner marks.


@dataclass(frozen=True)
class Heading:
    title: str
    rules: str = ""
    points: str = ""
    """As it is to be printed: "35 points"."""
    name: str = ""
    """The competitor. Without one, there is a line to write on."""
    event: str = ""
    note: str = ""
    """Small print beside the code, such as "Puzzle 3 of 8"."""


@dataclass(frozen=True)
class Sheet:
    template: Template
    heading: Heading
    code: SheetCode = field(default_factory=SheetCode)
    paper: Paper = A4

    @property
    def placement(self) -> Placement:
        return place(self.template.drawing, self.paper)


def print_sheets(sheets: Iterable[Sheet], title: str = "Puzzle sheets") -> bytes:
    """One PDF with a page for each sheet. The same sheets always give the same bytes."""
    pdf = io.BytesIO()
    canvas = Canvas(pdf, invariant=True)
    canvas.setTitle(title)
    canvas.setCreator("Puzzle Hall")
    for sheet in sheets:
        paper, placement = sheet.paper, sheet.placement
        if placement.cell < SMALLEST_CELL:
            raise Refusal(
                f"{sheet.heading.title} is too large for one page: "
                f"its cells would be under {SMALLEST_CELL:g} mm"
            )
        canvas.setPageSize((paper.width * mm, paper.height * mm))
        canvas.transform(mm, 0, 0, -mm, 0, paper.height * mm)
        _header(canvas, sheet)
        shapes.draw(canvas, sheet.template.drawing, placement.origin, placement.cell)
        _footer(canvas, sheet)
        stamp_marks(canvas, paper)
        stamp_code(
            canvas, Stamp(sheet.code, sheet.template.fingerprint, placement), paper.code_area
        )
        canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def _ink(canvas: Canvas, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.setStrokeColor(colour)


def _fitted(
    canvas: Canvas, x: float, y: float, text: str, size: float, room: float, *, bold: bool = False
) -> None:
    text = text if len(text) <= LONGEST_LINE else text[: LONGEST_LINE - 1] + "…"
    size *= min(1, room / max(lettering.width_of(text, size), 1))
    lettering.write(canvas, x, y, text, size, bold=bold)


def _header(canvas: Canvas, sheet: Sheet) -> None:
    heading, width, area = sheet.heading, sheet.paper.width, sheet.paper.puzzle_area
    _ink(canvas, _QUIET)
    _fitted(canvas, _INSET, 13, heading.event, 3.4, width - 2 * _INSET)
    lettering.write(canvas, _INSET, 21, "Name", 3.4)
    canvas.setLineWidth(0.2)
    canvas.line(_INSET + 12, 22.4, width - _INSET, 22.4)
    _ink(canvas, BLACK)
    _fitted(canvas, _INSET + 13, 21, heading.name, 5, width - 2 * _INSET - 14)

    lettering.write(canvas, area.right, 35, heading.points, 5, align=1, bold=True)
    room = area.width - lettering.width_of(heading.points, 5) - 6
    _fitted(canvas, area.left, 35, heading.title, 7.5, room, bold=True)
    canvas.setLineWidth(0.4)
    canvas.line(area.left, 38.5, area.right, 38.5)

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
    if code != SheetCode():  # For a person to identify the sheet when the code is spoilt.
        lines.append(f"Competitor {code.competitor}, puzzle {code.puzzle}")
        lines.append(f"Revision {code.revision}, copy {code.copy}, event {code.event:08x}")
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
