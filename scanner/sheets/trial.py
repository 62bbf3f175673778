"""The trial page: marks to copy in pencil, and printing whose true darkness is known."""

from dataclasses import dataclass
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import BLACK, GREY, Box, Drawing
from judge.puzzles.reading import SheetCode
from scanner.sheets import lettering, shapes
from scanner.sheets.layout import A4, Paper, Placement
from scanner.sheets.lettering import QUIET, fitted, ink

# Trial pages outlive releases, so none of these may move.
DOWN_BAR, ACROSS_BAR = Box(13, 30, 16, 228), Box(26, 235, 190, 238)
"""Solid black, to show pale toner and bands in either direction."""
BLOCK = Box(28, 216, 46, 228)
"""Solid black. The other side has nothing behind it."""
TINT, TINT_DARKNESS = Box(54, 216, 72, 228), 0.15
PLEDGE = Box(138, 216, 150, 228)
"""No scan can tell how the sides lie on the paper, so a person shades this if they lie rightly."""
_LEFT, _RIGHT = 22.0, 196.0
_CELL, _MODEL_CELL = 9.0, 5.0
_COLUMNS, _ROWS = (70.0, 138.0), (73.0, 124.0, 175.0)


class Exercise(NamedTuple):
    title: str
    words: str
    model: Drawing
    grids: tuple[Drawing, ...]
    """One for each pressure."""


@dataclass(frozen=True)
class TrialPage:
    title: str
    words: str
    code: SheetCode
    paper: Paper = A4
    exercises: tuple[Exercise, ...] = ()
    pledge: str = ""


def placement_of(paper: Paper, row: int, column: int) -> Placement:
    return Placement((paper.width, paper.height), (_COLUMNS[column], _ROWS[row]), _CELL)


def behind(box: Box, paper: Paper) -> Box:
    return box._replace(left=paper.width - box.right, right=paper.width - box.left)


def draw_trial(canvas: Canvas, page: TrialPage) -> None:
    ink(canvas, BLACK)
    fitted(canvas, _LEFT + 5, 17, page.title, 6, _RIGHT - _LEFT - 14, bold=True)
    _paragraph(canvas, page.words, _LEFT, 26, 3.4, _RIGHT - _LEFT)
    if not page.exercises:
        return
    for row, (exercise, top) in enumerate(zip(page.exercises, _ROWS, strict=True)):
        ink(canvas, BLACK)
        lettering.write(canvas, _LEFT, top - 2, exercise.title, 4.2, bold=True)
        shapes.draw(canvas, exercise.model, (_LEFT, top), _MODEL_CELL)
        _paragraph(canvas, exercise.words, _LEFT, top + 16.5, 2.8, 33)
        for column, grid in enumerate(exercise.grids):
            shapes.draw(canvas, grid, placement_of(page.paper, row, column).origin, _CELL)
    for box, darkness in ((DOWN_BAR, 1), (ACROSS_BAR, 1), (BLOCK, 1), (TINT, TINT_DARKNESS)):
        canvas.setFillGray(1 - darkness)
        canvas.rect(box.left, box.top, box.width, box.height, stroke=0, fill=1)
    ink(canvas, BLACK if page.pledge else QUIET)
    words = page.pledge or "The bars and patches test the printer and the scanner. Keep them clean."
    _paragraph(canvas, words, TINT.right + 9, PLEDGE.top - 1.5, 2.8, 54)
    if page.pledge:
        canvas.setStrokeColor(GREY)
        canvas.setLineWidth(0.25)
        canvas.rect(PLEDGE.left, PLEDGE.top, PLEDGE.width, PLEDGE.height)


def _paragraph(canvas: Canvas, words: str, x: float, y: float, size: float, width: float) -> None:
    for number, line in enumerate(lettering.wrap(words, size, width), 1):
        lettering.write(canvas, x, y + number * size * 1.35, line, size)
