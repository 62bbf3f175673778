"""A printed sheet as pixels, a device's picture of it, and the noise that ages both."""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.puzzles.boards.drawing import XY

Image: TypeAlias = NDArray[Any]
"""Eight bits a channel: grey, or blue, green and red."""

Random: TypeAlias = np.random.Generator

_TILE = 509  # A prime, so that the noise does not repeat in step with a grid or a JPEG block.


@dataclass(frozen=True, eq=False)
class Page:
    image: Image
    origin: XY
    """The pixel of the drawing's (0, 0)."""
    cell: float
    """Pixels to a cell."""


def speckle(height: int, width: int, rng: Random, mean: float, spread: float) -> Image:
    """Gaussian noise, cut from one stored tile because drawing millions of numbers is slow."""
    tile = np.roll(_tile(), rng.integers(_TILE, size=2), axis=(0, 1))
    tile = np.clip(tile * spread + mean + 0.5, 0, 255).astype(np.uint8)
    return np.tile(tile, (height // _TILE + 1, width // _TILE + 1))[:height, :width]


def clouds(height: int, width: int, rng: Random, lumps: int = 4) -> Image:
    """A smooth field of floats between about 0 and 1."""
    coarse = rng.random((lumps, lumps), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def in_colour(image: Image) -> Image:
    return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image


@cache
def _tile() -> Image:
    return np.random.default_rng(0).standard_normal((_TILE, _TILE), dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Image
    quality: int | None
    """That of its JPEG, or None for a PNG."""

    def encoded(self) -> bytes:
        """The file that the device would save."""
        if self.quality is None:
            return cv2.imencode(".png", self.pixels)[1].tobytes()
        options = [cv2.IMWRITE_JPEG_QUALITY, self.quality]
        return cv2.imencode(".jpg", self.pixels, options)[1].tobytes()


def show_through(page: Image, strength: float) -> Image:
    """The page with a like one printed on its back, mirrored and softened by the paper."""
    if strength < 0.01:
        return page
    height, width = page.shape[:2]
    back = cv2.blur(cv2.flip(cv2.resize(page, (width // 2, height // 2)), 1), (3, 3))
    back = np.roll(back, (height // 150, width // 130), axis=(0, 1))  # Never quite in register.
    passed = cv2.convertScaleAbs(back, alpha=strength, beta=255 * (1 - strength))
    return cv2.multiply(page, cv2.resize(passed, (width, height)), scale=1 / 255)
