"""Learns how someone else ruled a grid, from the sides on which the solver drew nothing."""

import numpy as np

from scanner.reading.bare.grid import Ink

_FAINTEST = 0.15  # The share of the sides of each kind that is taken to be bare.
_BOLD = 0.045  # Cells.


def ruling(ink: Ink, ours: Ink, cell: int, margin: int) -> Ink:
    """The lines alone, each as dark and wide as the faintest of its kind. Dashes are joined up.

    The kinds are inner and outer sides, and those that are bold in `ours` and those that are not.
    """
    down = _across(ink.T, ours.T, cell, margin).T
    return np.maximum(_across(ink, ours, cell, margin), down)


def _across(ink: Ink, ours: Ink, cell: int, margin: int) -> Ink:
    reach = cell // 6
    height, width = (side - 2 * margin for side in ink.shape)
    bands = [slice(y - reach, y + reach) for y in range(margin, margin + height + 1, cell)]

    def by_side(image: Ink) -> Ink:
        strips = np.array([image[band, margin : margin + width] for band in bands])
        return strips.reshape(len(bands), 2 * reach, -1, cell)[..., reach:-reach].swapaxes(1, 2)

    sides = by_side(ink)
    kinds = (by_side(ours).mean(axis=3).sum(axis=2) > _BOLD * cell).astype(int)
    kinds[[0, -1]] += 2
    lines = np.zeros(ink.shape, np.float32)
    for kind in np.unique(kinds):
        alike = sides[kinds == kind]
        weights = alike.mean(axis=(1, 2))
        bare = alike[weights <= np.quantile(weights, _FAINTEST)]
        profile = np.median(np.quantile(bare, 0.8, axis=2), axis=0)
        # Shading beside nearly every side is no part of the line.
        profile = np.where(profile > 1.5 * profile[[0, -1]].max(), profile, 0)
        past = int((profile > 0.5 * profile.max()).sum()) // 2
        for row, column in np.argwhere(kinds == kind):
            start = margin + column * cell
            side = lines[bands[row], start - past : start + cell + past]
            np.maximum(side, profile[:, None], out=side)
    return lines
