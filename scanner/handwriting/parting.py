"""Takes a crop apart: the answer from clutter in its corners, and two digits from each other."""

import cv2
import numpy as np

from scanner.handwriting.network import SIZE, Ink

_CENTRE = (SIZE - 1) / 2
_OFF_CENTRE = 11.5  # Pixels. No part of an answer that is so far out is also solid.
_MIDDLE = slice(14, SIZE - 14)


def without_clutter(crop: Ink, *, notes: bool) -> Ink:
    """Without a scribble beside the answer and, with `notes`, small signs in the corners."""
    darkness = np.sort(crop[_MIDDLE, _MIDDLE], axis=None)[-12]
    if darkness < 0.1:
        return crop
    inked = (crop > 0.4 * darkness).astype(np.uint8)
    solid = cv2.morphologyEx(_closed(inked), cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    clutter = _outlying(solid, 20)
    if notes:
        clutter |= _outlying((crop > 0.25 * darkness).astype(np.uint8), 12)
    if not clutter.any():
        return crop
    kept = cv2.dilate(clutter.astype(np.uint8), np.ones((5, 5), np.uint8)) == 0
    tall = (inked * kept)[6:-6, 6:-6].any(axis=1).sum() > 14
    return np.asarray(crop * kept) if tall else crop


def two_digits(crop: Ink) -> tuple[Ink, Ink] | None:
    """Each of two tall marks that stand side by side, alone in the middle of a crop."""
    darkness = np.sort(crop, axis=None)[-30]
    for share in (0.3, 0.5, 0.7):
        inked = (crop > share * darkness).astype(np.uint8)
        _, blots, boxes, centres = cv2.connectedComponentsWithStats(inked)
        tall = 1 + np.flatnonzero(boxes[1:, cv2.CC_STAT_HEIGHT] >= 12)
        tall = tall[np.argsort(centres[tall, 0])]
        if len(tall) == 2 and np.ptp(centres[tall, 0]) > 6 > np.ptp(centres[tall, 1]):
            left, right = (
                cv2.distanceTransform((blots != n).astype(np.uint8), cv2.DIST_L2, 3) for n in tall
            )
            return (
                _centred(crop * (left < np.minimum(right, 5)), centres[tall[0]]),
                _centred(crop * (right < np.minimum(left, 5)), centres[tall[1]]),
            )
    return None


def _closed(mask: Ink) -> Ink:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))


def _outlying(mask: Ink, largest: int) -> Ink:
    _, blots, boxes, centres = cv2.connectedComponentsWithStats(mask)
    away = np.abs(np.nan_to_num(centres) - _CENTRE)
    chosen = (np.hypot(*away.T) > _OFF_CENTRE) & (away.min(axis=1) > 5)
    chosen &= boxes[:, 2:4].max(axis=1) <= largest
    return np.asarray(chosen[blots])


def _centred(crop: Ink, centre: Ink) -> Ink:
    placing = np.column_stack([1.1 * np.eye(2), _CENTRE - 1.1 * centre])
    return cv2.warpAffine(crop.astype(np.float32), placing, (SIZE, SIZE))
