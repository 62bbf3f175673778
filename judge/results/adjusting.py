"""The director's additions to totals, and deductions from them."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Number, Text
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State

_MOST_NAMED = 10


def named(state: State, numbers: tuple[int, ...], most: int = _MOST_NAMED) -> str:
    more = len(numbers) - most
    return ", ".join(map(state.name_of, numbers[:most])) + f" and {more} more" * (more > 0)


class AdjustTotals(Action):
    """Each gets the points whole. They belong to no round, so no rule scales or drops them."""

    kind = "adjust_totals"
    entrants: tuple[Number, ...] = Field(min_length=1, max_length=10_000)
    """Competitors or teams."""
    points: Decimal = Field(ge=-999_999, le=999_999, decimal_places=3)
    reason: Text
    """It is published with the standings."""

    def check(self, state: State, actor: Actor, now: int) -> None:
        if not self.points:
            raise Refusal("an adjustment of 0 points changes nothing")
        if not self.reason.strip():
            raise Refusal("an adjustment needs a reason")
        if unknown := [it for it in self.entrants if not state.entrant(it)]:
            raise Refusal(f"there is no competitor or team {unknown[0]}")
        if len(set(self.entrants)) < len(self.entrants):
            raise Refusal("someone is listed twice")

    def told(self, state: State) -> str:
        return f"{named(state, self.entrants)}: total adjusted by {self.points:+f} ({self.reason})"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.adjustments, edit.seq, self)
