"""Undoes a slip of a feeder's rollers, which stretches a band of the page."""

import cv2
import numpy as np

from scanner.pictures import Picture, in_grey
from scanner.reading.canvas import Floats, blur, corners_of, project, square
from scanner.reading.corner_marks import Landmarks
from scanner.reading.ink import Printing
from scanner.reading.paths import best_path
from scanner.reading.streaks import lying

_LEAST = 1.5  # Millimetres. Alignment follows a smaller slip by itself.
_REACH = 5.5
_SCALE = 2.5  # Pixels to a millimetre.


def without_slip(
    picture: Picture, landmarks: Landmarks, on_page: Floats, printing: Printing
) -> Picture:
    """If the page is too long, with its rows moved to where the marks expect the printing."""
    view = landmarks.homography()
    if view is None or (stretch := stretch_of(landmarks, view)) is None:
        return picture
    sideways, scale, excess = stretch
    to_picture = view @ on_page
    corners = project(corners_of(printing.canvas.box), to_picture)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    step = scale / _SCALE
    size = round((right - left) / step), round((bottom - top) / step)
    window = np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    soft = cv2.blur(in_grey(picture), (max(1, round(step)) | 1,) * 2)
    flat = cv2.warpPerspective(soft, window, size, flags=flags, borderValue=255)
    seen = cv2.morphologyEx(flat, cv2.MORPH_BLACKHAT, square(7)).astype(np.float32) / 255
    to_canvas = np.linalg.inv(to_picture @ printing.canvas.to_drawing()) @ window
    wanted = cv2.warpPerspective(blur(printing.ink, 0.8), to_canvas, size, flags=flags)
    wanted = cv2.morphologyEx(wanted, cv2.MORPH_TOPHAT, square(7))
    shifts = _shifts(lying(seen, sideways), lying(wanted, sideways), excess)
    if np.ptp(shifts) < 0.5 * _LEAST * _SCALE:
        return picture
    rows = lying(picture, sideways)
    places = (left if sideways else top) + step * np.arange(len(shifts))
    marks = landmarks.in_picture[..., 0 if sideways else 1]
    first, last = min(marks.min(), places[0] - 1), max(marks.max(), places[-1] + 1)
    sources = np.arange(len(rows), dtype=float)
    sources += step * np.interp(sources, np.r_[first, places, last], np.r_[0, shifts, 0])
    moved = rows[np.round(sources).astype(int).clip(0, len(rows) - 1)]
    return np.ascontiguousarray(lying(moved, sideways))


def stretch_of(landmarks: Landmarks, view: Floats) -> tuple[bool, float, float] | None:
    """If a scan is too long one way: whether that is sideways, its scale, and by what share."""
    area = landmarks.paper.marked_area
    a, b, c, d = project(corners_of(area), view)
    sides, lengths = np.array([b - a + c - d, d - a + c - b]) / 2, (area.width, area.height)
    scales = np.linalg.norm(sides, axis=1) / lengths
    longer, scale = int(scales.argmax()), float(scales.min())
    is_square_on = np.abs(sides[longer]).min() < 0.1 * np.abs(sides[longer]).max()
    excess = float(scales.max() / scale - 1)
    is_long = _LEAST < excess * lengths[longer] < 3 * _REACH
    if len(landmarks.on_page) > 3 and landmarks.may_be_a_scan and is_square_on and is_long:
        return bool(np.abs(sides[longer]).argmax() == 0), scale, excess
    return None


def _shifts(seen: Floats, wanted: Floats, excess: float) -> Floats:
    """For each row of the printing, how far down it lies."""
    reach = round(_REACH * _SCALE)
    seen, wanted = (np.sqrt(blur(np.ascontiguousarray(it), 0.8).clip(0)) for it in (seen, wanted))
    seen, wanted = (it - blur(it, 2.5) for it in (seen, wanted))
    padded = np.pad(seen, ((reach, reach), (0, 0)))
    padded /= np.linalg.norm(padded, axis=1, keepdims=True) + 0.3
    scores = np.array(
        [np.einsum("rk,rk->r", wanted, padded[n : n + len(seen)]) for n in range(2 * reach + 1)]
    ).T
    scores /= np.quantile(np.linalg.norm(wanted, axis=1), 0.9) + 1e-6
    # The marks spread the slip over the whole page. Without that, the shift can only grow.
    spread = np.round(excess * np.arange(len(seen))).astype(int)
    level = np.zeros((len(seen), 2 * reach + 1 + spread[-1]))
    np.put_along_axis(level, spread[:, None] + np.arange(2 * reach + 1), scores, axis=1)
    path = best_path(level, 0.03, rightwards=True)
    # Rows with much printing tell the shift to a fraction of a pixel, and pass it on to the rest.
    near = np.take_along_axis(
        level, (path[:, None] + (-1, 0, 1)).clip(0, level.shape[1] - 1), axis=1
    )
    before, peak, after = near.T
    fraction = ((after - before) / (2 * (2 * peak - before - after).clip(1e-3))).clip(-1, 1)
    trust = peak.clip(0.01) ** 2
    sums = np.c_[(path + fraction - spread - reach) * trust, trust].astype(np.float32)
    total, weight = cv2.GaussianBlur(sums, (1, 0), sigmaX=0.1, sigmaY=1.2 * _SCALE).T
    return np.asarray(total / weight)
