"""Finds the cells that one piece of type printed, so that they can be read together."""

from collections.abc import Sequence

import cv2
import numpy as np

from scanner.reading.bare.grid import Ink
from scanner.reading.bare.lattice import Array

_INKED = 0.3
_PRINTED = 0.06  # No hand repeats itself as closely as this.
_PATCH = (22, 28)  # Holds a digit and no grid line, where a cell has 40 pixels.
_SHIFTS = [(x, y) for x in (-0.7, 0, 0.7) for y in (-0.7, 0, 0.7)]


def likeness(crops: Sequence[Ink]) -> Array:
    """From 0 to 1 for each pair of refocused crops: 1 for two prints of the same digit.

    A crop with no print in it, or with no twin, is like itself alone.
    """
    alike = np.eye(len(crops))
    centres = {n: centre for n, crop in enumerate(crops) if (centre := _centre(crop)) is not None}
    if len(centres) < 2:
        return alike
    shapes = np.array([[_shape(crops[n], at + by) for by in _SHIFTS] for n, at in centres.items()])
    apart = 1 - (shapes @ shapes[:, _SHIFTS.index((0, 0))].T).max(axis=1)
    apart = np.maximum(np.minimum(apart, apart.T), 0)
    nearest = (apart + np.eye(len(apart))).min(axis=1)
    if (nearest < _PRINTED).any():
        # Blur brings all digits closer, so twins are judged by how close twins are in this photo.
        usual = float(np.median(nearest[nearest < _PRINTED])) + 0.002
        near = np.exp(-((apart / (2.5 * usual)) ** 2)) * (apart < _PRINTED)
        alike[np.ix_(list(centres), list(centres))] = near
    return alike


def _centre(crop: Ink) -> Array | None:
    centre = (np.array(crop.shape[::-1]) - 1) / 2
    for _ in range(2):
        patch = cv2.getRectSubPix(crop, _PATCH, tuple(centre))
        mass = cv2.moments(np.maximum(patch - _INKED, 0))
        if mass["m00"] < 2:
            return None
        centre += np.array([mass["m10"], mass["m01"]]) / mass["m00"] - (np.array(_PATCH) - 1) / 2
    return np.asarray(centre)


def _shape(crop: Ink, centre: Array) -> Array:
    patch = cv2.GaussianBlur(cv2.getRectSubPix(crop, _PATCH, tuple(centre)), (0, 0), 0.7).ravel()
    patch = patch - patch.mean()
    return np.asarray(patch / (np.linalg.norm(patch) + 1e-6))
