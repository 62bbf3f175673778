"""Pages as a PDF by reportlab: as drawn, with outlined type, with pictures, turned or scanned."""

import io
from functools import cache

import cv2
import numpy as np
import pypdf
import pypdfium2
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tests.benchmarks.own_pdf.figures import moved
from tests.benchmarks.own_pdf.pages import Page
from tests.benchmarks.own_pdf.shapes import Disc, Text

_EM = 256


@cache
def _face(font):
    return ImageFont.truetype(f"{font}.ttf", _EM)


@cache
def _registered(font):
    if font not in pdfmetrics.standardFonts:
        pdfmetrics.registerFont(TTFont(font, _face(font).path))
    return font


@cache
def _glyph(font, letter):
    """Its contours and its advance, in ems."""
    picture = Image.new("L", (2 * _EM, 2 * _EM))
    ImageDraw.Draw(picture).text((_EM / 2, _EM * 1.5), letter, 255, _face(font), "ls")
    ink = (np.asarray(picture) > 100).astype(np.uint8)
    contours, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    rings = [cv2.approxPolyDP(ring, 1.2, True)[:, 0] / _EM - (0.5, 1.5) for ring in contours]
    return rings, _face(font).getlength(letter) / _EM


def _trace(canvas, rings, closed):
    path = canvas.beginPath()
    for first, *rest in rings:
        path.moveTo(first[0] * mm, -first[1] * mm)
        for x, y in rest:
            path.lineTo(x * mm, -y * mm)
        if closed:
            path.close()
    return path


def _text(canvas, text, outlined):
    canvas.setFillColor(text.colour)
    width = pdfmetrics.stringWidth(text.text, _registered(text.font), text.size)
    x = text.x - text.anchor * width
    if not outlined:
        canvas.setFont(text.font, text.size * mm)
        canvas.drawString(x * mm, -text.baseline * mm, text.text)
        return
    for letter in text.text:
        rings, advance = _glyph(text.font, letter)
        if rings:
            placed = [(ring * text.size + (x, text.baseline)).tolist() for ring in rings]
            canvas.drawPath(_trace(canvas, placed, True), stroke=0, fill=1)
        x += advance * text.size


def _draw(canvas, shapes, outlined=False):
    for shape in shapes:
        if isinstance(shape, Text):
            _text(canvas, shape, outlined)
            continue
        paint = {"stroke": int(shape.width > 0), "fill": int(bool(shape.fill))}
        dash = getattr(shape, "dash", 0) * mm
        canvas.setFillColor(shape.fill or shape.colour)
        canvas.setStrokeColor(shape.colour)
        canvas.setLineWidth(shape.width * mm)
        canvas.setDash([dash, dash] if dash else [])
        canvas.setLineCap(0 if dash else 2)
        if isinstance(shape, Disc):
            canvas.circle(shape.x * mm, -shape.y * mm, shape.radius * mm, **paint)
        else:
            canvas.drawPath(_trace(canvas, [shape.points], shape.closed), **paint)


def _pdf(pages, paint):
    canvas = Canvas(file := io.BytesIO(), invariant=True)
    for page in pages:
        canvas.setPageSize((page.size[0] * mm, page.size[1] * mm))
        canvas.translate(0, page.size[1] * mm)
        paint(canvas, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _everything(page):
    return [*page.shapes, *(shape for placed in page.grids for shape in placed.figure.shapes())]


def _picture(page, dpi):
    """Drawn large and shrunk, since PDFium widens a line to a whole pixel."""
    document = pypdfium2.PdfDocument(_pdf([page], lambda c, p: _draw(c, _everything(p))))
    picture = document[0].render(scale=2 * dpi / 72).to_pil().reduce(2)
    document.close()
    return picture


def _embed(canvas, picture, kind, x, y, width, height):
    picture.save(file := io.BytesIO(), kind, quality=70)
    canvas.drawImage(ImageReader(file), x * mm, -(y + height) * mm, width * mm, height * mm)


def drawn(pages, path, rng, outlined=False):
    path.write_bytes(_pdf(pages, lambda canvas, page: _draw(canvas, _everything(page), outlined)))


def pictured(pages, path, rng):
    """Each grid is a picture, as pasted from a puzzle editor."""

    def paint(canvas, page):
        _draw(canvas, page.shapes)
        for figure in (placed.figure for placed in page.grids):
            left, top, right, bottom = figure.box(figure.puzzle.margin + 0.25)
            shapes = [moved(shape, -left, -top) for shape in figure.shapes()]
            part = Page((right - left, bottom - top), page.font, shapes)
            picture = _picture(part, rng.randint(30, 56) * 25.4 / figure.cell)
            _embed(canvas, picture, rng.choice(["PNG", "JPEG"]), left, top, *part.size)

    path.write_bytes(_pdf(pages, paint))


def scanned(pages, path, rng, dpi=200, skew=0.7, threshold=None):
    def paint(canvas, page):
        grey, angle = np.asarray(_picture(page, dpi).convert("L")), rng.uniform(-skew, skew)
        turn = cv2.getRotationMatrix2D((page.size[0] / 2, page.size[1] / 2), angle, 1)
        for placed in page.grids:
            corners = np.reshape(placed.box, (2, 2))
            middle = corners.mean(axis=0)
            placed.box = tuple((corners + turn @ (*middle, 1) - middle).ravel().tolist())
        turn[:, 2] *= grey.shape[1] / page.size[0]
        grey = cv2.warpAffine(grey, turn, grey.shape[::-1], borderValue=255)
        noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(grey.shape, np.float32)
        grey = (cv2.GaussianBlur(grey, (0, 0), 0.6) * np.float32(0.86) + 24 + 5 * noise).clip(
            0, 255
        )
        if threshold:
            grey = (grey > threshold) * 255
        picture = Image.fromarray(grey.astype(np.uint8))
        _embed(canvas, picture, "PNG" if threshold else "JPEG", 0, 0, *page.size)

    path.write_bytes(_pdf(pages, paint))


def turned(write, angles):
    """Pages are stored on their side or head, and say how a viewer turns them upright."""

    def write_turned(pages, path, rng):
        write(pages, path, rng)
        document = pypdf.PdfWriter(clone_from=path)
        for page in document.pages:
            angle, (width, height) = rng.choice(angles), map(float, page.mediabox.upper_right)
            shift = {0: (0, 0), 90: (height, 0), 180: (width, height), 270: (0, width)}[angle]
            page.add_transformation(pypdf.Transformation().rotate(angle).translate(*shift))
            page.mediabox.upper_right = (height, width) if angle % 180 else (width, height)
            page.rotate(angle).compress_content_streams()
        document.write(path)

    return write_turned
