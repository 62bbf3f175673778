"""Learns how someone else ruled a grid, from the sides on which the solver drew nothing."""

import numpy as np

from scanner.reading.bare.grid import Ink

_FAINTEST = 0.15  # The share of the inner sides that is taken to be bare.


def ruling(ink: Ink, cell: int, margin: int) -> Ink:
    """The inner lines alone, as dark and wide as the faintest sides. Dashes are joined up."""
    return np.maximum(_across(ink, cell, margin), _across(ink.T, cell, margin).T)


def _across(ink: Ink, cell: int, margin: int) -> Ink:
    reach, end = cell // 6, cell // 6
    height, width = (side - 2 * margin for side in ink.shape)
    bands = [slice(y - reach, y + reach) for y in range(margin + cell, margin + height, cell)]
    strips = np.array([ink[band, margin : margin + width] for band in bands])
    sides = strips.reshape(len(bands), 2 * reach, -1, cell)[..., end:-end].swapaxes(1, 2)
    sides = sides.reshape(-1, *sides.shape[2:])
    weights = sides.mean(axis=(1, 2))
    bare = sides[weights <= np.quantile(weights, _FAINTEST)]
    profile = np.median(np.quantile(bare, 0.8, axis=2), axis=0)
    lines = np.zeros(ink.shape, np.float32)
    for band in bands:
        lines[band, margin : margin + width] = profile[:, None]
    return lines
