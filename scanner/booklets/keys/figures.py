"""Grids cut from their pages at one scale, so that a puzzle and its solution lie on each other."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
import pypdfium2
from reportlab.lib.units import mm

from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.sites import Cell
from scanner.booklets.document import Booklet, cut_out
from scanner.booklets.found import FoundGrid, FoundPuzzle
from scanner.pictures import PDFIUM, Picture
from scanner.reading.canvas import CELL, Floats

HALF = CELL // 2
_PICTURE = FoundGrid(box=Box(0, 0, 1, 1), rows=4, columns=4)


class Type(NamedTuple):
    """Characters, with their box in a figure's pixels."""

    text: str
    box: Box

    def pixels(self, margin: int = 0) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(it)) for it in self.box.grown(margin))
        return slice(top, bottom), slice(left, right)


@dataclass(frozen=True, eq=False)
class Figure:
    """A grid with a cell of paper all round. What has no grid is squeezed into four cells."""

    found: FoundPuzzle
    grid: FoundGrid
    darkness: Picture
    characters: Sequence[Type]

    @property
    def size(self) -> tuple[int, int]:
        return self.grid.rows, self.grid.columns

    def ink(self) -> Floats:
        """From 0 for paper to 1 for black."""
        return self.darkness * np.float32(1 / 255)

    def cells(self) -> list[Cell]:
        every = ((r, c) for r in range(self.grid.rows) for c in range(self.grid.columns))
        return [cell for cell in every if cell not in self.grid.absent]


def tiles(picture: Floats) -> Floats:
    """A view by row and column of the grid, without the paper round it."""
    rows, columns = picture.shape[0] // CELL, picture.shape[1] // CELL
    return picture.reshape(rows, CELL, columns, CELL).swapaxes(1, 2)[1:-1, 1:-1]


def corner(cell: Cell) -> tuple[int, int]:
    """The x and y of its top left."""
    return (cell[1] + 1) * CELL, (cell[0] + 1) * CELL


def cell_at(box: Box) -> Cell:
    x, y = box.centre
    return int(y // CELL) - 1, int(x // CELL) - 1


def cut_figures(booklet: Booklet, found: Sequence[FoundPuzzle]) -> Iterator[Figure]:
    for number in sorted({it.page for it in found}):
        # PDFium keeps a scanned page's picture until its document is closed.
        with PDFIUM, pypdfium2.PdfDocument(booklet.pdf) as pdf, closing(pdf[number]) as page:
            characters = list(_characters(page))
            figures = [_cut(page, it, characters) for it in found if it.page == number]
        yield from figures


def _cut(page: Any, found: FoundPuzzle, characters: Sequence[Type]) -> Figure:
    grid = found.grid or _PICTURE.model_copy(update={"box": found.area})
    box = grid.box
    across, down = box.width / grid.columns, box.height / grid.rows
    whole = Box(box.left - across, box.top - down, box.right + across, box.bottom + down)
    size = (grid.columns + 2) * CELL, (grid.rows + 2) * CELL
    # PDFium widens lines to a whole pixel, which would hide the weight of thin ones.
    scale = 1.5 * CELL / max(across, down)
    picture, left, top = _render(page, whole, scale)
    shifted = Box(whole.left - left, whole.top - top, whole.right - left, whole.bottom - top)
    darkness = cut_out(picture, scale, shifted, size, 0)
    paper = float(np.quantile(darkness[::3, ::3], 0.1))
    if 0 < paper < 80:
        darkness = cv2.LUT(
            darkness, ((np.arange(256) - paper) * 255 / (255 - paper)).clip(0).astype(np.uint8)
        )
    placed = []
    for text, at in characters:
        if whole.left < at.left < at.right < whole.right and whole.top < at.top < whole.bottom:
            xs = [(x - whole.left) / across * CELL for x in (at.left, at.right)]
            ys = [(y - whole.top) / down * CELL for y in (at.top, at.bottom)]
            character = Type(text, Box(xs[0], ys[0], xs[1], ys[1]))
            seen = darkness[character.pixels(1)]
            if seen.size and np.ptp(seen) > 40:  # Setters hide text by making it white.
                placed.append(character)
    return Figure(found, grid, np.asarray(darkness, np.uint8), placed)


def _render(page: Any, box: Box, scale: float) -> tuple[Picture, float, float]:
    """The darkness of a part of a page, and where that part begins."""
    raw = pypdfium2.raw
    left, top = math.floor(box.left * scale), math.floor(box.top * scale)
    width, height = math.ceil(box.width * scale) + 2, math.ceil(box.height * scale) + 2
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
    with closing(bitmap):
        pixels = bitmap.to_numpy()
        pixels[:] = 255
        zoom = scale / mm
        matrix, clip = (
            raw.FS_MATRIX(zoom, 0, 0, zoom, -left, -top),
            raw.FS_RECTF(0, 0, width, height),
        )
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, 0)
        # Yellow is nearly white in grey, so the weakest colour has a say too.
        blue, green, red = cv2.split(pixels)
        least, grey = cv2.min(cv2.min(blue, green), red), cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    darkness = cv2.addWeighted(least, -0.4, grey, -0.6, 255)
    return np.asarray(darkness, np.uint8), left / scale, top / scale


def _characters(page: Any) -> Iterator[Type]:
    """In millimetres. The unseen text that a scanner's software guessed is left out."""
    raw = pypdfium2.raw
    left, bottom, right, top = page.get_bbox()
    turns = page.get_rotation() // 90
    with closing(page.get_textpage()) as text:
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(text, index)
            if code > 127 or not chr(code).isalnum():
                continue
            mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, index))
            if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                continue
            x0, y0, x1, y1 = text.get_charbox(index)
            box, height, width = (
                Box(x0 - left, top - y1, x1 - left, top - y0),
                top - bottom,
                right - left,
            )
            for _ in range(turns):
                box = Box(height - box.bottom, box.left, height - box.top, box.right)
                height, width = width, height
            yield Type(chr(code), Box(*(it / mm for it in box)))
