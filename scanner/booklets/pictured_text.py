"""Reads the headings of pages that hold no text, being scanned or having outlined fonts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.refusal import Refusal
from scanner.booklets.captions import with_accents
from scanner.booklets.cells import Typeface
from scanner.booklets.page_ink import PageInk, bar, blots
from scanner.booklets.phrases import Phrase
from scanner.pictures import Picture
from scanner.reading.bare.lattice import Array
from scanner.reading.printed_clues import has_tesseract, read_lines

_HEIGHT = 28  # Pixels, of a line as it is read.
_ON_A_PAGE = 24
_MOST_LINES = 900
_BATCH = 100


class _Line(NamedTuple):
    page: int
    phrase: Phrase
    picture: Picture


class PicturedText:
    """Gathers the lines of all pages, since Tesseract is slow to start."""

    def __init__(self, face: Typeface) -> None:
        self._face = face
        self._lines: list[_Line] = []
        self._found: dict[int, list[Phrase]] = defaultdict(list)

    def add(
        self,
        number: int,
        page: PageInk,
        figures: Sequence[Box],
        typed: Sequence[Box],
        on_page: Callable[[Box], Box],
    ) -> list[Box]:
        """Notes the lines that may be headings. Gives those that are plainly words, in pixels."""
        ink, scale = page.ink.copy(), page.scale
        sides = page.boxes[:, 2:] - page.boxes[:, :2]
        for box in (*figures, *typed):
            left, top, right, bottom = (max(0, round(it)) for it in box.grown(0.7 * scale))
            ink[top:bottom, left:right] = 0
        prose, chosen = [], []
        for box, digits in badges(page, ink):
            if (text := self._face.read(digits)).isdecimal():
                size = 1.4 * len(digits) / scale
                self._found[number].append(Phrase(text, on_page(box), size))
                ink[int(box.top) : int(box.bottom), int(box.left) : int(box.right)] = 0
                prose.append(box)
        for kernel in (bar(9 * scale, 1), bar(1, 7 * scale)):  # Rules and frames.
            long = cv2.morphologyEx(ink, cv2.MORPH_OPEN, kernel) & (1 - page.shaded)
            ink[cv2.dilate(long, bar(3, 3)) > 0] = 0
        letters = page.boxes[(sides[:, 1] > 1.2 * scale) & (sides[:, 1] < 9 * scale)]
        boxes = blots(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, bar(3.2 * scale, 1)))[1]
        heights = (boxes[:, 3] - boxes[:, 1]) / scale
        boxes = boxes[(heights > 1.7) & (heights < 14)][:400]
        for left, top, right, bottom in boxes.tolist():
            box = Box(left, top, right, bottom)
            own = letters[((letters[:, :2] >= box[:2]) & (letters[:, 2:] <= box[2:])).all(axis=1)]
            words = len(own) >= 4 and box.width < 1.4 * box.height * len(own)
            prose += [box] * words
            above = top - boxes[:, 3]
            follows = (above > -2) & (above < 0.8 * box.height) & (np.abs(boxes[:, 0] - left) < 9)
            running = (follows.any() and box.width > 45 * scale) or box.width > 135 * scale
            clue = box.width < 2.5 * box.height and any(
                _beside(box, it, 7 * scale) for it in figures
            )
            if len(own) and not running and not clue:
                size = 1.4 * float(np.quantile(own[:, 3] - own[:, 1], 0.85)) / scale
                cut = page.grey[max(0, top - 3) : bottom + 3, max(0, left - 3) : right + 3]
                cut = 255 - cut if np.median(cut) < 110 else cut
                factor = _HEIGHT / box.height
                cut = np.asarray(cv2.resize(cut, None, fx=factor, fy=factor), np.uint8)
                chosen.append(_Line(number, Phrase("", on_page(box), size), cut))
        self._lines += sorted(chosen, key=lambda it: -it.phrase.size)[:_ON_A_PAGE]
        return prose

    def read(self) -> dict[int, list[Phrase]]:
        """By page. Without Tesseract none is read, and each puzzle says that it has no heading."""
        lines = self._lines[:_MOST_LINES] if has_tesseract() else []
        batches = [lines[at : at + _BATCH] for at in range(0, len(lines), _BATCH)]
        with ThreadPoolExecutor(4) as pool:
            for batch, texts in zip(batches, pool.map(_read, batches), strict=True):
                for line, text in zip(batch, texts, strict=True):
                    if text:
                        self._found[line.page].append(line.phrase._replace(text=with_accents(text)))
        return self._found


def badges(page: PageInk, ink: Array) -> Iterator[tuple[Box, Array]]:
    """Dark discs and squares, each with the light strokes that it holds."""
    width, height = (page.boxes[:, 2:] - page.boxes[:, :2]).T / page.scale
    for index in np.flatnonzero((height > 4) & (height < 18) & (abs(width / height - 1.2) < 0.3)):
        left, top, right, bottom = page.boxes[index].tolist()
        window = np.s_[top:bottom, left:right]
        own = (page.labels[window] == index + 1).astype(np.uint8) & ink[window]
        if own.mean() < 0.55:
            continue
        whole = cv2.fillConvexPoly(np.zeros_like(own), cv2.convexHull(cv2.findNonZero(own)), (1,))
        grey = page.grey[window].astype(np.float32)
        tone = float(np.median(grey[own > 0]))
        light = ((grey - tone) / max(60, 255 - tone)).clip(0, 1) * cv2.erode(
            whole, bar(5, 5), borderValue=(0,)
        )
        strokes = (light > 0.5).astype(np.uint8)
        x, y, across, down = cv2.boundingRect(strokes)
        # The hole in a bold letter is broader.
        thin = cv2.distanceTransform(strokes, cv2.DIST_L2, 3).max() < 0.09 * len(own)
        if thin and 0.25 < down / len(own) < 0.75 and own.sum() > 0.7 * whole.sum():
            yield Box(left, top, right, bottom), light[y - 1 : y + down + 1, x - 1 : x + across + 1]


def _beside(box: Box, figure: Box, reach: float) -> bool:
    near = figure.grown(reach)
    return near.left < box.centre[0] < near.right and near.top < box.centre[1] < near.bottom


def _read(lines: list[_Line]) -> list[str]:
    try:
        return read_lines([it.picture for it in lines])
    except Refusal:
        return [""] * len(lines)
