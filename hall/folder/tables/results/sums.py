"""Finding the columns that add up to a stated total, though some totals may be wrong."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
_CLOSE = 1e-6
_TRIMS = 8


def best_sum(
    points: Numbers, totals: Numbers, guesses: Sequence[list[int]]
) -> tuple[list[int], int]:
    """The columns that give the most totals, and how many. The earliest guess wins a draw.

    `points` has a row for each total, and its likeliest columns first.
    """

    def improved(chosen: NDArray[np.bool_]) -> tuple[list[int], int]:
        """Take a column in or out for as long as that explains more rows."""
        while True:
            short = totals - points[:, chosen].sum(axis=1)
            fits = int((abs(short) < _CLOSE).sum())
            after = (abs(short[:, None] - np.where(chosen, -points, points)) < _CLOSE).sum(axis=0)
            if after.max(initial=0) <= fits:
                return np.flatnonzero(chosen).tolist(), fits
            chosen[after.argmax()] ^= True

    best: tuple[list[int], int] = ([], -1)
    for tried in (guesses, _fitted(points, totals)):
        for guess in tried:
            found = improved(np.isin(np.arange(points.shape[1]), guess))
            best = found if found[1] > best[1] else best
            if best[1] == len(totals):
                return best
    return best


def _fitted(points: Numbers, totals: Numbers) -> Iterator[list[int]]:
    """Least squares gives a round the weight 1. Each pass drops the rows that fit worst."""
    columns: list[int] = []
    gram = points.T @ points
    for column in range(points.shape[1]):  # A subtotal adds nothing to the columns before it.
        trial = [*columns, column]
        if np.linalg.matrix_rank(gram[np.ix_(trial, trial)], hermitian=True) == len(trial):
            columns = trial
    kept = points[:, columns]
    for _ in range(_TRIMS):
        if not columns or len(totals) <= len(columns):
            return
        weights = np.linalg.lstsq(kept, totals)[0]
        yield [column for column, weight in zip(columns, weights, strict=True) if weight > 0.5]
        rows = np.argsort(abs(totals - kept @ weights))[: len(totals) * 19 // 20]
        kept, totals = kept[rows], totals[rows]
