"""Sets right a page that leans, as scans do, or that lies on its side."""

from typing import Any

import cv2
import numpy as np
import pypdfium2

from scanner.pictures import Picture

_MOST_LEAN = 4.0  # Degrees.
_LEAST_LEAN = 0.08


def lean_of(picture: Picture) -> float:
    """The degrees by which to turn it anticlockwise, so that its lines and its type lie level."""
    ridges = cv2.morphologyEx(picture, cv2.MORPH_BLACKHAT, np.ones((7, 1), np.uint8))
    down, across = np.nonzero(ridges[:, ::4] > 50)
    if len(down) < 200:
        return 0
    some = np.s_[:: len(down) // 12_000 + 1]
    # Without the jitter, whole pixels would favour no turn at all.
    ys, xs = down[some] + np.random.default_rng(0).random(len(down[some])), 4.0 * across[some]

    def sharpness(degrees: float) -> float:
        rows = ys - xs * np.tan(np.radians(degrees))
        counts = np.bincount((2 * (rows - rows.min())).astype(int))
        return float((np.convolve(counts, [1, 2, 2, 1]) ** 2).sum())

    best = max(np.arange(-_MOST_LEAN, _MOST_LEAN + 0.1, 0.2).tolist(), key=sharpness)
    best = max((best + np.arange(-0.2, 0.21, 0.025)).tolist(), key=sharpness)
    return float(best) if abs(best) > _LEAST_LEAN and sharpness(best) > 1.02 * sharpness(0) else 0


def set_upright(page: Any, quarters: int, lean: float) -> None:
    """Turns a PDFium page clockwise by whole quarters, and what is on it back by its lean."""
    if lean:
        left, bottom, right, top = page.get_bbox()
        x, y = (left + right) / 2, (bottom + top) / 2
        matrix = pypdfium2.PdfMatrix().translate(-x, -y).rotate(lean, ccw=True).translate(x, y)
        pypdfium2.raw.FPDFPage_TransFormWithClip(page, matrix.to_raw(), None)
    page.set_rotation((page.get_rotation() + 90 * quarters) % 360)
