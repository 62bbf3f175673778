"""Draws pages in the ways of several setters, in millimetres from the top left."""

import io
from itertools import product

import cv2
import numpy as np
from PIL import Image
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from scanner.pictures import load_picture


class Pages:
    def __init__(self):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, pagesize=(210 * mm, 297 * mm))

    def next(self):
        self.canvas.showPage()

    def pdf(self):
        self.canvas.save()
        return self.file.getvalue()

    def text(self, x, y, text, size=3.5, bold=False, centred=False, grey=0):
        self.canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size * mm)
        self.canvas.setFillGray(grey)
        draw = self.canvas.drawCentredString if centred else self.canvas.drawString
        draw(x * mm, (297 - y) * mm, text)

    def rules(self, x, y, lines=3):
        for line in range(lines):
            words = (
                "Place 1 to 9 in the cells, so that each row and each column holds all digits once."
            )
            self.text(x, y + 4.4 * line, words)

    def line(self, *points, width=0.2, dash=(), grey=0):
        self.canvas.setLineWidth(width * mm)
        self.canvas.setStrokeGray(grey)
        self.canvas.setDash([it * mm for it in dash])
        for (x, y), (far, low) in zip(points, points[1:], strict=False):  # noqa: RUF007
            self.canvas.line(x * mm, (297 - y) * mm, far * mm, (297 - low) * mm)

    def frame(self, x, y, across, down, **how):
        self.line((x, y), (x + across, y), (x + across, y + down), (x, y + down), (x, y), **how)

    def fill(self, x, y, across, down, grey=0):
        self.canvas.setFillGray(grey)
        self.canvas.rect(x * mm, (297 - y - down) * mm, across * mm, down * mm, stroke=0, fill=1)

    def dot(self, x, y, radius, grey=0, ring=False):
        self.canvas.setFillGray(grey)
        self.canvas.setDash([])
        self.canvas.circle(x * mm, (297 - y) * mm, radius * mm, stroke=ring, fill=1)

    def grid(self, x, y, rows, columns, cell, frame=0.6, **how):
        for row in range(1, rows):
            self.line((x, y + row * cell), (x + columns * cell, y + row * cell), **how)
        for column in range(1, columns):
            self.line((x + column * cell, y), (x + column * cell, y + rows * cell), **how)
        if frame:
            self.frame(x, y, columns * cell, rows * cell, width=frame)

    def dots(self, x, y, rows, columns, cell):
        for row, column in product(range(rows + 1), range(columns + 1)):
            self.dot(x + column * cell, y + row * cell, max(0.3, cell / 16))

    def clues(self, x, y, cell, texts, **how):
        for (row, column), text in texts.items():
            at = x + (column + 0.5) * cell, y + (row + 0.72) * cell
            self.text(*at, text, 0.62 * cell, centred=True, **how)


def scanned(pdf, degrees, pages=1):
    """As an office scanner would give it: grey, soft, grainy and askew."""
    out, chance = Pages(), np.random.default_rng(1)
    for page in range(pages):
        picture = load_picture(pdf, page, side=2340)
        height, width = picture.shape
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        picture = cv2.warpAffine(picture, turn, (width, height), borderValue=255)
        grain = chance.standard_normal(picture.shape, np.float32) * 6
        picture = 25 + 0.84 * cv2.GaussianBlur(picture, (0, 0), 0.8) + grain
        file = io.BytesIO()
        Image.fromarray(picture.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=60)
        out.canvas.drawImage(ImageReader(io.BytesIO(file.getvalue())), 0, 0, 210 * mm, 297 * mm)
        out.next()
    return out.pdf()
