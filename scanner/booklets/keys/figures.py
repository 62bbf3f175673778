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
from scanner.booklets.keys.turning import turned_grid
from scanner.booklets.phrases import Phrase, letters_of, turned
from scanner.booklets.upright import lean_of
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
    turn: int
    """The clockwise quarter turns by which it and its grid were set upright."""
    area: Box
    """In pixels. The paper round it may show a heading or a neighbour."""
    darkness: Picture
    characters: Sequence[Type]
    scanned: bool = False
    """Whether its page holds a picture, whose lines may vary in width."""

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
    raw = pypdfium2.raw
    for number in sorted({it.page for it in found}):
        # PDFium keeps a scanned page's picture until its document is closed.
        with PDFIUM, pypdfium2.PdfDocument(booklet.pdf) as pdf, closing(pdf[number]) as page:
            letters, turn = letters_of(page)
            scanned = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            if scanned and any(
                raw.FPDFTextObj_GetTextRenderMode(it) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
                for it in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
            ):
                letters = []  # They are only what a scanner's software guessed.
            letters = [it for it in letters if it.text.isascii() and it.text.isalnum()]
            figures = [_cut(page, it, letters, turn, scanned) for it in found if it.page == number]
        yield from figures


def _cut(
    page: Any, found: FoundPuzzle, letters: Sequence[Phrase], turn: int, scanned: bool
) -> Figure:
    grid = found.grid or _PICTURE.model_copy(update={"box": found.area})
    box = grid.box
    across, down = box.width / grid.columns, box.height / grid.rows
    whole = Box(box.left - across, box.top - down, box.right + across, box.bottom + down)
    size = (grid.columns + 2) * CELL, (grid.rows + 2) * CELL
    # PDFium widens lines to a whole pixel, which would hide the weight of thin ones.
    scale = 1.5 * CELL / max(across, down)
    picture, left, top = _render(page, whole, scale)
    shifted = Box(whole.left - left, whole.top - top, whole.right - left, whole.bottom - top)
    darkness = _cleaned(cut_out(picture, scale, shifted, size, 0), scanned)
    darkness = np.ascontiguousarray(np.rot90(darkness, -turn))

    def placed(at: Box) -> Box:
        x, far = ((it - whole.left) / across * CELL for it in at[::2])
        y, low = ((it - whole.top) / down * CELL for it in at[1::2])
        return turned(Box(x, y, far, low), size, turn)

    characters = [
        Type(text, placed(at))
        for text, at, *_ in letters
        if whole.left < at.left < at.right < whole.right and whole.top < at.top < whole.bottom
    ]
    # Setters hide text by making it white.
    shown = [it for it in characters if (own := darkness[it.pixels(1)]).size and np.ptp(own) > 40]
    area = placed(found.area)
    return Figure(found, turned_grid(grid, turn), turn, area, darkness, shown, scanned)


def _cleaned(darkness: Picture, scanned: bool) -> Picture:
    """Level, and with neither the paper's tint nor a scan's grain."""
    grain = 0.0
    if scanned:
        if lean := lean_of(255 - darkness):
            size = darkness.shape[::-1]
            matrix = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), lean, 1)
            darkness = np.asarray(cv2.warpAffine(darkness, matrix, size), np.uint8)
        grain = float(np.quantile(cv2.absdiff(darkness[::5, 4::5], darkness[::5, :-4:5]), 0.4))
        if grain:
            darkness = np.asarray(cv2.GaussianBlur(darkness, (3, 3), 0.7), np.uint8)
    paper = float(np.quantile(darkness[::5, ::5], 0.2)) + grain
    if not 0 < paper < 80:
        return darkness
    levels = ((np.arange(256) - paper) * 255 / (255 - paper)).clip(0).astype(np.uint8)
    return np.asarray(cv2.LUT(darkness, levels), np.uint8)


def _render(page: Any, box: Box, scale: float) -> tuple[Picture, float, float]:
    """The darkness of a part of a page, and where that part begins."""
    raw = pypdfium2.raw
    left, top = math.floor(box.left * scale), math.floor(box.top * scale)
    width, height = math.ceil(box.width * scale) + 2, math.ceil(box.height * scale) + 2
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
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
        blue, green, red, _ = cv2.split(pixels)
        least, grey = cv2.min(cv2.min(blue, green), red), cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY)
    darkness = cv2.addWeighted(least, -0.4, grey, -0.6, 255)
    return np.asarray(darkness, np.uint8), left / scale, top / scale
