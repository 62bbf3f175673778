"""A booklet's two PDFs, kept by their hashes so that an undo finds the earlier ones."""

import hashlib
from functools import cached_property, lru_cache
from pathlib import Path

import cv2
import numpy as np

from hall.folder.templates import BOOKLETS
from judge.files.writing import write_whole
from judge.puzzles.boards.drawing import Box, Drawing
from judge.refusal import Refusal
from judge.setup.pieces import OwnBooklet, Region
from scanner.booklets.document import Booklet, Spot, cut_out
from scanner.pictures import Picture

_COMPARED, _SHOWN = 4, 8  # Pixels to a millimetre.
_AROUND = 2.0  # Cells. The scanner aligns to that much of the page around a puzzle.
_LONGEST_SHOWN = 700


def _path(folder: Path, name: str, digest: str) -> Path:
    return folder / BOOKLETS / name / f"source-{digest[:16]}.pdf"


def keep(folder: Path, name: str, source: Path, upright: bytes | None = None) -> str:
    digest = hashlib.sha256(content := upright or source.read_bytes()).hexdigest()
    write_whole(_path(folder, name, digest), content)
    return digest


class Sources:
    def __init__(self, folder: Path, own: OwnBooklet) -> None:
        self._folder, self.own = folder, own
        self._page = lru_cache(maxsize=2)(lambda page: self.booklet.picture(page, _COMPARED))
        self._shown = lru_cache(maxsize=1)(lambda page: self.booklet.picture(page, _SHOWN))
        self._solved = lru_cache(maxsize=4)(lambda page: self.solutions.picture(page, _SHOWN))

    @cached_property
    def booklet(self) -> Booklet:
        return Booklet(_path(self._folder, self.own.name, self.own.pdf))

    @cached_property
    def solutions(self) -> Booklet:
        if not self.own.solutions:
            raise Refusal("the booklet has no solutions file")
        return Booklet(_path(self._folder, self.own.name, self.own.solutions))

    def page_digests(self) -> tuple[str, ...]:
        return tuple(_digest(self._page(page)[0]) for page in range(len(self.booklet)))

    def printed(self, place: Region, area: Box, size: tuple[int, int]) -> str:
        """A digest of all that the scanner would align to, and of how it is divided."""
        around = area.grown(_AROUND * place.box.width / size[1])
        measures = size, [round(it, 1) for it in (*place.box, *area)]
        return _digest(_cut(*self._page(place.page), around), measures)

    def solution(self, region: Region | None) -> bytes:
        """Its picture, for judges."""
        if region:
            picture = _cut(*self._solved(region.page), region.box.grown(1.5))
        else:
            picture = np.full((60, 300), 255, np.uint8)
            words, font = "No solution was given", cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(picture, words, (25, 37), font, 0.7, (90,), 1, cv2.LINE_AA)
        return _packed(picture)

    def look(self, spot: Spot, drawing: Drawing) -> bytes:
        """A picture of exactly the drawing's bounds."""
        page, scale = self._shown(spot.page)
        bounds = drawing.bounds
        cell = _LONGEST_SHOWN / max(bounds.width, bounds.height)
        size = max(1, round(bounds.width * cell)), max(1, round(bounds.height * cell))
        return _packed(cut_out(page, scale, spot.on_page(drawing, bounds), size, 255))


def _packed(picture: Picture) -> bytes:
    """A PNG well within what a puzzle file may hold, since sixteen greys pack small."""
    if (scale := _LONGEST_SHOWN / max(picture.shape)) < 1:
        size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
        picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    shades = (picture.astype(int) + 8) // 17 * 17
    return cv2.imencode(".png", shades.astype(np.uint8), (cv2.IMWRITE_PNG_COMPRESSION, 6))[
        1
    ].tobytes()


def _cut(picture: Picture, scale: float, box: Box) -> Picture:
    left, top, right, bottom = (max(0, round(it * scale)) for it in box)
    return picture[top : bottom + 1, left : right + 1]


def _digest(picture: Picture, *more: object) -> str:
    return hashlib.sha256(picture.tobytes() + repr((picture.shape, more)).encode()).hexdigest()[:16]
