"""One cell of simulated paper, and what pens, printers and cameras do to it.

Positions and sizes are in cells, from the cell's centre.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.handwriting.network import MARGIN, SIZE, Ink
from scanner.training.handwriting.forms import Trace

SIDE = 2 * SIZE
CELL = SIDE / (1 + 2 * MARGIN)


@dataclass(frozen=True)
class Pen:
    width: int  # In pixels of the canvas.
    darkness: float


@cache
def _nib(width: int) -> NDArray[np.uint8]:
    y, x = np.mgrid[:width, :width] - (width - 1) / 2
    nib: NDArray[np.uint8] = (x * x + y * y <= width * width / 4).astype(np.uint8)
    return nib


@cache
def _noise(grain: float) -> Ink:
    field: Ink = np.random.default_rng(0).standard_normal((512, 512), np.float32)
    field = cv2.GaussianBlur(field, (0, 0), grain)
    unit: Ink = field / field.std()
    return unit


def noise(rng: np.random.Generator, grain: float, side: int = SIDE) -> Ink:
    y, x = rng.integers(512 - side, size=2)
    return _noise(grain)[y : y + side, x : x + side]


def blank() -> Ink:
    return np.zeros((SIDE, SIDE), np.float32)


def turned(trace: Trace, angle: float) -> Trace:
    cos, sin = math.cos(angle), math.sin(angle)
    result: Trace = trace @ np.array([[cos, sin], [-sin, cos]], np.float32)
    return result


def stroke(trace: Trace, pen: Pen, rng: np.random.Generator) -> Ink:
    """The trace in ink, with the pressure rising and falling along it."""
    pad = 4
    spots = np.clip((trace * CELL + (SIDE / 2 + pad)).astype(np.intp), 0, SIDE + 2 * pad - 1)
    sheet: NDArray[Any] = np.zeros((SIDE + 2 * pad,) * 2, np.uint8)
    sheet[spots[:, 1], spots[:, 0]] = 1
    sheet = cv2.dilate(sheet, _nib(pen.width))[pad:-pad, pad:-pad]
    pressure = 1 + rng.uniform(0, 0.25) * noise(rng, 7) + rng.uniform(0, 0.2) * noise(rng, 0.8)
    if pen.width > 3 and rng.random() < 0.12:  # Graphite glints, leaving a stroke's edges.
        core = cv2.erode(sheet, _nib(3))
        pressure = pressure * (1 - core * np.clip(0.55 + 0.3 * noise(rng, 1.0), 0, 1))
    ink: Ink = sheet * np.clip(pressure * pen.darkness, 0.3 * pen.darkness, 1)
    return ink


def stamp(
    shape: Ink, height: float, x: float, y: float, angle: float, squeeze: float, slant: float = 0
) -> Ink:
    scale = height * CELL / shape.shape[0]
    linear = turned(scale * np.array([[squeeze, 0], [slant, 1]]), angle).T
    shift = np.array([x, y]) * CELL + SIDE / 2 - linear @ np.array(shape.shape[::-1]) / 2
    return cv2.warpAffine(shape, np.column_stack([linear, shift]), (SIDE, SIDE))


def ruling(rng: np.random.Generator) -> Ink:
    """The grid around the cell, out of place as on curled paper, and at times other printing."""
    sheet = np.zeros((SIDE, SIDE), np.uint8)
    slip = rng.normal(0, 0.025 if rng.random() < 0.7 else 0.06, 2)
    dark = rng.uniform(60, 250)
    for axis in (0, 1):
        for side in (-0.5, 0.5):
            if rng.random() < 0.07:
                continue
            ends = np.array([[-0.7, 0.0], [0.7, 0.0]])
            ends[:, 1] = side + slip[axis] + rng.normal(0, 0.015, 2)
            (x0, y0), (x1, y1) = (ends[:, :: 1 - 2 * axis] * CELL + SIDE / 2).astype(int).tolist()
            bold = rng.random() < 0.3
            width = int(rng.integers(3, 9) if bold else rng.integers(1, 3))
            cv2.line(sheet, (x0, y0), (x1, y1), min(255, dark * (1.4 if bold else 1)), width)
    if rng.random() < 0.05:  # Some genres print their cells as rings.
        cv2.circle(sheet, (SIDE // 2, SIDE // 2), int(CELL * rng.uniform(0.53, 0.6)), dark, 2)
    return sheet * np.float32(1 / 255)


def photographed(ink: Ink, rng: np.random.Generator) -> Ink:
    """The canvas at the network's size, through a camera or an office scanner."""
    seen: Ink = cv2.resize(ink, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    strongest = float(seen.max())
    if rng.random() < 0.04 and strongest > 0.5:  # A black-and-white scan.
        return cv2.resize((ink > 0.2).astype(np.float32), None, None, 0.5, 0.5, cv2.INTER_AREA)
    across = 0.3 + 0.8 * rng.random() ** 2.5
    seen = cv2.GaussianBlur(seen, (0, 0), across, sigmaY=across * rng.uniform(0.7, 1.3))
    if rng.random() < 0.3:  # Phones sharpen.
        seen = seen + rng.uniform(0.3, 1.2) * (seen - cv2.GaussianBlur(seen, (0, 0), 1.5))
    if rng.random() < 0.15:  # A shadow's edge, or a smudge, that flattening left.
        seen = seen + rng.uniform(0, 0.13) * np.clip(noise(rng, 9, SIZE) * 2, 0, 1)
    grain = 0.03 * rng.random() ** 2 * noise(rng, 0.6 if rng.random() < 0.6 else 1.0, SIZE)
    seen = seen + grain + rng.uniform(0, 0.01) * noise(rng, 7, SIZE) + rng.uniform(-0.02, 0.04)
    return np.clip(seen, 0, 1)
