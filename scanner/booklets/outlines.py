"""Boxes on a page that could be a puzzle's grid, from the look of the page alone."""

from collections.abc import Iterator

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.booklets.lattices import find_lattices
from scanner.booklets.page_ink import PageInk, blots, whitened
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, square

_SMALLEST = 12  # Millimetres along a grid's longer side.
_MOST = 150


def edges_of(picture: Picture) -> Picture:
    """Where the shade changes. Hairlines, heavy rules and tints all come out much alike."""
    steep = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, square(3))
    return np.asarray((steep > 24) * np.uint8(255))


def outlines(picture: Picture, scale: float) -> list[Box]:
    """In millimetres, largest first."""
    boxes: list[Box] = []
    grey, faintest = whitened(picture)
    grids = (np.array(it.box) for it in find_lattices(PageInk(grey, scale, faintest)))
    for corners in (*grids, *_figures(edges_of(picture), scale)):
        box = Box(*(float(pixel) / scale for pixel in corners))
        large = max(box.width, box.height) >= _SMALLEST and min(box.width, box.height) >= 3
        if large and not any(np.abs(np.subtract(box, known)).max() < 0.6 for known in boxes):
            boxes.append(box)
        if len(boxes) > 4 * _MOST:
            break
    return sorted(boxes, key=lambda box: -box.width * box.height)[:_MOST]


def _figures(edges: Picture, scale: float) -> Iterator[Floats]:
    """Ink that hangs together, or does once the gaps of dashed lines are closed."""
    for gap in (0, 0.7, 1.5, 4):
        side = round(gap * scale) // 2 * 2 + 1
        for box in blots(cv2.morphologyEx(edges, cv2.MORPH_CLOSE, square(side)))[1]:
            yield box + np.array([1.5, 1.5, -1.5, -1.5])
