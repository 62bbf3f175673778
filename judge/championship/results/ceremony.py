"""The podium, revealed place by place while the standings stay frozen."""

from decimal import Decimal

from pydantic import Field

from judge.championship.messages import Command, Event, Text
from judge.championship.playoff.qualifying import final_ranking
from judge.championship.results.freeze import results
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor
from judge.scoring.awards import OFFICIAL, awards, placed
from judge.scoring.ranks import Row
from judge.show import Step, Winner

LOWEST_PLACE = 10
MOST_SHARING = 6


class PlaceRevealed(Event):
    kind = "place_revealed"
    table: str
    place: int
    winners: tuple[Winner, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.show.podiums.setdefault(self.table, []).append(Step(self.place, self.winners, at))


class PlaceHidden(Event):
    kind = "place_hidden"
    table: str
    place: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        steps = state.show.podiums[self.table]
        steps.pop()
        if not steps:
            del state.show.podiums[self.table]


class RevealPlace(Command):
    """It names the place, so that a double click cannot give away the next."""

    kind = "reveal_place"
    table: Text
    place: int = Field(ge=1, le=LOWEST_PLACE, strict=True)
    """Any to begin with, and then each above the last. All who share it are revealed together."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        steps = state.show.podiums.get(self.table, [])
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
        played_off = self.table == OFFICIAL and state.playoff.plan is not None
        if played_off and not final_ranking(state):
            raise Refusal("the play-off is not decided yet")
        if not (ranking := placed(real, self.table)) or not (played_off or real.rounds):
            raise Refusal("that table has no results yet")
        return ranking

    def _winner(self, row: Row, was: int | None) -> Winner:
        played_off = self.table == OFFICIAL and row.final_rank is not None
        points = None if played_off else Decimal(row.total.numerator) / row.total.denominator
        return Winner(row.entrant, row.name, row.country, points, was)


class HidePlace(Command):
    kind = "hide_place"
    table: Text
    place: int = Field(ge=1, le=LOWEST_PLACE, strict=True)

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        shown = [step.place for step in state.show.podiums.get(self.table, [])]
        if self.place not in shown:
            return []
        if self.place != shown[-1]:
            raise Refusal(f"take place {shown[-1]} back first")
        return [PlaceHidden(table=self.table, place=self.place)]
