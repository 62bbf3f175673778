"""Looks for the solver's ink around a puzzle, where the answer may have been drawn again."""

from collections.abc import Sequence

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import Beside
from scanner.reading.canvas import Floats, square
from scanner.reading.page_view import PageView
from scanner.sheets.code import Slot
from scanner.sheets.layout import RULES_TOP, Frame, Paper, Placement
from scanner.sheets.sharing import TITLE_HEIGHT, panel_box

# Lengths are in millimetres.
_EDGE = 5.0
_CLEARANCE = 1.5
_LEAST_NOTE = 8.0
_SMALLEST_CELL = 3.2
_SURELY_ROOM = 35.0
_PALEST = 0.13


def own_part(page: PageView, paper: Paper, slot: Slot | None, puzzle: Box, back: float) -> Box:
    """The paper on which we printed nothing but this puzzle."""
    if isinstance(paper, Frame) and slot:
        boxes = (panel_box(paper, slot.number, slot.of, columns) for columns in (1, 2))
        panel = min(boxes, key=lambda box: abs(box.centre[0] - puzzle.centre[0]))
        area = panel.grown(2.5)._replace(bottom=panel.bottom - _CLEARANCE)
        left, rules = panel.left, panel.top + TITLE_HEIGHT
    else:
        foot = min(paper.markers_box.top, paper.height - 33) - 3
        area, left, rules = (
            Box(_EDGE, 0, paper.width - _EDGE, foot),
            paper.puzzle_area.left,
            RULES_TOP,
        )
    # The rules start at the left, and end at the first wide gap.
    lines = _inked(page, back)[page.window(Box(left - 2, rules, left + 10, puzzle.top))].any(axis=1)
    rows = np.r_[0, np.flatnonzero(lines), np.inf]
    end = rules + rows[np.argmax(np.diff(rows) > 4.5 * page.scale)] / page.scale
    top, bottom = min(end + 2 * _CLEARANCE, puzzle.top), max(area.bottom, puzzle.bottom)
    return area._replace(top=float(top), bottom=bottom)


def _inked(page: PageView, back: float) -> Floats:
    return page.strokes > 255 * max(_PALEST, 1.1 * back)


def beside_ours(page: PageView, part: Box, puzzle: Box, grid: Box, back: float) -> Beside:
    """In the puzzle's own part of a page. `grid` is in cells, and the others in millimetres."""
    free = np.zeros(page.strokes.shape, bool)
    free[page.window(part)] = True
    free[page.window(puzzle.grown(_CLEARANCE))] = False
    return _named(_inked(page, back) & free, page.scale, grid)


def beside_theirs(
    page: PageView, part: Box, puzzle: Box, grid: Box, others: Sequence[Placement] = ()
) -> Beside:
    """Their printing is unknown. But type is small, and rules are straight and black.

    What reaches the first cell of one of the page's `others` is that puzzle, or its answer.
    """
    strokes = np.zeros_like(page.strokes)
    strokes[page.window(part)] = page.strokes[page.window(part)]
    black = float(np.quantile(strokes[page.window(puzzle)], 0.99))
    strokes[page.window(puzzle.grown(_CLEARANCE))] = 0
    inked = (strokes > 255 * _PALEST).astype(np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(inked)
    sides = np.sort(boxes[:, 2:4], axis=1) / page.scale
    large = np.flatnonzero((sides[1:] > np.maximum(0.3 * _room(grid), (6, 9))).all(axis=1)) + 1
    for other in others:
        x, y = other.origin
        first = labels[page.window(Box(x, y, x + other.cell, y + other.cell).grown(_CLEARANCE))]
        large = np.setdiff1d(large, first)
    drawn = np.zeros(inked.shape, bool)
    ruled = np.ones((1, round(12 * page.scale)), np.uint8)
    for label in large:
        x, y, width, height = boxes[label, :4]
        window = slice(y, y + height), slice(x, x + width)
        blot = labels[window] == label
        dark = (blot & (strokes[window] > 0.5 * black)).astype(np.uint8)
        straight = [cv2.morphologyEx(dark, cv2.MORPH_OPEN, it).sum() for it in (ruled, ruled.T)]
        if sum(straight) < 0.2 * blot.sum():
            drawn[window] |= blot
    return _named(drawn, page.scale, grid)


def _room(grid: Box) -> Floats:
    """The shorter and longer side of the smallest copy that a solver could draw."""
    return np.asarray((np.sort([grid.width, grid.height]) * _SMALLEST_CELL).clip(4, _SURELY_ROOM))


def _named(inked: Floats, scale: float, grid: Box) -> Beside:
    if inked.sum() < _LEAST_NOTE * scale:
        return Beside.NOTHING
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
    is_stroke = boxes[:, 2:4].max(axis=1) > 1.5 * scale
    is_stroke[0] = False
    if boxes[is_stroke, 4].sum() < _LEAST_NOTE * scale:
        return Beside.NOTHING
    # An answer that is copied with no grid has gaps of a cell or so.
    gap = round(7 * scale) | 1
    joined = cv2.dilate(np.pad(is_stroke[labels].astype(np.uint8), gap), square(gap))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:]
    room = _room(grid) * scale
    large = (np.sort(boxes[:, 2:4], axis=1) - gap >= room).all(axis=1)
    # A long stroke that runs aslant has a large box too.
    full = boxes[:, 4] > np.minimum(0.35 * boxes[:, 2] * boxes[:, 3], 400 * scale * gap)
    return Beside.DRAWING if (large & full).any() else Beside.NOTES
