"""Whether two pictures show one sheet. Right answers read alike, but no two hands draw alike."""

import cv2
import numpy as np

from judge.puzzles.reading import Template
from scanner.reading.canvas import CELL, Floats, blur, square
from scanner.reading.ink import printing_for

SAME_HAND = 0.85
_LEAST_INK = 0.12
_SHIFT = 2  # Pixels by which two alignments of one sheet may differ.


def likeness(first: bytes, second: bytes, template: Template) -> float:
    """How well the pencil on two straightened pictures coincides, up to 1."""
    clear = unprinted(template)
    one, other = (pencil(jpeg, clear) for jpeg in (first, second))
    marked = [np.count_nonzero(ink > _LEAST_INK) > CELL for ink in (one, other)]
    if not all(marked):
        return float(not any(marked))
    # The fine grain of the strokes, since any two hands fill the same cells.
    one, other = (blur(ink, 1.5) - blur(ink, 4) for ink in (one, other))
    inner = other[_SHIFT:-_SHIFT, _SHIFT:-_SHIFT]
    return float(cv2.matchTemplate(one, inner, cv2.TM_CCORR_NORMED).max())


def unprinted(template: Template) -> Floats:
    ours, theirs = (printing_for(template, foreign) for foreign in (False, True))
    bounds = template.drawing.bounds
    size = round(bounds.width * CELL), round(bounds.height * CELL)
    printed = (np.maximum(ours.ink, theirs.ink) > 0.08).astype(np.uint8)
    near = cv2.getRectSubPix(
        cv2.dilate(printed, square(7)), size, ours.canvas.pixels(bounds.centre).tolist()
    )
    return np.asarray(near == 0)


def pencil(jpeg: bytes, clear: Floats) -> Floats:
    grey = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None
    soft = blur(cv2.resize(grey, clear.shape[::-1]).astype(np.float32) + 1, 1)
    # Closing fills what is narrower than a stroke is wide, and leaves the light on the paper.
    ink = 1 - soft / cv2.morphologyEx(soft, cv2.MORPH_CLOSE, square(CELL // 3 | 1))
    return np.asarray(ink * clear, np.float32)
