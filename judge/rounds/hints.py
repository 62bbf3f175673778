"""Hints that were given in a round, where its rules put a price on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from judge.engine.actors import JUDGES, PROCTORS, Actor
from judge.engine.clock import IN_PLAY, Phase
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Number
from judge.refusal import Refusal
from judge.rounds.booklet import Hint
from judge.rounds.round import OnBooklet

if TYPE_CHECKING:
    from judge.state import State


class RecordHint(OnBooklet, Action):
    kind = "record_hint"
    roles = undoers = JUDGES | PROCTORS
    item: Number

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_, booklet, name = self.subject(state, actor)
        round_.check_item(self.item)
        if not round_.plan.costs.hint_share:
            raise Refusal(f"hints cost nothing in {round_.plan.name}")
        if not round_.sat:  # Marks show that it was timed by another clock.
            round_.require(*IN_PLAY, Phase.ENDED)
        if booklet.absent:
            raise Refusal(f"{name} is noted as absent")

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: a hint on puzzle {self.item}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(self.opened(state, edit).hints, edit.seq, Hint(self.item, edit.actor.name))

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        self.subject(state, actor)
