"""What separates equal totals. With no tie-break, they share a rank."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction

from judge.refusal import Refusal

TIE_BREAKS = {
    "without_bonus": "More points without bonuses",
    "best_round": "The better best round, then the second best, and so on",
    "last_round": "The better last round, then the one before, and so on",
}
ONE_ROUND = "round:"
"""Followed by a round's id: more points in that round."""


def check_tie_breaks(tie_breaks: Sequence[str], rounds: Collection[str]) -> None:
    known = {*TIE_BREAKS, *(ONE_ROUND + key for key in rounds)}
    for name in tie_breaks:
        if name not in known:
            raise Refusal(f"{name[:40]!r} is no tie-break of this event")


def separate(
    name: str,
    rounds: Mapping[str, Fraction],
    schedule: Sequence[str],
    bonuses: Callable[[], Fraction],
) -> list[Fraction]:
    """An entrant's merit under one tie-break, among those with the same total."""
    points = [rounds.get(key, Fraction(0)) for key in schedule]
    match name:
        case "without_bonus":
            return [-bonuses()]
        case "best_round":
            return sorted(points, reverse=True)
        case "last_round":
            return points[::-1]
    return [rounds.get(name.removeprefix(ONE_ROUND), Fraction(0))]
