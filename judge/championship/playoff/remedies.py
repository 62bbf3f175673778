"""What the director can do about a wrong sheet that was accepted, and about a broken puzzle."""

from typing import Literal

from pydantic import Field

from judge.championship.messages import Event, Flag, Millis, Number, Text
from judge.championship.playoff.decisions import VerdictCorrected
from judge.championship.playoff.subjects import AttemptCommand, HeatCommand
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor


class SheetLetStand(Event):
    """A wrong sheet goes on counting as solved, at a cost in time or at none."""

    kind = "sheet_let_stand"
    attempt: int
    penalty_ms: int
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.attempts[self.attempt].penalty_ms = self.penalty_ms


class ReserveUsed(Event):
    kind = "reserve_used"
    heat: str
    puzzle: int
    reserve: int
    keep_solved: bool
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        heat = state.heats[self.heat]
        place = heat.puzzles.index(self.puzzle)
        if not self.keep_solved:
            for lane in heat.lanes.values():
                for attempt in lane.attempts:
                    attempt.void = heat.place_of(attempt.puzzle) == place
                lane.attempts = [it for it in lane.attempts if not it.void]
        heat.replaced[self.puzzle] = place
        heat.puzzles = (*heat.puzzles[:place], self.reserve, *heat.puzzles[place + 1 :])


class Remedy(AttemptCommand):
    """For a wrong sheet that was accepted. Later puzzles that were solved stay solved."""

    kind = "remedy"
    remedy: Literal["solve_again", "penalty", "let_stand"]
    penalty_ms: Millis = Field(default=0, le=3_600_000)
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = state.attempt(self.attempt)
        if attempt.void or not attempt.correct:
            raise Refusal("only a sheet that was accepted needs a remedy")
        if (self.remedy == "penalty") != (self.penalty_ms > 0):
            raise Refusal("a penalty needs a time, and the other remedies take none")
        if self.remedy == "solve_again":
            return [VerdictCorrected(attempt=self.attempt, correct=False, reason=self.reason)]
        return [SheetLetStand(attempt=self.attempt, penalty_ms=self.penalty_ms, reason=self.reason)]


class UseReserve(HeatCommand):
    """Put the heat's next reserve in the place of a broken puzzle."""

    kind = "use_reserve"
    puzzle: Number
    keep_solved: Flag = False
    """Whether sheets of the broken puzzle that are already in still count."""
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        heat = state.heat(self.heat)
        if self.puzzle not in heat.puzzles:
            raise Refusal(f"puzzle {self.puzzle} is not in play in {heat.name}")
        if not heat.unused_reserves:
            raise Refusal(f"{heat.name} has no reserve puzzle left")
        return [ReserveUsed(**self.model_dump(), reserve=heat.unused_reserves[0])]
