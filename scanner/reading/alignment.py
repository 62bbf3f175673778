"""Lays a picture over the drawing, part by part, so that curled paper still lines up."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import nlargest

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.pictures import Picture
from scanner.reading.canvas import CELL, Canvas, Floats, blur, corners_of, project, remap, square
from scanner.reading.ink import KEPT, Printing

# Pixels to a cell, pixels searched each way, the cells over which evidence is pooled, and the
# degree of the surface that is fitted to it. Only the last steps may follow a crease.
_PASSES = ((12, 5, 1.8, 2), (16, 4, 1.2, 3), (24, 4, 1.0, 4), (24, 2, 0.9, 0), (24, 2, 0.7, 0))
_ROUGH = 24
_COARSE = 12


@dataclass(frozen=True)
class Alignment:
    canvas: Canvas
    view: Floats
    """From the drawing to the picture, if the paper were flat."""
    bend: Floats
    """How far from there each tile of the canvas lies, in cells."""
    match: float
    """The correlation of the picture with the printing."""

    def in_picture(self, cell: int) -> Floats:
        """For each pixel of the canvas at that scale, its place in the picture."""
        bent = _bent(self.bend, self.canvas, cell)
        return project(bent, self.view @ self.canvas.to_drawing(cell))

    @cached_property
    def places(self) -> Floats:
        return self.in_picture(CELL)

    @property
    def resolution(self) -> float:
        """The picture's pixels to a cell."""
        return _resolution(self.canvas, self.view)

    def straighten(self, picture: Picture) -> Picture:
        smooth = _smoothed(picture, self.resolution / CELL, self.canvas, [self.view])
        return remap(smooth, self.places)


def align(picture: Picture, printing: Printing, views: Iterable[Floats]) -> Alignment | None:
    """The best fit of the printing, starting from the most promising of the views."""
    canvas = printing.canvas
    views = [view for view in views if _plausible(canvas, view, picture)]
    if not views:
        return None
    if printing.ink.max() < 0.05:  # Bare paper to answer on, which only the corner marks can place.
        return Alignment(
            canvas, views[0], np.zeros((canvas.rows, canvas.columns, 2), np.float32), 1
        )
    smooth = _smoothed(picture, _resolution(canvas, views[0]) / _ROUGH, canvas, views)
    wanted = _wanted(printing)
    slid = (_slide(smooth, canvas, wanted[_COARSE], view) for view in views)
    best = nlargest(3, slid, key=lambda it: it[0])
    fits = [_bend(rough, canvas, wanted, view) for _, view, rough in best]
    return max(fits, key=lambda fit: fit.match)


@lru_cache(maxsize=KEPT)
def _wanted(printing: Printing) -> dict[int, Floats]:
    """The printing's detail at each pass's scale."""
    canvas = printing.canvas
    lines = _thin(canvas.shrunk(printing.ink, _ROUGH))
    return {cell: _detail(canvas.shrunk(lines, cell)) for cell in {it[0] for it in _PASSES}}


def _resolution(canvas: Canvas, view: Floats) -> float:
    area = cv2.contourArea(project(corners_of(canvas.box), view))
    return float(np.sqrt(area / (canvas.columns * canvas.rows)))


def _plausible(canvas: Canvas, view: Floats, picture: Picture) -> bool:
    corners = project(corners_of(canvas.box), view)
    near = bool(np.abs(corners).max() < 4 * max(picture.shape))
    return near and cv2.isContourConvex(corners) and _resolution(canvas, view) > 2


def _smoothed(picture: Picture, shrink: float, canvas: Canvas, views: list[Floats]) -> Floats:
    """Blurred just enough that thin lines do not fall between the samples."""
    if shrink < 1.3:
        return picture
    corners = np.concatenate([project(corners_of(canvas.box), view) for view in views])
    x, y, width, height = cv2.boundingRect(corners.clip(0))
    smooth, window = picture.copy(), (slice(y, y + height), slice(x, x + width))
    if smooth[window].size:
        smooth[window] = blur(picture[window], 0.4 * float(np.sqrt(shrink**2 - 1)))
    return smooth


def _rough(picture: Floats, canvas: Canvas, view: Floats) -> Floats:
    """Ink, with shadows and wide patches of shading taken out."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    matrix, size = view @ canvas.to_drawing(_ROUGH), canvas.size(_ROUGH)
    grey = cv2.warpPerspective(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(_ROUGH + 1))
    return _thin(1 - (grey + np.float32(1)) / (paper + np.float32(1)))


def _thin(ink: Floats) -> Floats:
    """Shading has edges close to the grid's lines, which would pull them aside."""
    lines = ink - 0.9 * cv2.morphologyEx(ink, cv2.MORPH_OPEN, square(5))
    hatching = cv2.morphologyEx(
        cv2.morphologyEx(lines, cv2.MORPH_CLOSE, square(5)), cv2.MORPH_OPEN, square(11)
    )
    return np.asarray(lines - 0.9 * np.minimum(lines, hatching))


def _detail(ink: Floats) -> Floats:
    """Lines and edges, with faint ones raised so that heavy pen does not outvote thin print."""
    detail = blur(ink, 0.7) - blur(ink, 2.2)
    return np.asarray(detail / np.sqrt(blur(detail * detail, 3) + 0.001))


def _slide(
    picture: Floats, canvas: Canvas, wanted: Floats, view: Floats
) -> tuple[float, Floats, Floats]:
    """Move the whole drawing by up to a cell and a quarter. Gives the score, view and ink."""
    reach, rough = _COARSE * 5 // 4, _rough(picture, canvas, view)
    seen = _detail(canvas.shrunk(rough, _COARSE))
    scores = cv2.matchTemplate(seen, wanted[reach:-reach, reach:-reach], cv2.TM_CCORR_NORMED)
    offsets = np.arange(-reach, reach + 1) / _COARSE
    nearness = 1 - 0.08 * np.hypot(*np.meshgrid(offsets, offsets))  # Grids repeat.
    _, score, _, (x, y) = cv2.minMaxLoc(scores * nearness)
    view = view @ np.array([[1, 0, offsets[x]], [0, 1, offsets[y]], [0, 0, 1]])
    return score, view, rough if x == y == reach else _rough(picture, canvas, view)


def _bend(rough: Floats, canvas: Canvas, wanted: dict[int, Floats], view: Floats) -> Alignment:
    bend = np.zeros((canvas.rows, canvas.columns, 2), np.float32)

    def seen(cell: int) -> Floats:
        moved = remap(rough, _bent(bend, canvas, _ROUGH)) if bend.any() else rough
        return _detail(canvas.shrunk(moved, cell))

    for cell, reach, pooling, degree in _PASSES:
        shifts, trust = _shifts(seen(cell), wanted[cell], canvas, reach, pooling)
        if degree:
            bend = _surface(bend + shifts / cell, trust, degree)
        else:
            bend += blur(shifts * trust, 0.7) / blur(trust, 0.7)[..., None] / cell
    one, other = seen(_ROUGH).ravel(), wanted[_ROUGH].ravel()
    match = one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9)
    return Alignment(canvas, view, bend, float(match))


def _shifts(
    seen: Floats, wanted: Floats, canvas: Canvas, reach: int, pooling: float
) -> tuple[Floats, Floats]:
    """For each tile, the pixels by which the printing around it has moved, and the evidence."""
    side = 2 * reach + 1
    down, across = (_pooling(count, pooling) for count in (canvas.rows, canvas.columns))
    energy = down @ canvas.shrunk(wanted * wanted, 1) @ across
    offsets = [(y, x) for y in range(side) for x in range(side)]
    scores = down @ _products(seen, wanted, canvas, reach) @ across
    moves = np.array(offsets, np.float32)[:, ::-1] - reach
    best = scores.max(axis=0)
    scores /= np.maximum(best, 0.25 * energy + 1e-4)
    scores -= 0.08 * (moves**2).sum(axis=1)[:, None, None] / reach**2
    # A soft maximum finds the peak between pixels, and stays put along a lone straight line.
    weights = np.exp((scores - scores.max(axis=0)) / 0.07)
    shifts = np.einsum("srk,sd->rkd", weights / weights.sum(axis=0), moves).astype(np.float32)
    trust = best.clip(0) ** 2 / (energy + 1e-4) + 1e-6
    return shifts, trust[..., None].astype(np.float32)


def _products(seen: Floats, wanted: Floats, canvas: Canvas, reach: int) -> Floats:
    """For each offset and each tile, the mean of the two multiplied.

    With a tile's rows laid end to end, an offset is only a later start, so each is one dot product.
    """
    rows, columns, side = canvas.rows, canvas.columns, 2 * reach + 1
    cell = len(wanted) // rows
    wide = cell + 2 * reach
    tiles = np.zeros((rows, columns, cell, wide), np.float32)
    tiles[..., :cell] = wanted.reshape(rows, cell, columns, cell).swapaxes(1, 2)
    length = cell * wide - 2 * reach
    padded = cv2.copyMakeBorder(seen, reach, reach, reach, reach, cv2.BORDER_CONSTANT)
    around = sliding_window_view(padded, (wide, wide))[::cell, ::cell].reshape(rows, columns, -1)
    starts = sliding_window_view(around, length, axis=2)
    moved = sliding_window_view(starts, side, axis=2)[:, :, ::wide].swapaxes(3, 4)
    sums = np.vecdot(moved, tiles.reshape(rows, columns, 1, 1, -1)[..., :length])
    return np.ascontiguousarray(sums.reshape(rows, columns, -1).transpose(2, 0, 1) / cell**2)


def _pooling(count: int, sigma: float) -> Floats:
    """A Gaussian blur of that many tiles, as a matrix."""
    apart = np.subtract.outer(np.arange(count), np.arange(count)) / sigma
    return np.asarray(np.exp(-(apart**2) / 2) / (sigma * np.sqrt(2 * np.pi)), np.float32)


def _surface(bend: Floats, trust: Floats, degree: int) -> Floats:
    """The smooth bend that most of the tiles agree with."""
    rows, columns = bend.shape[:2]
    y, x = ((np.arange(n) - (n - 1) / 2) * 2 / max(rows, columns) for n in (rows, columns))
    powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
    terms = np.array([np.outer(y**i, x**j).ravel() for i, j in powers]).T
    stiffness = np.diag([2e-5 * (i + j) ** 2 + 1e-9 for i, j in powers])
    wanted, weights = bend.reshape(-1, 2), trust.reshape(-1, 1)
    for tolerance in (0.2, 0.1, 0.06, 0.06):
        weighted = (terms * weights / weights.sum()).T
        fitted = terms @ np.linalg.solve(weighted @ terms + stiffness, weighted @ wanted)
        misfit = ((fitted - wanted) ** 2).sum(axis=1, keepdims=True) / tolerance**2
        weights = trust.reshape(-1, 1) / (1 + misfit) ** 2
    return np.asarray(fitted.reshape(bend.shape).clip(-1, 1), np.float32)


def _bent(bend: Floats, canvas: Canvas, cell: int) -> Floats:
    """For each pixel of the canvas at that scale, the x and y to which the bend takes it."""
    width, height = canvas.size(cell)
    bent = cv2.resize(bend * np.float32(cell), (width, height), interpolation=cv2.INTER_LINEAR)
    points = bent.view(np.complex64)[..., 0]  # NumPy is slow on an axis as short as two.
    points += np.arange(width, dtype=np.complex64)
    points += np.arange(height, dtype=np.complex64)[:, None] * np.complex64(1j)
    return bent
