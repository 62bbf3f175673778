"""Pages of the PDFs that `hall` printed, filled in by the simulated pen and scanned."""

import cv2
import pypdfium2

from judge.puzzles.reading import SheetCode
from scanner.booklets.document import Booklet
from scanner.booklets.margins import fit_page
from scanner.sheets import Heading, SharedPage, Sheet
from scanner.simulation import Page, Writer, fill, photograph
from tests.scanner.booklets.setter import LAYOUT, board, grid_box

_PIXELS_PER_MM = 6.3


def places_in_ours(genres):
    """Each grid's origin and cell on the one page that they share, in millimetres."""
    puzzles = [board(genre).puzzle for genre in genres]
    sheets = [Sheet(it.template(), Heading("", it.instructions()), SheetCode()) for it in puzzles]
    placed = SharedPage(tuple(sheets)).panels if len(sheets) > 1 else sheets
    return {
        genre: (it.placement.origin, it.placement.cell)
        for genre, it in zip(genres, placed, strict=True)
    }


def places_in_theirs(pdf, genres):
    fit = fit_page(Booklet(pdf), 1, len(genres))
    return {it: (fit.box(grid_box(it))[:2], LAYOUT[it][3] * fit.scale) for it in genres}


def pages_in(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def pencilled(pdf, page, places, right, seed):
    """A puzzle that is not `right` is left half done."""
    with pypdfium2.PdfDocument(pdf) as document:
        printed = document[page].render(scale=_PIXELS_PER_MM * 25.4 / 72, grayscale=True)
        image = printed.to_numpy().squeeze().copy()
    writer = Writer.random(seed, tool="pencil", form="american")
    for genre, ((x, y), cell) in places.items():
        answer = board(genre).answer
        if genre not in right:
            answer = {name: dict(sorted(it.items())[: len(it) // 2]) for name, it in answer.items()}
        paper = Page(image, (x * _PIXELS_PER_MM, y * _PIXELS_PER_MM), cell * _PIXELS_PER_MM)
        image = fill(paper, board(genre).puzzle.template(), answer, writer, seed).image
    return image


def scanned(image, seed, upside_down=False):
    image = cv2.rotate(image, cv2.ROTATE_180) if upside_down else image
    return photograph(Page(image, (0, 0), 1), seed, "office-grey").encoded()
