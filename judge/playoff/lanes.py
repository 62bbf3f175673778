"""Rulings on competitors in a heat: withdrawal, credited time, ties and clean copies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from judge.engine.actors import PROCTORS, Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Command, Event, Millis, Number, Text
from judge.playoff.heat import OnHeat, OnLane
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State

MOST_COPIES = 15


class Withdraw(OnLane, Action):
    kind = "withdraw"
    reason: Text = ""

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.lane(state).withdrawn:
            raise Refusal(f"{state.name_of(self.competitor)} has already withdrawn")

    def told(self, state: State) -> str:
        return f"{state.name_of(self.competitor)} withdrew"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(self.lane(state), withdrawn=True)


class CreditTime(OnLane, Command):
    """Set a competitor's whole credit, which comes off their finish time."""

    kind = "credit_time"
    credit_ms: Millis | None = None
    """By default, all that they have lost to overdue verdicts."""
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        lane = self.lane(state)
        credit = lane.lost_ms if self.credit_ms is None else self.credit_ms
        if credit > max(0, state.heats[self.heat].played_ms(now) - lane.start_ms):
            raise Refusal(f"that is more time than {state.name_of(self.competitor)} has played")
        if credit == lane.credit_ms and not lane.owed_ms:
            return []
        return [TimeCredited(**{**dict(self), "credit_ms": credit})]


class TimeCredited(OnLane, Event):
    kind = "time_credited"
    credit_ms: int
    reason: str

    def told(self, state: State) -> str:
        name = state.name_of(self.competitor)
        if self.credit_ms == self.lane(state).credit_ms:
            return f"{name} was given no {'more ' * bool(self.credit_ms)}credit"
        return f"{name}'s credit was set to {self.credit_ms / 1000:g} s"

    def apply(self, state: State, edit: Edit) -> None:
        lane = self.lane(state)
        edit.set(lane, credit_ms=self.credit_ms, answered_ms=lane.lost_ms)


class DecideTie(OnHeat, Action):
    kind = "decide_tie"
    order: tuple[Number, ...] = Field(min_length=2, max_length=5000)
    """Everyone who shares the finish time, best first."""

    def check(self, state: State, actor: Actor, now: int) -> None:
        heat = state.heat(self.heat)
        time = heat.finish_ms(state.lane(self.heat, self.order[0]))
        level = [number for number, lane in heat.lanes.items() if heat.finish_ms(lane) == time]
        if time is None or sorted(level) != sorted(self.order):
            raise Refusal("name, once each, exactly those who share one finish time")

    def told(self, state: State) -> str:
        return f"A tie was decided: {', then '.join(map(state.name_of, self.order))}"

    def apply(self, state: State, edit: Edit) -> None:
        heat = state.heats[self.heat]
        edit.set(heat, tie_orders=(*heat.tie_orders, self.order))


class IssueCopy(OnLane, Command):
    """Number a clean copy of the puzzle that a competitor is on."""

    kind = "issue_copy"
    roles = PROCTORS

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        puzzle = state.heat(self.heat).puzzle_of(self.lane(state))
        if puzzle is None:
            raise Refusal(f"{state.name_of(self.competitor)} has finished")
        copy = state.copies.get((self.competitor, puzzle), 1) + 1
        if copy > MOST_COPIES:
            raise Refusal(f"the limit is {MOST_COPIES} copies of one sheet")
        return [CopyIssued(competitor=self.competitor, puzzle=puzzle, copy_number=copy)]


class CopyIssued(Event):
    kind = "copy_issued"
    irreversible = "its number may be on paper"
    competitor: int
    puzzle: int
    copy_number: int

    def told(self, state: State) -> str:
        return f"{state.name_of(self.competitor)} was given copy {self.copy_number} of a sheet"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.copies, (self.competitor, self.puzzle), self.copy_number)
