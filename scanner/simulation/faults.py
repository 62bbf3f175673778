"""What goes wrong with paper, and in the feeder. Lengths are in millimetres."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.simulation.other_page import other_page
from scanner.simulation.page import Image, Random, clouds, in_colour
from scanner.simulation.printing import pixels_per_mm


@dataclass(frozen=True)
class Faults:
    """Each picture has all that are named, at a random strength up to the limit."""

    back: float = 0
    """How dark black ink on the back of the page looks. Thin paper gives 0.15."""
    creases: int = 0
    two_pages: bool = False
    streaks: int = 0
    slip: float = 0
    """How much longer a band of the page comes out."""
    whitening: float = 0
    """The darkest grey that is made white."""
    mirrored: bool = False

    def of_paper(self, page: Image, rng: Random) -> Image:
        height, width = page.shape[:2]
        if self.back:
            page = backed(
                page, other_page(width, height, rng), self.back * rng.uniform(0.4, 1), rng
            )
        for _ in range(rng.integers(self.creases) + 1 if self.creases else 0):
            through = rng.uniform(0.3, 0.7, 2) * (width, height)
            angle = rng.choice([0, 0, 90, rng.uniform(0, 180)]) + rng.normal(0, 1)
            page = creased(page, through, angle, rng.uniform(0.1, 0.45), rng)
        if self.two_pages:
            other = other_page(width, height, rng)
            page = np.hstack([page, in_colour(other) if page.ndim == 3 else other])
            page = creased(page, np.array([width, 0]), 90, rng.uniform(0.2, 0.6), rng)
        return page

    def of_feeder(self, image: Image, rng: Random) -> Image:
        """One feeder in four takes the long edge first."""
        if not (self.streaks or self.slip):
            return image
        sideways, scale = rng.random() < 0.25, pixels_per_mm(image, 1 + self.two_pages)
        image = cv2.transpose(image) if sideways else image
        if self.slip:
            start, band = len(image) * rng.uniform(0.2, 0.75), scale * rng.uniform(6, 30)
            image = slipped(image, start, band, scale * self.slip * rng.uniform(0.3, 1))
        for _ in range(rng.integers(self.streaks) + 1 if self.streaks else 0):
            at, width = image.shape[1] * rng.uniform(0.1, 0.9), scale * 10 ** rng.uniform(-1, 0)
            strength = min(1, rng.uniform(0.1, 1.1)) * (1 if rng.random() < 0.75 else -1)
            wavering = 1 - rng.uniform(0, 0.15) * clouds(len(image), 1, rng, 6).clip(0, 1)
            image = streaked(image, at, width, strength * wavering)
        return cv2.transpose(image) if sideways else image

    def of_software(self, image: Image, rng: Random) -> Image:
        if self.whitening:
            white = 255 * (1 - self.whitening * rng.uniform(0.5, 1))
            curve = (np.arange(256) / white).clip(0, 1) ** rng.uniform(0.7, 1.3)
            image = cv2.LUT(image, np.round(curve * 255).astype(np.uint8))
        return cv2.flip(image, 1) if self.mirrored else image


def backed(page: Image, back: Image, strength: float, rng: Random) -> Image:
    """With a grey page on its back, mirrored, and softened and mottled by the paper."""
    height, width = page.shape[:2]
    scale = pixels_per_mm(page)
    ink = cv2.GaussianBlur(255 - cv2.flip(back, 1), (0, 0), scale * rng.uniform(0.1, 0.35))
    ink = np.roll(ink, np.round(rng.normal(0, 2.5 * scale, 2)).astype(int), axis=(0, 1))
    fibres = cv2.convertScaleAbs(clouds(height // 8, width // 8, rng, 90), alpha=50, beta=205)
    passed = 255 - cv2.multiply(ink, cv2.resize(fibres, (width, height)), scale=strength / 255)
    return cv2.multiply(page, in_colour(passed) if page.ndim == 3 else passed, scale=1 / 255)


def creased(page: Image, through: Image, degrees: float, strength: float, rng: Random) -> Image:
    """A fold from edge to edge: a dark line, with shade that dies away on one side of it."""
    height, width = page.shape[:2]
    scale, turn = pixels_per_mm(page), np.radians(degrees + rng.choice([0, 180]))
    across = (np.arange(width) - through[0]) * np.sin(turn)
    down = (np.arange(height) - through[1]) * np.cos(turn)
    # In steps of a twentieth of a millimetre, so that a table can do the rest.
    steps = np.subtract.outer(*(np.float32(20 / scale) * it.astype("f") for it in (down, across)))
    away = (np.arange(256) - 40) / 20
    line = strength * np.exp(-((away / rng.uniform(0.15, 0.35)) ** 2))
    shade = (away > 0) * rng.uniform(0.02, 0.18) * (1 - away / rng.uniform(2, 8)).clip(0, 1) ** 1.5
    table = np.round(255 * (1 - line) * (1 - shade)).astype(np.uint8)
    passed = cv2.LUT((steps + 40.5).clip(0, 255).astype(np.uint8), table)
    return cv2.multiply(page, in_colour(passed) if page.ndim == 3 else passed, scale=1 / 255)


def streaked(image: Image, at: float, width: float, strength: float | Image) -> Image:
    """Dirt over some columns of pixels. A negative strength is paper dust, which looks white."""
    columns = np.arange(max(0, int(at - width) - 2), min(image.shape[1], int(at + width) + 3))
    cover = strength * (width / 2 + 0.5 - np.abs(columns - at)).clip(0, 1)[None]
    cover = cover[..., None] if image.ndim == 3 else cover
    image = image.copy()
    image[:, columns] = image[:, columns] * (1 - np.abs(cover)) + 255 * (-cover).clip(0) + 0.5
    return image


def slipped(image: Image, start: float, band: float, by: float) -> Image:
    """The rollers slip, so that a band of rows is stretched and the picture is longer."""
    top, bottom = round(start), round(start + band)
    stretched = cv2.resize(image[top:bottom], (image.shape[1], bottom - top + round(by)))
    return np.concatenate([image[:top], stretched, image[bottom:]])
