"""What is printed or drawn through a cell, and what taking it away does to the writing."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.handwriting.network import Ink
from scanner.training.handwriting.canvas import CELL, SIDE, noise

_WAYS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
_HIDDEN = 0.55  # Print darker than this hides the pen, as in `scanner.reading.ink`.
_LEGIBLE = 0.68  # The least of a mark that must be left for its label to hold.


def without_printing(ink: Ink, clue: Ink, rng: np.random.Generator) -> Ink:
    """The writing once a thermometer, arrow, cage or grey cell is subtracted from under it."""
    printed = cv2.GaussianBlur(_printing(clue, rng), (0, 0), rng.uniform(0.8, 2))
    cover = np.minimum(cv2.dilate(printed, np.ones((5, 5), np.uint8)) * 1.15, 0.9)
    # The print is never quite where, or as dark as, it was expected.
    printed = np.roll(printed, rng.normal(0, 1.2, 2).round().astype(int), (0, 1))
    printed = printed * (rng.uniform(0.9, 1.25) + rng.uniform(0, 0.15) * noise(rng, 1.0))
    seen = printed + ink * (1 - printed)
    return _if_legible(np.clip((seen - cover) / (1 - cover), 0, 1) * (cover < _HIDDEN), ink)


def without_line(ink: Ink, darkness: float, rng: np.random.Generator) -> Ink:
    """The writing once the solver's own line is erased, with scraps of the line left beside it."""
    ends = _WAYS[rng.permutation(4)[:2]] * 0.7
    path = np.array([ends[0], ends.sum(axis=0) * rng.uniform(0, 0.15), ends[1]])
    if rng.random() < 0.5:  # A border.
        path = path + 0.5 * rng.choice((-1, 1), 2)
        path[::2] += ends
    path = path + rng.normal(0, 0.04, (3, 2))
    line, erased = np.zeros((2, SIDE, SIDE), np.uint8)
    _draw(line, path + rng.normal(0, 0.03, (3, 2)), 1, rng.uniform(0.025, 0.05))
    _draw(erased, path, 1, rng.uniform(0.07, 0.14))
    scraps = line * np.float32(darkness) * (noise(rng, 4) > 0)
    return _if_legible(np.maximum(ink, scraps) * (erased == 0), ink)


def _if_legible(left: Ink, ink: Ink) -> Ink:
    return left if np.minimum(left, ink).sum() >= _LEGIBLE * ink.sum() else ink


def _printing(clue: Ink, rng: np.random.Generator) -> Ink:
    sheet = np.zeros((SIDE, SIDE), np.uint8)
    middle = SIDE // 2, SIDE // 2
    first, second = _WAYS[rng.permutation(8)[:2]]
    if rng.random() < 0.4:
        second = -first
    path = np.array([first, (0, 0), second][: 2 + (rng.random() < 0.7)])
    grey, dark = rng.uniform(0.1, 0.38), rng.uniform(0.3, 1)
    if rng.random() < 0.2:
        sheet[8:-8, 8:-8] = 255 * grey
    if rng.random() < 0.35:  # A thermometer.
        _draw(sheet, path, grey, rng.uniform(0.15, 0.35))
        if len(path) == 2:
            cv2.circle(sheet, middle, int(CELL * rng.uniform(0.3, 0.42)), 255 * grey, cv2.FILLED)
    for _ in range(rng.choice((0, 1, 1, 2))):
        way, width = rng.random(), rng.uniform(0.015, 0.045)
        if way < 0.45:  # An arrow or a diagonal.
            _draw(sheet, path, dark, width)
            if len(path) == 2:
                back, side = 0.2 * first, 0.12 * first[::-1] * (1, -1)
                _draw(sheet, np.array([back + side, (0, 0), back - side]), dark, width)
            path = np.array([_WAYS[rng.integers(8)], (0, 0), _WAYS[rng.integers(8)]])
        elif way < 0.65:
            cv2.circle(sheet, middle, int(CELL * rng.uniform(0.33, 0.46)), 255 * dark, 2)
        elif way < 0.88:  # A cage.
            inset = rng.uniform(0.38, 0.44)
            for side in _WAYS[rng.permutation(4)[: rng.integers(1, 4)]]:
                for start in np.arange(-inset, inset, 0.16):
                    dash = side * inset + np.outer((start, start + 0.08), side[::-1])
                    _draw(sheet, dash, dark, 0.015)
            np.maximum(sheet, (255 * clue).astype(np.uint8), out=sheet)
        else:  # A dot on an edge or a corner.
            x, y = (first * CELL / 2 + SIDE / 2).astype(int).tolist()
            cv2.circle(sheet, (x, y), int(CELL * rng.uniform(0.1, 0.25)), 255, cv2.FILLED)
    return sheet * np.float32(1 / 255)


def _draw(sheet: NDArray[np.uint8], path: NDArray[Any], darkness: float, width: float) -> None:
    points = (path * CELL + SIDE / 2).astype(np.int32)
    cv2.polylines(sheet, [points], False, 255 * darkness, max(1, round(width * CELL)))
