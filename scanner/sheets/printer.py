"""Lays out sheets and writes them as a PDF."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from reportlab.pdfgen.canvas import Canvas

from judge.people.entrants import FIRST_TEAM
from judge.puzzles.boards.drawing import BLACK, GREY, XY, Box
from judge.puzzles.reading import BLANK_PAGE, SheetCode
from judge.refusal import Refusal
from judge.setup.trial import Layout
from scanner.sheets import lettering, shapes
from scanner.sheets.code import NO_PUZZLE, TRIAL, Stamp
from scanner.sheets.cover import (
    Blank,
    Cover,
    Facing,
    draw_blank,
    draw_figures,
    draw_front,
    draw_holder,
    frame_of,
)
from scanner.sheets.layout import GREY_LINE_WIDTH, RULES_TOP, Paper, Placement
from scanner.sheets.lettering import QUIET, fitted, ink
from scanner.sheets.pdf import Pdf
from scanner.sheets.sharing import LEADING, RULES_SIZE, TITLE_HEIGHT, Panel, SharedPage
from scanner.sheets.sheet import LONGEST_RULES, Heading, Sheet
from scanner.sheets.stamping import stamp_code, stamp_frame, stamp_marks
from scanner.sheets.trial import TrialPage, draw_trial

LARGE = 2**0.5
"""The scale that makes A4 into A3."""
SMALLEST_CELL = 3.0

Page: TypeAlias = Sheet | SharedPage | Cover | Facing | Blank | TrialPage


def print_sheets(
    pages: Iterable[Page],
    title: str = "Puzzle sheets",
    scale: float = 1,
    layout: Layout = "one-side",
) -> bytes:
    """Pages come in reading order. To be folded, each booklet needs a multiple of four."""
    pdf = Pdf(title, scale)
    press = _Press(pdf.canvas)
    if layout != "one-side":
        pdf.on_both_sides(short_edge=layout == "folded")
    if layout != "folded":
        for page in pages:
            pdf.begin_page(_paper_of(page))
            press.draw(page)
        return pdf.finish()
    for face in _imposed(pages):
        paper = _paper_of(face[0])
        pdf.begin_page(replace(paper, width=2 * paper.width))
        for place, page in enumerate(face):
            with pdf.beside(paper, place):
                press.draw(page)
    return pdf.finish()


def _imposed(pages: Iterable[Page]) -> Iterator[tuple[Page, Page]]:
    """The left and right of each face, for leaves that lie inside each other, outermost first."""
    booklets: list[list[Page]] = []
    for page in pages:
        if isinstance(page, Cover) or not booklets:
            booklets.append([])
        booklets[-1].append(page)
    for booklet in booklets:
        assert len(booklet) % 4 == 0
        for number in range(len(booklet) // 2):
            early, late = booklet[number], booklet[-1 - number]
            yield (early, late) if number % 2 else (late, early)


def _paper_of(page: Page) -> Paper:
    return page.frame if isinstance(page, SharedPage) else page.paper


class _Press:
    """Lays out and stores once what is the same for everyone, and adds each person's own."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._forms: dict[Hashable, tuple[str, object]] = {}
        self._placements: dict[Hashable, Placement] = {}
        self._panels: dict[Hashable, list[Panel]] = {}

    def _once(self, key: Hashable, page: Page, paper: Paper, draw: Callable[[], None]) -> None:
        if key not in self._forms:
            # Keys hold the ids of drawings, which are slow to hash. The page keeps them alive.
            self._forms[key] = f"Page{len(self._forms)}", page
            self.canvas.beginForm(self._forms[key][0], 0, 0, paper.width, paper.height)
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._forms[key][0])

    def draw(self, page: Page) -> None:
        if isinstance(page, Sheet):
            self.alone(page)
        elif isinstance(page, SharedPage):
            self.shared(page)
        else:
            self.unsolved(page)

    def alone(self, sheet: Sheet) -> None:
        canvas, paper, key = self.canvas, sheet.paper, _likeness(sheet)
        if key not in self._placements:
            self._placements[key] = sheet.placement
        placement = self._placements[key]
        if placement.cell < SMALLEST_CELL:
            raise Refusal(
                f"{sheet.heading.title} is too large for one page: "
                f"its cells would be under {SMALLEST_CELL:g} mm"
            )
        self._once(key, sheet, paper, lambda: _puzzle(canvas, sheet, placement))
        _name_line(canvas, sheet.heading, paper, paper.code_area.left - 6)
        _footer(canvas, sheet)
        stamp = Stamp(sheet.code, sheet.template.fingerprint, placement, edition=paper.edition)
        stamp_code(canvas, stamp, paper.code_area)

    def shared(self, page: SharedPage) -> None:
        canvas, frame, key = self.canvas, page.frame, tuple(map(_likeness, page.sheets))
        if not page.has_one_holder or not (key in self._panels or page.fits):
            titles = ", ".join(sheet.heading.title for sheet in page.sheets)
            raise Refusal(f"{titles} cannot share a page")
        if key not in self._panels:
            self._panels[key] = page.panels
        self._once(key, page, frame, lambda: _panels(canvas, page))
        _name_line(canvas, page.sheets[0].heading, frame, frame.width - frame.inset)
        ink(canvas, QUIET)
        puzzles = []
        for sheet, panel in zip(page.sheets, self._panels[key], strict=True):
            small_print = ". ".join(filter(None, (sheet.heading.note, *_in_plain_type(sheet.code))))
            fitted(
                canvas, panel.box.left, panel.box.bottom + 2.5, small_print, 2.2, panel.box.width
            )
            puzzles.append((sheet.code, sheet.template.fingerprint, panel.placement))
        stamp_frame(canvas, frame, puzzles)

    def unsolved(self, page: Cover | Facing | Blank | TrialPage) -> None:
        canvas, frame, fingerprint = self.canvas, frame_of(page.paper), NO_PUZZLE
        if isinstance(page, Cover):
            self._once((page.front, frame), page, frame, lambda: draw_front(canvas, page))
            draw_holder(canvas, page)
        elif isinstance(page, Facing):
            self._once((id(page.figures), frame), page, frame, lambda: draw_figures(canvas, page))
        elif isinstance(page, Blank):
            fingerprint = BLANK_PAGE
            draw_blank(canvas, page)
        else:
            fingerprint = TRIAL
            draw_trial(canvas, page)
        nowhere = Placement((frame.width, frame.height), (0, 0), 1)
        stamp_frame(canvas, frame, [(page.code, fingerprint, nowhere)], theirs=True)


def _likeness(sheet: Sheet) -> Hashable:
    heading = sheet.heading
    return id(sheet.template), sheet.paper, heading.title, heading.rules, heading.points


def _panels(canvas: Canvas, page: SharedPage) -> None:
    for panel in page.panels:
        sheet, box, placement = panel.sheet, panel.box, panel.placement
        title_line(canvas, sheet.heading, box, box.top + 4.5, 0.62)
        for number, line in enumerate(panel.rules, 1):
            y = box.top + TITLE_HEIGHT - 1 + number * LEADING
            lettering.write(canvas, box.left, y, line, RULES_SIZE)
        shapes.draw(canvas, sheet.template.drawing, placement.origin, placement.cell)
    if free := page.frame.markers_beside(len(page.sheets)):
        _markers_box(canvas, free, (free.right, free.top - 1.2))


def _name_line(canvas: Canvas, heading: Heading, paper: Paper, right: float) -> None:
    left, top = paper.inset, paper.head + 3
    ink(canvas, QUIET)
    fitted(canvas, left, top, heading.event, 3.4, right - left)
    lettering.write(canvas, left, top + 8, "Name", 3.4)
    canvas.setLineWidth(0.2)
    canvas.line(left + 12, top + 9.4, right, top + 9.4)
    ink(canvas, BLACK)
    fitted(canvas, left + 13, top + 8, heading.name, 5, right - left - 14)


def title_line(canvas: Canvas, heading: Heading, area: Box, y: float, scale: float = 1) -> None:
    ink(canvas, BLACK)
    lettering.write(canvas, area.right, y, heading.points, 5 * scale, align=1, bold=True)
    room = area.width - lettering.width_of(heading.points, 5 * scale) - 6
    fitted(canvas, area.left, y, heading.title, 7.5 * scale, room, bold=True)
    canvas.setLineWidth(0.4 * scale)
    canvas.line(area.left, y + 3.5 * scale, area.right, y + 3.5 * scale)


def _in_plain_type(code: SheetCode) -> list[str]:
    """For a person to identify the sheet when the code is spoilt."""
    if code == SheetCode():
        return []
    holder = f"{'Team' if code.competitor >= FIRST_TEAM else 'Competitor'} {code.competitor}"
    holder = f"Spare {code.spare}" if code.spare else holder
    return [
        f"{holder}, puzzle {code.puzzle}",
        f"Revision {code.revision}, copy {code.copy}, event {code.event:08x}",
    ]


def _puzzle(canvas: Canvas, sheet: Sheet, placement: Placement) -> None:
    heading, area = sheet.heading, sheet.paper.puzzle_area
    title_line(canvas, heading, area._replace(right=sheet.paper.code_area.left - 6), 35)

    # The rules give way to the puzzle, whose place must not depend on their length.
    top, bottom = RULES_TOP, placement.box(sheet.template.drawing.bounds).top - 1
    for size in (3.9, 3.6, 3.3, 3.0, 2.7, 2.4, 2.1):
        lines = list(lettering.wrap(heading.rules[: LONGEST_RULES + 1], size, area.width))
        if len(lines) * size * 1.35 <= bottom - top and len(heading.rules) <= LONGEST_RULES:
            break
    else:
        raise Refusal(f"the rules of {heading.title} are too long to fit above the puzzle")
    for number, line in enumerate(lines, 1):
        lettering.write(canvas, area.left, top + number * size * 1.35, line, size)
    shapes.draw(canvas, sheet.template.drawing, placement.origin, placement.cell)
    box = sheet.paper.markers_box
    _markers_box(canvas, box, (box.left - 2, box.top + 3.2))
    stamp_marks(canvas, sheet.paper)


def _footer(canvas: Canvas, sheet: Sheet) -> None:
    code, left, box = sheet.code, sheet.paper.inset, sheet.paper.markers_box
    ink(canvas, QUIET)
    lines = [sheet.heading.note, "Please keep the corner marks and the code clean."]
    lines += _in_plain_type(code)
    for number, line in enumerate(reversed([line for line in lines if line])):
        fitted(canvas, left, box.bottom - 0.5 - number * 3.2, line, 2.7, box.left - left - 26)


def _markers_box(canvas: Canvas, box: Box, label_end: XY) -> None:
    left, top, right, bottom = box
    ink(canvas, QUIET)
    lettering.write(canvas, *label_end, "For the markers", 2.7, align=1)
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(GREY_LINE_WIDTH)
    step = (right - left) / 3
    for number, label in enumerate(("Time", "Points", "Initials")):
        canvas.rect(left + number * step, top, step, bottom - top)
        lettering.write(canvas, left + number * step + 1.2, top + 3.2, label, 2.4)
