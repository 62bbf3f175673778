"""Finds a grid that is printed as dots alone, many of which a solver's loop may run over."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.pictures import Picture
from scanner.reading.bare import lattice
from scanner.reading.bare.finding import Wanted, check_size, least_turned
from scanner.reading.bare.grid import BareGrid
from scanner.reading.bare.lattice import Array

_SIDE = 1400
_MOST_DOTS = 3_000
_MOST_SEEDS = 40
_MOST_PATCHES = 3
_LEAST_PITCH = 14
_NEAR = 0.13  # Cells between a dot and its place.
_CELL = 32
# The least darkness and width of a dot, which part it from pencil and from a pen's line.
_LOOKS = ((0.45, 1, True), (0.25, 1, True), (0.7, 1, False), (0.45, 1, False), (0.45, 7, False))


def find_dots(picture: Picture, rows: int, cols: int, wanted: Wanted | None = None) -> BareGrid:
    """As `find_grid`. Every point must show ink, a dot's or a line's, and the next row must not."""
    check_size(rows, cols)
    first = None
    scale = min(2, _SIDE / max(picture.shape))
    if min(picture.shape) * scale >= 2 * _LEAST_PITCH:
        how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how)
        soft = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1) + 8
        ink = 1 - soft / cv2.morphologyEx(soft, cv2.MORPH_CLOSE, np.ones((31, 31), np.uint8))
        for dots in _dots(ink):
            for patch in islice(_patches(dots, max(rows, cols)), _MOST_PATCHES):
                points = _whole(ink, patch, rows, cols)
                if points is not None and lattice.pitch(points) >= _LEAST_PITCH * scale:
                    points = least_turned((points + 0.5) / scale - 0.5, rows, cols)
                    grid = BareGrid(picture, points, 1)
                    if not wanted or wanted(grid):
                        return grid
                    first = first or grid
    if first:
        return first
    raise Refusal(
        f"no grid of dots for {rows} by {cols} cells was found; show all of it, sharp and well lit"
    )


def _dots(ink: Array) -> Iterator[Array]:
    """Round blots, for several ways to look: first those clear of other ink, as letters are not."""
    darkest = float(np.quantile(ink[::3, ::3], 0.997))
    for share, width, is_clear in _LOOKS:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
        mask = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, disc) > max(0.06, share * darkest)).astype(
            np.uint8
        )
        _, _, boxes, centres = cv2.connectedComponentsWithStats(mask)
        sides, areas, centres = boxes[1:, 2:4].max(axis=1), boxes[1:, 4], centres[1:]
        sums = cv2.integral((ink > max(0.06, 0.7 * share * darkest)).astype(np.uint8))
        (left, top), (right, bottom) = (
            np.clip(centres + way * (sides[:, None] + 5), 0, ink.shape[::-1]).astype(int).T
            for way in (-1, 1)
        )
        around = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        is_dot = (areas >= 6) & (areas > 0.5 * sides**2)
        is_dot &= (around < 2 * areas + 15) | (not is_clear)
        if 6 <= is_dot.sum() <= _MOST_DOTS:
            yield centres[is_dot]


def _patches(dots: Array, most: int) -> Iterator[Array]:
    """Lattices grown from three dots at the corners of a square, the most central first."""
    free = np.ones(len(dots), bool)
    seeds = 0
    for index in np.argsort(np.hypot(*(dots - np.median(dots, axis=0)).T)):
        steps = dots - dots[index]
        near = steps[np.argsort(np.hypot(*steps.T))[1:5]]
        square = near[0, ::-1] * (-1, 1)
        misses = np.hypot(*(np.concatenate([near, -near]) - square).T)
        if not free[index] or misses.min() > 0.25 * np.hypot(*square) or np.hypot(*square) < 10:
            continue
        axes = np.array([near[0], np.concatenate([near, -near])[misses.argmin()]])
        members, cells = _grown(dots, np.linalg.solve(axes.T, steps.T).T, most)
        if len(members) >= max(6, most):
            cells = cells - cells.min(axis=0)
            places, weights = np.zeros((2, *(cells.max(axis=0)[::-1] + 1), 2))
            places[:] = dots[index]
            places[cells[:, 1], cells[:, 0]], weights[cells[:, 1], cells[:, 0]] = dots[members], 1
            if (points := lattice.smoothed(places, weights, 0.5)) is not None:
                free[members] &= len(members) < 0.5 * points.size / 2
                yield points
        if (seeds := seeds + 1) == _MOST_SEEDS:
            return


def _grown(dots: Array, cells: Array, most: int) -> tuple[Array, Array]:
    """The dots on the lattice and their places in it, from the seed's rough measure of each."""
    members = np.zeros(0, int)
    for reach in (2, 3, 4, *range(5, most + 4, 2), most + 3):
        places = np.rint(cells)
        fits = (np.abs(cells - places).max(axis=1) < _NEAR) & (np.abs(places).max(axis=1) <= reach)
        members = np.flatnonzero(fits)
        if reach > 4 and len(members) < 5:
            break
        if len(members) >= 7 and (plane := lattice.plane(places[fits], dots[fits])) is not None:
            cells = np.nan_to_num(lattice.projected(dots, np.linalg.inv(plane)))
    places = places[members].astype(int)
    # Specks and full stops fall on the lattice by chance, but seldom side by side.
    beside = (np.abs(places[:, None] - places).max(axis=2) <= 1).sum(axis=1) > 1
    return members[beside], places[beside]


def _whole(ink: Array, points: Array, rows: int, cols: int) -> Array | None:
    """Grows or trims the lattice until it ends where the inked points do."""
    for _ in range(max(rows, cols) + 2):
        moved = _centred(ink, points)
        if moved is None:
            return None
        wider = lattice.widened(moved)
        inked = _inked(ink, wider)
        plain = inked & _stand_out(ink, wider)
        down, across = _run(plain[:, 1:-1].mean(axis=1)), _run(plain[1:-1].mean(axis=0))
        points = wider[down, across]
        if min(points.shape[:2]) < 3 or max(lattice.size(points)) > max(rows, cols):
            return None
        if down == slice(1, len(wider) - 1) and across == slice(1, wider.shape[1] - 1):
            fits = sorted(lattice.size(points)) == sorted((rows, cols))
            return points if fits and inked[1:-1, 1:-1].mean() > 0.97 else None
    return None


def _run(shares: Array) -> slice:
    """The longest run of rows whose points are inked."""
    edges = np.flatnonzero(np.diff(np.r_[0, shares > 0.55, 0])).reshape(-1, 2)
    return slice(*max(edges.tolist(), key=lambda run: run[1] - run[0], default=(0, 0)))


def _around(view: Array, reach: int) -> Array:
    """The pixels round each point of a view that has half a cell of margin."""
    near = slice(_CELL // 2 - reach, _CELL // 2 + reach)
    tiles = view.reshape(len(view) // _CELL, _CELL, -1, _CELL).swapaxes(1, 2)
    return np.asarray(tiles[..., near, near])


def _view(ink: Array, points: Array) -> Array:
    return lattice.straightened(np.pad(ink, 1), points + 1, _CELL, _CELL // 2)


def _inked(ink: Array, points: Array) -> Array:
    peaks = _around(_view(ink, points), 3).max(axis=(2, 3))
    return np.asarray(peaks > max(0.06, 0.5 * np.quantile(peaks[1:-1, 1:-1], 0.4)))


def _stand_out(ink: Array, points: Array) -> Array:
    """Whether there is paper aslant from each point, where neither lines nor clues go."""
    tiles = _around(_view(ink, points), 8)
    corners = [0, 1, 2, -3, -2, -1]
    aslant = tiles[..., corners, :][..., corners].mean(axis=(2, 3))
    return np.asarray(aslant < 0.17 * tiles[..., 5:11, 5:11].max(axis=(2, 3)))


def _centred(ink: Array, points: Array) -> Array | None:
    """The lattice moved onto the dots: where the ink falls away every way, unlike a line's."""
    soft = cv2.GaussianBlur(_view(ink, points), (0, 0), 1.5)
    xx, yy, xy = (cv2.Sobel(soft, -1, *order) for order in ((2, 0), (0, 2), (1, 1)))
    roundness = _around(np.maximum(-(xx + yy) / 2 - np.hypot((xx - yy) / 2, xy), 0), 6)
    peaks = roundness.max(axis=(2, 3))
    mass = np.maximum(roundness - 0.5 * peaks[..., None, None], 0) + 1e-9
    away = (np.arange(12) - 5.5) / _CELL
    dy, dx = (mass.sum(axis=axis) @ away / mass.sum(axis=(2, 3)) for axis in (3, 2))
    moved = points + dx[..., None] * np.gradient(points, axis=1)
    moved += dy[..., None] * np.gradient(points, axis=0)
    weights = np.minimum(peaks / (np.quantile(peaks, 0.8) + 1e-9), 1) ** 2
    return lattice.smoothed(moved, np.dstack([weights, weights]), 0.3)
