"""A score that a judge types for all of a booklet's puzzles, in place of its marks."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from judge.engine.actors import JUDGES, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Flag
from judge.engine.undo import check_own
from judge.marking.marks import Points
from judge.refusal import Refusal
from judge.rounds.booklet import TypedScore
from judge.rounds.conduct import check_marked
from judge.rounds.round import OnBooklet

if TYPE_CHECKING:
    from judge.state import State


class TypeScore(OnBooklet, Action):
    kind = "type_score"
    roles = undoers = JUDGES
    points: Points | None
    """None goes back to the marks."""
    all_right: Flag = False
    """For the bonuses, which are added to it."""
    sure: Flag = False
    """The answer to the question that an unlikely score is met with."""

    def in_effect(self, state: State) -> bool:
        typed = state.round(self.round).booklet(self.entrant).typed
        return typed[:2] == (self.points, self.all_right) if typed else self.points is None

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_, booklet, name = self.subject(state, actor)
        if self.points is None:
            self._check_marked(state)
            return
        if booklet.absent:
            raise Refusal(f"{name} is recorded as absent; undo that first")
        worth = sum(it.points for it in round_.plan.items)
        if self.points > worth and not self.sure:
            raise Refusal(f"the round is worth {worth} points; is {self.points:f} really meant?")
        if (old := booklet.typed) and not self.sure:
            raise Refusal(f"{old.by} typed {old.points:f} for {name}; is a change really meant?")

    def told(self, state: State) -> str:
        what = "the marks count again" if self.points is None else f"{self.points:f} was typed"
        return f"{self.whose(state)}: {what}"

    def apply(self, state: State, edit: Edit) -> None:
        by = edit.actor.name
        typed = None if self.points is None else TypedScore(self.points, self.all_right, by)
        edit.set(self.opened(state, edit), typed=typed)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _, booklet, _ = self.subject(state, actor)
        if not step.before(booklet, "typed"):
            self._check_marked(state)
        check_own(step, actor)

    def _check_marked(self, state: State) -> None:
        round_ = state.round(self.round)
        booklet = round_.booklet(self.entrant)
        if not (booklet.zeroed or self.entrant in state.disqualified):
            check_marked(round_, replace(booklet, typed=None), state.name_of(self.entrant))
