"""A judge's decision on a sheet, with or without a scan, and the director's corrections."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from judge.engine.actors import JUDGES, Actor, Role
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Command, Event, Flag, Millis, Number, Text
from judge.engine.undo import check_own
from judge.playoff.heat import Attempt, Decision, Heat, OnAttempt, OnHeat
from judge.refusal import Needless, Refusal

if TYPE_CHECKING:
    from judge.state import State


VerdictWord = Literal["correct", "incorrect"]


def verdict_word(correct: bool | None) -> VerdictWord:
    return "correct" if correct else "incorrect"


class OpenPuzzles(OnHeat, Action):
    """Let the judges see the heat's puzzles, and so judge its sheets."""

    kind = "open_puzzles"
    irreversible = "the judges may have seen them"

    def in_effect(self, state: State) -> bool:
        return state.heat(self.heat).opened

    def told(self, state: State) -> str:
        return f"The puzzles of {state.heats[self.heat].name} were opened to the judges"

    def apply(self, state: State, edit: Edit) -> None:
        for heat in state.heats[self.heat].alongside(state):
            edit.set(heat, opened=True)


def _check_unreleased(state: State, attempt: Attempt, actor: Actor) -> None:
    if not state.heats[attempt.heat].opened and actor.role is not Role.DIRECTOR:
        raise Refusal("the puzzles are sealed until the director opens them")
    if not attempt.open:
        raise Refusal("its verdict is already out; only the director can overrule it")


class DecideSheet(OnAttempt, Command):
    """The first decision stands; whoever comes second is told so."""

    kind = "decide_sheet"
    roles = JUDGES
    correct: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = self.counting(state)
        if attempt.correct == self.correct:
            raise Needless("its verdict is already out")
        _check_unreleased(state, attempt, actor)
        if made := attempt.decision:
            refusal = Needless if made.correct == self.correct else Refusal
            verdict = verdict_word(made.correct)
            raise refusal(f"{made.by.name} has already marked this sheet {verdict}")
        return [SheetDecided(attempt=self.attempt, correct=self.correct)]


class SheetDecided(OnAttempt, Event):
    kind = "sheet_decided"
    undoers = JUDGES
    correct: bool
    reason: str = ""

    def told(self, state: State) -> str:
        return f"{self.sheet(state)} was judged {verdict_word(self.correct)}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.attempts[self.attempt], decision=Decision(self.correct, edit.actor, edit.at))

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _check_unreleased(state, self.counting(state), actor)
        check_own(step, actor)


class Overrule(OnAttempt, Command):
    """The director's verdict, over any other, before or after its release."""

    kind = "overrule"
    correct: Flag
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = self.counting(state)
        if attempt.open:
            return [SheetDecided(**dict(self))]
        if attempt.correct == self.correct:
            raise Refusal("that is already its verdict")
        if not self.correct and state.lane_of(attempt).attempts[-1] is not attempt:
            name = state.name_of(attempt.competitor)
            raise Refusal(f"{name} has handed in a later puzzle since; choose a remedy")
        return [VerdictCorrected(**dict(self))]


class VerdictCorrected(OnAttempt, Event):
    """A released verdict is reversed. Later tries at its puzzle are void."""

    kind = "verdict_corrected"
    correct: bool
    reason: str

    def told(self, state: State) -> str:
        return f"{self.sheet(state)} was overruled as {verdict_word(self.correct)}"

    def apply(self, state: State, edit: Edit) -> None:
        attempt = state.attempts[self.attempt]
        heat, decision = state.heats[attempt.heat], Decision(self.correct, edit.actor, edit.at)
        edit.set(attempt, correct=self.correct, decision=decision)
        for later in state.lane_of(attempt).attempts:
            same = heat.place_of(later.puzzle) == heat.place_of(attempt.puzzle)
            if same and later.number > attempt.number:
                edit.set(later, void=True)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        attempt = self.counting(state)
        heat, lane = state.heats[attempt.heat], state.lane_of(attempt)
        voided = [it.target for it in step.changes if it.key == "void"]
        if lane.raised_since(step.seq) and not any(it.correct for it in voided):
            name = state.name_of(attempt.competitor)
            raise Refusal(f"{name} has handed in another sheet since; make a new ruling instead")
        if voided and any(it.puzzle in heat.replaced for it in voided):
            raise Refusal("that puzzle has been replaced; make a new ruling instead")


class Remedy(OnAttempt, Command):
    """For a wrong sheet that was accepted. Later puzzles that were solved stay solved."""

    kind = "remedy"
    remedy: Literal["solve_again", "penalty", "let_stand"]
    penalty_ms: Millis = Field(default=0, le=3_600_000)
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = state.attempts[self.attempt]
        if attempt.void or not attempt.correct:
            raise Refusal("only a sheet that was accepted needs a remedy")
        if (self.remedy == "penalty") != (self.penalty_ms > 0):
            raise Refusal("a penalty needs a time, and the other remedies take none")
        if self.remedy == "solve_again":
            return [VerdictCorrected(attempt=self.attempt, correct=False, reason=self.reason)]
        return [SheetLetStand(attempt=self.attempt, penalty_ms=self.penalty_ms, reason=self.reason)]


class SheetLetStand(OnAttempt, Event):
    """A wrong sheet goes on counting as solved, at a cost in time or at none."""

    kind = "sheet_let_stand"
    penalty_ms: int
    reason: str

    def told(self, state: State) -> str:
        cost = f"a penalty of {self.penalty_ms / 1000:g} s" if self.penalty_ms else "no penalty"
        return f"{self.sheet(state)} stands, with {cost}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.attempts[self.attempt], penalty_ms=self.penalty_ms)


class UseReserve(OnHeat, Command):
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
        return [ReserveUsed(**dict(self), reserve=heat.unused_reserves[0])]


class ReserveUsed(OnHeat, Event):
    kind = "reserve_used"
    puzzle: int
    reserve: int
    keep_solved: bool
    reason: str

    def told(self, state: State) -> str:
        return f"{state.puzzles[self.reserve].title} replaced {state.puzzles[self.puzzle].title}"

    def apply(self, state: State, edit: Edit) -> None:
        named = state.heats[self.heat]
        # It is just as broken in the matches alongside. One that is over needs its own ruling.
        for heat in named.alongside(state):
            alike = self.puzzle in heat.puzzles and heat.unused_reserves[:1] == (self.reserve,)
            if heat is named or (alike and heat.ended_at is None):
                self._replace(edit, heat)

    def _replace(self, edit: Edit, heat: Heat) -> None:
        place = heat.puzzles.index(self.puzzle)
        for attempt in () if self.keep_solved else heat.attempts:
            if heat.place_of(attempt.puzzle) == place:
                edit.set(attempt, void=True)
        puzzles = (*heat.puzzles[:place], self.reserve, *heat.puzzles[place + 1 :])
        edit.set(heat, puzzles=puzzles, replaced={**heat.replaced, self.puzzle: place})

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        heats = state.heat(self.heat).alongside(state)
        if any(lane.raised_since(step.seq) for it in heats for lane in it.lanes.values()):
            raise Refusal("a hand has been raised since")
