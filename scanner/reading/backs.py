"""Whether a page with no puzzle is bare, so that a stack may pass over it.

A solver may draw the grid again on a back, faintly and in a corner. A bare back may still show
the front through the paper, a streak from the glass or a crease.
"""

import cv2
import numpy as np

from scanner.pictures import Picture
from scanner.reading import quality
from scanner.reading.canvas import square
from scanner.reading.corner_marks import Landmarks
from scanner.reading.page_view import patch, pixels_per_mm

_PAGE_MM = 297
_RIM_MM = 5  # The feeder's shadow.
_STROKE_MM, _BLOT_MM = 1.2, 9
# What shows through is soft, so a thin stroke counts when it is paler than a blot must be.
_PALEST_STROKE, _PALEST_BLOT = 0.11, 0.22
_LEAST_STROKES_MM2, _LEAST_BLOTS_MM2 = 8, 120  # A short word; more than punched holes.
_MOST_LINES = 4
_LINE_MM = 4
_FINEST = 8


def is_bare(grey: Picture) -> bool:
    if quality.nothing_to_see(grey) in (quality.SMALL, quality.DARK, quality.BLURRED):
        return False
    return _has_no_ink(grey, max(grey.shape) / _PAGE_MM)


def is_left_blank(grey: Picture, page: Landmarks) -> bool:
    """For a two-sided booklet's blank page, which has corner marks and a code."""
    if (view := page.homography()) is None:
        return False
    area = page.paper.puzzle_area
    scale = min(_FINEST, pixels_per_mm(view, area))
    return _has_no_ink(patch(grey, view, area.grown(_RIM_MM - 2), scale), scale)


def _has_no_ink(grey: Picture, scale: float) -> bool:
    """`scale` is in pixels to a millimetre."""
    rim = round(_RIM_MM * scale) + 1
    soft = cv2.GaussianBlur(grey[rim:-rim, rim:-rim], (3, 3), 0.6)

    def darker_than_around(mm: float, share: float) -> Picture:
        paper = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, square(round(mm * scale) + 1 | 1))
        return np.asarray(soft < cv2.convertScaleAbs(paper, alpha=1 - share), np.uint8)

    strokes = darker_than_around(_STROKE_MM, _PALEST_STROKE)
    blots = darker_than_around(_BLOT_MM, _PALEST_BLOT)
    for _ in range(_MOST_LINES + 1):
        thin, thick = (cv2.countNonZero(it) / scale**2 for it in (strokes, blots))
        if thin < _LEAST_STROKES_MM2 and thick < _LEAST_BLOTS_MM2:
            return True
        if thick > _MOST_LINES * _PAGE_MM * 2 or not (ends := _line_across(strokes | blots)):
            break
        for ink in (strokes, blots):
            cv2.line(ink, *ends, 0, round(_LINE_MM * scale))
    return False


def _line_across(ink: Picture) -> tuple[list[int], list[int]] | None:
    """Two points beyond the page, on a straight line that runs over much of it."""
    shrink = 4
    small = cv2.dilate(ink, square(shrink))[::shrink, ::shrink].copy()
    lines = cv2.HoughLines(small, 1, np.pi / 720, min(small.shape) // 2)
    if lines is None or not len(lines):
        return None
    distance, angle = np.ravel(lines)[:2]
    normal = np.array([np.cos(angle), np.sin(angle)])
    along = normal[::-1] * (-1, 1) * sum(ink.shape)
    first, last = (np.round(normal * distance * shrink + it).astype(int) for it in (along, -along))
    return first.tolist(), last.tolist()
