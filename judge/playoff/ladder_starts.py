"""The staggered starts of a World Championship's ladder of heats.

A point is worth `spread_s` divided by the gap from the first qualifier to the last. Each heat is
staggered from its best seed, and its winner takes that seed's start in the next heat.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from judge.playoff.stagger import delay_s


class Rung(NamedTuple):
    heat: int
    start_s: Fraction
    winner_start_s: Fraction | None
    """In the next heat; None in the final."""


def ladder(scores: Sequence[Fraction], best_seeds: Sequence[int], spread_s: int) -> list[Rung]:
    """A rung for each qualifier, best first. `best_seeds` has each heat's, in order of play."""
    behind = [delay_s(points, scores[0], scores[-1], spread_s) for points in scores]
    zeros = [behind[seed - 1] for seed in best_seeds]
    rungs = []
    for seed, delay in enumerate(behind, 1):
        heat = next(index for index, best in enumerate(best_seeds) if seed >= best)
        winner = zeros[heat] - zeros[heat + 1] if heat + 1 < len(zeros) else None
        rungs.append(Rung(heat + 1, delay - zeros[heat], winner))
    return rungs
