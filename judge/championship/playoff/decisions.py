"""A judge's decision on a sheet, with or without a scan, and the director's corrections."""

from judge.championship.messages import Event, Flag, Text
from judge.championship.playoff.subjects import AttemptCommand
from judge.championship.state import State
from judge.playoff.attempt import Attempt, Decision
from judge.refusal import Refusal
from judge.roles import Actor, Role


class SheetDecided(Event):
    kind = "sheet_decided"
    attempt: int
    correct: bool
    reason: str = ""

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.attempts[self.attempt].decision = Decision(self.correct, actor, at)


class DecisionUndone(Event):
    kind = "decision_undone"
    attempt: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.attempts[self.attempt].decision = None


class VerdictCorrected(Event):
    """A released verdict is reversed. If it is now right, later tries at its puzzle are void."""

    kind = "verdict_corrected"
    attempt: int
    correct: bool
    reason: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        attempt = state.attempts[self.attempt]
        attempt.correct, attempt.decision = self.correct, Decision(self.correct, actor, at)
        heat, lane = state.heats[attempt.heat], state.lane_of(attempt)
        for later in lane.attempts:
            same = heat.place_of(later.puzzle) == heat.place_of(attempt.puzzle)
            later.void = same and later.number > attempt.number
        lane.attempts = [it for it in lane.attempts if not it.void]


class DecideSheet(AttemptCommand):
    """The first decision stands; whoever comes second is told so."""

    kind = "decide_sheet"
    correct: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = _unreleased(state, self.attempt, actor)
        if made := attempt.decision:
            verdict = "correct" if made.correct else "incorrect"
            raise Refusal(f"{made.by.name} has already marked this sheet {verdict}")
        return [SheetDecided(attempt=self.attempt, correct=self.correct)]


class UndoDecision(AttemptCommand):
    kind = "undo_decision"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        made = _unreleased(state, self.attempt, actor).decision
        if made is None:
            raise Refusal("this sheet has no decision to undo")
        if made.by != actor and actor.role is not Role.DIRECTOR:
            raise Refusal(f"only {made.by.name} or the director can undo that decision")
        return [DecisionUndone(attempt=self.attempt)]


class Overrule(AttemptCommand):
    """The director's verdict, over any other, before or after its release."""

    kind = "overrule"
    correct: Flag
    reason: Text = ""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        attempt = _counting(state, self.attempt)
        if attempt.open:
            return [SheetDecided(**self.model_dump())]
        if attempt.correct == self.correct:
            raise Refusal("that is already its verdict")
        if not self.correct and state.lane_of(attempt).attempts[-1] is not attempt:
            name = state.name_of(attempt.competitor)
            raise Refusal(f"{name} has handed in a later puzzle since; choose a remedy")
        return [VerdictCorrected(**self.model_dump())]


def _counting(state: State, number: int) -> Attempt:
    attempt = state.attempt(number)
    if attempt.void:
        raise Refusal("that hand no longer counts")
    return attempt


def _unreleased(state: State, number: int, actor: Actor) -> Attempt:
    attempt = _counting(state, number)
    if not state.heats[attempt.heat].opened and actor.role is not Role.DIRECTOR:
        raise Refusal("the puzzles are sealed until the director opens them")
    if not attempt.open:
        raise Refusal("its verdict is already out; only the director can overrule it")
    return attempt
