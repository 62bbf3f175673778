"""Which marks a picture can show. To ask for any other would teach the network to guess."""

import cv2
import numpy as np

from scanner.reading.canvas import CELL, Floats, blur, square
from scanner.reading.ink import Ink
from scanner.simulation.page import Image

_FAINTEST = 0.05
_UNCOVERED = 0.35  # Of a mark's ink.
_BLACK = 0.75


def pencil_of(before: Image, after: Image) -> Floats:
    """How dark the pen would have made white paper."""
    return np.asarray(1 - (after + np.float32(1)) / (before + np.float32(1)))


def drowned(ink: Ink, pencil: Floats) -> bool:
    """Whether the picture's faults are as strong as the marks."""
    drawn, added = (blur(it, 1.2)[::2, ::2] for it in (pencil * (1 - ink.printed), ink.added))
    marks = drawn > max(0.3 * drawn.max(), 0.02)
    if marks.sum() < CELL:
        return False
    bare = cv2.dilate(drawn, square(3)) < 0.02
    return bool(bare.any() and np.quantile(added[bare], 0.98) > np.quantile(added[marks], 0.4))


def unseen(ink: Ink, pencil: Floats) -> Floats:
    """The nodes whose ink is lost, or lies mostly on black print. A mark on a tint still shows."""
    near = square(CELL * 2 // 3 | 1)
    left = cv2.dilate(blur(np.minimum(ink.added, 2 * cv2.dilate(pencil, square(5))), 1), near)
    clear = (4 * (_BLACK - cv2.dilate(ink.printed, square(3)))).clip(0, 1)
    whole, shown = (cv2.blur(it, near.shape) for it in (pencil, pencil * clear))
    lost = (left < _FAINTEST) | ((shown < _UNCOVERED * whole) & (shown < 0.02))
    return np.asarray(np.pad(lost, (0, 1), "edge")[:: CELL // 2, :: CELL // 2])
