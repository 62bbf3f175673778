"""Measures a printer, a scanner and their paper, from a picture of the trial page."""

from dataclasses import dataclass

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading import faintness, quality
from scanner.reading.canvas import Floats, corners_of, project, square
from scanner.reading.corner_marks import Landmarks
from scanner.reading.page_view import patch, pixels_per_mm
from scanner.reading.slips import stretch_of
from scanner.sheets.trial import ACROSS_BAR, BLOCK, DOWN_BAR, PLEDGE, TINT, behind

PALE_TONER = 0.75
_SCALE = 8  # Pixels to a millimetre.
_ASTRAY = 5.0  # Millimetres by which curl or a slip may move the printing.


@dataclass(frozen=True)
class Gauges:
    """Darkness runs from 0 for the paper nearby to 1 for black. Lengths are in millimetres."""

    scale: float | None
    """Of the printing to the paper, if the picture is a scan of just the paper."""
    black: float
    banding: float
    """How much paler the palest stretch of black is than the darkest."""
    dpi: float
    blur: float
    """The width of a sharp edge."""
    black_and_white: bool
    whitened: bool
    slip: float
    show_through: float
    pledged: bool


def gauge(grey: Picture, landmarks: Landmarks, view: Floats) -> Gauges:
    paper = landmarks.paper
    down, across = (_bar(grey, view, it) for it in (DOWN_BAR, ACROSS_BAR))
    darkness = np.r_[down[0], across[0]]
    black = float(np.median(darkness))
    stretch = stretch_of(landmarks, view)
    tint_is_lost = _patch_darkness(grey, view, TINT) < 0.05 * black
    # Pale toner loses the grey line by itself.
    line_is_lost = black >= PALE_TONER and faintness.loses_grey(grey, view, landmarks)
    return Gauges(
        scale=_scale(grey, landmarks, view),
        black=black,
        banding=max(float(np.ptp(np.quantile(it, (0.02, 0.9)))) for it in (down[0], across[0])),
        dpi=25.4 * pixels_per_mm(view, paper.marked_area),
        blur=max(down[1], across[1]),
        black_and_white=faintness.is_black_and_white(grey),
        whitened=quality.is_bilevel(grey) and (tint_is_lost or line_is_lost),
        slip=stretch[2] * paper.marked_area.height if stretch else 0,
        show_through=max(
            _patch_darkness(grey, view, behind(BLOCK, paper)),
            faintness.show_through(grey, view, landmarks),
        ),
        pledged=_is_shaded(grey, view, PLEDGE),
    )


def _bar(grey: Picture, view: Floats, bar: Box) -> tuple[Floats, float]:
    """Its darkness all along, and the width of its edges."""
    strip = patch(grey, view, bar.grown(_ASTRAY), _SCALE)
    ends = round(2 * _ASTRAY * _SCALE)
    strip = (strip if bar.height > bar.width else strip.T)[ends:-ends].astype(np.float32)
    paper = np.quantile(strip, 0.85, axis=1).clip(1)
    core = cv2.blur(strip, (_SCALE, 1)).min(axis=1)
    steepest = np.abs(np.diff(cv2.blur(strip, (1, 3)), axis=1)).max(axis=1).clip(1)
    # A streak or a crease is narrower than a printer's band.
    stretches = np.lib.stride_tricks.sliding_window_view(1 - core / paper, 4 * _SCALE)[::_SCALE]
    return np.median(stretches, axis=1), float(np.median((paper - core) / steepest)) / _SCALE


def _patch_darkness(grey: Picture, view: Floats, box: Box) -> float:
    """Against the paper on both sides of it, so that the edge of a shadow counts for nothing."""
    x, y = box.centre
    reach = box.width / 2 + _ASTRAY
    left, middle, right = (
        float(np.median(patch(grey, view, Box(at - 1, y - 2, at + 1, y + 2), _SCALE)))
        for at in (x - reach, x, x + reach)
    )
    return max(0, 1 - middle / max(min(left, right), 1))


def _is_shaded(grey: Picture, view: Floats, box: Box) -> bool:
    paper = max(float(np.quantile(patch(grey, view, box.grown(3), _SCALE), 0.85)), 1)
    spread = cv2.erode(patch(grey, view, box.grown(-3), _SCALE), square(2 * _SCALE))
    return bool(np.mean(spread < 0.8 * paper) > 0.55)


def _scale(grey: Picture, landmarks: Landmarks, view: Floats) -> float | None:
    paper = landmarks.paper
    short, long = sorted(grey.shape)
    pages = 1 + (short > 1.2 * paper.width * pixels_per_mm(view, paper.marked_area))
    middle = project(corners_of(Box(0, 0, paper.width, paper.height)), view).mean(axis=0)
    if np.linalg.norm(middle - np.array(grey.shape[::-1]) / 2) < 0.05 * long:
        pages = 1
    width, height = sorted((pages * paper.width, paper.height))
    rim = np.r_[grey[0], grey[-1], grey[:, 0], grey[:, -1]]
    on_a_desk = np.quantile(rim, 0.25) < 0.88 * np.median(grey[::16, ::16])
    if on_a_desk or not landmarks.may_be_a_scan or abs(long / short / (height / width) - 1) > 0.02:
        return None
    return float(pixels_per_mm(view, paper.marked_area) * width / short)
