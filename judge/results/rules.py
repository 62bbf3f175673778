"""How rounds add up to a total, as the hosts set it. By default every round counts as it is."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Annotated, TypeVar

from pydantic import Field

from judge.engine.messages import Model, Text

_Key = TypeVar("_Key")
_Count = Annotated[int, Field(ge=1, le=65_535, strict=True)]
_Factor = Annotated[Decimal, Field(ge=0, le=1000, decimal_places=3)]


class TotalRules(Model):
    """A round is scaled, then weighted, and then the best are chosen."""

    carried_in: _Factor = Decimal(0)
    """What each qualifying point on the roster is worth."""
    scale_to: _Count | None = None
    """What the best score of each round becomes."""
    decimals: int = Field(default=2, ge=0, le=6, strict=True)
    """Of a scaled score. Totals are ranked as they are printed, with no hidden digits."""
    weights: dict[Text, _Factor] = Field(default={}, max_length=100)
    best_rounds: _Count | None = None
    best_members: _Count | None = None
    cuts: dict[Text, _Count] = Field(default={}, max_length=100)
    """By round, how many play it and the later rounds of its kind."""

    def carried(self, points: Fraction | Decimal) -> Fraction:
        return Fraction(points) * Fraction(self.carried_in)

    def counted(self, key: str, score: Fraction, best: Fraction) -> Fraction:
        """What a score in this round adds to a total. A half goes up."""
        top, bottom = score.as_integer_ratio()
        if self.scale_to and best > 0:
            unit = 10**self.decimals
            top, bottom = top * self.scale_to * unit * best.denominator, bottom * best.numerator
            top, bottom = (2 * top + bottom) // (2 * bottom), unit
        times, over = self.weights.get(key, 1).as_integer_ratio()
        return Fraction(top * times, bottom * over)


def beyond_best(points: Mapping[_Key, Fraction | Decimal], count: int | None) -> list[_Key]:
    """Those that are not among the best `count`. Of equals, the earlier is kept."""
    if count is None or len(points) <= count:
        return []
    ratios = [it.as_integer_ratio() for it in points.values()]
    common = lcm(*[bottom for _, bottom in ratios])  # Whole numbers sort quickly.
    whole = dict(zip(points, [top * common // bottom for top, bottom in ratios], strict=True))
    return sorted(whole, key=whole.__getitem__, reverse=True)[count:]
