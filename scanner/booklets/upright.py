"""Sets right a page that leans, as scans do."""

import io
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


def set_level(document: Any, number: int, picture: Picture, lean: float) -> None:
    """Puts a level picture in place of a page, since PDFium draws a leaning one inexactly."""
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), lean, 1)
    level = cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    jpeg = cv2.imencode(".jpg", level, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()
    size = document.get_page_size(number)
    document.del_page(number)
    page, image = document.new_page(*size, index=number), pypdfium2.PdfImage.new(document)
    image.load_jpeg(io.BytesIO(jpeg), inline=True)
    image.set_matrix(pypdfium2.PdfMatrix().scale(*size))
    page.insert_obj(image)
    page.gen_content()
    page.close()
