"""The bonus for finishing a round early."""

import math
from fractions import Fraction

from judge.rounds.plan import BonusRules

MINUTE_MS = 60_000


def time_bonus(rules: BonusRules, left_ms: int, minor: int, wrong: int) -> Fraction:
    """`minor` and `wrong` count puzzles: those with a minor mistake, and all others not right."""
    if wrong or minor > rules.minor_puzzles:
        return Fraction(0)
    full_minutes = max(0, left_ms) // MINUTE_MS
    bonus = Fraction(rules.per_minute * full_minutes)
    return _rounded(bonus * Fraction(rules.minor_share), rules.rounding) if minor else bonus


def _rounded(bonus: Fraction, rounding: str) -> Fraction:
    match rounding:
        case "down":
            return Fraction(math.floor(bonus))
        case "up":
            return Fraction(math.ceil(bonus))
        case "nearest":  # A half goes up.
            return Fraction(math.floor(bonus + Fraction(1, 2)))
    return bonus
