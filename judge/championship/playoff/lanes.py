"""Rulings on competitors in a heat: withdrawal, credited time, ties and clean copies."""

from pydantic import Field

from judge.championship.messages import Event, Millis, Number, Text
from judge.championship.playoff.subjects import HeatCommand, LaneCommand
from judge.championship.state import State
from judge.playoff.ranking import finish_ms
from judge.refusal import Refusal
from judge.roles import Actor

MOST_COPIES = 15


class Withdrew(Event):
    kind = "withdrew"
    heat: str
    competitor: int
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.lane(self.heat, self.competitor).withdrawn = True


class Reinstated(Event):
    kind = "reinstated"
    heat: str
    competitor: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.lane(self.heat, self.competitor).withdrawn = False


class TimeCredited(Event):
    kind = "time_credited"
    heat: str
    competitor: int
    credit_ms: int
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.lane(self.heat, self.competitor).credit_ms = self.credit_ms


class TieDecided(Event):
    kind = "tie_decided"
    heat: str
    order: tuple[int, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.heats[self.heat].tie_orders.append(self.order)


class CopyIssued(Event):
    kind = "copy_issued"
    competitor: int
    puzzle: int
    copy_number: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.copies[self.competitor, self.puzzle] = self.copy_number


class Withdraw(LaneCommand):
    kind = "withdraw"
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if state.lane(self.heat, self.competitor).withdrawn:
            raise Refusal(f"{state.name_of(self.competitor)} has already withdrawn")
        return [Withdrew(**self.model_dump())]


class Reinstate(LaneCommand):
    kind = "reinstate"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if not state.lane(self.heat, self.competitor).withdrawn:
            raise Refusal(f"{state.name_of(self.competitor)} has not withdrawn")
        return [Reinstated(**self.model_dump())]


class CreditTime(LaneCommand):
    """Set a competitor's whole credit, which comes off their finish time. Zero takes it back."""

    kind = "credit_time"
    credit_ms: Millis | None = None
    """By default, all that they have lost to overdue verdicts."""
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        lane = state.lane(self.heat, self.competitor)
        credit = lane.lost_ms if self.credit_ms is None else self.credit_ms
        if credit > max(0, state.heat(self.heat).race_ms(now) - lane.start_ms):
            raise Refusal(f"that is more time than {state.name_of(self.competitor)} has played")
        if credit == lane.credit_ms:
            return []
        return [TimeCredited(**{**self.model_dump(), "credit_ms": credit})]


class DecideTie(HeatCommand):
    kind = "decide_tie"
    order: tuple[Number, ...] = Field(min_length=2, max_length=5000)
    """Everyone who shares the finish time, best first."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        time = finish_ms(heat, state.lane(self.heat, self.order[0]))
        level = [number for number, lane in heat.lanes.items() if finish_ms(heat, lane) == time]
        if time is None or sorted(level) != sorted(self.order):
            raise Refusal("name, once each, exactly those who share one finish time")
        return [TieDecided(heat=self.heat, order=self.order)]


class IssueCopy(LaneCommand):
    """Number a clean copy of the puzzle that a competitor is on."""

    kind = "issue_copy"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        puzzle = state.heat(self.heat).puzzle_of(state.lane(self.heat, self.competitor))
        if puzzle is None:
            raise Refusal(f"{state.name_of(self.competitor)} has finished")
        copy = state.copies.get((self.competitor, puzzle), 1) + 1
        if copy > MOST_COPIES:
            raise Refusal(f"the limit is {MOST_COPIES} copies of one sheet")
        return [CopyIssued(competitor=self.competitor, puzzle=puzzle, copy_number=copy)]
