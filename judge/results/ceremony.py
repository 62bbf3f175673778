"""The podium, revealed place by place while the standings stay frozen."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from judge.engine.actors import Actor
from judge.engine.journal import Edit
from judge.engine.messages import Command, Event, Text
from judge.refusal import Refusal
from judge.results.ranks import OFFICIAL, TEAMS, Row, awards, exact, placed
from judge.results.standings import results

if TYPE_CHECKING:
    from judge.state import State

LOWEST_PLACE = 10
MOST_SHARING = 6


@dataclass(frozen=True, slots=True)
class Winner:
    entrant: int
    name: str
    country: str
    points: Decimal | None
    """None where a play-off decided the place."""
    was: int | None
    """Their place in the frozen standings."""


class Revealed(NamedTuple):
    """A place as it was revealed. Were it worked out afresh, it would show later marks."""

    place: int
    winners: tuple[Winner, ...]
    at: int


class RevealPlace(Command):
    """It names the place, so that a double click cannot give away the next."""

    kind = "reveal_place"
    table: Text
    place: int = Field(ge=1, le=LOWEST_PLACE, strict=True)
    """Any to begin with, and then each above the last. All who share it are revealed together."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        steps = state.show.podiums.get(self.table, ())
        if steps and self.place >= steps[-1].place:
            return []
        if steps and self.place != steps[-1].place - 1:
            raise Refusal(f"place {steps[-1].place - 1} is the next to be revealed")
        ranking = self._ranking(state)
        for step in steps:
            holders = {row.entrant for place, row in ranking if place == step.place}
            if holders != {it.entrant for it in step.winners}:
                raise Refusal(f"place {step.place} has changed since it was revealed; take it back")
        place = ranking[: self.place][-1][0]
        rows = [row for its, row in ranking if its == place]
        if len(rows) > MOST_SHARING:
            raise Refusal(f"{len(rows)} share that place; start higher, or set tie-breaks")
        before = placed(state.frozen, self.table) if state.frozen else []
        was = {row.entrant: its for its, row in before}
        winners = tuple(self._winner(row, was.get(row.entrant)) for row in rows)
        return [PlaceRevealed(table=self.table, place=place, winners=winners)]

    def _ranking(self, state: State) -> list[tuple[int, Row]]:
        real = results(state)
        if self.table not in awards(real):
            raise Refusal(f"there is no table called {self.table!r}")
        plan = state.playoff.plan
        played_off = plan is not None and self.table == (TEAMS if plan.teams else OFFICIAL)
        if played_off and not state.playoff.ranking(state.heats):
            raise Refusal("the play-off is not decided yet")
        if not (ranking := placed(real, self.table)) or not (played_off or real.rounds):
            raise Refusal("that table has no results yet")
        return ranking

    def _winner(self, row: Row, was: int | None) -> Winner:
        played_off = self.table in (OFFICIAL, TEAMS) and row.final_rank is not None
        points = None if played_off else exact(row.total)
        return Winner(row.entrant, row.name, row.country, points, was)


class PlaceRevealed(Event):
    kind = "place_revealed"
    table: str
    place: int
    winners: tuple[Winner, ...]

    def told(self, state: State) -> str:
        return f"Place {self.place} was revealed: {', '.join(it.name for it in self.winners)}"

    def apply(self, state: State, edit: Edit) -> None:
        podiums, step = state.show.podiums, Revealed(self.place, self.winners, edit.at)
        edit.put(podiums, self.table, (*podiums.get(self.table, ()), step))
