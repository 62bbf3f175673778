"""Draws a puzzle's primitives on a PDF page, for the printer and for the scanner's template."""

import io

from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import XY, Box, Circle, Drawing, Polygon, Shape, Stroke, Text
from scanner.pictures import Picture, load_picture
from scanner.sheets import lettering

_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}


def draw(canvas: Canvas, drawing: Drawing, origin: XY, cell: float) -> None:
    """Draw on a canvas whose y runs down."""
    canvas.saveState()
    canvas.transform(cell, 0, 0, cell, *origin)
    for shape in drawing.shapes:
        canvas.saveState()
        _draw_shape(canvas, shape)
        canvas.restoreState()
    canvas.restoreState()


def render(drawing: Drawing, box: Box, pixels_per_cell: float) -> Picture:
    """A grey picture of that part of the drawing, as it is printed."""
    width, height = round(box.width * pixels_per_cell), round(box.height * pixels_per_cell)
    pdf = io.BytesIO()
    canvas = Canvas(pdf, pagesize=(width, height), pageCompression=0)
    canvas.transform(1, 0, 0, -1, 0, height)
    origin = (-box.left * pixels_per_cell, -box.top * pixels_per_cell)
    draw(canvas, drawing, origin, pixels_per_cell)
    canvas.showPage()
    canvas.save()
    return load_picture(pdf.getvalue(), side=max(width, height))


def _draw_shape(canvas: Canvas, shape: Shape) -> None:
    if isinstance(shape, Text):
        canvas.setFillColor(shape.colour)
        canvas.setStrokeColor(shape.colour)
        canvas.translate(*shape.at)
        canvas.rotate(shape.turn)
        baseline = shape.size * lettering.CAP_HEIGHT / 2
        align = _ALIGN[shape.align]
        lettering.write(canvas, 0, baseline, shape.text, shape.size, align=align, bold=shape.bold)
        return
    path = canvas.beginPath()
    if isinstance(shape, Circle):
        path.circle(*shape.centre, shape.radius)
    else:
        path.moveTo(*shape.points[0])
        for point in shape.points[1:]:
            path.lineTo(*point)
    canvas.setLineWidth(shape.width)
    if isinstance(shape, Stroke):
        canvas.setStrokeColor(shape.colour)
        canvas.setLineJoin(1)
        canvas.setLineCap(0 if shape.dash else 1)
        canvas.setDash(list(shape.dash or ()))
        canvas.drawPath(path, stroke=1, fill=0)
        return
    if isinstance(shape, Polygon):
        path.close()
    if shape.fill:
        canvas.setFillColor(shape.fill)
    if shape.outline:
        canvas.setStrokeColor(shape.outline)
    canvas.drawPath(path, stroke=int(bool(shape.outline)), fill=int(bool(shape.fill)))
