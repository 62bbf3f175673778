"""Whether two pictures show one sheet. Right answers read alike, but no two hands draw alike."""

from functools import lru_cache

import cv2
import numpy as np

from judge.puzzles.reading import Template
from scanner.reading.canvas import CELL, Floats, blur, square
from scanner.reading.ink import printing_for

_LEAST_INK = 0.12
_SKETCH_BITS = 512
_SHIFT = 2  # Pixels by which two alignments of one sheet may differ.


def likeness(first: bytes, second: bytes, template: Template) -> float:
    """How well the pencil on two straightened pictures coincides, up to 1."""
    clear = unprinted(template)
    one, other = (pencil(jpeg, clear) for jpeg in (first, second))
    if not (_marked(one) and _marked(other)):
        return float(_marked(one) == _marked(other))
    inner = _grain(other)[_SHIFT:-_SHIFT, _SHIFT:-_SHIFT]
    return float(cv2.matchTemplate(_grain(one), inner, cv2.TM_CCORR_NORMED).max())


def sketch(jpeg: bytes, template: Template) -> str:
    """A SimHash of the pencil strokes, to find the few sheets worth comparing. Empty with none."""
    ink = pencil(jpeg, unprinted(template))
    if not _marked(ink):
        return ""
    grain = _grain(ink)[::2, ::2].ravel()
    bits, signs = _projection(grain.size)
    return np.packbits(np.bincount(bits, grain * signs, _SKETCH_BITS) > 0).tobytes().hex()


@lru_cache(maxsize=8)
def _projection(pixels: int) -> tuple[np.ndarray, np.ndarray]:
    # Sketches are stored, and only RandomState promises the same numbers in later versions.
    drawn = np.random.RandomState(0).randint(2 * _SKETCH_BITS, size=pixels, dtype=np.int16)
    return drawn // 2, drawn % 2 * 2 - 1


def _marked(ink: Floats) -> bool:
    return bool(np.count_nonzero(ink > _LEAST_INK) > CELL)


def _grain(ink: Floats) -> Floats:
    """The fine grain of the strokes, since any two hands fill the same cells."""
    return blur(ink, 1.5) - blur(ink, 4)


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
