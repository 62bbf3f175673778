"""The one way to take something back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from judge.engine.actors import JUDGES, PROCTORS, Actor, Forbidden, Role
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Text
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State


class Undo(Command):
    kind = "undo"
    roles = JUDGES | PROCTORS
    step: Text
    """Its id, from History or from the view that shows its effect."""

    def is_ruling(self, state: State) -> bool:
        return True

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        step = state.journal.named.get(self.step)
        # The same words whether or not it exists, since that may be a secret.
        if step is None or actor.role not in step.event.undoers:
            raise Forbidden("there is no such step for you to undo")
        step.event.authorise(state, actor)
        check_undo(state, step, actor, now)
        return [Undone(seq=step.seq)]


def check_undo(state: State, step: Step, actor: Actor, now: int) -> None:
    if step.event.irreversible:
        raise Refusal(step.event.irreversible)
    if step.undone:
        raise Refusal(f"{step.undone.actor.name} has undone that already")
    if step.overwritten():
        raise Refusal("that has been changed again since; undo the later change first")
    step.event.check_undo(state, step, actor, now)


def check_own(step: Step, actor: Actor) -> None:
    if step.actor != actor and actor.role is not Role.DIRECTOR:
        raise Refusal(f"only {step.actor.name} or the director can undo that")


class Undone(Event):
    kind = "undone"
    irreversible = "give the command again instead"
    seq: int

    def told(self, state: State) -> str:
        return f"Undone: {state.journal.steps[self.seq].told}"

    def apply(self, state: State, edit: Edit) -> None:
        step = state.journal.steps[self.seq]
        edit.revert(step)
        edit.set(step, undone=Step("", edit.seq, edit.at, edit.actor, "", self))
