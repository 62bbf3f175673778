"""A round as its hosts set it."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from judge.engine.messages import Model
from judge.rounds.scoring import BonusRules as BonusRules
from judge.rounds.scoring import Condition, Costs, OrderBonus, Parts, SecondBonus


class Item(Model):
    """One thing that is given a mark. Commands name it by its place in the round, from 1."""

    puzzle: int
    part: int = 0
    """Its place among the puzzle's `parts()`."""
    points: int
    phase: int = 1
    """A team hands in one phase before it gets the next, and cannot return to it."""
    joined: int = 0
    """A puzzle that scores only if this is right too."""
    parts: Parts | None = None
    """With none, it scores all or nothing."""
    divided: int = 0
    """How many of those parts the puzzle has, where they are its own."""

    @property
    def scored_by(self) -> Parts | None:
        if self.parts and self.divided and self.parts.each is not None:
            return self.parts.model_copy(update={"count": self.divided})
        return self.parts


class FloorFinal(Model):
    """A last phase for the quickest teams with everything right."""

    puzzle: int
    bonuses: tuple[int, ...]
    """By place. There are as many finalists as bonuses."""
    first_session: int
    """How many of the slowest qualifiers play before the rest."""
    length_ms: int


class RoundPlan(Model):
    id: str
    number: str = ""
    """What it is called on paper, if a change of schedule has made that differ from its id."""
    name: str
    starts: str = ""
    """Its place in the schedule, as local time: `2014-08-14 09:10`."""
    length_ms: int
    teams: bool = False
    items: tuple[Item, ...]
    bonus: BonusRules = BonusRules()
    second_bonus: SecondBonus = SecondBonus()
    order_bonus: OrderBonus = OrderBonus()
    costs: Costs = Costs()
    leave_ms: int = 0
    """Those who finish may leave only with more than this left."""
    doubt_share: Decimal = Decimal("0.4")
    """A typed finish time under this part of the round's length is questioned."""
    late_tap_ms: int = 60_000
    """A proctor's tap that takes longer to arrive is questioned."""
    outage_ms: int = 60_000
    """After longer down than this, the director is asked whether the hall played on."""
    query_ms: int = 0
    """The time for queries, from when the booklets go back."""
    second_entry: bool = False
    """Whether marks made by eye must be entered twice."""
    examples: tuple[tuple[int, str], ...] = ()
    """A round with these prints no rules: by puzzle, a solved puzzle file to face it."""
    floor_final: FloorFinal | None = None

    @property
    def label(self) -> str:
        return self.number or self.id

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Without the cached `places`, which the new items would outdate."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_construct(**{**fields, **(update or {})})

    @cached_property
    def places(self) -> dict[int, list[int]]:
        """By puzzle, the items that are on its sheet."""
        found: dict[int, list[int]] = {}
        for place, item in enumerate(self.items, 1):
            found.setdefault(item.puzzle, []).append(place)
        return found

    @cached_property
    def joined(self) -> dict[int, list[int]]:
        """By an item's place, those of the other grids that must be right for it to score."""
        found: dict[int, list[int]] = {}
        for place, item in enumerate(self.items, 1):
            for first in self.places.get(item.joined, ()):
                found.setdefault(first, []).append(place)
        return found

    @cached_property
    def groups(self) -> dict[int, tuple[int, ...]]:
        """By the place of each, the items that score together by how many of them are right."""
        found: dict[int, tuple[int, ...]] = {}
        for place, item in enumerate(self.items, 1):
            if item.parts and item.parts.of == "puzzles":
                group = tuple(range(place, place + len(item.parts.steps)))
                found |= dict.fromkeys(group, group)
        return found

    @cached_property
    def counted(self) -> dict[int, Parts]:
        """By an item's place, the parts that a judge counts when it is not right."""
        parts = ((place, it.scored_by) for place, it in enumerate(self.items, 1))
        return {place: it for place, it in parts if it and it.of != "puzzles"}

    def needs_detail(self, item: int) -> bool:
        """Whether "wrong" is too little to score it by."""
        return item in self.counted or self.costs.for_wrong

    @property
    def asked_of_marks(self) -> object:
        """When this changes, marks that stand may no longer say enough."""
        counted = {
            n: (len(it.steps), it.which, it.of, it.scanned) for n, it in self.counted.items()
        }
        return counted, self.costs.for_wrong

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.bonus, self.second_bonus, self.order_bonus

    @property
    def allows_minor(self) -> bool:
        return any(it.minor_puzzles for it in self.conditions)

    def worth_of(self, items: Iterable[int]) -> int:
        return sum(self.items[it - 1].points for it in items)
