"""Undoes a camera's blur, which fills the loops of small bold digits until 6, 8 and 9 are alike."""

import cv2
import numpy as np

from scanner.reading.bare.grid import Ink

_NOISE = 0.01  # Its power beside that of the ink. With less, the grain becomes strokes.
_HALO = 0.12  # Of the ink's strength. What is left round a stroke would pass for a smudge.
_STRENGTH = 0.8
_FAINTEST = 0.12


def refocused(ink: Ink, cell: int, blur: float) -> Ink:
    """Ink through the Wiener filter for a Gaussian blur of `blur` cells, at full strength."""
    rim = cell // 2
    padded = np.pad(ink, rim, "reflect")
    height, width = padded.shape
    pitch = np.fft.fftfreq(height)[:, None] ** 2 + np.fft.rfftfreq(width) ** 2
    passed = np.exp(-2 * (np.pi * blur * cell) ** 2 * pitch)
    spectrum = np.fft.rfft2(padded) * passed * (1 + _NOISE) / (passed**2 + _NOISE)
    sharp = np.fft.irfft2(spectrum, padded.shape)[rim:-rim, rim:-rim].astype(np.float32)
    share = (sharp / _strength(sharp, cell) - _HALO) / (1 - _HALO)
    return np.asarray(np.clip(share * _STRENGTH, 0, 1), np.float32)


def _strength(ink: Ink, cell: int) -> Ink:
    """How dark the writing is round about each pixel. Focus and glare vary across a page."""
    rows, cols = (side // cell for side in ink.shape)
    margin, edge = len(ink) % cell // 2, cell // 4
    cells = ink[margin : margin + rows * cell, margin : margin + cols * cell]
    peaks = cells.reshape(rows, cell, cols, cell)[:, edge:-edge, :, edge:-edge].max(axis=(1, 3))
    written = (peaks > 0.4 * np.quantile(peaks, 0.9)).astype(np.float32)
    total, count = (cv2.GaussianBlur(part, (0, 0), 1.5) for part in (peaks * written, written))
    local = np.maximum(total / (count + 1e-6), _FAINTEST)
    return np.asarray(cv2.resize(local, ink.shape[::-1]), np.float32)
