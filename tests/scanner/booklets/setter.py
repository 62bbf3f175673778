"""A booklet as another setter would draw it: none of our printer, fonts or line weights."""

import io
from functools import cache
from itertools import pairwise

import pypdf
from pypdf.generic import RectangleObject
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hall.bundled import example_path
from judge.puzzles.boards.drawing import Box, Circle, Polygon, Stroke, Text
from judge.puzzles.formats import parse

# Page, left, top, and the cell's width and height, in millimetres.
LAYOUT = {
    "sudoku": (1, 20, 30, 10.5, 10.5),
    "slitherlink": (1, 95, 185, 9.6, 9.6),
    "masyu": (2, 15, 40, 11, 11),
    "nurikabe": (2, 160, 45, 9, 9.6),
    "trid": (3, 14, 50, 10, 10),
}
SIZES = [(210, 297), (210, 297), (279.4, 215.9), (148, 210)]


@cache
def board(genre):
    return parse(example_path(genre).read_text("utf-8"))


def grid_box(genre, layout=LAYOUT):
    _, left, top, across, down = layout[genre]
    grid = board(genre).puzzle.template().drawing.grid
    return Box(left, top, left + grid.width * across, top + grid.height * down)


def draw(canvas, genre, place, height, font, changes):
    """Only where the clues and cells are is taken from the puzzle."""
    _, left, top, across, down = place
    template = board(genre).puzzle.template()

    def at(x, y):
        return (left + x * across) * mm, (height - top - y * down) * mm

    def rule(start, end, width):
        canvas.setLineWidth(width)
        canvas.line(*at(*start), *at(*end))

    rows, columns = template.square or (-1, -1)
    for x in range(columns + 1):
        for y in range(rows + 1):
            if genre == "slitherlink":
                canvas.circle(*at(x, y), 1.1, stroke=0, fill=1)
                continue
            box = 3 if genre == "sudoku" else 100
            wall = (x % box == 0 or x == columns) and changes.get((x, y)) != "thin"
            rule((x, y), (x, min(y + 1, rows)), 1.7 if wall else 0.35)
            rule((x, y), (min(x + 1, columns), y), 1.7 if y % box == 0 or y == rows else 0.35)
    texts = {it.at: it for it in template.drawing.shapes if isinstance(it, Text)}
    texts |= {point: Text(point, text) for point, text in changes.items() if text[0].isdigit()}
    for shape in template.drawing.shapes:
        canvas.setLineWidth(0.9)
        if isinstance(shape, Circle) and shape.radius > 0.15:
            black = {"o": False, "@": True}.get(changes.get(shape.centre), shape.fill == "#000000")
            canvas.setFillGray(0 if black else 1)
            radius = 0.31 if template.square else shape.radius * 0.96
            canvas.circle(*at(*shape.centre), radius * across * mm, fill=1)
        elif isinstance(shape, Stroke | Polygon) and not template.square:
            points = shape.points + shape.points[:1] * isinstance(shape, Polygon)
            for start, end in pairwise(points):
                rule(start, end, 0.5)
    canvas.setFillGray(0)
    for point, text in texts.items():
        size = text.size * 1.15 * across * mm
        canvas.setFont(font, size)
        x, y = at(*point)
        canvas.drawCentredString(x, y - 0.35 * size, "" if changes.get(point) == "-" else text.text)


def booklet(
    changes=None, layout=LAYOUT, sizes=SIZES, fonts=("Times-Bold", "Helvetica", "Courier-Bold")
):
    """A cover, a full page with thin margins, a turned and cropped page, and a small one."""
    pdf = io.BytesIO()
    canvas = Canvas(pdf, invariant=True)
    for page, (width, height) in enumerate(sizes):
        canvas.setPageSize((width * mm, height * mm))
        if page == 2:  # Stored on its side, with a bleed that the crop box hides.
            canvas.setPageSize((height * mm + 50, width * mm + 70))
            canvas.rect(0, 0, 15, 900, fill=1)
            canvas.transform(0, 1, -1, 0, height * mm + 20, 30)
        canvas.setFont("Times-Italic", 15)
        margin = 7 if page == 1 else 25
        canvas.drawString(margin * mm, (height - margin - 4) * mm, "National Championship, round 2")
        canvas.drawRightString((width - margin) * mm, margin * mm, f"Page {page + 1}")
        if page == 1:  # A worked example, which is no puzzle of the event.
            canvas.grid(*([(start + 8 * n) * mm for n in range(5)] for start in (140, 210)))
            canvas.drawString(20 * mm, 150 * mm, "Draw a single loop. Numbers count its sides.")
        for genre, place in layout.items():
            if place[0] == page:
                font = fonts[(page - 1) % len(fonts)]
                draw(canvas, genre, place, height, font, (changes or {}).get(genre, {}))
        canvas.showPage()
    canvas.save()
    writer = pypdf.PdfWriter(clone_from=pdf)
    if len(sizes) > 2:
        width, height = sizes[2]
        writer.pages[2].cropbox = RectangleObject((20, 30, 20 + height * mm, 30 + width * mm))
        writer.pages[2].rotate(90)
    return written(writer)


def written(writer):
    pdf = io.BytesIO()
    writer.write(pdf)
    return pdf.getvalue()
