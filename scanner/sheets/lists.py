"""Paper for running the hall, which is never scanned: tables, desk labels and score slips."""

import io
import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import segno
from PIL import Image
from reportlab.lib.utils import ImageReader

from judge.puzzles.boards.drawing import Box
from scanner.sheets import lettering
from scanner.sheets.layout import A4, Paper
from scanner.sheets.lettering import fitted
from scanner.sheets.pdf import Pdf
from scanner.sheets.printer import title_line
from scanner.sheets.sheet import Heading

_MARGIN = 14.0
_LABELS_DOWN = 4
_CELLS_ACROSS, _CELL_HEIGHT = 13, 11.0
_PICTURES_ACROSS, _MOST_PICTURES = 6, 30  # A digit stays legible, and the slip fits a page.
_PICTURE_PIXELS = 400
_CODE, _QUIET = 23.0, 3.0


class Table(NamedTuple):
    title: str
    note: str
    columns: Sequence[tuple[str, float]]
    """Headings, with their shares of the width."""
    rows: Sequence[Sequence[str]]
    row_height: float = 6.5


class Label(NamedTuple):
    large: str
    name: str
    detail: str


class Code(NamedTuple):
    link: str
    words: str


class Slip(NamedTuple):
    heading: Heading
    """Its `rules` go above the cells, and its `note` below."""
    cells: Sequence[tuple[str, str]]
    answers: Sequence[bytes] = ()
    """A small JPEG for each cell, or nothing for one that has no scan."""
    entrant: int = 0
    code: Code | None = None


class _Undecoded(ImageReader):  # type: ignore[misc]
    """A JPEG is embedded as it is. ReportLab would decode it only to give it a name."""

    _dataA = None

    def getRGBData(self) -> bytes:
        return bytes(self.fp.getvalue())


class Pages:
    def __init__(self, title: str, paper: Paper) -> None:
        self.title, self.paper, self.pdf = title, paper, Pdf(title)
        self.canvas = self.pdf.canvas
        self.area = Box(_MARGIN, _MARGIN + 3, paper.width - _MARGIN, paper.height - _MARGIN)
        self.y = math.inf

    def turn(self) -> None:
        canvas, area = self.canvas, self.area
        self.pdf.begin_page(self.paper)
        fitted(canvas, area.left, _MARGIN, self.title, 3, area.width - 12)
        lettering.write(canvas, area.right, _MARGIN, str(canvas.getPageNumber()), 3, align=1)
        self.y = area.top

    def has_room(self, height: float) -> bool:
        return self.y + height <= self.area.bottom + 0.01

    def head(self, heading: Heading) -> None:
        title_line(self.canvas, heading, self.area, self.y + 6, 0.75)
        self.y += 9
        self.say(heading.rules)

    def say(self, text: str) -> None:
        for line in lettering.wrap(text, 3.4, self.area.width):
            self.y += 4.8
            lettering.write(self.canvas, self.area.left, self.y, line, 3.4)
        self.y += 2.5
        self.canvas.setLineWidth(0.15)

    def row(self, table: Table, cells: Sequence[str], height: float, *, bold: bool = False) -> None:
        shares = [share for _, share in table.columns]
        widths = [share * self.area.width / sum(shares) for share in shares]
        lefts = accumulate(widths, initial=self.area.left)
        for text, width, left in zip(cells, widths, lefts, strict=False):
            self.canvas.rect(left, self.y, width, height)
            base = self.y + height / 2 + 1.2
            fitted(self.canvas, left + 1.5, base, text, 3.4, width - 3, bold=bold)
        self.y += height

    def picture(self, jpeg: bytes, room: Box) -> Box:
        """As large as fits, at the top of its room. Gives where it is."""
        image = (_Undecoded if jpeg.startswith(b"\xff\xd8") else ImageReader)(io.BytesIO(jpeg))
        across, down = image.getSize()
        scale = min(room.width / across, room.height / down)
        width, height = across * scale, down * scale
        left = room.left + (room.width - width) / 2
        self.canvas.saveState()
        self.canvas.transform(1, 0, 0, -1, left, room.top + height)
        self.canvas.drawImage(image, 0, 0, width, height)
        self.canvas.restoreState()
        return Box(left, room.top, left + width, room.top + height)

    def slip(self, slip: Slip, *, first: bool) -> float:
        """Gives its top."""
        canvas, area = self.canvas, self.area
        answers = slip.answers if any(slip.answers) and len(slip.cells) <= _MOST_PICTURES else ()
        across = _PICTURES_ACROSS if answers else _CELLS_ACROSS
        width = area.width / across
        height = _CELL_HEIGHT + width * bool(answers)
        text = f"{slip.heading.rules}\n{slip.heading.note}"
        lines = len(list(lettering.wrap(text, 3.4, area.width)))
        rows = math.ceil(len(slip.cells) / across)
        code = _CODE + _QUIET if slip.code else 0
        if first or not self.has_room(15 + lines * 4.8 + rows * height + code):
            self.turn()
        top = self.y
        self.head(slip.heading)
        for place, (small, large) in enumerate(slip.cells):
            left, y = area.left + place % across * width, self.y + place // across * height
            canvas.rect(left, y, width, height)
            fitted(canvas, left + 1, y + 3.3, small, 2.5, width - 2)
            fitted(canvas, left + 1, y + 9, large, 4.2, width - 2)
            if answers and answers[place]:
                room = Box(left, y + _CELL_HEIGHT, left + width, y + height)
                self.picture(answers[place], room.grown(-0.5))
        self.y += rows * height
        self.say(slip.heading.note)
        self.y += 1
        if slip.code:
            self._code(slip.code)
        return top

    def _code(self, code: Code) -> None:
        if not self.has_room(_CODE):  # After a page full of pictures.
            self.turn()
        matrix, path = segno.make_qr(code.link, error="M").matrix, self.canvas.beginPath()
        size, left = _CODE / len(matrix), self.area.left
        for row, modules in enumerate(matrix):
            for dark, run in groupby(range(len(modules)), modules.__getitem__):
                if dark:
                    at = [*run]
                    path.rect(left + at[0] * size, self.y + row * size, len(at) * size, size)
        self.canvas.drawPath(path, stroke=0, fill=1)
        left += _CODE + _QUIET + 1
        for row, line in enumerate(lettering.wrap(code.words, 3.2, self.area.right - left)):
            lettering.write(self.canvas, left, self.y + 3.5 + row * 4.5, line, 3.2)
        self.y += _CODE + _QUIET

    def cut_round(self, box: Box) -> None:
        self.canvas.saveState()
        self.canvas.setLineWidth(0.15)
        self.canvas.setDash([1.5, 1.5])
        self.canvas.rect(box.left, box.top, box.width, box.height)
        self.canvas.restoreState()

    def finished(self) -> bytes:
        return self.pdf.finish()


def print_tables(title: str, tables: Iterable[Table], paper: Paper = A4) -> bytes:
    """Each starts a page, and repeats its headings on every other."""
    pages = Pages(title, paper)
    for table in tables:
        for number, row in enumerate(table.rows):
            if not number or not pages.has_room(table.row_height):
                pages.turn()
                pages.head(Heading(table.title, table.note))
                pages.row(table, [label for label, _ in table.columns], 7, bold=True)
            pages.row(table, row, table.row_height)
    return pages.finished()


def print_labels(title: str, labels: Iterable[Label], paper: Paper = A4) -> bytes:
    """Eight to a page, to cut out."""
    pages = Pages(title, paper)
    canvas, area = pages.canvas, pages.area
    width, height = area.width / 2, area.height / _LABELS_DOWN
    for number, label in enumerate(labels):
        row, column = divmod(number % (2 * _LABELS_DOWN), 2)
        if not (row or column):
            pages.turn()
        left, top = area.left + column * width, area.top + row * height
        pages.cut_round(Box(left, top, left + width, top + height))
        fitted(canvas, left + 6, top + 22, label.large, 16, width - 12, bold=True)
        fitted(canvas, left + 6, top + 40, label.name, 8, width - 12)
        fitted(canvas, left + 6, top + 51, label.detail, 4.5, width - 12)
    return pages.finished()


def print_slips(title: str, piles: Iterable[Iterable[Slip]], paper: Paper = A4) -> bytes:
    """Each pile starts a page."""
    pages = Pages(title, paper)
    for pile in piles:
        for number, slip in enumerate(pile):
            top = pages.slip(slip, first=not number)
            pages.cut_round(Box(pages.area.left - 4, top, pages.area.right + 4, pages.y))
    return pages.finished()


def for_a_slip(jpeg: bytes) -> bytes:
    with Image.open(io.BytesIO(jpeg)) as image:
        image.thumbnail((_PICTURE_PIXELS,) * 2)
        image.save(small := io.BytesIO(), "JPEG", quality=70)
    return small.getvalue()
