"""The printing of a page from the organiser's own booklet, to align to and to subtract."""

from functools import lru_cache

import cv2
import numpy as np

from judge.puzzles.reading import Original, Template
from scanner.reading.canvas import CELL, Canvas
from scanner.reading.ink import Printing, darkness, printing_of


def printing_for(template: Template, foreign: bool) -> Printing:
    if foreign and template.original:
        return _printing(template.original, Canvas.around(template.drawing))
    return printing_of(template.drawing)


@lru_cache(maxsize=12)
def _printing(original: Original, canvas: Canvas) -> Printing:
    grey = cv2.imdecode(np.frombuffer(original.png, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None  # It was checked against its hash.
    box = original.box
    size = round(box.width * CELL), round(box.height * CELL)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    shift = np.array(
        [[1, 0, (box.left - canvas.left) * CELL], [0, 1, (box.top - canvas.top) * CELL]]
    )
    grey = cv2.warpAffine(grey, shift, canvas.size(), borderMode=cv2.BORDER_REPLICATE)
    # A tinted panel behind the grid is taken for the light, here as it will be in the picture.
    return Printing(canvas, darkness(np.asarray(grey, np.uint8), canvas).clip(0, 1))
