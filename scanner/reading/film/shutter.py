"""When to take a picture of pages that are being turned.

The station's page must know this without a server, so `display/pages/station/shutter.js` does the
same. A test holds the two against each other.
"""

import cv2
import numpy as np

from scanner.pictures import Picture, in_grey
from scanner.reading.canvas import Floats

SIZE = 128, 96
STILL_S = 0.3
_STILL_FRAMES = 3
_STEP = 0.1  # Of the mean brightness.
_MOVED = 0.01  # Of the pixels: more than a thumb's tremble.
_RETRIES = 2


def glimpse(frame: Picture) -> Picture:
    step = max(1, max(frame.shape) // (4 * SIZE[0]))
    small = cv2.resize(frame[::step, ::step], SIZE, interpolation=cv2.INTER_AREA)
    return in_grey(np.asarray(small, np.uint8))


class Shutter:
    """Fires once each time that the picture has moved and come to rest.

    It never asks whether the pages are new, since two untouched grids look alike.
    """

    def __init__(self) -> None:
        self._rest: Floats | None = None
        self._since = 0.0
        self._frames = self._shots = 0
        self._due = True

    def fires(self, glimpsed: Picture, at_s: float) -> bool:
        level = glimpsed / (glimpsed.mean() + 8)  # The camera's exposure comes and goes.
        # Against the first frame at rest, so that a slow drift adds up.
        if self._rest is None or np.mean(np.abs(level - self._rest) > _STEP) > _MOVED:
            self._rest, self._since, self._frames = level, at_s, 0
            self._due, self._shots = True, 0
        self._frames += 1
        if not self._due or self._frames < _STILL_FRAMES or at_s - self._since < STILL_S:
            return False
        self._due = False
        self._shots += 1
        return True

    def try_again(self) -> None:
        """After a bad take, as the camera may have been finding its focus."""
        self._due |= 0 < self._shots <= _RETRIES
