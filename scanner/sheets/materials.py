"""Pages of things that are handed out but never scanned: pieces to cut out, plans and posters."""

from collections.abc import Iterable

from judge.puzzles.boards.drawing import Box, Material
from scanner.sheets import lettering, shapes
from scanner.sheets.layout import A4, Paper
from scanner.sheets.pdf import Pdf
from scanner.sheets.printer import title_line
from scanner.sheets.sheet import Heading

_MARGIN = 14.0


def print_materials(materials: Iterable[Material], paper: Paper = A4, scale: float = 1) -> bytes:
    """Prints each on a page of its own, as large as it fits."""
    pdf = Pdf("Team materials", scale)
    canvas = pdf.canvas
    area = Box(_MARGIN, _MARGIN, paper.width - _MARGIN, paper.height - _MARGIN)
    for material in materials:
        pdf.begin_page(paper)
        title_line(canvas, Heading(material.title), area, area.top + 6, 0.8)
        y = area.top + 11
        for line in lettering.wrap(material.note, 3.6, area.width):
            lettering.write(canvas, area.left, y := y + 5, line, 3.6)
        box = material.drawing.bounds
        cell = min(area.width / box.width, (area.bottom - y - 5) / box.height)
        origin = paper.width / 2 - box.centre[0] * cell, y + 5 - box.top * cell
        shapes.draw(canvas, material.drawing, origin, cell)
    return pdf.finish()
