"""Lets the marks of one writer that look alike share their evidence."""

import numpy as np
from numpy.typing import NDArray

from scanner.handwriting.network import Table, shares

_PLAIN = 0.97  # A mark read this surely shows how the writer writes.
_BEYOND_DOUBT = 0.99  # Depends on the weights: check it on held-out capitals after training.
_MOST = 600  # Marks compared at a time, so that the work grows no faster than the grid.
_OWN = 0.1  # The share of its own reading that a mark keeps, so that no rival is lost.

# Likeness is the cosine between features. These were fitted on held-out training writers.
_TWINS = 0.65
_SAME_FORM, _PULL, _MOST_PULL = 0.85, 10.0, 3.0


def plain_marks(chances: Table, marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(chances[:, marks].max(axis=1) > _PLAIN)


def by_likeness(
    chances: Table, features: Table, marks: NDArray[np.bool_], capitals: bool = False
) -> Table:
    """New chances for each row. `marks` tells which columns are answers."""
    if len(chances) > _MOST:
        halves = zip(np.array_split(chances, 2), np.array_split(features, 2), strict=True)
        return np.vstack([by_likeness(*half, marks, capitals) for half in halves])
    if len(chances) < 2:
        return chances
    alike = features @ features.T
    shared = _with_twins(_by_form(chances, alike, marks), alike)
    # Its neighbours can make a plain mark a doubt, but never another mark.
    gainsaid = plain_marks(chances, marks) & (shared.argmax(axis=1) != chances.argmax(axis=1))
    shared[gainsaid] = 0.6 * chances[gainsaid] + 0.4 * shared[gainsaid]
    if capitals:  # M and N are as alike as two 7s, so the Ms must not outvote one clear N.
        clear = chances.max(axis=1) > _BEYOND_DOUBT
        shared[clear] = chances[clear]
    return (1 - _OWN) * shared + _OWN * chances


def _by_form(chances: Table, alike: Table, marks: NDArray[np.bool_]) -> Table:
    """A mark is less likely a 7 if the writer's plainest 7s look different."""
    plain, best = plain_marks(chances, marks), chances.argmax(axis=1)
    pulls = np.zeros_like(chances)
    for name in np.unique(best[plain]):
        examples = np.flatnonzero(plain & (best == name))
        examples = examples[np.argsort(-chances[examples, name])][: max(3, len(examples) // 2)]
        likeness = alike[:, examples]
        likeness[examples, np.arange(len(examples))] = -1  # Compare each mark only with the others.
        nearest = likeness.max(axis=1)
        pulls[:, name] = np.where(nearest < 0, 0, _PULL * (nearest - _SAME_FORM))
    odds = chances[:, marks] * np.exp(pulls[:, marks].clip(-_MOST_PULL, _MOST_PULL))
    weighed = chances.copy()
    weighed[:, marks] = shares(odds) * chances[:, marks].sum(axis=1, keepdims=True)
    return weighed


def _with_twins(chances: Table, alike: Table) -> Table:
    """Averages each mark with those very like it. A mark like no other is left as it was."""
    weights = ((alike - _TWINS) / (1 - _TWINS)).clip(0)
    np.fill_diagonal(weights, 1)
    return shares(np.exp(shares(weights) @ np.log(chances + 1e-12)))
