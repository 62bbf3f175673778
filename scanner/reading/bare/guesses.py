"""Rough lattices worth a closer look: patches of like cells side by side, and four-sided frames."""

from collections.abc import Iterator

import cv2
import numpy as np

from scanner.pictures import Picture
from scanner.reading.bare import lattice
from scanner.reading.bare.lattice import Array

_SIDE = 900
_MOST_CELLS = 3_000
_MOST_PATCHES = 5
_MOST_FRAMES = 5
# Blur in pixels, the least darkness of a line, and its greatest width. Blur joins dashes and lifts
# faint lines out of noise; darkness parts a frame from clutter; width takes in shaded cells.
_LOOKS = ((0.8, 0.025, 15), (1.8, 0.012, 15), (0.8, 0.14, 81), (3.0, 0.008, 21), (0.8, 0.12, 15))


def guesses(picture: Picture, rows: int, cols: int) -> Iterator[list[Array]]:
    """Rough lattices, the largest first, for each of several ways to look at the picture."""
    scale = _SIDE / max(picture.shape)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how).astype(np.float32)
    for blur, darkness, width in _LOOKS:
        cells, frames = _four_sided(_lines(small, blur, darkness, width))
        patches = _patches(cells)
        found = [patch for patch in patches if max(lattice.size(patch)) <= 2 * max(rows, cols)]
        # A frame may be the whole grid, and a patch may be its boxes, where thin lines are faint.
        for coarse in patches + frames:
            for shape in sorted({(rows, cols), (cols, rows)}):
                if (fine := _divided(coarse, *shape)) is not None:
                    found.append(fine)
        found = [(points + 0.5) / scale - 0.5 for points in found if lattice.is_plausible(points)]
        yield sorted(found, key=lattice.area, reverse=True)


def _lines(small: Array, blur: float, darkness: float, width: int) -> Array:
    soft = cv2.GaussianBlur(small, (0, 0), blur) + 8
    paper = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, np.ones((width, width), np.uint8))
    ink = 1 - soft / paper
    noise = np.quantile(ink[::7, ::7], 0.4 if width < 30 else 0.1)
    return np.asarray(ink > darkness + 1.8 * noise, np.uint8)


def _four_sided(lines: Array) -> tuple[Array, list[Array]]:
    """The corners of four-sided holes in the lines, and the largest four-sided shapes of all."""
    contours, family = cv2.findContours(lines, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    cells, frames = [], []
    for index, contour in enumerate(contours):
        is_hole = family[0, index, 3] >= 0
        if len(contour) < 4 or (inside := cv2.contourArea(contour)) < (50 if is_hole else 400):
            continue
        hull = cv2.convexHull(contour)
        extent = cv2.contourArea(hull)
        is_cell = is_hole and inside > 0.55 * extent
        is_frame = extent > lines.size / 60
        if len(hull) < 4 or not (is_cell or is_frame):
            continue
        corners = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(np.float32)
        if len(corners) != 4 or extent < 0.85 * abs(signed := cv2.contourArea(corners, True)):
            continue
        corners = corners if signed > 0 else corners[::-1]
        if is_cell:
            cells.append((extent, corners))
        if is_frame:
            frames.append((extent, corners))
    cells.sort(key=lambda cell: -cell[0])
    frames.sort(key=lambda frame: -frame[0])
    return (
        np.array([corners for _, corners in cells[:_MOST_CELLS]], float).reshape(-1, 4, 2),
        [corners[[[0, 1], [3, 2]]].astype(float) for _, corners in frames[:_MOST_FRAMES]],
    )


def _patches(cells: Array) -> list[Array]:
    """Walks from cell to like cell, numbering rows and columns on the way."""
    a, b, c, d = cells.swapaxes(0, 1)
    axes = np.stack([b - a + c - d, d - a + c - b], axis=2) / 2
    areas = np.linalg.det(axes)
    regular = (((a - b + c - d) ** 2).sum(1) < 0.12 * areas) & ((axes**2).sum((1, 2)) < 3.6 * areas)
    centres, axes, areas = cells.mean(axis=1)[regular], axes[regular], areas[regular]
    free = np.ones(len(centres), bool)
    patches = []
    for seed in range(len(centres)):
        if not free[seed]:
            continue
        free[seed] = False
        walk = [(seed, np.zeros(2, int), axes[seed])]
        for index, place, frame in walk:
            inverse = np.linalg.inv(frame)
            like = np.flatnonzero(free & (np.abs(np.log(areas / areas[index])) < 0.45))
            offsets = (centres[like] - centres[index]) @ inverse.T / 1.17  # Lines have width.
            steps = np.rint(offsets)
            near = (np.abs(offsets - steps).max(1) < 0.19) & (np.abs(steps).max(1) == 1)
            for other, step in zip(like[near], steps[near].astype(int), strict=True):
                turn = np.rint(inverse @ axes[other])
                if (turn @ turn.T == np.eye(2)).all():
                    free[other] = False
                    walk.append((other, place + step, axes[other] @ turn.T))
        if len(walk) >= 4:
            members = [index for index, _, _ in walk]
            patches.append((areas[members].sum(), members, np.array([at for _, at, _ in walk])))
    patches.sort(key=lambda patch: -patch[0])
    fitted = (_around(centres[members], places) for _, members, places in patches[:_MOST_PATCHES])
    return [points for points in fitted if points is not None]


def _around(centres: Array, places: Array) -> Array | None:
    """The lattice whose cells have these centres."""
    across, down = (places - places.min(axis=0)).T
    rows, cols = down.max() + 1, across.max() + 1
    if min(rows, cols) < 2 or rows * cols > _MOST_CELLS:
        return None
    middles, weights = np.zeros((2, rows, cols, 2))
    middles[down, across], weights[down, across] = centres, 1
    middles[weights[..., 0] == 0] = centres[0]
    fitted = lattice.smoothed(middles, weights, 0.3)
    if fitted is None:
        return None
    return lattice.resampled(fitted, np.arange(rows + 1) - 0.5, np.arange(cols + 1) - 0.5)


def _divided(coarse: Array, rows: int, cols: int) -> Array | None:
    down, across = lattice.size(coarse)
    if rows % down or cols % across or (down, across) == (rows, cols):
        return None
    homography = lattice.plane(lattice.flat(down, across) * (cols / across, rows / down), coarse)
    return None if homography is None else lattice.projected(lattice.flat(rows, cols), homography)
