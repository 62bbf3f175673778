"""Takes out lines that cross the whole page: dirt on a scanner's glass, and creases.

Such a line is measured where there is nothing but paper under it, and divided out all along.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from scanner.pictures import Picture
from scanner.reading.canvas import CELL, Floats, square
from scanner.reading.ink import Ink
from scanner.sheets.layout import A4

_REACH = 9.0  # Millimetres each way, which hold a crease's shade.
_WIDEST = 3.0
_WIDEST_DUST = 1.6
_WIDEST_PEN = 0.6  # Whoever shades broadly may still draw a line as fine as this.
_MOST = 12
_OPAQUE = 0.42  # With less of the light, pencil is lost in the grain.
_SAMPLES = 160


@dataclass(frozen=True)
class Streak:
    """Rows and columns are the picture's, or the other way round if it lies `sideways`."""

    sideways: bool
    rows: Floats
    columns: Floats
    """For each row, the pixels of a strip along the line."""
    passed: Floats
    """Across the strip, the share of the light that gets through."""
    core: Floats
    """Across the strip, the line itself without any shade beside it."""
    opaque: Floats
    on_glass: bool = False

    @property
    def path(self) -> Floats:
        return self.columns[:, self.columns.shape[1] // 2]


def lying(picture: Floats, sideways: bool) -> Floats:
    return picture.swapaxes(0, 1) if sideways else picture


def runs(flags: Floats) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(np.r_[0, flags, 0])).tolist()
    return list(pairwise(edges))[::2]


def without(picture: Picture, streaks: Iterable[Streak]) -> Picture:
    """A grey or coloured picture as it would be without them. Strokes across them stay whole."""
    for number, streak in enumerate(streaks):
        picture = picture if number else picture.copy()
        view, at = lying(picture, streak.sideways), (streak.rows[:, None], streak.columns)
        strip = view[at].astype(np.float32)
        shape = (-1, *[1] * (strip.ndim - 2))
        paper = _paper(strip)
        lifted = np.minimum(strip / streak.passed.clip(0.05).reshape(shape), paper)
        lifted = np.where(streak.opaque.reshape(shape), paper, lifted)
        lifted = np.where(streak.core.reshape(shape), lifted, np.maximum(lifted, strip))
        for start, end in runs(streak.core):
            sides = lifted[:, [max(start - 1, 0), min(end, strip.shape[1] - 1)]]
            lifted[:, start:end] = np.minimum(lifted[:, start:end], sides.max(axis=1)[:, None])
        view[at] = lifted + 0.5
    return picture


def hiding(streaks: list[Streak], grey: Picture, ink: Ink, cell: float) -> Picture | None:
    """White where a streak could hide a whole stroke. `cell` is in the picture's pixels."""
    if not any(streak.opaque.any() for streak in streaks):
        return None
    pen = min((ink.pen_width or CELL) / CELL * cell, _WIDEST_PEN * _scale(grey))
    mask = np.zeros(grey.shape, np.uint8)
    for streak in streaks:
        if any(end - start >= 0.85 * pen for start, end in runs(streak.opaque)):
            lying(mask, streak.sideways)[streak.rows[:, None], streak.columns[:, streak.core]] = 255
    return np.asarray(cv2.dilate(mask, square(3)), np.uint8) if mask.any() else None


def _paper(strip: Floats) -> Floats:
    """For each row of a strip, how light bare paper is."""
    lightest = cv2.blur(strip, (9, 9)).max(axis=1, keepdims=True)
    closed = cv2.morphologyEx(lightest, cv2.MORPH_CLOSE, np.ones((strip.shape[1] | 1, 1), np.uint8))
    return np.asarray(closed.reshape(lightest.shape).clip(1))


def find_streaks(grey: Picture) -> list[Streak]:
    """Dirt on the glass darkens the same columns of a scan from its first row to its last."""
    found: list[Streak] = []
    scale = _scale(grey)
    for sideways in (False, True) if min(grey.shape) > _SAMPLES else ():
        view = lying(grey, sideways)
        height = len(view)
        sample = np.sort(np.ascontiguousarray(view[:: height // _SAMPLES].T, np.int32)).T
        # The lightest rows, since print and pencil may lie along most of a column.
        dips = _dips(sample[round(0.85 * len(sample))], _WIDEST * scale)
        rows = np.arange(height)
        for start, end in runs(dips > 0.04)[:_MOST]:
            at = start + int(dips[start:end].argmax())
            ends = view[height // 100 : height // 20], view[-height // 20 : -height // 100]
            near = slice(max(0, at - round(_REACH * scale)), at + round(_REACH * scale))
            depths = [
                _dips(np.median(it[:, near], axis=0), _WIDEST * scale)[at - near.start]
                for it in ends
            ]
            if min(depths) < 0.4 * dips[at]:
                continue
            outside = np.abs(rows / height - 0.5) > 0.36
            streak = measured(grey, sideways, rows, np.full(height, at), outside, scale)
            if streak:
                found.append(replace(streak, on_glass=not _is_shaded(streak, scale)))
                grey = without(grey, [streak])
    return found


def measured(
    grey: Picture, sideways: bool, rows: Floats, path: Floats, outside: Floats, scale: float
) -> Streak | None:
    """The line along a path, as it looks in those rows that lie `outside` the puzzle."""
    view, reach = lying(grey, sideways), round(_REACH * scale)
    columns = (path[:, None] + np.arange(-reach, reach + 1)).clip(0, view.shape[1] - 1)
    strip = view[rows[:, None], columns].astype(np.float32)
    shares = cv2.blur(strip / _paper(strip), (1, 5))[outside][::2]
    if len(shares) < 10:
        return None
    usual = np.quantile(shares, 0.6, axis=0)
    floor = cv2.erode(usual[None], np.ones((1, 3), np.uint8))[0]
    inked = (shares < floor - 0.08 - 0.2 * (1 - floor)).any(axis=1)
    shares = shares[~inked] if (~inked).sum() >= 10 else shares
    darkest, middle = np.quantile(shares, (0.04, 0.5), axis=0)
    light = np.linspace(middle[:3].mean(), middle[-3:].mean(), len(middle)).clip(0.05)
    dips = _dips(middle, _WIDEST * scale)
    if dips.max() < 0.035:
        return None
    core = dips > max(0.02, 0.12 * dips.max())
    core |= (cv2.dilate(core[None].astype(np.uint8), np.ones((1, 3)))[0] > 0) & (
        _dips(darkest, _WIDEST * scale) > 0.06
    )
    # Rather too much than too little: what is left of a streak could pass for a line.
    passed = np.where(core, darkest / light - 0.05 * dips, middle / light).clip(0, 1)
    return Streak(sideways, rows, columns, passed, core, core & (passed < _OPAQUE))


def find_dust(grey: Picture) -> list[Streak]:
    """White dust on the glass cuts all ink in some columns. So may a gap between lines of type."""
    found = []
    scale = _scale(grey)
    paper = max(float(np.median(grey[::16, ::16])), 1)
    for sideways in (False, True):
        view = lying(grey, sideways)
        darkest = view.min(axis=0).astype(np.float32)
        width = np.ones((1, round(_WIDEST_DUST * scale) | 1), np.uint8)
        lighter = darkest - cv2.morphologyEx(darkest[None], cv2.MORPH_OPEN, width)[0]
        for start, end in runs(lighter > 0.25 * paper):
            if start < 2 or end > len(darkest) - 2:
                continue
            both = np.maximum(view[:, start - 2], view[:, end + 1])
            if len(runs(both < darkest[start:end].max() - 0.2 * paper)) >= 3:
                rows, span = np.arange(len(view)), np.arange(start - 2, end + 2)
                core = (span >= start - 1) & (span <= end)
                opaque = core & (darkest[span] > (1 - _OPAQUE) * paper)
                columns = np.broadcast_to(span, (len(rows), len(span)))
                found.append(
                    Streak(sideways, rows, columns, np.ones(len(span)), core, opaque, True)
                )
    return found[:_MOST]


def _scale(grey: Picture) -> float:
    """Pixels to a millimetre, near enough."""
    return max(1.0, float(grey.size / A4.width / A4.height) ** 0.5)


def _dips(profile: Floats, widest: float) -> Floats:
    """How much darker than what lies on both sides each point is."""
    level = profile[None].astype(np.float32)
    closed = cv2.morphologyEx(level, cv2.MORPH_CLOSE, np.ones((1, round(widest) | 1), np.uint8))
    return np.asarray((closed - level)[0] / np.maximum(closed[0], 0.3 * level.max() + 1e-3))


def _is_shaded(streak: Streak, scale: float) -> bool:
    """A crease has shade on one side, and dirt has none."""
    shade = np.where(streak.core, 0, 1 - streak.passed)
    return bool(cv2.blur(shade[None], (round(scale), 1)).max() > 0.025)
