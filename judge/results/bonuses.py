"""Bonuses by the minute, by the second and by the order of finishing."""

import math
from fractions import Fraction
from typing import NamedTuple

from judge.rounds.scoring import BonusRules, Condition, OrderBonus, SecondBonus

MINUTE_MS = 60_000
_NONE = Fraction(0)


class Count(NamedTuple):
    """A booklet's puzzles. One that was voided or credited counts as right."""

    right: int
    minor: int = 0
    wrong: int = 0


def share(rule: Condition, count: Count) -> Fraction | int:
    if not (count.minor or count.wrong) or 0 < rule.enough_right <= count.right:
        return 1
    return 0 if count.wrong or count.minor > rule.minor_puzzles else Fraction(rule.minor_share)


def minute_bonus(rule: BonusRules, left_ms: int, count: Count) -> Fraction:
    return _kept(rule, rule.per_minute * (max(0, left_ms) // MINUTE_MS), count)


def second_bonus(rule: SecondBonus, left_ms: int, count: Count) -> Fraction:
    return _kept(rule, Fraction(rule.per_second) * (max(0, left_ms) // 1000), count)


def order_bonus(rule: OrderBonus, place: int, count: Count) -> Fraction:
    return _kept(rule, rule.by_order[place - 1] if place <= len(rule.by_order) else 0, count)


def _kept(rule: Condition, whole: Fraction | int, count: Count) -> Fraction:
    if not (bonus := whole * share(rule, count)):
        return _NONE
    match rule.rounding:
        case "down":
            return Fraction(math.floor(bonus))
        case "up":
            return Fraction(math.ceil(bonus))
        case "nearest":  # A half goes up.
            return Fraction(math.floor(bonus + Fraction(1, 2)))
    return Fraction(bonus)
