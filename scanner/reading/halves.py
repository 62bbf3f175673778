"""Reads half-cell triangles: ink all over one side of a diagonal, and none beyond it."""

from collections.abc import Sequence

import cv2
import numpy as np

from judge.boards.drawing import XY
from judge.boards.layers import HALVES
from scanner.reading.canvas import Floats, blur, square, step
from scanner.reading.ink import Ink
from scanner.reading.shading import read_shading, shadows

_AXIS = np.linspace(-0.42, 0.42, 35, dtype=np.float32)
_X, _Y = np.meshgrid(_AXIS, _AXIS)


def read_halves(ink: Ink, cells: Sequence[tuple[XY, ...]]) -> Floats:
    """For each cell, the chance of each of the HALVES, and last of shading that is none of them."""
    points = np.array([np.mean(c, axis=0) + np.dstack([_X, _Y]) * np.ptp(c, axis=0) for c in cells])
    dark = ink.canvas.sample(blur(ink.bridged, 0.8), points)
    dark -= np.minimum(ink.canvas.sample(shadows(ink), points).clip(0), 0.4 * ink.usual)
    inked = (dark > max(0.35 * ink.usual, ink.faintest)).astype(np.uint8)
    # Closing joins the strokes of hatching.
    filled = np.array([cv2.morphologyEx(np.pad(c, 5), cv2.MORPH_CLOSE, square(9)) for c in inked])
    filled = filled[:, 5:-5, 5:-5]
    chances = []
    for (x, y), *_ in HALVES.values():
        inward, along = 2 * (x * _X + y * _Y), x * _X - y * _Y
        wings = [filled[:, (inward > 0.12) & (way * along > 0.04)].mean(axis=1) for way in (1, -1)]
        beyond = filled[:, inward < -0.24].mean(axis=1)
        own = np.minimum(*wings)
        chances.append(step(own - beyond, 0.26, 0.07) * (1 - step(beyond, 0.17, 0.06)))
    halves = np.column_stack(chances)
    halves /= np.maximum(halves.sum(axis=1, keepdims=True), 1)
    shaded = np.maximum(read_shading(ink, cells), step(filled.mean(axis=(1, 2)), 0.5, 0.08))
    return np.column_stack([halves, shaded * (1 - halves.sum(axis=1))])
