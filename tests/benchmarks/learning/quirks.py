"""Made-up writers for tuning, each with its own way of bending every sign."""

import cv2
import numpy as np

_SIDE = 64
_EACH = 30


def with_quirks(glyphs, rng):
    """For each sign, real glyphs that look alike, all bent one way and each a little more."""
    slant, bent = rng.normal(0, 0.12), {}
    for sign, pool in glyphs.items():
        small = np.array([cv2.resize(it, (10, 10), interpolation=cv2.INTER_AREA) for it in pool])
        apart = np.square(small - small[rng.integers(len(pool))].astype(float)).sum(axis=(1, 2))
        alike = np.argsort(apart)[: _EACH if sign.isdigit() else _EACH // 4]
        quirk = _bend(rng, rng.uniform(1, 4.5))
        quirk[..., 0] += slant * (np.arange(_SIDE)[:, None] - _SIDE / 2)
        bent[sign] = [_bent(pool[n], quirk + _bend(rng, 1.2)) for n in np.resize(alike, _EACH)]
    return bent


def _bend(rng, pixels):
    return cv2.resize(rng.normal(0, pixels, (4, 4, 2)), (_SIDE, _SIDE), None, 0, 0, cv2.INTER_CUBIC)


def _bent(glyph, by):
    large = np.pad(cv2.resize(glyph, (_SIDE - 12, _SIDE - 12)), 6)
    if (large > 128).mean() > 0.15:  # A fat pen would fill the loops.
        large = cv2.erode(large, np.ones((3, 3), np.uint8))
    places = np.dstack(np.meshgrid(np.arange(_SIDE), np.arange(_SIDE))) + by
    return cv2.remap(large, places.astype(np.float32), None, cv2.INTER_LINEAR)
