"""Tells whether anything lies over the puzzle. It looks for missing printing.

Printing may be hidden in three ways. Under something dark that comes in from outside, it is under
a hand. Under something dark that has paper all round, it is shaded over. Under something as bright
as paper, it may be under another sheet.
"""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.reading.canvas import Floats, blur, square
from scanner.reading.ink import Printing

CELL = 24
_RING = 0.4  # Cells of paper around the drawing, which an arm must cross.
_STROKE = 7  # Pixels. What is wider is not a line or a letter.
_DARK = 0.78  # Of the paper's brightness.
_LEFT = 0.3  # The share of its contrast that printing in plain sight has at least.
_EDGE = 0.75  # The step in brightness at the edge of a thing, as no shadow has.
_FEW = 12  # Pixels of printing.


class Cover(Enum):
    NOTHING = auto()
    HAND = auto()
    PAPER = auto()


@dataclass(frozen=True)
class Card:
    """The printing as it lies in one camera's straightened frames."""

    window: tuple[slice, slice]
    """The drawing and its ring, within the canvas."""
    probes: Floats
    """The pixels along the middle of its strokes."""
    contrast: Floats
    bare_ring: bool
    """False where a booklet has pictures close to the puzzle."""

    @classmethod
    def of(cls, printing: Printing, bounds: Box, bend: Floats | None) -> "Card":
        canvas = printing.canvas
        ink = canvas.shrunk(printing.ink, CELL)
        if bend is not None:
            xs, ys = (np.arange(n, dtype=np.float32) for n in canvas.size(CELL))
            source = np.dstack(np.meshgrid(xs, ys)) - cv2.resize(bend, canvas.size(CELL)) * CELL
            ink = cv2.remap(ink, source, None, cv2.INTER_LINEAR)
        corners = np.reshape(bounds.grown(_RING), (2, 2)) - (canvas.left, canvas.top)
        (left, top), (right, bottom) = (corners * CELL).round().astype(int).tolist()
        window = slice(top, bottom), slice(left, right)
        printed = blur(255 - 255 * ink[window].clip(0, 1), 0.6).astype(np.uint8)
        contrast = strokes(printed)
        ridges = (contrast > 0.09) & (contrast > 0.75 * cv2.dilate(contrast, square(3)))
        probes = np.flatnonzero(ridges)
        bare_ring = not _crossed(_wide(printed), 0)
        return cls(window, probes, contrast.ravel()[probes], bare_ring)

    def cover(self, straight: Floats, seen: Floats) -> Cover:
        """`straight` is the window in colour, and `seen` its `strokes`."""
        missing = cv2.dilate(seen, square(3)).ravel()[self.probes] < _LEFT * self.contrast
        # Even pale skin is dark in blue.
        wide = _wide(cv2.min(cv2.extractChannel(straight, 0), cv2.extractChannel(straight, 2)))
        # A pencil or a fingertip may come in between the dots of a sparse grid.
        crossed = self.bare_ring and _crossed(wide, 0) and _crossed(wide, int(_RING * CELL) - 1)
        if missing.sum() < _FEW:
            return Cover.HAND if crossed else Cover.NOTHING
        hidden = self.probes[missing]
        shade = (wide < _DARK * np.quantile(wide[::6, ::6], 0.95)).astype(np.uint8)
        dark = cv2.dilate(shade, square(3)) > 0  # An edge is half of each.
        if self._most_together(hidden[~dark.ravel()[hidden]], seen) >= _FEW:
            return Cover.PAPER
        if crossed:
            return Cover.HAND
        # A shadow is dark too, but printing shows through it, and walls it off from any shading.
        walls = np.zeros(seen.size, np.uint8)
        walls[self.probes[~missing]] = 1
        open_ = dark & (cv2.dilate(walls.reshape(seen.shape), square(3)) == 0)
        _, parts = cv2.connectedComponents(
            np.pad(open_, 1, constant_values=True).astype(np.uint8), connectivity=4
        )
        reached = parts[1:-1, 1:-1].ravel()[hidden] == parts[0, 0]
        return Cover.HAND if self._most_together(hidden[reached], seen) >= _FEW else Cover.NOTHING

    @staticmethod
    def _most_together(pixels: Floats, like: Floats) -> float:
        """Grain and a poor print lose a pixel here and there, but not many in one place."""
        if len(pixels) < _FEW:
            return 0
        chosen = np.zeros(like.size, np.uint8)
        chosen[pixels] = 1
        side = 3 * CELL // 2
        near = cv2.boxFilter(chosen.reshape(like.shape), cv2.CV_32F, (side, side), normalize=False)
        return float(near.max())


def strokes(grey: Floats) -> Floats:
    """How much darker than what is beside it each thin line is, whatever the light."""
    beside = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(_STROKE))
    return np.asarray((beside - grey) / (beside + np.float32(8)), np.float32)


def _wide(grey: Floats) -> Floats:
    """Without print and handwriting."""
    return cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(5))


def _crossed(wide: Floats, inset: int) -> bool:
    """Whether the edge of something lies on the line that runs so far inside the window."""
    inner = wide[inset : len(wide) - inset, inset : wide.shape[1] - inset]
    line = np.concatenate([inner[0], inner[:, -1], inner[-1, ::-1], inner[::-1, 0]]) + 8.0
    ratio = line[3:] / line[:-3]
    return bool(ratio.min() < _EDGE or ratio.max() > 1 / _EDGE)
