"""The organiser's PDF, measured as a viewer shows it: in millimetres from a page's top left."""

import io
from contextlib import closing
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pypdf
import pypdfium2
from reportlab.lib.units import mm

from judge.puzzles.boards.drawing import XY, Box, Drawing
from judge.refusal import Refusal
from scanner.booklets.phrases import Phrase, letters_of
from scanner.booklets.upright import lean_of, set_level
from scanner.pictures import PDFIUM, Picture, Scan

MOST_BYTES = 200 * 2**20
MOST_PAGES = 300
LONGEST_SIDE = 1200
_LEVELLED = 10  # Pixels to a millimetre, of a scan that was set level.
_MOST_PIXELS = 6000  # Along a page.


@dataclass(frozen=True)
class Spot:
    """Where a puzzle's grid is. Pages count from 0."""

    page: int
    box: Box

    def cell(self, drawing: Drawing) -> XY:
        return self.box.width / drawing.grid.width, self.box.height / drawing.grid.height

    def on_page(self, drawing: Drawing, part: Box) -> Box:
        (across, down), grid = self.cell(drawing), drawing.grid
        left = self.box.left + (part.left - grid.left) * across
        top = self.box.top + (part.top - grid.top) * down
        return Box(left, top, left + part.width * across, top + part.height * down)


class Booklet:
    def __init__(self, path: Path) -> None:
        self.source = str(path)
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise Refusal(f"cannot be opened: {error.strerror}", self.source) from None
        if len(data) > MOST_BYTES:
            raise Refusal(f"a booklet's limit is {MOST_BYTES // 2**20} MB", self.source)
        if data and b"%PDF-" not in data[:1024]:
            raise Refusal("a booklet must be a PDF; export it as one", self.source)
        with Scan(data, self.source) as scan:  # Refuses empty, truncated and locked files.
            if len(scan) > MOST_PAGES:
                raise Refusal(f"a booklet's limit is {MOST_PAGES} pages", self.source)
        try:
            with PDFIUM:
                self.pdf, self.sizes = _as_printed(data)
            pypdf.PdfReader(io.BytesIO(self.pdf)).pages[len(self.sizes) - 1]
        except Refusal as refusal:
            raise Refusal(refusal.cause, self.source) from None
        except (pypdfium2.PdfiumError, pypdf.errors.PyPdfError, IndexError):
            raise Refusal("the PDF is damaged; export it again", self.source) from None

    def __len__(self) -> int:
        return len(self.sizes)

    def picture(self, page: int, pixels_per_mm: float) -> tuple[Picture, float]:
        """A page in grey, and the pixels to a millimetre that it came out with."""
        longer = max(self.sizes[page])
        with Scan(self.pdf, self.source) as scan:
            picture = scan.page(page, side=min(_MOST_PIXELS, round(longer * pixels_per_mm)))
        return picture, max(picture.shape) / longer

    def letters(self, page: int) -> tuple[list[Phrase], int]:
        """A page's text, and the clockwise quarter turns that would set it upright."""
        with PDFIUM, closing(pypdfium2.PdfDocument(self.pdf)) as document:
            return letters_of(document[page])

    def has_picture(self, page: int) -> bool:
        with PDFIUM, closing(pypdfium2.PdfDocument(self.pdf)) as document:
            return any(document[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))

    def upright(self) -> "Booklet":
        """With scans that lean set level, and pages that are set sideways turned to be read.

        Grids are boxes along the sides of a page, and handwriting is read as the page stands.
        """
        with PDFIUM, closing(pypdfium2.PdfDocument(self.pdf)) as document:
            turns, changed = [letters_of(page)[1] for page in document], False
            for page, turn in enumerate(turns):
                lean = lean_of(self.picture(page, 4)[0]) if self.has_picture(page) else 0
                if lean:
                    side = min(_MOST_PIXELS, round(max(self.sizes[page]) * _LEVELLED))
                    with Scan(self.pdf, self.source) as scan:
                        set_level(document, page, scan.page(page, colour=None, side=side), lean)
                if turn:
                    document[page].set_rotation((document[page].get_rotation() + 90 * turn) % 360)
                changed |= bool(lean or turn)
            if not changed:
                return self
            file, other = io.BytesIO(), copy(self)
            document.save(file)
        other.pdf = file.getvalue()
        other.sizes = [
            (h, w) if turn % 2 else (w, h) for (w, h), turn in zip(self.sizes, turns, strict=True)
        ]
        return other

    def cut(self, spot: Spot, drawing: Drawing, part: Box, cell: int) -> Picture:
        """What is printed on a part of the drawing, at so many pixels to a cell."""
        # PDFium widens lines to a whole pixel, so draw large and shrink.
        picture, scale = self.picture(spot.page, 2 * cell / min(spot.cell(drawing)))
        size = round(part.width * cell), round(part.height * cell)
        return cut_out(picture, scale, spot.on_page(drawing, part), size, 255)


def cut_out(
    picture: Picture, scale: float, box: Box, size: tuple[int, int], beyond: int
) -> Picture:
    """A box of a picture, to a fraction of a pixel. `beyond` is the shade outside the picture."""
    fine = max(1, int(np.ceil(box.width * scale / size[0] - 0.2)))
    width, height = size[0] * fine, size[1] * fine
    across, down = box.width * scale / width, box.height * scale / height
    matrix = np.array(
        [
            [across, 0, box.left * scale + across / 2 - 0.5],
            [0, down, box.top * scale + down / 2 - 0.5],
        ]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(picture, matrix, (width, height), flags=flags, borderValue=(beyond,))
    return np.asarray(cv2.resize(large, size, interpolation=cv2.INTER_AREA), np.uint8)


def _as_printed(data: bytes) -> tuple[bytes, list[XY]]:
    """With comments and form fields made part of their pages, since a late fix is often one."""
    document = pypdfium2.PdfDocument(data)
    try:
        document.init_forms()
        sizes = []
        for number in range(len(document)):
            page = document[number]
            width, height = (side / mm for side in page.get_size())
            if not 20 <= min(width, height) <= max(width, height) <= LONGEST_SIDE:
                raise Refusal(
                    f"page {number + 1} is {width:.0f} by {height:.0f} mm; "
                    f"a side must be from 20 to {LONGEST_SIDE:,} mm"
                )
            sizes.append((width, height))
            _flatten(page)
            page.close()
        flat = io.BytesIO()
        # One that opens without a password only restricts editing.
        document.save(flat, flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
        return flat.getvalue(), sizes
    finally:
        document.close()


def _flatten(page: Any) -> None:
    if not pypdfium2.raw.FPDFPage_GetAnnotCount(page):
        return
    # Flattening overlooks a size that the page inherits, and would make it US Letter.
    shown = page.get_bbox()
    page.set_mediabox(*shown)
    page.set_cropbox(*shown)
    # It also drops a comment that has no stored look. Drawing the page gives it one.
    page.render(scale=0.05).close()
    if pypdfium2.raw.FPDFPage_Flatten(page, pypdfium2.raw.FLAT_PRINT) == pypdfium2.raw.FLATTEN_FAIL:
        raise Refusal("a page's comments cannot be printed; export the PDF with them flattened")
