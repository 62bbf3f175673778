"""Qualifiers in order, and the points of the places by which a stagger is measured."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from judge.refusal import Refusal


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
