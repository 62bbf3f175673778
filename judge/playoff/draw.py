"""The draw: who holds each seed, and the points by which their starts are measured."""

from collections.abc import Container, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from judge.engine.messages import Model
from judge.playoff.plan import Contender, PlayoffPlan
from judge.playoff.starts import delay_s


class Seat(Model):
    competitor: int | None
    """None if its holder is absent and is not replaced."""
    points: Decimal


class Draw(Model):
    seats: tuple[Seat, ...]
    """Best seed first."""
    first: Decimal
    reference: Decimal

    def behind_s(self, seed: int, spread_s: int) -> Fraction:
        """How far a seed is behind first place. With no gap to measure by, nobody is."""
        if self.first == self.reference:
            return Fraction(0)
        points = Fraction(self.seats[seed - 1].points)
        return delay_s(points, Fraction(self.first), Fraction(self.reference), spread_s)


class Seeding(NamedTuple):
    """The draw that the qualifying table gives now."""

    draw: Draw | None
    """None with fewer than two to play."""
    ties: list[tuple[int, ...]]
    """Those that decide who plays, or in which heat. The draw must wait for them."""
    table: list[Contender]
    """With the director's decisions on ties."""


def seed(
    plan: PlayoffPlan,
    table: Sequence[Contender],
    withdrawn: Container[int | None],
    tie_orders: Sequence[tuple[int, ...]],
) -> Seeding:
    def plays(contender: Contender) -> int | None:
        return None if contender.competitor in withdrawn else contender.competitor

    ordered: list[Contender] = []
    seats: list[Seat] = []
    ties = []
    for _, group in groupby(table, key=lambda contender: contender.rank):
        rows = list(group)
        level = {number: it for it in rows if (number := plays(it)) is not None}
        order = next((it for it in reversed(tie_orders) if level.keys() <= {*it}), None)
        present = sorted(level, key=order.index) if order else list(level)
        if not order and _parts(plan, len(seats) + 1, len(seats) + len(present)):
            ties.append(tuple(present))
        absent = [it for it in rows if plays(it) is None]
        ordered += [*(level[number] for number in present), *absent]
        seats += [Seat(competitor=number, points=level[number].points) for number in present]
        if plan.replacement == "none":
            seats += [Seat(competitor=None, points=it.points) for it in absent]
    del seats[plan.qualifiers :]
    if sum(it.competitor is not None for it in seats) < 2:
        return Seeding(None, ties, ordered)
    first, reference = seats[0].points, seats[-1].points
    if plan.reference_place:
        first, reference = table[0].points, table[: plan.reference_place][-1].points
    return Seeding(Draw(seats=tuple(seats), first=first, reference=reference), ties, ordered)


def _parts(plan: PlayoffPlan, best: int, worst: int) -> bool:
    """Whether these seeds do not all have the same lot."""
    lines = [plan.qualifiers + 1, *(stage.best_seed for stage in plan.stages)]
    if plan.format not in ("ladder", "heat"):  # There, the seeds of one heat are alike.
        lines += range(2, plan.qualifiers + 1)
    return any(best < line <= worst for line in lines)
