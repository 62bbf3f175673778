"""A grid that has been found, and its ink."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.pictures import Picture
from scanner.reading.bare import lattice
from scanner.reading.bare.lattice import Array

Ink = NDArray[np.float32]
"""From 0 for paper to 1 for black."""


@dataclass(frozen=True, eq=False)
class BareGrid:
    """Its images have rows * cell + 2 * margin by cols * cell + 2 * margin pixels."""

    picture: Picture
    points: Array
    """(rows + 1, cols + 1, 2): x and y of every lattice point in the picture."""
    quality: float
    """Up to 1: the share of the grid's lines that was seen."""

    def turned(self, quarters: int) -> "BareGrid":
        """The grid whose images are this one's under `numpy.rot90(image, quarters)`."""
        return replace(self, points=np.rot90(self.points, quarters))

    def mirrored(self) -> "BareGrid":
        return replace(self, points=self.points[:, ::-1])

    def straightened(self, cell: int = 48, margin: int = 0) -> Picture:
        """The photo itself, for a person to look at."""
        finer = max(1, round(lattice.pitch(self.points) / cell + 0.2))  # Or thin lines would break.
        view = lattice.straightened(self.picture, self.points, cell * finer, margin * finer)
        view = cv2.resize(view, None, fx=1 / finer, fy=1 / finer, interpolation=cv2.INTER_AREA)
        return np.asarray(view, np.uint8)

    def ink(self, cell: int = 48, margin: int = 0, *, shading: bool = True) -> Ink:
        """The straightened grid with the lighting taken out.

        Without `shading` only strokes are kept: tinted cells and narrow shadows become paper,
        which suits the reading of digits.
        """
        rim = max(0, cell // 3 - margin)  # The paper round the frame shows how dark the frame is.
        view = self.straightened(cell, margin + rim).astype(np.float32)
        reach = max(3, int(cell * (3.5 if shading else 0.4)) | 1)
        soft = cv2.GaussianBlur(view, (0, 0), cell / 32)
        soft = np.pad(soft, reach // 2, "edge")  # Or light that fades to a side would be shading.
        paper = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
        paper = paper[reach // 2 : -(reach // 2), reach // 2 : -(reach // 2)]
        ink = (1 - view / np.maximum(paper, 1))[rim : -rim or None, rim : -rim or None]
        grain = min(
            0.1, float(np.quantile(ink[::3, ::3], 0.3))
        )  # Closing follows the noise's peaks.
        return np.asarray(np.clip((ink - grain) / (1 - grain), 0, 1), np.float32)


def without_lines(ink: Ink, cell: int, margin: int = 0) -> Ink:
    """Takes the grid's lines, solid or dashed, out of its ink. Strokes across them stay whole."""
    lines = np.maximum(_lines_across(ink, cell, margin), _lines_across(ink.T, cell, margin).T)
    lines = cv2.dilate(lines, np.ones((3, 3), np.uint8))
    rest = np.where(ink > 1.5 * lines + 0.05, ink, np.maximum(ink - 1.5 * lines, 0))
    gap = cell // 5 | 1
    bridged = cv2.morphologyEx(rest, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
    return np.asarray(np.minimum(ink, bridged), np.float32)


def _lines_across(ink: Ink, cell: int, margin: int) -> Array:
    """Near each line, the darkness that lasts along three cells, as no writing does."""
    lines = np.zeros(ink.shape, np.float32)
    height, width = ink.shape
    away = (np.arange(height) - margin + 0.5 + cell / 2) % cell - cell / 2
    near = np.flatnonzero(np.abs(away) < 0.16 * cell)
    bands = ink[near]
    for left in range(0, width, cell):
        start = max(0, min(left - cell, width - 3 * cell))
        stretch = np.sort(bands[:, start : start + 3 * cell], axis=1)
        lines[near, left : left + cell] = stretch[:, int(0.72 * stretch.shape[1]), None]
    return lines
