"""The straightened picture that all readers work on: so many pixels to a cell of the drawing."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.puzzles.boards.drawing import Box, Drawing

Floats: TypeAlias = NDArray[Any]

CELL = 48
_MARGIN = 1.2  # Cells of paper around the drawing, to measure the light on and to search in.


@dataclass(frozen=True)
class Canvas:
    """A whole number of cells each way, so that it divides into tiles at any scale."""

    left: float
    top: float
    columns: int
    rows: int

    @classmethod
    def around(cls, drawing: Drawing) -> "Canvas":
        bounds, grid = drawing.bounds.grown(_MARGIN), drawing.grid
        # Tiles are centred on the grid's points, where lines cross.
        left = grid.left - 0.5 - np.ceil(grid.left - 0.5 - bounds.left - 0.01)
        top = grid.top - 0.5 - np.ceil(grid.top - 0.5 - bounds.top - 0.01)
        columns, rows = np.ceil([bounds.right - left - 0.01, bounds.bottom - top - 0.01])
        return cls(float(left), float(top), int(columns), int(rows))

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.left + self.columns, self.top + self.rows)

    def size(self, cell: int = CELL) -> tuple[int, int]:
        return self.columns * cell, self.rows * cell

    def pixels(self, points: ArrayLike) -> Floats:
        """The pixels of points of the drawing."""
        return np.asarray((np.asarray(points) - (self.left, self.top)) * CELL - 0.5, np.float32)

    def to_drawing(self, cell: int = CELL) -> Floats:
        """The matrix from pixels, at that scale, to the drawing."""
        step = 1 / cell
        return np.array(
            [[step, 0, self.left + step / 2], [0, step, self.top + step / 2], [0, 0, 1]]
        )

    def sample(self, image: Floats, points: Floats) -> Floats:
        """The image at an array of the drawing's points, whose last axis is x and y."""
        to_pixels = np.linalg.inv(self.to_drawing())[:2]
        at = cv2.transform(np.asarray(points, np.float32).reshape(len(points), -1, 2), to_pixels)
        return remap(image, at).reshape(points.shape[:-1])

    def shrunk(self, image: Floats, cell: int) -> Floats:
        return cv2.resize(image, self.size(cell), interpolation=cv2.INTER_AREA)


def remap(image: Floats, at: Floats) -> Floats:
    return cv2.remap(image, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def project(points: Floats, matrix: Floats) -> Floats:
    flat = np.asarray(points, np.float32).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, matrix).reshape(points.shape)


def corners_of(box: Box) -> Floats:
    left, top, right, bottom = box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def blur(image: Floats, sigma: float) -> Floats:
    side = 2 * int(3 * sigma + 0.5) + 1  # OpenCV would go on to four deviations.
    bell = cv2.getGaussianKernel(side, sigma, cv2.CV_32F)
    return cv2.sepFilter2D(image, -1, bell, bell)  # On bytes, twice as quick as GaussianBlur.


def quantile(values: Floats, share: float) -> float:
    """As NumPy's, which takes several times as long as sorting does."""
    ordered = np.sort(values, axis=None, kind="stable" if values.itemsize == 1 else None)
    place, rest = divmod(share * (len(ordered) - 1), 1)
    pair = ordered[int(place) : int(place) + 2].tolist()
    return float(pair[0] + rest * (pair[-1] - pair[0]))


def square(side: int) -> Floats:
    return np.ones((side, side), np.uint8)


def step(values: Floats, middle: float, width: float) -> Floats:
    """A soft threshold: 0.5 at `middle`, and 0.05 or 0.95 at `width` below or above it."""
    return np.asarray(0.5 + 0.5 * np.tanh((values - middle) * (1.47 / width)))


def for_the_judge(grey: Floats, canvas: Canvas, drawing: Drawing) -> bytes:
    """A JPEG of exactly the drawing's bounds, brightened so that the paper is white."""
    bounds = drawing.bounds
    size = round(bounds.width * CELL), round(bounds.height * CELL)
    crop = cv2.getRectSubPix(grey, size, canvas.pixels(bounds.centre).tolist())
    bright = cv2.convertScaleAbs(crop, alpha=250 / max(quantile(crop, 0.95), 1))
    return cv2.imencode(".jpg", bright, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
