"""The rules by which a round scores, as its hosts set them: parts, costs and bonuses."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from judge.engine.messages import Model
from judge.puzzles.divisions import DIVISIONS

MOST_PARTS = 2000

Worth = Annotated[int, Field(ge=0, le=999_999, strict=True)]
Rounding = Literal["none", "down", "nearest", "up"]
Solved = int | tuple[int, ...]
"""How many of a puzzle's parts are right, or which, from 1."""


class Parts(Model):
    """What an answer earns short of being right. The rest of its points are for the whole."""

    of: Literal[
        "parts", "grids", "regions", "clues", "words", "cells", "rows", "columns", "puzzles"
    ] = "parts"
    """With `puzzles`, they are this item and those after it, and each has a mark of its own."""
    count: int | None = Field(default=None, ge=2, le=MOST_PARTS, strict=True)
    each: Worth | None = None
    points: tuple[Worth, ...] = Field(default=(), max_length=MOST_PARTS)
    """Of each part, alone."""
    scale: tuple[Worth, ...] = Field(default=(), max_length=MOST_PARTS)
    """For the first that is right, the second, and so on, whichever they are."""
    scanned: bool = Field(default=False, strict=True)
    """Whether they are the grid's own, so that the puzzle tells how many and the scanner counts."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.scanned and self.of not in DIVISIONS:
            raise ValueError(f"the scanner counts only {', '.join(DIVISIONS)}")
        open_count = self.scanned and self.count is None and self.each is not None
        alike = self.count is not None or open_count, self.each is not None
        if any(alike) != all(alike) or all(alike) + bool(self.points) + bool(self.scale) != 1:
            raise ValueError("parts need one of: count with each, points, or a scale")
        if len(self.steps) < 2 and not open_count:
            raise ValueError("there must be at least two parts")
        if self.of == "puzzles" and self.points:
            raise ValueError("puzzles that score alone need no parts; give each its points")
        return self

    @property
    def steps(self) -> tuple[int, ...]:
        return self.points or self.scale or (self.each or 0,) * (self.count or 0)

    @property
    def which(self) -> bool:
        """Whether it matters which are right, and not only how many."""
        return len(set(self.points)) > 1

    def fits(self, solved: Solved) -> bool:
        """Whether an answer that is not wholly right can have these."""
        count = len(self.steps)
        if isinstance(solved, int):
            return solved < (1 if self.which else count)
        return len(solved) < count and max(solved, default=0) <= count

    def earn(self, solved: Solved) -> int:
        if isinstance(solved, int):
            return sum(self.steps[:solved])
        if self.points:
            return sum(self.points[it - 1] for it in solved)
        return self.earn(len(solved))


class Costs(Model):
    wrong_points: Decimal = Decimal(0)
    wrong_share: Decimal = Decimal(0)
    """Of its puzzle's points. Both are for an answer that earns nothing and is not blank."""
    hint_share: Decimal = Decimal(0)
    """Of its puzzle's points. Hints never cost more than the puzzle earned."""
    below_zero: bool = False
    """Whether wrong answers can take a round's points below zero."""

    @property
    def for_wrong(self) -> bool:
        return bool(self.wrong_points or self.wrong_share)


class Condition(Model):
    """Who earns a bonus, besides those with everything right, and how it is rounded."""

    minor_share: Decimal = Decimal(0)
    """The part of the bonus that is kept with a minor mistake."""
    minor_puzzles: int = 0
    """On how many puzzles there may be one."""
    enough_right: int = 0
    """This many right puzzles earn all of it, whatever the others are. Zero for no such rule."""
    rounding: Rounding = "none"


class BonusRules(Condition):
    per_minute: int = 0


class SecondBonus(Condition):
    per_second: Decimal = Decimal(0)


class OrderBonus(Condition):
    by_order: tuple[int, ...] = ()
    """By place among the finishers who meet the condition."""
