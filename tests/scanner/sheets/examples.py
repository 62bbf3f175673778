"""The bundled examples, printed and filled."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from hall.paper.printing.sheets import heading_of
from hall.workers.examining import examine
from hall.workers.orders import Order, pack_key, stated_solution
from judge.puzzles.formats import load, toml_file
from judge.puzzles.puzzle import Board
from judge.puzzles.reading import SheetCode
from judge.verdicts.judging import mark
from scanner.pictures import in_grey
from scanner.reading.corner_marks import find_pages
from scanner.reading.lifting import lift_ink
from scanner.reading.page_picture import PagePicture
from scanner.sheets import A4, Sheet
from scanner.simulation import Page, Writer, fill, photograph, print_page
from tests.scanner.pictures import read_page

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
        return lift_ink(PagePicture(pixels, page), self.sheet.template, page.stamps[0])

    def mark(self, pixels):
        return mark(self.board.puzzle, self.read(pixels), self.board.answer)

    def judged(self, picture):
        return finding(key_of(self.board), picture)

    def pixels(self, box):
        """The slices of the page's image that hold a box in millimetres."""
        scale = self.page.image.shape[1] / self.sheet.paper.width
        left, top, right, bottom = (max(0, round(mm * scale)) for mm in box)
        return slice(top, bottom), slice(left, right)


def key_of(board):
    return pack_key(toml_file.dumps(board), stated_solution(board))


def finding(key, picture):
    """What the hall makes of a picture file, or of a page photographed with a phone."""
    picture = photograph(picture, 1).encoded() if isinstance(picture, Page) else picture
    found = [it.finding for it in examine(Order(picture, key=key)).puzzles]
    return min(found, key=lambda it: it.verdict == "unreadable")  # There may be another page.


def on_paper(board, paper=A4, dpi=160):
    sheet = Sheet(board.puzzle.template(), heading_of(board.puzzle), CODE, paper)
    return Printed(board, sheet, print_page(sheet, dpi))


@lru_cache(maxsize=16)
def printed(genre, paper=A4, dpi=160):
    return on_paper(load(FOLDER / f"{genre}.toml"), paper, dpi)
