"""The paths that a simulated hand follows to write digits, capitals and symbols.

A point is two digits, x then y, on a grid from 0 to 9 with y down. A path curves through its
points, `;` turns a sharp corner, and `|` lifts the pen.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Path = NDArray[np.float64]
"""Rows of x and y."""

_DIGITS = {
    "0": ("50 12 05 28 59 88 94 71 40", "60 21 05 18 49 87 93 70 31"),
    "1": ("50 49",),
    "2": ("12 30 70 83 46 09; 48 99", "12 40 81 74 37 09; 99"),
    "3": ("11 40 81 73 34; 75 97 69 39 08", "11 50 82 34; 85 87 49 08"),
    "4": ("20 13 05; 95 | 70 79", "10 14; 54 94 | 80 75 79", "70 06; 96 | 70 79"),
    "5": ("20 14; 53 85 87 49 08 | 20 90", "90 20; 14; 54 86 78 49 08"),
    "6": ("70 32 05 18 49 88 86 55 16", "60 23 16 28 59 87 65 26"),
    "7": ("00 90; 64 39", "01 50 90; 55 39"),
    "8": ("81 50 11 23 75 87 49 17 35 73 81", "70 30 12 54 87 59 18 26 63 80"),
    "9": ("81 50 11 03 34 73 81; 85 79", "81 40 12 24 64 81; 85 78 49 18"),
}

FORMS: dict[str, dict[str, tuple[str, ...]]] = {
    "american": {"1": ("50 49", "50 59", "32 50; 59 | 29 89")},
    "continental": {
        "1": ("14 42 70; 69", "23 60; 59"),
        "7": ("00 90; 39 | 25 95", "01 90; 65 49 | 24 94"),
        "9": ("81 40 12 24 64 81; 85 78 49 18",),
    },
    "east-asian": {
        "1": ("60 49",),
        "4": ("50 06; 96 | 62 69", "40 23 06; 96 | 61 59"),
        "5": ("30 14; 53 85 87 49 18 | 21 90",),
        "7": ("10 13 | 10 90; 74 59",),
        "9": ("81 50 11 03 34 73 91; 75 59",),
    },
}

_CAPITALS = {
    "A": "09 50; 99 | 26 86",
    "B": "10 19 | 10 60 82 34; 85 97 69 19",
    "C": "91 60 21 05 28 59 98",
    "D": "10 19 | 00 61 94 78 09",
    "E": "90 10; 19; 99 | 14 74",
    "F": "10 19 | 10 90 | 14 74",
    "G": "81 50 12 05 28 59 88 95; 55",
    "H": "10 19 | 80 89 | 15 84",
    "I": "50 59 | 20 80 | 29 89",
    "J": "70 76 68 39 07 | 40 90",
    "K": "10 19 | 80 15; 99",
    "L": "10 19; 99",
    "M": "09 10; 56; 80; 99",
    "N": "19 10; 89; 80",
    "O": "50 12 05 28 59 88 94 71 40",
    "P": "10 19 | 10 60 92 74 15",
    "Q": "50 12 05 28 59 88 94 71 40 | 56 99",
    "R": "10 19 | 10 60 82 64 14; 99",
    "S": "81 50 11 23 75 87 59 08",
    "T": "00 90 | 50 59",
    "U": "10 16 28 59 88 95 90",
    "V": "00 59; 90",
    "W": "00 29; 53; 79; 90",
    "X": "00 99 | 90 09",
    "Y": "00 55 | 90 55; 59",
    "Z": "00 90; 09; 99",
}

SYMBOLS = {
    "circle": ("50 11 05 28 59 88 94 71 40", "60 21 04 18 59 87 94 81 40 21"),
    "cross": ("00 99 | 90 09", "10 45 99 | 90 54 09"),
    "blob": ("50 11 05 28 59 88 94 71 50",),
    "dot": ("50 11 05 28 59 88 94 71 50",),
    "star": ("19 50; 89; 03; 93; 19",),
    "triangle": ("50 09; 99; 50", "50 09; 98 | 50 99"),
    "plus": ("05 95 | 50 59",),
    "minus": ("05 95",),
}


def spellings(sign: str, form: str) -> tuple[str, ...]:
    """The ways to write a digit, a capital or a named symbol."""
    found = FORMS[form].get(sign) or _DIGITS.get(sign) or SYMBOLS.get(sign)
    if found:
        return found
    if sign in _CAPITALS:
        return (_CAPITALS[sign],)
    raise ValueError(f"the simulated pen cannot write {sign!r}")


@cache
def paths(spelling: str) -> tuple[Path, ...]:
    """One path for each time the pen is put down, in a unit square around the origin."""
    strokes = []
    for stroke in spelling.split("|"):
        runs: list[Path] = []
        for run in stroke.split(";"):
            points = [(int(p[0]) / 9 - 0.5, int(p[1]) / 9 - 0.5) for p in run.split()]
            corner = [tuple(runs[-1][-1])] if runs else []
            runs.append(_curve(np.array(corner + points)))
        strokes.append(np.concatenate(runs))
    return tuple(strokes)


def _curve(points: Path) -> Path:
    """A Catmull-Rom spline."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[i : len(padded) - 3 + i, None] for i in range(4))
    t = np.linspace(0, 1, 6, endpoint=False)[None, :, None]
    spline = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.concatenate([spline.reshape(-1, 2), points[-1:]])
