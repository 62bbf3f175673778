"""Booklets to read rather than to solve on: the instructions, and the solutions."""

from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import Box, Drawing
from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.sheets import lettering, shapes
from scanner.sheets.layout import A4, Paper
from scanner.sheets.pdf import Pdf
from scanner.sheets.printer import title_line
from scanner.sheets.sheet import LONGEST_RULES, Heading

_MARGIN = 18.0
_TYPE, _LEADING = 3.4, 4.6
_TALLEST, _LARGEST_CELL = 92.0, 9.0
_MOST_PIXELS = 1600


@dataclass(frozen=True)
class Section:
    heading: Heading
    figures: tuple[tuple[str, Drawing], ...] = ()
    """Drawings to stand side by side, each under its caption."""
    picture: bytes = b""
    """A PNG or JPEG to stand in their place."""
    opens: bool = False
    """Whether it heads a round, on a new page."""


def print_reference(title: str, sections: Iterable[Section], paper: Paper = A4) -> bytes:
    pdf = Pdf(title)
    canvas = pdf.canvas
    area = Box(_MARGIN, _MARGIN + 6, paper.width - _MARGIN, paper.height - _MARGIN)
    y = _begin_page(pdf, title, paper, area)
    for section in sections:
        lines = list(lettering.wrap(section.heading.rules[:LONGEST_RULES], _TYPE, area.width))
        room = area.width / max(len(section.figures), 1)
        bounds = [drawing.bounds for _, drawing in section.figures]
        cell = min(
            [_LARGEST_CELL, *(min((room - 4) / b.width, _TALLEST / b.height) for b in bounds)]
        )
        height = 11 + len(lines) * _LEADING + max((6 + b.height * cell for b in bounds), default=0)
        height += (6 + _TALLEST) * bool(section.picture)
        if y > area.top and (section.opens or y + height > area.bottom):
            y = _begin_page(pdf, title, paper, area)
        title_line(canvas, section.heading, area, y + 5, 0.95 if section.opens else 0.7)
        for number, line in enumerate(lines, 1):
            lettering.write(canvas, area.left, y + 8 + number * _LEADING, line, _TYPE)
        top = y + 17 + len(lines) * _LEADING
        if section.picture:
            _draw_picture(canvas, section, Box(area.left, top, area.right, top + _TALLEST))
        for place, (caption, drawing) in enumerate(section.figures):
            middle, box = area.left + (place + 0.5) * room, drawing.bounds
            lettering.write(canvas, middle, top - 1, caption, 2.8, align=0.5, bold=True)
            shapes.draw(
                canvas, drawing, (middle - box.centre[0] * cell, top - box.top * cell), cell
            )
        y += height + 6
    return pdf.finish()


def _draw_picture(canvas: Canvas, section: Section, box: Box) -> None:
    try:
        picture = load_picture(section.picture, colour=True, side=_MOST_PIXELS)
    except Refusal:
        raise Refusal("its picture is damaged or too large", section.heading.title) from None
    image = Image.fromarray(picture[..., ::-1])
    image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, box.left, box.bottom)
    canvas.drawImage(ImageReader(image), 0, 0, box.width, box.height, preserveAspectRatio=True)
    canvas.restoreState()


def _begin_page(pdf: Pdf, title: str, paper: Paper, area: Box) -> float:
    pdf.begin_page(paper)
    canvas = pdf.canvas
    lettering.write(canvas, area.left, _MARGIN, title, 3.4)
    lettering.write(canvas, area.right, _MARGIN, str(canvas.getPageNumber()), 3.4, align=1)
    return area.top
