"""Which columns of a table of results are its rounds, and which is its total."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hall.folder.tables.headings import Kind

Values = Mapping[int, Sequence[Decimal | None]]
"""The columns of numbers, by their place in the header."""
Numbers = NDArray[np.float64]

_LIKELIEST = (Kind.ROUND, Kind.BONUS, Kind.PENALTY, Kind.UNKNOWN, Kind.TOTAL, Kind.ASIDE, Kind.NAME)
_ROWS_TRIED = 500
_TOTALS_TRIED = 4
_CLOSE = 1e-6
_TRIMS = 8
_ROWS_TO_OVERRULE = 10
"""With fewer, a total that leaves out a headed round is likelier a slip than a rule."""


@dataclass(frozen=True)
class Layout:
    rounds: list[int]
    total: int | None = None
    fits: int = 0
    """How many of the totals that were tried these rounds give."""
    best: int | None = None
    """How many rounds of each row its stated total counts, if not all."""


def find_layout(kinds: Sequence[Kind], values: Values) -> Layout | None:
    """What adds up decides; where nothing does, the headings do. None if neither can tell."""

    def headed(*wanted: Kind) -> list[int]:
        return [at for kind in wanted for at in values if kinds[at] is kind]

    sizes = {at: sum(filter(None, column)) for at, column in values.items()}
    totals = sorted(headed(Kind.TOTAL), key=lambda at: -sizes[at])[:_TOTALS_TRIED]
    others = sorted(headed(Kind.UNKNOWN, Kind.ASIDE), key=lambda at: -sizes[at])[:_TOTALS_TRIED]
    rounds = headed(Kind.ROUND)
    unnamed = [at for at in headed(Kind.UNKNOWN) if not _ranks_or_flags(values[at])]
    # An aside may be a round with an odd name, such as "Finals", but never a list of places.
    usable = [
        at
        for at in headed(*_LIKELIEST)
        if kinds[at] not in (Kind.UNKNOWN, Kind.ASIDE) or not _ranks_or_flags(values[at])
    ]
    for total in totals + others:
        # A subtotal adds up too, but it is smaller than the rounds that the headings name.
        if total != [*totals, *others][0] and sizes[total] < sum(sizes[at] for at in rounds):
            continue
        found = _adding_up(values, total, usable, [rounds, rounds + unnamed])
        extras = headed(Kind.BONUS, Kind.PENALTY)
        for guess in (rounds, rounds + unnamed, [at for at in usable if at not in extras]):
            if total in totals and (better := _of_the_best(values, total, guess, extras)):
                found = better if not found or better.fits > found.fits else found
        if found:
            return found
    if rounds or (unnamed and not totals):
        extras = headed(Kind.BONUS, Kind.PENALTY)
        return Layout(sorted((rounds or unnamed) + extras), totals[0] if totals else None)
    return Layout(totals) if len(totals) == 1 and len(unnamed) < 2 else None


def _adding_up(
    values: Values, total: int, usable: Sequence[int], guesses: Sequence[list[int]]
) -> Layout | None:
    columns = [at for at in usable if at != total]
    rows = _tried(values[total])
    if not rows or not columns:
        return None
    chosen, fits = _best_sum(
        np.array([[float(values[at][row] or 0) for at in columns] for row in rows]),
        np.array([float(values[total][row] or 0) for row in rows]),
        [[columns.index(at) for at in guess if at != total] for guess in guesses],
    )
    rounds = sorted(columns[index] for index in chosen)
    left_out = [at for at in guesses[0] if at not in rounds and any(values[at])]
    if left_out and len(rows) < _ROWS_TO_OVERRULE:
        return None
    is_copy = len(rounds) == 1 and guesses[0] and rounds[0] not in guesses[0]
    return Layout(rounds, total, fits) if fits * 2 > len(rows) and not is_copy else None


def _tried(totals: Sequence[Decimal | None]) -> list[int]:
    rows = [row for row, stated in enumerate(totals) if stated]
    return rows[:: len(rows) // _ROWS_TRIED + 1]


def _of_the_best(values: Values, total: int, guess: list[int], extras: list[int]) -> Layout | None:
    """If most totals are of each row's best few of these rounds, with any bonus or penalty."""
    rounds, rows = [at for at in guess if at != total], _tried(values[total])
    if len(rounds) < 2 or len(rows) < 2:
        return None
    points = np.array([[float(values[at][row] or 0) for at in rounds] for row in rows])
    rest = [(values[total][row] or 0) - sum(values[at][row] or 0 for at in extras) for row in rows]
    sums = np.cumsum(-np.sort(-points), axis=1)
    fits = (abs(sums - np.array(rest, float)[:, None]) < _CLOSE).sum(axis=0)
    if fits.max() <= fits[-1] or fits.max() * 2 <= len(rows):
        return None
    return Layout(sorted(rounds + extras), total, int(fits.max()), int(fits.argmax()) + 1)


def _ranks_or_flags(column: Sequence[Decimal | None]) -> bool:
    filled = [value for value in column if value is not None]
    steps = [after - before for before, after in pairwise(sorted(filled))]
    counts_up = len(filled) > 1 and min(filled) == 1 and steps.count(Decimal(1)) >= len(steps) * 0.7
    return counts_up or set(filled) <= {0, 1}


def _best_sum(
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
