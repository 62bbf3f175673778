"""Finds the puzzles of a booklet that no puzzle file describes."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY, Box
from scanner.booklets.captions import caption_of, is_prose
from scanner.booklets.cells import Typeface, described, with_outside_clues
from scanner.booklets.document import Booklet
from scanner.booklets.found import FoundGrid, FoundPuzzle, Progress
from scanner.booklets.headings import puzzles_of
from scanner.booklets.labels import Figure, Spread, gap_between
from scanner.booklets.lattices import MOST_SIDE, Axis, Lattice, find_lattices
from scanner.booklets.page_ink import PageInk, bar, blots, whitened
from scanner.booklets.phrases import Phrase, phrases_of, turned
from scanner.booklets.pictured_text import PicturedText, badges
from scanner.booklets.upright import lean_of
from scanner.reading.bare.lattice import Array

_AT_ONCE = 2
_SCALE = 6.0  # Pixels to a millimetre.
_MOST_PIXELS = 7_000_000
_LEAST_FIGURE = 22  # Millimetres.
_WIDE_GAP = 2.8  # Between the dashes of a line.


def survey(booklet: Booklet, progress: Progress | None = None) -> list[FoundPuzzle]:
    """In reading order, with the worked examples."""
    face, spreads = Typeface(), []
    pictured = PicturedText(face)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for first in range(0, len(booklet), 2 * _AT_ONCE):  # Few pictures are held at a time.
            numbers = range(len(booklet))[first : first + 2 * _AT_ONCE]
            for page in pool.map(lambda number: _Page(booklet, number, face), numbers):
                spreads.append(page.spread(pictured))
                if progress:
                    progress(len(spreads), len(booklet) + 1)
    for number, phrases in pictured.read().items():
        spreads[number].phrases.extend(phrases)
    if progress:
        progress(len(booklet) + 1, len(booklet) + 1)
    return puzzles_of(spreads)


def grid_at(
    booklet: Booklet, page: int, box: Box, rows: int | None = None, columns: int | None = None
) -> FoundGrid | None:
    """The grid that a roughly drawn box means. With rows and columns there always is one."""
    return _Page(booklet, page, Typeface()).grid_at(box, rows, columns)


def _times(box: Box | Array, factor: float) -> Box:
    return Box(*(float(it) * factor for it in box))


class _Page:
    """A page that has been set level. Its own boxes are in pixels."""

    def __init__(self, booklet: Booklet, number: int, face: Typeface) -> None:
        self.number, self.face, self.size = number, face, booklet.sizes[number]
        wanted = min(_SCALE, (_MOST_PIXELS / self.size[0] / self.size[1]) ** 0.5)
        picture, self.scale = booklet.picture(number, wanted)
        self.letters, self.turn = booklet.letters(number)
        picture, faintest = whitened(picture)
        self.lean = lean_of(picture) if booklet.has_picture(number) else 0
        height, width = picture.shape
        self.levelling = cv2.getRotationMatrix2D((width / 2, height / 2), self.lean, 1)
        if self.lean:
            level = cv2.warpAffine(picture, self.levelling, (width, height), borderValue=(255,))
            picture = np.asarray(level, np.uint8)
        self.ink = PageInk(picture, self.scale, faintest)
        self.lattices = find_lattices(self.ink)
        self.glyphs = [it._replace(box=self._in_pixels(it.box)) for it in self.letters]

    def _in_pixels(self, box: Box) -> Box:
        box = _times(box, self.scale)
        return _moved(box, self.levelling) if self.lean else box

    def _on_page(self, box: Box) -> Box:
        box = _moved(box, cv2.invertAffineTransform(self.levelling))
        return Box(*(round(it / self.scale, 2) for it in box))

    def _upright(self, box: Box) -> Box:
        return turned(box, self.size, self.turn)

    def spread(self, pictured: PicturedText) -> Spread:
        lattices = list(self.lattices)
        others = self._figures(lattices)
        for box in others[:6]:
            if closer := self._closer_look(box):
                lattices += closer
                others.remove(box)
        grids = [described(self.ink, it, self.glyphs, self.face) for it in lattices]
        tables = [it for it in grids if _is_table(it)]
        grids = [it for it in grids if it not in tables]
        phrases = phrases_of(
            [
                letter._replace(box=self._upright(letter.box))
                for letter, glyph in zip(self.letters, self.glyphs, strict=True)
                if not any(gap_between(it.box, glyph.box) == 0 for it in lattices)
            ]
        )
        size = self.size[::-1] if self.turn % 2 else self.size
        prose = [
            self._in_pixels(turned(it.box, size, -self.turn)) for it in phrases if is_prose(it)
        ]
        captions = (caption_of(it.text[:200]) for it in phrases if is_prose(it))
        if (grids or others) and not any(it and (it.numbers or it.points) for it in captions):
            taken = [it.box for it in lattices] + others
            prose += pictured.add(self.number, self.ink, taken, prose, self._on_page)
        loose = self.ink.boxes
        for box in (*prose, *(it.box for it in grids)):
            loose = loose[~_inside(loose, box.grown(2))]
        figures = []
        for grid in grids:
            area = self._on_page(with_outside_clues(grid, loose))
            placed = grid.model_copy(update={"box": self._on_page(grid.box)})
            figures.append(Figure(area, self._upright(area), self._upright(placed.box), placed))
        for box in others:
            words = sum(it.width * it.height for it in prose if gap_between(it, box) == 0)
            if words < 0.04 * box.width * box.height:
                area = self._on_page(box.grown(self.scale))
                figures.append(Figure(area, self._upright(area), self._upright(area)))
        framed = [it for it in phrases if it.text.isdigit() and self._is_framed(it, size)]
        return Spread(self.number, size, figures, phrases, framed, self.turn)

    def _is_framed(self, phrase: Phrase, size: XY) -> bool:
        """Whether a box, a ring or a patch of shade lies closely round it."""
        box, boxes = self._in_pixels(turned(phrase.box, size, -self.turn)), self.ink.boxes
        round_it = (boxes[:, :2] < box.grown(2)[:2]) & (boxes[:, 2:] > box.grown(2)[2:])
        close = (boxes[:, 2:] - boxes[:, :2]).max(axis=1) < 32 * self.scale
        return bool((round_it.all(axis=1) & close).any())

    def _figures(self, lattices: Sequence[Lattice]) -> list[Box]:
        """Large drawings that hold no grid, largest first."""
        ink = self.ink.ink | self.ink.shaded
        sides = self.ink.boxes[:, 2:] - self.ink.boxes[:, :2]
        for glyph in self.glyphs:
            left, top, right, bottom = (max(0, round(it)) for it in glyph.box.grown(1))
            ink[top:bottom, left:right] = 0
        for lattice in lattices:
            left, top, right, bottom = (max(0, round(it)) for it in lattice.box.grown(self.scale))
            ink[top:bottom, left:right] = 0
        for badge, _ in list(badges(self.ink, ink)):  # With its title it would seem a drawing.
            left, top, right, bottom = (max(0, round(it)) for it in badge.grown(2))
            ink[top:bottom, left:right] = 0
        small = cv2.dilate(ink, bar(3, 3))[1::3, 1::3]
        joined = cv2.morphologyEx(small, cv2.MORPH_CLOSE, bar(self.scale, self.scale))
        found: list[Box] = []
        boxes = blots(joined)[1] * 3
        for corners in boxes[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 8 * self.scale]:
            box = _times(corners, 1)
            large = max(box.width, box.height) > _LEAST_FIGURE * self.scale
            frame = box.width * box.height > 0.7 * ink.size
            frame |= max(np.divide((box.height, box.width), ink.shape)) > 0.98  # A band of colour.
            frame |= any(_inside(np.array([it.box]), box.grown(self.scale))[0] for it in lattices)
            parts = sides[_inside(self.ink.boxes, box)]
            # Lines of type hang together too, but are made of small letters set close.
            dense = len(parts) > box.width * box.height / (5 * self.scale) ** 2
            writing = dense and np.median(parts[:, 1]) > 1.2 * self.scale
            writing &= parts.min(axis=1).max(initial=0) < 9 * self.scale
            if large and not frame and not writing:
                found.append(box)
        found.sort(key=lambda it: -it.width * it.height)
        return [
            box
            for index, box in enumerate(found[:30])
            if not any(_inside(np.array([box]), it)[0] for it in found[:index])
        ]

    def _closer_look(self, box: Box) -> list[Lattice]:
        """For lines whose dashes are far apart."""
        left, top, right, bottom = (max(0, round(it)) for it in box.grown(2 * self.scale))
        part = PageInk(self.ink.grey[top:bottom, left:right], self.scale, self.ink.faintest)
        return [
            Lattice(
                it.x._replace(start=it.x.start + left),
                it.y._replace(start=it.y.start + top),
                it.present,
            )
            for it in find_lattices(part, _WIDE_GAP)
            if it.worth > 0.5 * box.width * box.height and it.x.pitch > 4.5 * self.scale
        ]

    def grid_at(self, drawn: Box, rows: int | None, columns: int | None) -> FoundGrid | None:
        box = self._in_pixels(drawn)
        lattices = [it for it in self.lattices if gap_between(it.box, box) == 0]
        tried: list[FoundGrid] = []
        for lattice in lattices or self._closer_look(box):
            tried.append(described(self.ink, lattice, self.glyphs, self.face))
            # The person may mean a part of it, or the lanes too.
            left, right = (round((it - lattice.x.start) / lattice.x.pitch) for it in box[::2])
            top, bottom = (round((it - lattice.y.start) / lattice.y.pitch) for it in box[1::2])
            part = lattice.part(
                max(0, top), min(bottom, lattice.y.cells), max(0, left), min(right, lattice.x.cells)
            )
            if min(part.x.cells, part.y.cells) > 0 and part.present.any():
                tried.append(described(self.ink, part, self.glyphs, self.face, trim=False))
        fitting = [
            it
            for it in tried
            if (rows or it.rows, columns or it.columns) == (it.rows, it.columns)
            and np.abs(np.subtract(it.box, box)).max() < 0.3 * max(box.width, box.height)
        ]
        if fitting:
            grid = fitting[0]
        elif (
            rows and columns and max(rows, columns) <= MOST_SIDE and min(box.width, box.height) > 0
        ):
            x, y = (
                Axis(box.left, box.width / columns, columns),
                Axis(box.top, box.height / rows, rows),
            )
            lattice = Lattice(x, y, np.ones((rows, columns), bool))
            grid = described(self.ink, lattice, self.glyphs, self.face, trim=False)
        else:
            return None
        return grid.model_copy(update={"box": self._on_page(grid.box)})


def _moved(box: Box, matrix: Array) -> Box:
    x, y = (matrix @ (*box.centre, 1) - box.centre).tolist()
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def _inside(boxes: Array, box: Box) -> Array:
    return np.asarray(((boxes[:, :2] >= box[:2]) & (boxes[:, 2:] <= box[2:])).all(axis=1))


def _is_table(grid: FoundGrid) -> bool:
    """A table has words in its cells, or is a strip whose first cells count the puzzles."""
    words = [text for _, text in grid.texts if sum(it.islower() for it in text) >= 3]
    few, many = sorted((grid.rows, grid.columns))
    across = grid.columns < grid.rows
    first = [int(text) for cell, text in grid.texts if cell[across] == 0 and text.isdecimal()]
    counts = len(first) > max(3, many - 3) and set(np.diff(first)) == {1}
    return len(words) >= 2 or (counts and few <= 4 and many > few + 1)
