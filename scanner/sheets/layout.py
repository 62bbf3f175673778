"""Where things lie on a sheet, in millimetres from its top left.

Sheets outlive releases: the corner marks and the default placement must never change. A new
layout takes new mark numbers.
"""

import math
from dataclasses import dataclass

import cv2

from judge.boards.drawing import XY, Box, Drawing

MARK_DICTIONARY = cv2.aruco.DICT_5X5_50
MARK_SIDE = 12.0
MARGIN = 10.0
CODE_SIDE = 23.0
LARGEST_CELL = 16.0
SMALL_CODE_SIDE = 17.0
QUIET_ZONE = 2.0
MOST_ON_A_PAGE = 8
ANY_SIZE = 16
"""The first mark of a frame whose size only its codes tell."""
_CODE_GAP = 4.0


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float
    first_mark: int
    margin: float = MARGIN
    mark_side: float = MARK_SIDE

    @property
    def marks(self) -> dict[int, Box]:
        """The corner marks by their ArUco numbers, clockwise from the top left."""
        edge, side = self.margin, self.mark_side
        right, bottom = self.width - edge - side, self.height - edge - side
        corners = [(edge, edge), (right, edge), (right, bottom), (edge, bottom)]
        return {
            self.first_mark + number: Box(x, y, x + side, y + side)
            for number, (x, y) in enumerate(corners)
        }

    @property
    def puzzle_area(self) -> Box:
        return Box(MARGIN + 2, 74, self.width - MARGIN - 2, self.height - 38)

    @property
    def code_area(self) -> Box:
        """Away from the corners, which get torn, stapled and held."""
        left, bottom = (self.width - CODE_SIDE) / 2, self.height - MARGIN
        return Box(left, bottom - CODE_SIDE, left + CODE_SIDE, bottom)

    def code_box(self, index: int, count: int) -> Box:
        """Where the code of one of a page's puzzles is."""
        return self.code_area


@dataclass(frozen=True)
class Frame(Paper):
    """Small marks and a row of codes, around several puzzles or someone else's page."""

    margin: float = 6.0
    mark_side: float = 10.0

    @property
    def puzzle_area(self) -> Box:
        """What lies here is clear of the marks, the codes and the white around them."""
        return Box(
            self.margin,
            self.margin + self.mark_side + QUIET_ZONE,
            self.width - self.margin,
            self.code_area.top - QUIET_ZONE,
        )

    @property
    def code_area(self) -> Box:
        inset, bottom = self.margin + self.mark_side + _CODE_GAP, self.height - self.margin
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


A4 = Paper("a4", 210.0, 297.0, first_mark=0)
LETTER = Paper("letter", 215.9, 279.4, first_mark=4)
PAPERS = {paper.name: paper for paper in (A4, LETTER)}
FRAMES = (Frame("a4", A4.width, A4.height, 8), Frame("letter", LETTER.width, LETTER.height, 12))


def frame_for(width: float, height: float) -> Frame:
    """PDFs round their sizes, so a page within half a millimetre of A4 or Letter is one."""
    width, height = round(width, 1), round(height, 1)
    for frame in FRAMES:
        if abs(width - frame.width) < 0.55 and abs(height - frame.height) < 0.55:
            return frame
    return Frame(f"{width:g} by {height:g} mm", width, height, ANY_SIZE)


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
