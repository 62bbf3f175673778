"""A mark far paler than the same solver's others was rubbed out.

The network sees only its neighbours, so it cannot tell an erasure from a light pencil.
"""

import cv2
import numpy as np

from scanner.reading.canvas import CELL, Floats, blur, square, step
from scanner.reading.ink import Ink

_ERASURE = 0.33  # Of the darkness of the solver's lighter marks.
_LIGHTER = 0.15  # The quantile, so that a second and lighter pen sets the measure.
_FEWEST = 6
_LEAST_ODDS = 0.005
_ALIKE, _STAIN = 0.2, 0.05
_SMUDGE, _PALE = 0.08, 0.07  # Darknesses.


def in_cells(ink: Ink, points: Floats) -> Floats:
    """The darkness of the ink in each cell."""
    peaks = cv2.dilate(blur(ink.marks, 0.8), square(CELL * 2 // 3 | 1))
    return np.asarray(ink.canvas.sample(peaks, points[:, None])[:, 0])


def on_edges(ink: Ink, ends: Floats) -> Floats:
    """The darkness of the ink along most of each edge."""
    way = ends[:, 1] - ends[:, 0]
    along = np.linspace(-0.25, 0.25, 7)[:, None, None] * way[:, None, None]
    aside = np.linspace(-0.3, 0.3, 21)[:, None] * (way[:, ::-1] * (1, -1))[:, None, None]
    points = ends.mean(axis=1)[:, None, None] + along + aside
    added = ink.canvas.sample(blur(ink.added_on_white, 0.8), points)
    return np.asarray(np.median(added.max(axis=2), axis=1))


def without_erasures(chances: Floats, darkness: Floats, spared: Floats | bool = False) -> Floats:
    """`chances` has a row for each site, and its first column is for no mark."""
    plain = darkness[chances[:, 0] < 0.01]
    if len(plain) < _FEWEST:
        return chances
    firm = step(darkness / max(np.quantile(plain, _LIGHTER), 0.01), _ERASURE, 0.05)
    odds = chances.copy()
    odds[:, 1:] *= np.maximum(firm, np.maximum(spared, _LEAST_ODDS))[:, None]
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def is_pale(chances: Floats, darkness: Floats) -> bool:
    """Whether some of the marks that were found are so pale that others may not have been."""
    found = darkness[chances[:, 0] < 0.5]
    return len(found) >= _FEWEST / 2 and bool(np.quantile(found, _LIGHTER) < _PALE)


def like_the_fills(chances: Floats, fill: int, weights: Floats) -> Floats:
    """Pale, flat shading could be a stain, unless the plainest shading here is just as pale."""
    plain = weights[chances[:, fill] > 0.99]
    if len(plain) < _FEWEST:
        return chances
    alike = (chances[:, fill] > 0.5) & (np.abs(weights / max(np.median(plain), 0.01) - 1) < _ALIKE)
    odds = chances.copy()
    odds[alike, 0] *= _STAIN
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def smudged(ink: Ink, points: Floats) -> Floats:
    """For each cell, whether anything in it or on its sides stands out from the grain."""
    fringe = 0.7 * cv2.dilate(ink.printed, square(9))  # Print is never quite where it should be.
    marks = blur(np.asarray(ink.marks + ink.dropped - fringe, np.float32).clip(0, np.inf), 1.2)
    grain = cv2.blur(marks.clip(0, _SMUDGE), (2 * CELL,) * 2)
    standing = (marks > 5 * grain) & (marks > _SMUDGE)
    near = cv2.dilate(standing.view(np.uint8), square(CELL + 1))
    return np.asarray(ink.canvas.sample(near, points[:, None])[:, 0] > 0)
