"""What a simulated camera or office scanner gives."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.simulation.page import Image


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
