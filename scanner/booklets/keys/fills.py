"""The cells that a solution fills: with a tone, hatching, a disc or a black half."""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.layers import HALVES
from judge.puzzles.boards.sites import Cell
from scanner.booklets.keys.figures import HALF, tiles
from scanner.reading.canvas import CELL, Floats, square

_Y, _X = (np.mgrid[:CELL, :CELL] + 0.5 - HALF) / CELL
RADIUS = np.hypot(_X, _Y)
_RING = (RADIUS > 0.23) & (RADIUS < 0.3)
_INSIDE = np.maximum(np.abs(_X), np.abs(_Y)) < 0.38
_CORNERS = (np.maximum(np.abs(_X), np.abs(_Y)) < 0.41) & (RADIUS > 0.46)
_FAINTEST = 0.06
_STEPS = np.arange(0.26, 0.56, 0.01)
_ANGLES = np.arange(8)[:, None] * np.pi / 4
_RAYS = tuple(
    (HALF + CELL * _STEPS * f(_ANGLES)).astype(int).clip(0, CELL - 1) for f in (np.sin, np.cos)
)


class Fill(NamedTuple):
    shape: str
    """ "plain", "hatched", "disc" or one of the HALVES."""
    tone: float


def fills(printed: Floats, solved: Floats, cells: Collection[Cell]) -> dict[Cell, Fill]:
    """`printed` is the puzzle, with its ink a little widened."""
    before, after = tiles(printed), tiles(solved)
    grey = cv2.convertScaleAbs(solved, alpha=255)
    closed = tiles(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(15)) > 30)
    added = (after - before > _FAINTEST)[..., _INSIDE].mean(axis=2)
    inked = after > _FAINTEST
    likely = (inked[..., _RING].mean(axis=2) > 0.8) | (inked[..., _CORNERS].mean(axis=2) > 0.4)
    likely |= closed[..., _INSIDE].mean(axis=2) > 0.97
    likely &= added > 0.08
    found = {}
    for cell in cells:
        if likely[cell] and (fill := _fill(before[cell], after[cell], closed[cell])):
            found[cell] = fill
    return found


def ringed(ink: Floats) -> set[Cell]:
    """The cells with a ring or a disc."""
    within = (_STEPS < 0.455) & (np.arange(len(_STEPS)) % 2 == 0)
    rays = tiles(ink)[..., _RAYS[0][:, within], _RAYS[1][:, within]]
    return {(r, c) for r, c in np.argwhere(rays.max(axis=3).min(axis=2) > 0.3).tolist()}


def _fill(before: Floats, after: Floats, closed: Floats) -> Fill | None:
    free = before < before[_INSIDE].min() + 0.12
    ring, disc = _RING & free, (RADIUS < 0.23) & free
    if ring.sum() < 40:
        ring = _INSIDE & free
    added = after - before
    filled = added > _FAINTEST
    if (corners := _CORNERS & free).sum() > 40 and filled[corners].mean() > 0.9:
        # A tint is known by its corners, whatever stands on it.
        low, tone, high = _quartiles(after[corners])
        if tone < 0.5 and high - low < 0.08:
            return Fill("plain", tone)
    if filled[ring].mean() > 0.85 and (disc.sum() < 150 or filled[disc].mean() > 0.5):
        low, _, high = _quartiles(after[ring])
        tone = _quartiles(after[ring | disc])[1]
        if high - low < 0.15 or low > 0.5 * high or _round(after, tone):
            return Fill("disc" if _round(after, tone) else "plain", tone)
    for name, ((x, y), *_) in HALVES.items():
        side = (_X * x + _Y * y) * 2
        dark, bare = _INSIDE & (side > 0.1), _INSIDE & (side < -0.1)
        if filled[dark].mean() > 0.95 and filled[bare].mean() < 0.05:
            return Fill(name, float(np.median(after[dark])))
    # Hatching reaches every part of a cell, and is much alike in all of them.
    blocks = (added.clip(0) * free)[6:-6, 6:-6].reshape(3, 12, 3, 12).sum(axis=(1, 3))
    room = free[6:-6, 6:-6].reshape(3, 12, 3, 12).sum(axis=(1, 3))
    shares = (blocks / np.maximum(room, 1))[room > 70]
    filled = after > 0.12
    if len(shares) >= 4 and shares.min() > max(0.03, 0.4 * np.median(shares)):
        rims = [side[4:8, 8:-8].mean() for side in (filled, filled[::-1], filled.T, filled.T[::-1])]
        if closed[_INSIDE].mean() > 0.97 and min(rims) > 0.06:
            return Fill("hatched", float(np.median(shares)))
    return None


def _round(tile: Floats, tone: float) -> bool:
    filled = tile[_RAYS] > 0.6 * tone
    reach = _STEPS[np.where(filled.all(axis=1), -1, filled.argmin(axis=1))]
    straight, slanting = reach[::2], reach[1::2]
    return bool(slanting.max() < 0.5 and slanting.mean() < np.sort(straight)[:3].mean() + 0.03)


def _quartiles(values: Floats) -> list[float]:
    return [float(it) for it in np.sort(values)[np.arange(1, 4) * len(values) // 4]]
