"""The point of the pencil: it leaves ink on a page. Positions and lengths are in cells."""

from dataclasses import replace

import cv2
import numpy as np

from judge.boards.drawing import XY, Box
from scanner.simulation.glyphs import Path
from scanner.simulation.page import Image, Page, Random, clouds, in_colour, speckle
from scanner.simulation.writer import TOOLS, Writer

_SHIFT = 4  # OpenCV draws at sixteenths of a pixel.
_FINEST = 90  # Ink is drawn at this many pixels a cell or more, since widths are whole pixels.


class Pen:
    def __init__(self, page: Page, bounds: Box, writer: Writer, rng: Random) -> None:
        self.page, self.writer, self.rng = page, writer, rng
        self.tool = TOOLS[writer.tool]
        height, width = page.image.shape[:2]
        corners = np.reshape(bounds.grown(0.4), (2, 2)) * page.cell + page.origin
        (left, top), (right, bottom) = np.clip(corners, 0, (width, height)).astype(int)
        self._window = slice(top, bottom), slice(left, right)
        self._size = int(right - left), int(bottom - top)
        zoom = 2 if page.cell < _FINEST else 1
        self._scale = page.cell * zoom
        self._offset = (np.array(page.origin) - (left, top)) * zoom - 0.5
        self._ink: Image = np.zeros((self._size[1] * zoom, self._size[0] * zoom), np.uint8)

    def stroke(self, path: Path, width: float = 1, pressure: float = 1) -> None:
        """Draw a path. `width` and `pressure` scale the writer's usual ones."""
        pixels = self.tool.width * self.writer.weight * width * self._scale
        ink = 255 * min(1, pressure * self.rng.uniform(0.85, 1.05))
        thickness = max(1, round(pixels) - 1)  # Smoothing the edge adds a pixel.
        cv2.polylines(self._ink, [self._fixed(path)], False, ink, thickness, cv2.LINE_AA, _SHIFT)

    def patch(self, outline: Path, pressure: float = 1) -> None:
        cv2.fillPoly(self._ink, [self._fixed(outline)], 255 * pressure, cv2.LINE_AA, _SHIFT)

    def stamp(self, glyph: Image, centre: XY, width: float, height: float, pressure: float) -> None:
        """Copy real handwriting, as large as fits the box without changing its shape."""
        x, y, wide, high = cv2.boundingRect((glyph > glyph.max() // 4).astype(np.uint8))
        if not wide:
            raise ValueError("a glyph has no ink")
        zoom = self._scale * min(width / wide, height / high)
        smoothing = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        cut = np.pad(glyph[y : y + high, x : x + wide], 1)
        cut = cv2.resize(cut, None, fx=zoom, fy=zoom, interpolation=smoothing)
        cut = cv2.convertScaleAbs(cut, alpha=255 * min(1, pressure) / max(1, int(cut.max())))
        corner = np.array(centre) * self._scale + self._offset - np.array(cut.shape[::-1]) / 2
        left, top = np.maximum(corner, 0).round().astype(int)
        under = self._ink[top : top + cut.shape[0], left : left + cut.shape[1]]
        np.maximum(under, cut[: under.shape[0], : under.shape[1]], out=under)

    def shaken(self, path: Path, by: float, wavelength: float) -> Path:
        """The path as an unsteady hand follows it."""
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
        waves = self.rng.uniform(0.4, 1.6, (3, 2)) * 2 * np.pi / wavelength
        phases = self.rng.uniform(0, 2 * np.pi, (3, 2))
        shake: Path = np.sin(along[:, None, None] * waves + phases).sum(axis=1)
        return path + shake * by / 1.8

    def lift(self) -> Page:
        """The page with all that was drawn on it."""
        width, height = self._size
        ink: Image = cv2.resize(self._ink, self._size, interpolation=cv2.INTER_AREA)
        tooth = speckle(height, width, self.rng, 255 * (1 - self.tool.grain), 255 * self.tool.grain)
        ink = cv2.multiply(ink, cv2.blur(tooth, (2, 1)), scale=1 / 255)
        force = cv2.convertScaleAbs(clouds(32, 32, self.rng, 8), alpha=40, beta=215)
        ink = cv2.multiply(ink, cv2.resize(force, self._size), scale=1 / 235)
        passed = [cv2.convertScaleAbs(ink, alpha=c / 255 - 1, beta=255) for c in self.tool.colour]
        image = in_colour(self.page.image).copy()
        image[self._window] = cv2.multiply(image[self._window], cv2.merge(passed), scale=1 / 255)
        return replace(self.page, image=image)

    def _fixed(self, path: Path) -> Image:
        return np.asarray((path * self._scale + self._offset) * (1 << _SHIFT), np.int32)
