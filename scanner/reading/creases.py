"""Finds lines that run from one edge of the paper to another, at any angle and however bent.

No solver's line does, so only the paper's outermost millimetres can start a search.
"""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from judge.puzzles.boards.drawing import Box
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, blur, project
from scanner.reading.page_view import PageView, pixels_per_mm
from scanner.reading.paths import best_path
from scanner.reading.streaks import Streak, lying, measured, without

_RIM = (3.0, 9.0)  # Millimetres from the edge.
_PALEST = 8  # Of 255.
_MOST_ENDS = 10
_MOST_BEND = 6.0
_STRIDE = 2.0


def find_creases(grey: Picture, page: PageView, puzzle: Box) -> list[Streak]:
    found = []
    scale = pixels_per_mm(page.to_picture, Box(0, 0, *page.strokes.shape[::-1])) * page.scale
    rows, columns = page.window(puzzle)
    for (first, along), (second, onward) in combinations(list(_ends(page))[:_MOST_ENDS], 2):
        chord = (second - first) / (np.linalg.norm(second - first) + 1e-6)
        if min(along @ chord, -onward @ chord) < 0.97:
            continue
        ends = project(np.array([first, second]), page.to_picture)
        sideways = bool(np.ptp(ends[:, 0]) > np.ptp(ends[:, 1]))
        ends = ends[:, ::-1] if sideways else ends
        if not (line := _followed(lying(grey, sideways), ends[ends[:, 1].argsort()], scale)):
            continue
        points = np.stack(line if sideways else line[::-1], axis=1)
        x, y = project(points, np.linalg.inv(page.to_picture)).T
        inside = (columns.start < x) & (x < columns.stop) & (rows.start < y) & (y < rows.stop)
        if crease := measured(grey, sideways, *line, ~inside, scale):
            found.append(crease)
            grey = without(grey, [crease])
    return found


def _ends(page: PageView) -> Iterator[tuple[Floats, Floats]]:
    """Where thin lines cross the rim of the page, and the way that they head inwards."""
    near, far = (round(mm * page.scale) for mm in _RIM)
    for sideways in (False, True):
        strokes = lying(page.strokes, sideways)
        for top, way in ((near, 1), (len(strokes) - far, -1)):
            rim = blur(np.ascontiguousarray(strokes[top : top + far - near]), 0.8)
            inked = (rim > max(_PALEST, 2.5 * rim.mean())).astype(np.uint8)
            _, labels, boxes, _ = cv2.connectedComponentsWithStats(inked)
            depth = len(rim)
            crossing = (boxes[:, 3] == depth) & (boxes[:, 2] < 5 * depth)
            for label in np.flatnonzero(crossing & (boxes[:, 4] < 2 * depth**2)):
                weights = (rim * (labels == label)).astype(np.float32) ** 2
                middles = weights @ np.arange(rim.shape[1]) / (weights.sum(axis=1) + 1e-6)
                slope, start = np.polyfit(np.arange(depth), middles, 1)
                place = np.array([start + slope * depth / 2, top + depth / 2])
                heading = way * np.array([slope, 1]) / np.hypot(slope, 1)
                yield (place[::-1], heading[::-1]) if sideways else (place, heading)


def _followed(view: Picture, ends: Floats, scale: float) -> tuple[Floats, Floats] | None:
    """The rows between two ends, and the line's column in each, if it is there all the way."""
    (left, top), (right, bottom) = ends.tolist()
    reach, stride = round(_MOST_BEND * scale), max(1, round(_STRIDE * scale))
    steps = int(bottom - top) // stride
    if steps < 20 or top < 0 or bottom >= len(view):
        return None
    slope = (right - left) / (bottom - top)
    shear = np.array([[1, slope, left - reach], [0, 1, top]])
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * reach + 1, steps * stride)
    if not view.flags.c_contiguous:  # Turning the matrix spares a copy of the whole picture.
        view, shear = view.T, shear[::-1]
    strip = cv2.warpAffine(view, shear, size, flags=flags)
    blocks = np.median(strip.reshape(steps, stride, -1), axis=1).astype(np.float32) + 1
    thin = np.ones((1, round(2 * scale) | 1), np.uint8)
    ridges = 1 - blocks / cv2.morphologyEx(blocks, cv2.MORPH_CLOSE, thin)
    levels = ridges[[0, -1], reach - 2 : reach + 3].max(axis=1)
    if levels.min() < max(0.03, 0.35 * levels.max()):
        return None
    ridges /= levels.mean()
    # A darker line may lie on the crease, but is no better a sign of it.
    scores = np.minimum(ridges, 1) - 0.3 * (ridges > 1.7)
    scores[[0, -1]] -= 10 * (np.abs(np.arange(-reach, reach + 1)) > 2)
    path = best_path(scores, 0.15)
    near = (path[:, None] + np.arange(-2, 3)).clip(0, 2 * reach)
    around = np.take_along_axis(ridges, near, axis=1)
    depth = around.max(axis=1)
    bare = (depth > 0.5) & (depth < 1.6)
    if (depth > 0.4).mean() < 0.85 or bare.sum() < 8:
        return None
    weights = around[bare] ** 3
    offsets = (weights * near[bare]).sum(axis=1) / weights.sum(axis=1) - reach
    at = top + (np.flatnonzero(bare) + 0.5) * stride
    for degree in (1, 2, 4, 6):
        bend = Polynomial.fit(at, offsets, degree)
        bend = Polynomial.fit(at, offsets, degree, w=1 / (0.3 + np.abs(bend(at) - offsets)))
        if np.quantile(np.abs(bend(at) - offsets), 0.85) < 0.6:
            break
    rows = np.arange(int(top), int(bottom))
    return rows, np.round(left + slope * (rows - top) + bend(rows)).astype(int)
