"""A phone held over a sheet on a desk."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from scanner.simulation.faults import Faults
from scanner.simulation.page import Image, Picture, Random, clouds, in_colour, show_through, speckle
from scanner.simulation.printing import Printer

_DESKS = ((70, 105, 150), (120, 160, 195), (60, 58, 55), (205, 205, 200), (110, 70, 35))
_MESH = 16  # Geometry and light are worked out at every so many pixels, and stretched.


@dataclass(frozen=True)
class Camera:
    """Each picture draws its faults at random, up to these limits."""

    megapixels: float = 3
    tilt: float = 14
    """Degrees away from straight above."""
    rotation: float = 7
    quarter_turns: int = 0
    curl: float = 0.004
    """How far the paper's bends move a point, as a share of the page's width."""
    shadow: float = 0.35
    blur: float = 0.9
    """In pixels of a 3-megapixel picture."""
    noise: float = 4
    show_through: float = 0.04
    quality: int = 85
    faults: Faults = field(default_factory=Faults)
    printer: Printer = field(default_factory=Printer)
    """What printed the sheet. `simulate` uses it, before the sheet is filled in."""

    def take(self, page: Image, rng: Random) -> Picture:
        page = show_through(page, self.show_through * rng.random())
        page = in_colour(self.faults.of_paper(page, rng))
        across = round((self.megapixels * 1e6 * 3 / 4) ** 0.5)
        width, height = across, round(across * 4 / 3)
        if page.shape[1] > page.shape[0]:
            width, height = height, width
        mesh = width // _MESH, height // _MESH
        source = cv2.resize(self._sources(page, width, height, mesh, rng), (width, height))
        image = cv2.resize(_desk(mesh, rng), (width, height), interpolation=cv2.INTER_NEAREST)
        cv2.remap(page, source, None, cv2.INTER_LINEAR, image, cv2.BORDER_TRANSPARENT)
        del source
        light = cv2.resize(self._light(mesh, rng), (width, height))
        cv2.multiply(image, light, image, scale=1 / 255)
        sigma = max(0.3, self.blur * rng.uniform(0.55, 1) * (self.megapixels / 3) ** 0.5)
        cv2.GaussianBlur(image, (2 * int(2 * sigma + 0.5) + 1,) * 2, sigma, image)
        grain = in_colour(speckle(height, width, rng, 128, self.noise * rng.uniform(0.4, 1)))
        cv2.addWeighted(image, 0.94, grain, 1, 12 - 128, image)  # No black is quite black.
        image = self.faults.of_software(image, rng)
        return Picture(np.ascontiguousarray(np.rot90(image, self.quarter_turns)), self.quality)

    def _sources(
        self, page: Image, width: int, height: int, mesh: tuple[int, int], rng: Random
    ) -> Image:
        """For each point of the mesh, the pixel of the page that is seen there."""
        high, wide = page.shape[:2]
        corners = np.array([(0, 0), (wide, 0), (wide, high), (0, high)], np.float32)
        lean, towards = np.radians(self.tilt) * rng.uniform(0.3, 1), rng.uniform(0, 2 * np.pi)
        tip = cv2.Rodrigues(lean * np.array([np.cos(towards), np.sin(towards), 0]))[0]
        spin = cv2.Rodrigues(np.array([0, 0, np.radians(self.rotation) * rng.uniform(-1, 1)]))[0]
        space = np.c_[corners - (wide / 2, high / 2), np.zeros(4)] @ (tip @ spin).T
        seen = space[:, :2] / (space[:, 2:] + 1.2 * max(wide, high))
        seen -= seen.min(axis=0)
        frame = np.array([width, height])
        seen *= (frame / seen.max(axis=0)).min() * rng.uniform(0.88, 0.97)
        seen += (frame - seen.max(axis=0)) * rng.uniform(0.3, 0.7, 2)
        back = cv2.getPerspectiveTransform(seen.astype(np.float32), corners)
        xs, ys = ((np.arange(n) + 0.5) * full / n for n, full in zip(mesh, frame, strict=True))
        flat = cv2.perspectiveTransform(np.dstack(np.meshgrid(xs, ys)).astype(np.float32), back)
        bends = np.dstack([clouds(mesh[1], mesh[0], rng, 3) - 0.5 for _ in "xy"])
        return flat + bends * np.float32(2 * self.curl * wide * rng.uniform(0.3, 1))

    def _light(self, mesh: tuple[int, int], rng: Random) -> Image:
        """Uneven, tinted light, and the soft shadow of whoever holds the phone."""
        wide, high = mesh
        shadow = np.zeros((high, wide), np.float32)
        centre = int(wide * rng.uniform(0, 1)), int(high * rng.uniform(0.5, 1.1))
        axes = int(wide * rng.uniform(0.2, 0.5)), int(high * rng.uniform(0.25, 0.55))
        cv2.ellipse(shadow, centre, axes, rng.uniform(-40, 40), 0, 360, 1, -1)
        soft = cv2.GaussianBlur(shadow, (0, 0), wide * rng.uniform(0.012, 0.06))
        level = rng.uniform(0.85, 0.98) - 0.14 * clouds(high, wide, rng, 3)
        level *= 1 - soft * self.shadow * rng.uniform(0.4, 1)
        warmth = rng.uniform(-0.03, 0.07)
        tinted = level[..., None] * (1 - warmth, 1, 1 + warmth / 2)
        return np.clip(tinted * 255, 0, 255).astype(np.uint8)


def _desk(mesh: tuple[int, int], rng: Random) -> Image:
    streaks = cv2.resize(rng.normal(1, 0.06, (mesh[1] * 2, 5)), (mesh[0] * 4, mesh[1] * 8))
    return cv2.merge([cv2.convertScaleAbs(streaks, alpha=c) for c in _DESKS[rng.integers(5)]])


CAMERAS = {
    "steady": Camera(tilt=5, rotation=3, curl=0.001, shadow=0.1, blur=0.7, noise=2, quality=92),
    "phone": Camera(),
    "hurried": Camera(tilt=28, rotation=18, curl=0.008, shadow=0.5, blur=1.4, noise=6, quality=72),
    "curled": Camera(curl=0.018),
    "dim": Camera(shadow=0.62, blur=1.3, noise=10, quality=70),
    "webcam": Camera(megapixels=1.5, tilt=20, blur=1.3, noise=6, quality=75),
}
FAULTY_CAMERAS = {
    "mirroring-webcam": Camera(2, tilt=20, blur=1.2, quality=78, faults=Faults(mirrored=True)),
    "open-booklet": Camera(megapixels=4.5, faults=Faults(two_pages=True, back=0.12)),
    "folded-sheet": Camera(curl=0.008, faults=Faults(creases=2, back=0.1)),
}
