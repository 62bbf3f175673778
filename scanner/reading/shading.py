"""Reads shading. Solid fill, scribble, hatching and one bold stroke all span their cell.

Dots are small, and crosses and rings are told by their shape: those are notes.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from judge.boards.drawing import XY
from scanner.reading.canvas import Floats, blur, square, step
from scanner.reading.ink import LIGHT, Ink, central_blots, pen_from, sharp_edged, without_patches

_SIDE = 26
_INNER = 0.8  # The rim of a cell gets its neighbours' overspill.
_AXIS = (np.linspace(-0.5, 0.5, _SIDE) * _INNER).astype(np.float32)
_X, _Y = np.meshgrid(_AXIS, _AXIS)
_CORE = np.maximum(np.abs(_X), np.abs(_Y)) < 0.24


def read_shading(ink: Ink, outlines: Sequence[tuple[XY, ...]], *, shared: bool = False) -> Floats:
    """The chance that each cell is shaded. `shared` says that the sheet has other layers."""
    marks = blur(ink.bridged, 0.8)
    points = _points(outlines)
    cells = ink.canvas.sample(marks, points)
    tint = ink.canvas.sample(shadows(ink), points).clip(0)
    pen = _pen(cells - tint, ink.faintest)
    if shared:  # With no shading on the sheet, the darkest is some that was rubbed out.
        pen = max(pen, 0.9 * ink.usual)
    cells -= np.minimum(tint, 0.4 * pen)
    levels = max(0.5 * pen, 1.2 * ink.faintest), max(0.3 * pen, 0.9 * ink.faintest)
    (firm, firm_sign), (faint, faint_sign) = (_shape(cells > level) for level in levels)
    shaded, sign = 0.5 * (firm + faint), 0.5 * (firm_sign + faint_sign)
    # Solvers tick and cross off clues. It takes as much ink as elsewhere to shade one.
    clue = has_clue(ink, outlines)
    # A ring round a clue leaves it bare.
    over = (cells > levels[1])[:, np.hypot(_X, _Y) < 0.22].mean(axis=1)
    shaded *= np.where(clue, step(over, 0.06, 0.04), 1)
    area = (cells > levels[0]).mean(axis=(1, 2))
    usual = area[(shaded > 0.5) & ~clue]
    if usual.size:
        shaded *= np.where(clue, step(area / np.median(usual), 0.55, 0.2), 1)
    # Beside cells that are filled in, a thin stroke may be a dash or a wave that means "empty".
    if ((shaded > 0.5) & (area > 0.6)).sum() >= 5:
        shaded *= 0.4 + 0.6 * step((cells > levels[1]).mean(axis=(1, 2)), 0.15, 0.025)
    # Beside shading that is made of strokes, a flat tint may be the narrow tip of a shadow.
    stroked = _shape(ink.canvas.sample(without_patches(marks), points) > levels[1])[0]
    if (stroked[shaded > 0.5] > 0.5).sum() > 0.8 * (shaded > 0.5).sum():
        pale = 1 - step(np.median(cells, axis=(1, 2)), 0.35, 0.1)
        shaded = np.minimum(shaded, 1 - 0.4 * pale * (1 - stroked))
    # Big crosses are notes beside other shading. With none beside them, they may be the shading.
    alone = (shaded > 0.5).sum() < 0.25 * (sign > 0.5).sum()
    return np.asarray(np.minimum(shaded + sign * (0.4 if alone else 0.001), 1))


def has_clue(ink: Ink, outlines: Sequence[tuple[XY, ...]]) -> Floats:
    printed = ink.canvas.sample(ink.hidden.astype(np.float32), _points(outlines))
    return np.asarray(printed[:, _CORE].mean(axis=1) > 0.05)


def inked_share(
    ink: Ink, outlines: Sequence[tuple[XY, ...]], marks: Floats | None = None
) -> Floats:
    """How much of each cell the solver has drawn on, leaving out notes in its corners."""
    marks = ink.marks if marks is None else marks
    cells = ink.canvas.sample(marks, _points(outlines)) * (np.hypot(_X, _Y) < 0.38)
    return np.asarray((cells > max(0.5 * ink.usual, 1.5 * ink.faintest)).mean(axis=(1, 2)))


def filling(
    ink: Ink, outlines: Sequence[tuple[XY, ...]], least: float = 0.66
) -> tuple[Floats, Floats]:
    """The chances that each cell is filled in, and that its ink runs from corner to corner.

    Neither is true of writing or of a line, so they tell shading where those share its cells.
    `least` is the share of a cell that counts as filling it.
    """
    points = _points(outlines)
    cells = ink.canvas.sample(blur(ink.bridged, 0.8), points)
    cells -= np.minimum(ink.canvas.sample(shadows(ink), points).clip(0), 0.15)
    darkest = np.quantile(cells, 0.96, axis=(1, 2))
    pen = pen_from(darkest[darkest > max(ink.faintest, 0.3 * darkest.max())], len(cells), 0.5)
    inked = cells > max(0.33 * pen, ink.faintest)
    blots = central_blots(inked, _CORE)
    rim = 4
    stack = np.pad(inked, ((0, 0), (rim, rim), (rim, rim))).astype(np.uint8)
    closed = cv2.morphologyEx(stack.reshape(-1, stack.shape[2]), cv2.MORPH_CLOSE, square(7))
    closed = central_blots(closed.reshape(stack.shape)[:, rim:-rim, rim:-rim], _CORE)
    middle = closed[:, np.hypot(_X, _Y) < 0.15].mean(axis=1)
    filled = step(closed.mean(axis=(1, 2)), least, 0.04) * step(middle, 0.6, 0.15)

    def span(degrees: int) -> Floats:
        axis = _X * np.cos(np.radians(degrees)) + _Y * np.sin(np.radians(degrees))
        high, low = (np.where(blots, way * axis, -1).max(axis=(1, 2)) for way in (1, -1))
        return np.asarray(high + low)

    spans = {degrees: span(degrees) for degrees in range(0, 180, 15)}
    spanned = step(np.maximum(spans[45], spans[135]), 0.98, 0.04)
    # An L is long and narrow too, but has no ink at its own centre.
    at = _X + 1j * _Y
    centres = (blots * at).sum(axis=(1, 2)) / np.maximum(blots.sum(axis=(1, 2)), 1)
    near = np.abs(at - centres[:, None, None]) < 0.05
    unbent = step((blots * near).sum(axis=(1, 2)) / near.sum(axis=(1, 2)), 0.4, 0.12)
    for degrees in (30, 45, 60, 120, 135, 150):  # One straight stroke need not be so long.
        straight = unbent * (1 - step(spans[(degrees + 90) % 180], 0.36, 0.05))
        slanted = step(np.minimum(spans[0], spans[90]), 0.44, 0.05)
        spanned = np.maximum(spanned, straight * slanted * step(spans[degrees], 0.79, 0.04))
    return filled, spanned


def shadows(ink: Ink) -> Floats:
    """A tint that is wider than a cell and fades out at its edge is the tip of a shadow."""
    small = ink.canvas.shrunk(
        cv2.morphologyEx(blur(ink.seen, 1.5), cv2.MORPH_OPEN, square(9)), LIGHT
    )
    wide = cv2.morphologyEx(small, cv2.MORPH_OPEN, square(LIGHT * 5 // 4 | 1))
    wide[sharp_edged(wide > 0.1, small)] = 0
    return cv2.resize(cv2.dilate(wide, square(3)), ink.canvas.size())


def _points(outlines: Sequence[tuple[XY, ...]]) -> Floats:
    points = np.empty((len(outlines), _SIDE, _SIDE, 2), np.float32)
    for index, outline in enumerate(outlines):
        corners = np.array(outline)
        size = np.ptp(corners, axis=0) * (0.55 if len(outline) == 3 else 1)
        points[index] = corners.mean(axis=0) + np.dstack([_X, _Y]) * size
    return points


def _pen(cells: Floats, faintest: float) -> float:
    """How dark the shading is, which may be much paler than the dots beside it."""
    levels = np.zeros(len(cells))
    alive = np.arange(len(cells))
    for level in faintest * 1.45 ** np.arange(7):
        alive = alive[cells[alive].max(axis=(1, 2)) > level]
        if alive.size:
            levels[alive[_shape(cells[alive] > level)[0] > 0.5]] = level
    found = levels > 0.3 * np.sort(levels)[-3:].mean()
    pairs = zip(cells[found], levels[found], strict=True)
    return pen_from(
        np.array([np.median(c[c >= 0.7 * level]) for c, level in pairs]), len(cells), 0.5
    )


def _shape(masks: Floats) -> tuple[Floats, Floats]:
    """The chances that each mask is shading, and that it is a cross as big as shading."""
    weights = central_blots(masks, _CORE).reshape(len(masks), -1).astype(np.float32)
    area = weights.mean(axis=1)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
    at = (_X + 1j * _Y).ravel().astype(np.complex64)
    around = at - (weights * at).sum(axis=1, keepdims=True)
    radius, squared = np.abs(around), around * around
    spread = (weights * radius**2).sum(axis=1) + 1e-9
    stretch = np.abs((weights * squared).sum(axis=1)) / spread  # 1 for a straight stroke.
    length = np.sqrt(6 * spread * (1 + stretch))  # Of a stroke, or the side of a square.
    arms = np.abs((weights * squared**2 / (radius**2 + 1e-6)).sum(axis=1)) / spread
    evenness = (weights * radius).sum(axis=1) ** 2 / spread  # 1 for a ring, 0.89 for a disc.

    compact = 1 - step(stretch, 0.62, 0.12)
    cross = step(arms, 0.5, 0.1) * compact * (1 - step(area, 0.42, 0.08))
    ring = step(evenness, 0.93, 0.015) * compact * (1 - step(area, 0.34, 0.06))
    shaped = (1 - cross) * (1 - ring) * step(area, 0.04, 0.02)
    # Some solvers shade small. Their notes are smaller still.
    usual = length[(shaped > 0.5) & (length > 0.42)]
    least = np.clip(0.76 * np.median(usual), 0.38, 0.5) if usual.size >= 5 else 0.48
    return shaped * step(length, least, 0.06), cross * step(length, 0.6, 0.08)
