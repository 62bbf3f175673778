"""The whole page, flat and small, for looking at what lies around the puzzle."""

from dataclasses import dataclass

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, corners_of, project, quantile, square

SCALE = 3
"""Pixels to a millimetre."""
_WIDEST = 4 * SCALE + 1
_LARGEST = 330.0  # Millimetres. A larger page is seen less finely.


@dataclass(frozen=True)
class PageView:
    box: Box
    """The part of the page that is shown, in millimetres."""
    scale: float
    to_picture: Floats
    strokes: Picture
    """The darkness of lines and type, up to 255. Shadows and the edge of the desk have none."""

    @classmethod
    def of(cls, grey: Picture, view: Floats, box: Box) -> "PageView":
        scale = SCALE * min(1, _LARGEST / max(box.width, box.height))
        step = 1 / scale
        to_page = np.array(
            [[step, 0, box.left + step / 2], [0, step, box.top + step / 2], [0, 0, 1]]
        )
        size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
        to_picture = view @ to_page
        shrink = max(1, round(pixels_per_mm(view, box) / scale))
        small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        centred = (1 / shrink - 1) / 2
        to_small = np.array([[1 / shrink, 0, centred], [0, 1 / shrink, centred], [0, 0, 1]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        flat = cv2.warpPerspective(small, to_small @ to_picture, size, flags=flags, borderValue=0)
        paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, square(_WIDEST))
        # On a dark desk, grain would be as dark as ink.
        lit = paper.clip(np.uint8(max(1, 0.5 * quantile(paper[::8, ::8], 0.8))), 255)
        strokes = cv2.divide(cv2.subtract(paper, flat), lit, scale=255)
        grain = np.uint8(quantile(strokes[::8, ::8], 0.5))
        return cls(box, scale, to_picture, strokes.clip(grain, 255) - grain)

    def window(self, box: Box) -> tuple[slice, slice]:
        corner = (self.box.left, self.box.top) * 2
        left, top, right, bottom = (
            max(0, round((mm - start) * self.scale)) for mm, start in zip(box, corner, strict=True)
        )
        return slice(top, bottom), slice(left, right)


def pixels_per_mm(view: Floats, box: Box) -> float:
    """Of the picture, in the middle of that part of the page."""
    x, y = box.centre
    return float(cv2.contourArea(project(corners_of(Box(x, y, x + 10, y + 10)), view)) ** 0.5 / 10)


def patch(grey: Picture, view: Floats, box: Box, scale: float) -> Picture:
    """A small part of the page, straightened."""
    to_page = np.array([[1 / scale, 0, box.left], [0, 1 / scale, box.top], [0, 0, 1]])
    size = round(box.width * scale), round(box.height * scale)
    flags, edge = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    return np.asarray(cv2.warpPerspective(grey, view @ to_page, size, flags=flags, borderMode=edge))
