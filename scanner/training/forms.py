"""Ways of writing that the American data sets lack, as pen paths to be varied.

A point is two figures, x then y, with y running down. The pen curves through the points of a
run, turns a corner at `,` and lifts at `|`.
"""

import math
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Trace: TypeAlias = NDArray[Any]
"""Closely spaced points (x, y) along the middle of a glyph's strokes."""

FORMS = {
    "0": "30 11 05 18 39 58 64 51 20; 40 12 06 29 57 63 40 22; 20 04 18 39 57 53 30 11 03",
    "1": "30 39; 40 29; 12 30, 39; 04 22 40, 49; 05 40, 39; 07 34 50, 59; 03 31 40, 44 39;"
    "13 30, 39 | 09 69; 12 30, 39 | 19 59; 04 40, 39 | 09 69; 06 33 40, 45 59; 21 30, 35 29;"
    "04 50, 39; 08 40, 59; 14 40, 46 48 59; 03 30, 39",
    "2": "02 20 51 53 26 09, 69; 12 30 51 45 19 08 17 38 69; 01 30 51 34 09, 38 68;"
    "00 50, 09, 69; 23 12 30 52 36 09, 28 49 68; 11 30 52 26 18 29 69",
    "3": "01 30 51 43 24, 55 57 39 08; 00 50, 24, 55 57 39 08; 10 40 52 24, 45 56 38 09;"
    "11 30 51 34 14 34 56 48 29 07; 00 50, 13, 43 56 38 19",
    "4": "30 06, 66 | 43 49; 40 06, 76 | 40 49; 10 05, 65 | 50 49; 00 04 15 55 | 50 59;"
    "49 40, 06, 66; 20 14 06 36 66 | 44 39; 10 04 25 43 50, 49; 40 07, 77 | 45 49;"
    "30 05, 55, 53, 49; 66 06, 40, 49",
    "5": "50 10, 04, 33 55 57 39 08; 10 04, 34 56 48 29 08 | 10 60; 20 14, 44 56 39 08 | 21 70;"
    "60 20 13 45 57 39 08; 10 14, 43 56 38 19 | 12 61; 20 13, 44 47 29 09 | 30 70",
    "6": "40 13 07 29 58 56 35 07; 51 30 12 06 29 57 45 26 18; 30 04 18 39 57 55 35 27 29;"
    "50 23 07 19 48 46 16",
    "7": "00 60, 29; 00 60, 29 | 15 65; 02 00, 60, 35 29; 03 00 | 00 50, 53 39; 01 20 41 60, 29"
    "| 14 64; 02 00, 60, 39 | 25 65; 00 50, 45 49 | 15 75; 00 03 | 01 61, 45 39;"
    "01 50, 39 | 16 64; 13 10, 60, 54 49; 00 21 50, 34 19 | 05 55",
    "8": "51 30 11 23 56 48 29 07 25 52 51; 30 11 13 34 53 51 30 | 34 06 18 39 58 56 34;"
    "40 11 13 46 48 29 17 34 60; 34 12 30 52 34 07 29 57 34",
    "9": "51 30 02 14 43 51, 59; 51 30 02 14 44 51, 56 48 29 08; 50 20 02 14 43 50, 29;"
    "52 30 02 24 52, 55 39 18 07; 41 20 02 13 42 50, 46 39 09; 54 24 02 20 51 55 38 19;"
    "60 30 12 24 52, 45 39",
    "A": "09 30, 69 | 16 56; 09 03 30 63 69 | 05 65; 09 40, 59, 15 65",
    "B": "00 09 | 00 41 43 14, 55 58 09; 19 10, 41 42 24, 56 48 19",
    "C": "61 40 12 05 18 39 68",
    "D": "00 09 | 00 41 64 48 09; 11 19 | 00 41 65 48 09",
    "E": "50 00, 09, 59 | 04 44; 00 09 | 00 50 | 04 44 | 09 59; 51 20 12 34, 06 19 58",
    "F": "50 00, 09 | 04 44; 10 19 | 00 60 | 05 55",
    "G": "51 30 03 07 39 68 65, 35; 50 21 05 28 56 55 | 35 65, 69; 50 12 06 29 57 55 35",
    "H": "00 09 | 50 59 | 05 55",
    "I": "30 39; 30 39 | 10 50 | 19 59",
    "J": "40 47 29 07; 10 50, 57 39 07; 10 70 | 40 47 29 07",
    "K": "00 09 | 50 05, 59; 00 09 | 50 05 | 24 59",
    "L": "00 09, 59; 10 08 19 68",
    "M": "09 00, 45, 80, 89; 09 20, 48, 60, 89; 00 09 | 00 35, 70, 79",
    "N": "09 00, 69, 60; 00 09 | 00 58, 60",
    "O": "40 11 05 28 49 77 83 61 30",
    "P": "09 00, 40 52 44 05; 10 19 | 01 30 52 34 15",
    "Q": "40 11 05 28 49 77 73 51 30 | 46 89; 30 03 17 48 74 51 20 | 37 69",
    "R": "09 00, 40 52 34 04, 59; 10 19 | 01 30 52 34 15, 69",
    "S": "51 30 01 13 45 57 39 08",
    "T": "00 60 | 30 39",
    "U": "00 06 29 58 60; 00 06 29 56 60, 69",
    "V": "00 39, 60; 00 29, 44 70",
    "W": "00 29, 43, 69, 90; 00 07 29 45, 69 87 90",
    "X": "00 69 | 60 09",
    "Y": "00 34, 60 | 34 39; 00 34 | 60 19; 00 13 34 50, 56 39 18",
    "Z": "00 60, 09, 69; 00 60, 09, 69 | 15 55",
    "circle": "50 11 05 28 59 87 93 71 30; 40 12 05 28 59 87 83 60 21 04; 30 03 17 49 87 93 60",
    "cross": "00 99 | 90 09; 10 44 89 | 80 45 09; 01 98 | 70 29",
    "star": "19 40, 79, 03, 93, 19; 40 49 | 02 87 | 82 07; 40 49 | 04 84 | 11 78 | 71 18;"
    "40 53, 93, 65, 79, 47, 19, 25, 03, 33, 40",
    "triangle": "40 09, 99, 40; 40 09 | 40 89 | 09 89; 40 09, 99, 40 | 40 49; 09 40, 89",
    "plus": "40 49 | 04 94",
    "minus": "04 94; 04 44 93",
    "square": "00 09, 99, 90, 00; 00 09 | 00 90, 99 | 09 99",
    "tick": "05 29, 54 90; 06 39, 90",
    "slash": "90 09",
    "backslash": "00 99",
    "bar": "40 49",
    "diamond": "40 04, 49, 84, 40",
}


def centred(trace: Trace) -> Trace:
    """The trace about the origin, with a longer side of 1."""
    low, high = trace.min(axis=0), trace.max(axis=0)
    scaled: Trace = (trace - (low + high) / 2) / max(float((high - low).max()), 1e-3)
    return scaled.astype(np.float32)


@cache
def _curve(points: int) -> Trace:
    """Weights that turn so many points into a Catmull-Rom curve through them."""
    t = np.linspace(0, 1, max(24, 110 // (points - 1)))[:, None]
    eye = np.eye(points)
    p = np.vstack([2 * eye[0] - eye[1], eye, 2 * eye[-1] - eye[-2]])
    return np.vstack(
        [
            b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            for a, b, c, d in zip(p, p[1:], p[2:], p[3:], strict=False)
        ]
    )


def through(points: Trace) -> Trace:
    curve: Trace = _curve(len(points)) @ points
    return curve


def drawn(name: str, rng: np.random.Generator) -> Trace:
    """One of the glyph's forms, as an unsteady hand would write it."""
    forms = FORMS[name].split(";")
    unsteady = rng.uniform(0.12, 0.42)
    runs = []
    for stroke in forms[rng.integers(len(forms))].split("|"):
        corner = np.empty((0, 2))
        for run in stroke.split(","):
            points = np.array([(int(x), int(y)) for x, y in map(tuple, run.split())], float)
            points = np.vstack([corner, points + rng.normal(0, unsteady, points.shape)])
            runs.append(through(points))
            corner = points[-1:]
    return centred(np.vstack(runs))


def scribble(rng: np.random.Generator, passes: int) -> Trace:
    """A zigzag over a square."""
    x = np.linspace(-0.5, 0.5, passes + 1)
    y = np.where(np.arange(passes + 1) % 2, 0.5, -0.5) * rng.uniform(0.7, 1, passes + 1)
    corners = np.column_stack([x + rng.normal(0, 0.04, passes + 1), y])
    return np.vstack([through(corners[i : i + 2]) for i in range(passes)])


def spiral(rng: np.random.Generator, turns: float) -> Trace:
    """A disc, filled by going round and round."""
    t = np.linspace(0, 1, int(130 * turns))
    angle = 2 * math.pi * turns * t + rng.uniform(0, 7)
    radius = 0.5 * np.minimum(1, t * 1.15) * (1 + 0.08 * np.sin(angle * rng.uniform(0.6, 1.6)))
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
