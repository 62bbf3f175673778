"""Seeds and staggered starts.

First place starts at once and a reference place a fixed time later. Everyone else starts in
proportion to the points by which they trail first place. In a ladder the reference is the last
qualifier, each heat is staggered from its best seed, and its winner takes that seed's start in the
next heat.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import floor
from typing import NamedTuple

from judge.refusal import Refusal


def round_half_up(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def delay_s(points: Fraction, first: Fraction, reference: Fraction, spread_s: int) -> Fraction:
    """The exact delay of a competitor with these points."""
    if reference > first:
        raise Refusal("the reference place has more points than first place")
    if points > first:
        raise Refusal("someone has more points than first place")
    if points == first:
        return Fraction(0)
    if reference == first:
        raise Refusal(
            "first place and the reference place have the same points, "
            "so those with fewer have no start in proportion"
        )
    return spread_s * (first - points) / (first - reference)


def start_s(points: Fraction, first: Fraction, reference: Fraction, spread_s: int) -> int:
    """The delay to the nearest second."""
    return round_half_up(delay_s(points, first, reference, spread_s))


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


class Qualifier(NamedTuple):
    name: str
    points: Decimal
    position: int | None = None
    """In qualifying, counting those who do not play."""


def seed_order(qualifiers: Sequence[Qualifier]) -> list[int]:
    """Indexes from the best seed down: by points, then position, then as listed."""
    placed = sorted((q for q in qualifiers if q.position), key=lambda q: (q.position, -q.points))
    for above, below in pairwise(placed):
        if below.points > above.points:
            raise Refusal(f"{below.name} has more points than {above.name} but a worse position")

    def merit(index: int) -> tuple[Decimal, bool, int]:
        _, points, position = qualifiers[index]
        return -points, position is None, position or 0

    return sorted(range(len(qualifiers)), key=merit)


def qualified(qualifiers: Sequence[Qualifier], places: int) -> list[int]:
    """Indexes of the best few. A tie across the cut is for the director to break."""
    order = seed_order(qualifiers)
    if len(order) > places:
        last, left_out = qualifiers[order[places - 1]], qualifiers[order[places]]
        if (last.points, last.position) == (left_out.points, left_out.position):
            raise Refusal(
                f"{last.name} and {left_out.name} tie for place {places}; "
                "give them different positions, in a position column"
            )
    return order[:places]


def points_of_place(
    qualifiers: Sequence[Qualifier], place: int, given: Decimal | None, how_to_give: str
) -> Decimal:
    """The total of a qualifying place. It is `given` when whoever holds it is not listed."""
    placed = sorted((q.position, q.points) for q in qualifiers if q.position)
    if not placed:
        if given is None and len(qualifiers) >= place:
            return sorted((q.points for q in qualifiers), reverse=True)[place - 1]
    else:
        # Two who share ninth place hold the tenth as well.
        nearest = max((position for position, _ in placed if position <= place), default=0)
        holders = [points for position, points in placed if position == nearest]
        if holders and nearest + len(holders) > place:
            listed = holders[nearest - place - 1]
            if given not in (None, listed):
                raise Refusal(
                    f"place {place} is listed with {listed}, but {how_to_give} is {given}"
                )
            return listed
    if given is None:
        raise Refusal(f"place {place} is not listed; give its points with {how_to_give}")
    for position, points in placed:
        if points < given if position < place else points > given:
            raise Refusal(
                f"{how_to_give} is {given}, which does not fit place {position}'s {points}"
            )
    return given
