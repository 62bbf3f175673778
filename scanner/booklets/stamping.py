"""Prints a booklet for many people. Each of its pages is stored once, and stays as it was drawn."""

import io
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import cv2
import pypdf
from pypdf.generic import NameObject, RectangleObject
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas as PdfCanvas

from judge.puzzles.boards.drawing import BLACK, Box
from judge.puzzles.reading import Original, SheetCode, Template
from judge.refusal import Refusal
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.margins import Fit, fit_page, name_line
from scanner.reading.canvas import CELL, Canvas
from scanner.sheets import lettering
from scanner.sheets.code import NO_PUZZLE
from scanner.sheets.layout import Placement
from scanner.sheets.stamping import stamp_frame


class Grid(NamedTuple):
    puzzle: int
    revision: int
    template: Template
    spot: Spot


class Recipient(NamedTuple):
    name: str
    """What heads each page."""
    code: SheetCode
    """Its puzzle and revision are filled in for each grid."""


def original_of(booklet: Booklet, grid: Grid) -> Original:
    drawing = grid.template.drawing
    part = Canvas.around(drawing).box
    across, down = grid.spot.cell(drawing)
    picture = booklet.cut(grid.spot, drawing, part, CELL)
    return Original(cv2.imencode(".png", picture)[1].tobytes(), part, down / across)


def stamp_booklets(
    booklet: Booklet,
    grids: Sequence[Grid],
    recipients: Iterable[Recipient],
    title: str,
    only: Collection[int] = (),
) -> bytes:
    """`only` are the pages that are wanted, if not all."""
    wanted = sorted(set(only) or range(len(booklet)))
    pages = {page: [it for it in grids if it.spot.page == page] for page in wanted}
    fits = {page: fit_page(booklet, page, max(1, len(held))) for page, held in pages.items()}
    try:
        theirs = pypdf.PdfReader(io.BytesIO(booklet.pdf))
        matrices = {page: _matrix(theirs.pages[page], fit) for page, fit in fits.items()}
        stamps = io.BytesIO()
        canvas = PdfCanvas(stamps, invariant=True, pageCompression=0)
        for page in pages:  # Empty forms, into which `_joined` puts their pages.
            canvas.beginForm(f"Booklet{page}")
            canvas.endForm()
        canvas.setPageCompression(1)
        for recipient in recipients:
            for page, fit in fits.items():
                frame = fit.frame
                canvas.setPageSize((frame.width * mm, frame.height * mm))
                canvas.transform(mm, 0, 0, -mm, 0, frame.height * mm)
                canvas.addLiteral(f"q {matrices[page]} cm")
                canvas.doForm(f"Booklet{page}")
                canvas.addLiteral("Q")
                _stamp(canvas, fit, pages[page], recipient, f"{page + 1}/{len(booklet)}")
                canvas.showPage()
        canvas.save()
        return _joined(stamps, theirs, wanted, title)
    except pypdf.errors.PyPdfError:
        raise Refusal("the PDF is damaged; export it again", booklet.source) from None


def _stamp(
    canvas: PdfCanvas, fit: Fit, grids: Sequence[Grid], recipient: Recipient, folio: str
) -> None:
    frame = fit.frame
    size = frame.width, frame.height
    codes = []
    for grid in grids:
        spot, drawing = Spot(0, fit.box(grid.spot.box)), grid.template.drawing
        origin = spot.on_page(drawing, Box(0, 0, 0, 0)).centre
        code = replace(recipient.code, puzzle=grid.puzzle, revision=grid.revision)
        placement = Placement(size, origin, spot.cell(drawing)[0])
        codes.append((code, grid.template.fingerprint, placement))
    cover = (recipient.code, NO_PUZZLE, Placement(size, (0, 0), 1))
    stamp_frame(canvas, frame, codes or [cover], theirs=True)
    line = name_line(frame)
    canvas.setFillColor(BLACK)
    type_size = 3.6 * min(1, (line.width - 14) / max(1, lettering.width_of(recipient.name, 3.6)))
    lettering.write(canvas, line.left, line.bottom - 1.2, recipient.name, type_size)
    lettering.write(canvas, line.right, line.bottom - 1.2, folio, 3, align=1)


def _shown(page: pypdf.PageObject) -> tuple[float, float, float, float]:
    """The crop box within the media box, each of which may name its corners in any order."""
    boxes = [[float(it) for it in box] for box in (page.mediabox, page.cropbox)]
    left, bottom = (max(min(box[axis::2]) for box in boxes) for axis in (0, 1))
    right, top = (min(max(box[axis::2]) for box in boxes) for axis in (0, 1))
    return left, bottom, right, top


def _matrix(page: pypdf.PageObject, fit: Fit) -> str:
    """From their page's own coordinates to millimetres from the top left of ours."""
    left, bottom, right, top = _shown(page)
    *turn, x, y = (
        (1, 0, 0, -1, -left, top),
        (0, 1, 1, 0, -bottom, -left),
        (-1, 0, 0, 1, right, -bottom),
        (0, -1, -1, 0, top, right),
    )[int(page.rotation) // 90 % 4]
    scale = fit.scale / mm
    numbers = (*(it * scale for it in turn), x * scale + fit.x, y * scale + fit.y)
    return " ".join(f"{number:.6f}" for number in numbers)


def _joined(stamps: io.BytesIO, theirs: pypdf.PdfReader, pages: list[int], title: str) -> bytes:
    writer = pypdf.PdfWriter(clone_from=stamps)
    writer.pdf_header = max(writer.pdf_header, theirs.pdf_header)
    writer.add_metadata({"/Title": title, "/Creator": "Puzzle Hall"})
    for ours, page in zip(writer.pages, pages, strict=False):  # One copy has every form.
        resources: Any = ours["/Resources"]
        (form,) = resources["/XObject"].values()
        _fill_form(form.get_object(), theirs.pages[page], writer)
    # Without this, a hidden layer, such as the solutions, would be printed.
    if "/OCProperties" in theirs.root_object:
        layers = theirs.root_object["/OCProperties"].clone(writer)
        writer.root_object[NameObject("/OCProperties")] = layers
    pdf = io.BytesIO()
    writer.write(pdf)
    return pdf.getvalue()


def _fill_form(form: Any, page: pypdf.PageObject, writer: pypdf.PdfWriter) -> None:
    contents = page.get_contents()
    form.set_data(zlib.compress(b"" if contents is None else contents.get_data()))
    form[NameObject("/Filter")] = NameObject("/FlateDecode")
    form[NameObject("/BBox")] = RectangleObject(_shown(page))
    for key in ("/Resources", "/Group"):
        if key in page:
            form[NameObject(key)] = page.raw_get(key).clone(writer)
