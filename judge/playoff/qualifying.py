"""The qualifying table: each contender's points, and the rank that they give."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from judge.playoff.plan import Contender


class Result(NamedTuple):
    name: str
    points: Decimal
    competitor: int | None
    position: int | None = None
    """Parts those with equal points, where a tie-break has been applied."""


def best_of(rounds: Iterable[Decimal], count: int) -> Decimal:
    """The Grand Prix's total. Someone who missed rounds counts those that they played."""
    return sum(sorted(rounds, reverse=True)[:count], Decimal(0))


def ranked(results: Iterable[Result]) -> tuple[Contender, ...]:
    def merit(result: Result) -> tuple[Decimal, bool, int]:
        return -result.points, result.position is None, result.position or 0

    ranks: dict[tuple[Decimal, bool, int], int] = {}
    return tuple(
        Contender(
            name=it.name,
            points=it.points,
            rank=ranks.setdefault(merit(it), place),
            competitor=it.competitor,
        )
        for place, it in enumerate(sorted(results, key=merit), 1)
    )
