"""The bundled examples, printed and filled."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from hall.printing.sheets import heading_of
from judge.formats import load
from judge.marking import mark
from judge.puzzle import Board
from judge.reading import SheetCode
from scanner.pictures import in_grey
from scanner.reading import read_page
from scanner.reading.corner_marks import find_pages
from scanner.reading.lifting import lift_ink
from scanner.sheets import A4, Sheet
from scanner.simulation import Page, Writer, fill, print_page

FOLDER = Path(__file__).parents[3] / "config" / "examples"
GENRES = sorted(path.stem for path in FOLDER.glob("*.toml"))
CODE = SheetCode(event=0xDEADBEEF, competitor=7, puzzle=3, revision=2, copy=1)


@dataclass(frozen=True)
class Printed:
    board: Board
    sheet: Sheet
    page: Page

    def filled(self, answer=None, seed=1, **habits):
        writer = Writer.random(seed, **{"tool": "pencil", "form": "american"} | habits)
        answer = self.board.answer if answer is None else answer
        return fill(self.page, self.sheet.template, answer, writer, seed)

    def read(self, pixels):
        return read_page(pixels, self.sheet.template)

    def lift(self, pixels):
        [page] = find_pages(in_grey(pixels))
        return lift_ink(pixels, self.sheet.template, page, page.stamps[0])

    def mark(self, pixels):
        return mark(self.board.puzzle, self.read(pixels), self.board.answer)

    def pixels(self, box):
        """The slices of the page's image that hold a box in millimetres."""
        scale = self.page.image.shape[1] / self.sheet.paper.width
        left, top, right, bottom = (max(0, round(mm * scale)) for mm in box)
        return slice(top, bottom), slice(left, right)


@lru_cache(maxsize=16)
def printed(genre, paper=A4, dpi=160):
    board = load(FOLDER / f"{genre}.toml")
    sheet = Sheet(board.puzzle.template(), heading_of(board.puzzle), CODE, paper)
    return Printed(board, sheet, print_page(sheet, dpi))
