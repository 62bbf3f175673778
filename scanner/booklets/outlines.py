"""Boxes on a page that could be a puzzle's grid, from the look of the page alone."""

from collections.abc import Iterator

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, square

_SMALLEST = 12  # Millimetres along a grid's longer side.
_MOST = 150


def edges_of(picture: Picture) -> Picture:
    """Where the shade changes. Hairlines, heavy rules and tints all come out much alike."""
    steep = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, square(3))
    return np.asarray((steep > 24) * np.uint8(255))


def outlines(edges: Picture, scale: float) -> list[Box]:
    """In millimetres, largest first."""
    boxes: list[Box] = []
    for corners in (*_figures(edges, scale), *_cell_blocks(edges, scale), *_dots(edges, scale)):
        box = Box(*(float(pixel) / scale for pixel in corners))
        large = max(box.width, box.height) >= _SMALLEST and min(box.width, box.height) >= 3
        if large and not any(np.abs(np.subtract(box, known)).max() < 0.6 for known in boxes):
            boxes.append(box)
        if len(boxes) > 4 * _MOST:
            break
    return sorted(boxes, key=lambda box: -box.width * box.height)[:_MOST]


def _boxes(mask: Floats) -> Floats:
    stats = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2][1:]
    return np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(float)


def _figures(edges: Picture, scale: float) -> Iterator[Floats]:
    """Ink that hangs together, or does once the gaps of dashed lines are closed."""
    for gap in (0, 0.7, 1.5, 4):
        side = round(gap * scale) // 2 * 2 + 1
        for box in _boxes(cv2.morphologyEx(edges, cv2.MORPH_CLOSE, square(side))):
            yield box + np.array([1.5, 1.5, -1.5, -1.5])


def _cell_blocks(edges: Picture, scale: float) -> Iterator[Floats]:
    """Cells of one size side by side, whatever frame or label is joined to them."""
    holes = _boxes(edges == 0)
    sides = holes[:, 2:] - holes[:, :2]
    cells = (sides.min(axis=1) > 2.5 * scale) & (sides.max(axis=1) < 30 * scale)
    for block in _blocks(holes[cells], 0.2, 1.5):
        yield np.array([*block[:, :2].min(axis=0) - 2, *block[:, 2:].max(axis=0) + 2])


def _dots(edges: Picture, scale: float) -> Iterator[Floats]:
    """Lattices of dots or small crosses."""
    blots = _boxes(edges)
    width, height = (blots[:, 2:] - blots[:, :2]).T
    dots = blots[(np.abs(width - height) <= 1) & (width < 3.2 * scale)][:4000]
    centres = (dots[:, :2] + dots[:, 2:]) / 2
    # A lattice's dot has another straight across, and one just as far straight up or down.
    reach = np.zeros(len(dots))
    for index, centre in enumerate(centres):
        x, y = np.abs(centres - centre).T
        alike = np.abs(dots[:, 2] - dots[:, 0] - dots[index, 2] + dots[index, 0]) <= 1
        across, down = x[alike & (y <= 1) & (x > 1)], y[alike & (x <= 1) & (y > 1)]
        if across.size and down.size and abs(across.min() / down.min() - 1) < 0.15:
            reach[index] = across.min() / 2
    kept = reach > 1.2 * scale
    cells = np.hstack([centres - reach[:, None], centres + reach[:, None]])[kept]
    for block in _blocks(cells, 0.1, 1.2):
        middles = (block[:, :2] + block[:, 2:]) / 2
        yield np.array([*middles.min(axis=0), *middles.max(axis=0)])


def _blocks(boxes: Floats, tolerance: float, reach: float) -> Iterator[Floats]:
    """Groups of boxes of much the same width, each within `reach` widths of another."""
    centres, widths = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2] - boxes[:, 0]
    free = np.ones(len(boxes), bool)
    while free.any():
        group = [int(free.argmax())]
        free[group] = False
        for member in group:
            near = np.abs(centres - centres[member]).max(axis=1) < reach * widths[member]
            joined = free & near & (np.abs(widths / widths[member] - 1) < tolerance)
            free &= ~joined
            group += np.flatnonzero(joined).tolist()
        if len(group) >= 4:
            yield boxes[group]
