"""The Grand Prix's staggered start.

First place starts at once and a reference place (the tenth) a fixed time later. Everyone else
starts in proportion to the points by which they trail first place.
"""

from fractions import Fraction
from math import floor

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
