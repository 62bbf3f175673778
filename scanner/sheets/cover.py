"""The pages of a booklet that have nothing to solve. They carry a code, so a stack knows them."""

import math
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import BLACK, Box, Drawing
from judge.puzzles.reading import SheetCode
from scanner.sheets import lettering, shapes
from scanner.sheets.layout import A4, LARGEST_CELL, Frame, Paper, frame_for
from scanner.sheets.lettering import QUIET, fitted, ink

_TALLEST_ROW = 8.0
_MOST_ROWS = 18


@dataclass(frozen=True)
class Front:
    """What every cover of a round says."""

    event: str
    title: str
    facts: str
    notice: str
    points: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Cover:
    front: Front
    holder: tuple[tuple[str, str], ...]
    """Labels and values: two for whole lines, then those that share one. Blanks are to fill in."""
    code: SheetCode
    paper: Paper = A4


@dataclass(frozen=True)
class Facing:
    """A left-hand page: a worked example under its captions."""

    figures: tuple[tuple[str, Drawing], ...]
    code: SheetCode
    paper: Paper = A4


@dataclass(frozen=True)
class Blank:
    """A blank page of a two-sided booklet. A solver may draw a grid again on it."""

    code: SheetCode
    paper: Paper = A4


def frame_of(paper: Paper) -> Frame:
    return frame_for(paper.width, paper.height)


def _area(page: Cover) -> Box:
    return frame_of(page.paper).puzzle_area.grown(-12)


def draw_front(canvas: Canvas, cover: Cover) -> None:
    front, area = cover.front, _area(cover)
    ink(canvas, QUIET)
    fitted(canvas, area.left, area.top, front.event, 5, area.width)
    ink(canvas, BLACK)
    fitted(canvas, area.left, area.top + 13, front.title, 10, area.width, bold=True)
    fitted(canvas, area.left, area.top + 22, front.facts, 4.2, area.width)
    y = area.top + 76
    for line in lettering.wrap(front.notice, 3.4, area.width):
        lettering.write(canvas, area.left, y := y + 4.8, line, 3.4)
    _points(canvas, front, Box(area.left, y + 5, area.right, area.bottom - 18))
    labels = ("Finish time (min:s left)", "Proctor", "Points", "Bonus", "Total")
    step, top = area.width / len(labels), area.bottom - 8
    canvas.setLineWidth(0.3)
    for number, label in enumerate(labels):
        canvas.rect(area.left + number * step, top, step, 16)
        lettering.write(canvas, area.left + number * step + 1.5, top + 4, label, 2.8)


def _points(canvas: Canvas, front: Front, area: Box) -> None:
    columns = max(1, math.ceil(len(front.points) / _MOST_ROWS))
    rows = max(1, math.ceil(len(front.points) / columns))
    across, down = (area.width + 6) / columns, min(_TALLEST_ROW, area.height / rows)
    size = min(3.8, down * 0.55)
    canvas.setLineWidth(0.15)
    for number, (label, points) in enumerate(front.points):
        left, top = area.left + number // rows * across, area.top + number % rows * down
        box, base = left + across - 6 - 12, top + down / 2 + size * 0.36
        canvas.rect(left, top, across - 6, down)
        canvas.line(box, top, box, top + down)
        fitted(canvas, left + 1.5, base, label, size, max(1, box - left - 13))
        lettering.write(canvas, box - 1.5, base, str(points), size, align=1)


def draw_holder(canvas: Canvas, cover: Cover) -> None:
    area = _area(cover)
    lines = [cover.holder[:1], cover.holder[1:2], cover.holder[2:]]
    canvas.setLineWidth(0.2)
    for row, line in enumerate(lines):
        y = area.top + 40 + row * 15
        for place, (label, value) in enumerate(line):
            step = (area.width + 6) / len(line)
            left = area.left + place * step
            ink(canvas, QUIET)
            lettering.write(canvas, left, y, label, 3.4)
            canvas.line(left + 17, y + 2, left + step - 6, y + 2)
            ink(canvas, BLACK)
            fitted(canvas, left + 18, y, value, 7, step - 25, bold=not row)


def draw_figures(canvas: Canvas, page: Facing) -> None:
    area = frame_of(page.paper).puzzle_area.grown(-4)
    down, bounds = area.height / len(page.figures), [it.bounds for _, it in page.figures]
    cell = min(LARGEST_CELL, *(min(area.width / b.width, (down - 14) / b.height) for b in bounds))
    for number, (caption, drawing) in enumerate(page.figures):
        top, box, middle = area.top + number * down, drawing.bounds, area.centre[0]
        ink(canvas, BLACK)
        lettering.write(canvas, middle, top + 6, caption, 5.5, align=0.5, bold=True)
        origin = middle - box.centre[0] * cell, top + 9 - box.top * cell
        shapes.draw(canvas, drawing, origin, cell)


def draw_blank(canvas: Canvas, page: Blank) -> None:
    """Its words lie between the marks, so that any ink below them is the solver's."""
    frame = frame_of(page.paper)
    whose = f"Spare {page.code.spare}" if page.code.spare else f"Number {page.code.competitor}"
    ink(canvas, QUIET)
    words = f"This page is blank. {whose}"
    lettering.write(canvas, frame.width / 2, frame.head + 5, words, 3.4, align=0.5)
