"""The geometry of a lattice: an array of (rows + 1, cols + 1) points, each x and y in a picture."""

from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def size(points: Array) -> tuple[int, int]:
    return points.shape[0] - 1, points.shape[1] - 1


def flat(rows: int, cols: int) -> Array:
    """The lattice of unit cells."""
    return np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0)))


def outline(points: Array) -> Array:
    return points[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def area(points: Array) -> float:
    return cv2.contourArea(outline(points))


def covers(points: Array, place: Array) -> bool:
    return cv2.pointPolygonTest(outline(points), (float(place[0]), float(place[1])), False) >= 0


def pitch(points: Array) -> float:
    """A typical cell's side, in pixels."""
    rows, cols = size(points)
    return float(np.sqrt(area(points) / (rows * cols)))


def projected(points: Array, homography: Array) -> Array:
    moved = cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), homography)
    return moved.reshape(points.shape)


def plane(cells: Array, places: Array) -> Array | None:
    """The homography that takes positions in cells nearest to their places in the picture."""
    homography: Array | None = cv2.findHomography(cells.reshape(-1, 2), places.reshape(-1, 2))[0]
    if homography is None or not abs(np.linalg.det(homography)) > 1e-6:
        return None
    return homography


def is_plausible(points: Array) -> bool:
    """Whether a camera could see a sheet so: no cell is folded over, a sliver or a giant."""
    across, down = np.diff(points, axis=1)[:-1], np.diff(points, axis=0)[:, :-1]
    areas = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    longest = np.maximum((across**2).sum(2), (down**2).sum(2))
    return bool((areas > longest / 4).all() and areas.min() > max(25, areas.max() / 12))


def kink(points: Array) -> float:
    """The sharpest change from one cell to the next that perspective does not explain, in cells."""
    homography = plane(flat(*size(points)), points)
    if homography is None:
        return np.inf
    cells = projected(points, np.linalg.inv(homography))
    return max(float(np.abs(np.diff(cells, 2, axis)).max()) for axis in (0, 1))


def widened(points: Array) -> Array:
    """With one more cell all round. Cells that shrink towards an edge go on shrinking."""
    for _ in range(2):
        ends = []
        for lines in (points[:4], points[:-5:-1]):
            steps = lines[:-1] - lines[1:]
            lengths = np.linalg.norm(steps, axis=2).mean(axis=1)
            growth = (lengths[0] / lengths[-1]) ** (1 / max(1, len(steps) - 1))
            ends.append(lines[:1] + steps[:1] * np.clip(growth, 0.85, 1.15))
        points = np.concatenate([ends[0], points, ends[1]]).swapaxes(0, 1)
    return points


def resampled(points: Array, down: Array, across: Array) -> Array:
    """The places of fractional rows and columns, interpolated between the lattice's points."""
    for wanted in (across, down):
        points = points.swapaxes(0, 1)
        before = np.clip(np.floor(wanted).astype(int), 0, len(points) - 2)
        share = (wanted - before).astype(points.dtype)[:, None, None]
        points = points[before] + share * np.diff(points, axis=0)[before]
    return points


@lru_cache(maxsize=8)
def _bending(height: int, width: int) -> Array:
    """The quadratic form that sums a field's squared second differences."""

    def differences(count: int, order: int) -> Array:
        step = np.diff(np.eye(count), order, axis=0)
        return np.asarray(step.T @ step)

    return np.asarray(
        np.kron(differences(height, 2), np.eye(width))
        + np.kron(np.eye(height), differences(width, 2))
        + 2 * np.kron(differences(height, 1), differences(width, 1))
    )


def smoothed(points: Array, weights: Array, stiffness: float) -> Array | None:
    """The bent sheet nearest to measured points, which outvotes those that are astray.

    Each point has two weights: how well it is known across, and how well down.
    """
    cells = flat(*size(points))
    known = weights.min(axis=2) > 0.2
    if min(known.any(axis=0).sum(), known.any(axis=1).sum()) < 2 or known.sum() < 4:
        return None
    homography = plane(cells[known], points[known])
    if homography is None:
        return None
    bends = projected(points, np.linalg.inv(homography)) - cells
    bending = _bending(*points.shape[:2])
    for axis in range(2):
        measured, weight = bends[..., axis].ravel(), weights[..., axis].ravel()
        trust = weight
        for firmness in (8 * stiffness, 2 * stiffness, stiffness):
            fitted = np.linalg.solve(firmness * bending + np.diag(trust + 1e-4), trust * measured)
            trust = weight / (1 + ((measured - fitted) / 0.06) ** 2) ** 2
        bends[..., axis] = fitted.reshape(points.shape[:2])
    bent = projected(cells + bends, homography)
    return bent if is_plausible(bent) else None


def straightened(picture: Array, points: Array, cell: int, margin: int) -> Array:
    """The picture redrawn so that point (r, c) lies at x, y = margin + cell * (c, r).

    That is between two pixels, as a crop's edge is.
    """
    rows, cols = size(points)
    down, across = ((np.arange(n * cell + 2 * margin) - margin + 0.5) / cell for n in (rows, cols))
    places = resampled(points.astype(np.float32), down, across)
    return cv2.remap(
        picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
