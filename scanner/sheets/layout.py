"""Where things lie on a sheet, in millimetres from its top left.

Sheets outlive releases: the corner marks and the default placement must never change. A new
layout takes new mark numbers.
"""

import math
from dataclasses import dataclass, replace

import cv2

from judge.puzzles.boards.drawing import XY, Box, Drawing

MARK_DICTIONARY = cv2.aruco.DICT_5X5_50
CODE_SIDE = 23.0
LARGEST_CELL = 16.0
SMALL_CODE_SIDE = 17.0
QUIET_ZONE = 2.0
MOST_ON_A_PAGE = 8
GREY_LINE_WIDTH = 0.25
RULES_TOP = 40.5
EDITION = 2
"""The edition that is printed now. Edition 1 had marks inside printers' margins."""
_CODE_GAP = 4.0


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float
    first_mark: int
    margin: float
    """From the sides to the corner marks."""
    head: float
    foot: float
    edition: int = EDITION
    mark_side: float = 12.0

    @property
    def marked_area(self) -> Box:
        """The corner marks lie in the corners of this."""
        return Box(self.margin, self.head, self.width - self.margin, self.height - self.foot)

    @property
    def marks(self) -> dict[int, Box]:
        """The corner marks by their ArUco numbers, clockwise from the top left."""
        area, side = self.marked_area, self.mark_side
        left, top, right, bottom = area.left, area.top, area.right - side, area.bottom - side
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return {
            self.first_mark + number: Box(x, y, x + side, y + side)
            for number, (x, y) in enumerate(corners)
        }

    @property
    def inset(self) -> float:
        """From the sides to what is printed between the marks."""
        return self.margin + self.mark_side + 5

    @property
    def puzzle_area(self) -> Box:
        return Box(12, 74, self.width - 12, self.height - 38)

    @property
    def code_area(self) -> Box:
        """Away from the corners, which get torn, stapled and held."""
        left, top = self.width - self.inset - 1 - CODE_SIDE, self.head
        if self.edition == 1:
            left, top = (self.width - CODE_SIDE) / 2, self.height - self.foot - CODE_SIDE
        return Box(left, top, left + CODE_SIDE, top + CODE_SIDE)

    def code_box(self, index: int, count: int) -> Box:
        """Where the code of one of a page's puzzles is."""
        return self.code_area

    @property
    def markers_box(self) -> Box:
        bottom, height = self.height - self.foot, 15 if self.edition == 1 else self.mark_side
        return Box(self.width / 2 + 17.5, bottom - height, self.width - self.inset, bottom)

    @property
    def grey_line(self) -> Box | None:
        """A line as pale as light pencil. A scanner that loses it would lose the pencil too."""
        return self.markers_box._replace(top=self.markers_box.bottom)


@dataclass(frozen=True)
class Frame(Paper):
    """Small marks and a row of codes, around several puzzles or someone else's page."""

    mark_side: float = 10.0

    @property
    def puzzle_area(self) -> Box:
        """What lies here is clear of the marks, the codes and the white around them."""
        top, bottom = self.head + self.mark_side + QUIET_ZONE, self.code_area.top - QUIET_ZONE
        return self.marked_area._replace(top=top, bottom=bottom)

    @property
    def code_area(self) -> Box:
        inset, bottom = self.margin + self.mark_side + _CODE_GAP, self.height - self.foot
        return Box(inset, bottom - SMALL_CODE_SIDE, self.width - inset, bottom)

    @property
    def most_codes(self) -> int:
        fits = (self.code_area.width + _CODE_GAP) // (SMALL_CODE_SIDE + _CODE_GAP)
        return min(MOST_ON_A_PAGE, int(fits))

    def code_box(self, index: int, count: int) -> Box:
        area = self.code_area
        centre = self.width / 2 + (index - (count - 1) / 2) * (SMALL_CODE_SIDE + _CODE_GAP)
        return Box(
            centre - SMALL_CODE_SIDE / 2, area.top, centre + SMALL_CODE_SIDE / 2, area.bottom
        )

    def markers_beside(self, codes: int) -> Box | None:
        """The markers' box, if so many codes leave room for it."""
        area, free = self.code_area, self.code_box(codes - 1, codes).right + _CODE_GAP
        box = Box(max(free, area.right - 54), area.top + 5, area.right, area.bottom)
        return box if box.width >= 30 else None

    @property
    def grey_line(self) -> Box | None:
        right, y = self.width - self.margin, self.code_area.top + 3
        return Box(right - self.mark_side, y, right, y) if self.edition > 1 else None


# An inkjet may lose the last 15 mm, and A4 on Letter loses 18 mm besides the printer's margin.
# Marks 25 and 30 are never used, since each is too like its mirror image.
A4 = Paper("a4", 210.0, 297.0, 20, margin=12, head=14, foot=24)
LETTER = Paper("letter", 215.9, 279.4, 32, margin=12, head=14, foot=24)
PAPERS = {paper.name: paper for paper in (A4, LETTER)}
ANY_SIZE = {
    1: Frame("of unknown size", 200, 200, 16, margin=6, head=6, foot=6, edition=1),
    2: Frame("of unknown size", 200, 200, 44, margin=6, head=8, foot=17),
}
"""For each edition, the frame whose size only its codes tell."""
LAYOUTS = (
    A4,
    LETTER,
    Frame("a4", A4.width, A4.height, 36, margin=8, head=10, foot=23),
    Frame("letter", LETTER.width, LETTER.height, 40, margin=11, head=8, foot=17),
    Paper("a4", A4.width, A4.height, 0, margin=10, head=10, foot=10, edition=1),
    Paper("letter", LETTER.width, LETTER.height, 4, margin=10, head=10, foot=10, edition=1),
    Frame("a4", A4.width, A4.height, 8, margin=6, head=6, foot=6, edition=1),
    Frame("letter", LETTER.width, LETTER.height, 12, margin=6, head=6, foot=6, edition=1),
)


def paper_for(width: float, height: float, edition: int, framed: bool) -> Paper | None:
    """PDFs round their sizes, so a page within half a millimetre of A4 or Letter is one."""
    for paper in LAYOUTS:
        near = abs(width - paper.width) < 0.55 and abs(height - paper.height) < 0.55
        if near and paper.edition == edition and isinstance(paper, Frame) == framed:
            return paper
    return None


def frame_for(width: float, height: float, edition: int = EDITION) -> Frame:
    width, height = round(width, 1), round(height, 1)
    if isinstance(frame := paper_for(width, height, edition, framed=True), Frame):
        return frame
    name = f"{width:g} by {height:g} mm"
    return replace(ANY_SIZE[edition], name=name, width=width, height=height)


@dataclass(frozen=True)
class Placement:
    """Where a drawing lies on a page."""

    page: XY
    """Width and height."""
    origin: XY
    """Where the drawing's (0, 0) is."""
    cell: float

    def point(self, at: XY) -> XY:
        return self.origin[0] + at[0] * self.cell, self.origin[1] + at[1] * self.cell

    def box(self, box: Box) -> Box:
        return Box(*self.point((box.left, box.top)), *self.point((box.right, box.bottom)))


def place(drawing: Drawing, paper: Paper = A4) -> Placement:
    """The default placement. It follows from the drawing alone, so it is known without the code."""
    return place_within(drawing, paper, paper.puzzle_area)


def place_within(drawing: Drawing, paper: Paper, area: Box) -> Placement:
    bounds = drawing.bounds
    fits = min(area.width / bounds.width, area.height / bounds.height, LARGEST_CELL)
    cell = math.floor(fits * 100) / 100
    x = area.centre[0] - bounds.centre[0] * cell
    y = area.top + (area.height - bounds.height * cell) / 3 - bounds.top * cell
    return Placement((paper.width, paper.height), (round(x, 1), round(y, 1)), cell)
