"""The point of the pencil: it leaves ink on a page. Positions and lengths are in cells."""

from dataclasses import replace

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY, Box
from scanner.simulation.glyphs import Path
from scanner.simulation.page import Image, Page, Random, clouds, in_colour, speckle
from scanner.simulation.truth import Truth
from scanner.simulation.writer import TOOLS, Writer

GHOST = 0.3
"""What is pressed no harder than this has been rubbed out."""
_SHIFT = 4  # OpenCV draws at sixteenths of a pixel.
_FINEST = 90  # Ink is drawn at this many pixels a cell or more, since widths are whole pixels.
_MARGIN = 0.9


class Pen:
    def __init__(self, page: Page, bounds: Box, writer: Writer, rng: Random) -> None:
        self.page, self.writer, self.rng = page, writer, rng
        self.truth = Truth()
        height, width = page.image.shape[:2]
        corners = np.reshape(bounds.grown(_MARGIN), (2, 2)) * page.cell + page.origin
        (left, top), (right, bottom) = np.clip(corners, 0, (width, height)).astype(int)
        self._window = slice(top, bottom), slice(left, right)
        self._size = int(right - left), int(bottom - top)
        self._zoom = 2 if page.cell < _FINEST else 1
        self._scale = page.cell * self._zoom
        self._offset = (np.array(page.origin) - (left, top)) * self._zoom - 0.5
        self._inks: dict[str, Image] = {}
        habit = np.random.default_rng([writer.habit, 4])
        self._change = np.array(bounds.centre) + habit.normal(0, 1, 2)
        self._ways = habit.normal(0, 1, (2, 2))

    def changed(self, at: XY | Path, way: int = 0) -> bool:
        """Whether the solver got to this part after a change: of style (0), or of tool (1)."""
        return bool((np.asarray(at) - self._change) @ self._ways[way] > 0)

    def stroke(self, path: Path, width: float = 1, pressure: float = 1) -> None:
        """Draw a path. `width` and `pressure` scale the writer's usual ones."""
        tool = self._tool(path[0])
        pixels = TOOLS[tool].width * self.writer.weight * width * self._scale
        ink = 255 * min(1, pressure * self.rng.uniform(0.85 - self.writer.uneven / 2, 1.05))
        thickness = max(1, round(pixels) - 1)  # Smoothing the edge adds a pixel.
        points = [self._fixed(path)]
        cv2.polylines(self._ink(tool), points, False, ink, thickness, cv2.LINE_AA, _SHIFT)

    def patch(self, outline: Path, pressure: float = 1) -> None:
        ink = self._ink(self._tool(outline[0]))
        cv2.fillPoly(ink, [self._fixed(outline)], 255 * min(1, pressure), cv2.LINE_AA, _SHIFT)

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
        under = self._ink(self._tool(centre))[top : top + cut.shape[0], left : left + cut.shape[1]]
        np.maximum(under, cut[: under.shape[0], : under.shape[1]], out=under)

    def shaken(self, path: Path, by: float, wavelength: float) -> Path:
        """The path as an unsteady hand follows it."""
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
        waves = self.rng.uniform(0.4, 1.6, (3, 2)) * 2 * np.pi / wavelength
        phases = self.rng.uniform(0, 2 * np.pi, (3, 2))
        shake: Path = np.sin(along[:, None, None] * waves + phases).sum(axis=1)
        return path + shake * by / 1.8

    def pressed(self, centre: XY, reach: float) -> float:
        """The hardest that the pen was pressed near a point, from 0 to 1."""
        corners = np.add(centre, [[-reach], [reach]]) * self._scale + self._offset
        (left, top), (right, bottom) = corners.clip(0).astype(int)
        inks = self._inks.values()
        return max((int(i[top:bottom, left:right].max(initial=0)) for i in inks), default=0) / 255

    def lift(self) -> Page:
        """The page with all that was drawn on it."""
        width, height = self._size
        image = in_colour(self.page.image).copy()
        for name, fine in self._inks.items():
            tool = TOOLS[name]
            ink: Image = cv2.resize(fine, self._size, interpolation=cv2.INTER_AREA)
            tooth = speckle(height, width, self.rng, 255 * (1 - tool.grain), 255 * tool.grain)
            ink = cv2.multiply(ink, cv2.blur(tooth, (2, 1)), scale=1 / 255)
            force = 215 + 40 * clouds(96, 96, self.rng, 8)
            force *= 1 - self.writer.uneven * clouds(96, 96, self.rng, 24).clip(0, 1)
            force = cv2.resize(cv2.convertScaleAbs(force), self._size)
            ink = cv2.multiply(ink, force, scale=1 / 235)
            passed = [cv2.convertScaleAbs(ink, alpha=c / 255 - 1, beta=255) for c in tool.colour]
            under = image[self._window]
            image[self._window] = cv2.multiply(under, cv2.merge(passed), scale=1 / 255)
        return replace(self.page, image=image)

    def _tool(self, at: XY | Path) -> str:
        second = self.writer.second_tool
        return second if second and self.changed(at, 1) else self.writer.tool

    def _ink(self, tool: str) -> Image:
        if tool not in self._inks:
            shape = self._size[1] * self._zoom, self._size[0] * self._zoom
            self._inks[tool] = np.zeros(shape, np.uint8)
        return self._inks[tool]

    def _fixed(self, path: Path) -> Image:
        return np.asarray((path * self._scale + self._offset) * (1 << _SHIFT), np.int32)
