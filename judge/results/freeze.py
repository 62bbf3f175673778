"""The standings as they are published: their tie-breaks, the freeze and the reveal."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Text
from judge.results.ranks import Results
from judge.results.standings import results
from judge.results.tie_breaks import check_tie_breaks
from judge.results.working import working

if TYPE_CHECKING:
    from judge.state import State


def published(state: State) -> Results:
    """What anyone but the director and the judges may see."""
    return state.frozen or results(state)


def totals_so_far(state: State, entrants: Container[int]) -> dict[int, str]:
    """For slips, where totals are more than sums. In a freeze they would tell the best scores."""
    if state.frozen or (table := results(state)).plain:
        return {}
    rows = (it for it in (*table.competitors, *table.teams) if it.entrant in entrants)
    return {it.entrant: f"Total so far: {working(table, it)}" for it in rows}


class FreezeStandings(Action):
    """It holds no scores: the fold works them out again at this point in the log."""

    kind = "freeze_standings"

    def in_effect(self, state: State) -> bool:
        return state.frozen is not None

    def told(self, state: State) -> str:
        return "The standings were frozen"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state, frozen=results(state))


class RevealStandings(Action):
    kind = "reveal_standings"

    def in_effect(self, state: State) -> bool:
        return state.frozen is None

    def told(self, state: State) -> str:
        return "The standings were revealed"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state, frozen=None)


class SetTieBreaks(Action):
    kind = "set_tie_breaks"
    tie_breaks: tuple[Text, ...] = Field(max_length=10)
    """In the order in which they are tried."""

    def in_effect(self, state: State) -> bool:
        return self.tie_breaks == state.tie_breaks

    def check(self, state: State, actor: Actor, now: int) -> None:
        check_tie_breaks(self.tie_breaks, state.rounds)

    def told(self, state: State) -> str:
        return "The tie-breaks were changed"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state, tie_breaks=self.tie_breaks)
