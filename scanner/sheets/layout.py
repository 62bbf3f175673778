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


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float
    first_mark: int

    @property
    def marks(self) -> dict[int, Box]:
        """The corner marks by their ArUco numbers, clockwise from the top left."""
        right, bottom = self.width - MARGIN - MARK_SIDE, self.height - MARGIN - MARK_SIDE
        corners = [(MARGIN, MARGIN), (right, MARGIN), (right, bottom), (MARGIN, bottom)]
        return {
            self.first_mark + number: Box(x, y, x + MARK_SIDE, y + MARK_SIDE)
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


A4 = Paper("a4", 210.0, 297.0, first_mark=0)
LETTER = Paper("letter", 215.9, 279.4, first_mark=4)
PAPERS = {paper.name: paper for paper in (A4, LETTER)}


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
    area, bounds = paper.puzzle_area, drawing.bounds
    fits = min(area.width / bounds.width, area.height / bounds.height, LARGEST_CELL)
    cell = math.floor(fits * 100) / 100
    x = area.centre[0] - bounds.centre[0] * cell
    y = area.top + (area.height - bounds.height * cell) / 3 - bounds.top * cell
    return Placement((paper.width, paper.height), (round(x, 1), round(y, 1)), cell)
