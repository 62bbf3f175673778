"""What a page's print consists of: lines, shading, dots and boxes. Measures are in pixels."""

from functools import cached_property

import cv2
import numpy as np

from scanner.pictures import Picture
from scanner.reading.bare.lattice import Array


def bar(width: float, height: float) -> Array:
    """A kernel with odd sides, so that it shifts nothing."""
    return np.ones((int(height) // 2 * 2 + 1, int(width) // 2 * 2 + 1), np.uint8)


def blots(mask: Array) -> tuple[Array, Array]:
    """The labels, from 1, of what hangs together, and the box of each."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    return labels, np.hstack([stats[1:, :2], stats[1:, :2] + stats[1:, 2:4]])


def _above(picture: Array, level: float) -> Array:
    return np.asarray(cv2.threshold(picture, level, 1, cv2.THRESH_BINARY)[1])


def whitened(picture: Picture) -> tuple[Picture, float]:
    """With its paper white, and the least darkness that is print rather than grain."""
    sample = picture[::7, ::7]
    paper = float(np.quantile(sample, 0.7))
    steps = np.abs(picture[::7, 2::7].astype(np.int16) - picture[::7, :-2:7])
    grain = float(np.quantile(steps, 0.6))
    if grain:
        picture = np.asarray(cv2.GaussianBlur(picture, (3, 3), 0.7), np.uint8)
    if 150 < paper < 255:
        picture = np.asarray(cv2.convertScaleAbs(picture, alpha=255 / paper), np.uint8)
    return picture, min(45, 14 + 2.2 * grain)


class PageInk:
    def __init__(self, grey: Picture, scale: float, faintest: float) -> None:
        self.grey, self.scale, self.faintest = grey, scale, faintest
        self._thick = 1.9 * scale
        self.ground: Array = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, bar(self._thick, self._thick))
        """The page without its lines and type."""
        self.shaded = 1 - _above(self.ground, 225)
        self.ink = _above(cv2.subtract(self.ground, grey), 2 * faintest) | (1 - _above(grey, 150))
        self.labels, self.boxes = blots(self.ink)

    @cached_property
    def ridges(self) -> tuple[Array, Array]:
        """How much darker a pixel is than what lies above and below it, and left and right."""
        level, upright = (
            cv2.morphologyEx(self.grey, cv2.MORPH_BLACKHAT, kernel)
            for kernel in (bar(1, self._thick), bar(self._thick, 1))
        )
        return level, upright

    @cached_property
    def strokes(self) -> list[Array]:
        """What may be part of a level line, and of an upright one."""
        # Where shading ends, a line is a step and not a ridge.
        reach = 3 if self.faintest < 20 else 5  # A scan is soft.
        steps = (
            cv2.morphologyEx(self.ground, cv2.MORPH_GRADIENT, it)
            for it in (bar(1, reach), bar(reach, 1))
        )
        return [_above(cv2.max(*it), self.faintest) for it in zip(self.ridges, steps, strict=True)]

    def lines(self, gap: float) -> tuple[Array, Array]:
        """Level and upright lines, with breaks of `gap` millimetres closed."""
        found = []
        for mask, turn in zip(self.strokes, (1, -1), strict=True):
            mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, bar(*(gap * self.scale + 1, 1)[::turn]))
            least = (gap + 1) * self.scale
            found.append(cv2.morphologyEx(mask, cv2.MORPH_OPEN, bar(*(least, 1)[::turn])))
        return found[0], found[1]

    @cached_property
    def dots(self) -> Array:
        """The x, y and size of dots and small crosses."""
        spots = self._spots(0.3, 2.8)
        return np.asarray(spots[self.ink[spots[:, 1].astype(int), spots[:, 0].astype(int)] > 0])

    @cached_property
    def tiles(self) -> Array:
        """The same of squares and rings that are large enough to write in."""
        return self._spots(3.5, 25)

    def _spots(self, least: float, most: float) -> Array:
        sides = self.boxes[:, 2:] - self.boxes[:, :2]
        size = sides.mean(axis=1)
        even = np.ptp(sides, axis=1) <= np.maximum(1, 0.15 * size)
        kept = even & (size >= least * self.scale) & (size <= most * self.scale)
        centres = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        return np.asarray(np.column_stack([centres, size])[kept])
