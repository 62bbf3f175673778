"""What a trial showed of the event's printer, scanner and pens, and the layouts that it allows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, get_args

from judge.engine.actors import SERVERS
from judge.engine.journal import Edit
from judge.engine.messages import Action, Model

if TYPE_CHECKING:
    from judge.state import State

Layout = Literal["one-side", "both-sides", "folded"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
IN_WORDS: dict[Layout, str] = {
    "one-side": "on one side",
    "both-sides": "on both sides",
    "folded": "folded",
}
Subject = Literal["printer", "scanner", "pens", "paper"]
"""The paper is judged only when it is printed on both sides."""


class Remark(Model):
    subject: Subject
    serious: bool
    """Whether the subject will not do until this is changed."""
    words: str


class RecordTrial(Action):
    kind = "record_trial"
    roles = SERVERS
    irreversible = "make another trial instead"
    layout: Layout
    remarks: tuple[Remark, ...] = ()
    untried: tuple[Subject, ...] = ()
    """What could not be judged, because of a fault elsewhere."""

    @property
    def subjects(self) -> tuple[Subject, ...]:
        every: tuple[Subject, ...] = get_args(Subject)
        return every[:-1] if self.layout == "one-side" else every

    @property
    def failed(self) -> list[Subject]:
        serious = {it.subject for it in self.remarks if it.serious}
        return [it for it in self.subjects if it in serious]

    @property
    def passed(self) -> bool:
        return not (self.failed or self.untried)

    def standing(self, subject: Subject) -> Literal["will do", "will not do", "not judged"]:
        if subject in self.failed:
            return "will not do"
        return "not judged" if subject in self.untried else "will do"

    @property
    def outcome(self) -> str:
        if self.passed:
            return f"booklets can be printed {IN_WORDS[self.layout]}"
        *most, last = self.failed or self.untried
        named = f"{', '.join(most)} and {last}" if most else last
        return f"the {named} {'will not do' if self.failed else 'could not be judged'}"

    def in_effect(self, state: State) -> bool:
        return state.trials[-1:] == (self,)

    def told(self, state: State) -> str:
        return f"A trial showed that {self.outcome}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state, trials=(*state.trials, self))


def withheld(state: State, layout: Layout) -> str:
    """Why booklets cannot be printed so, if they cannot. Each layout has paper of its own."""
    if layout == "one-side":
        return ""
    trial = next((it for it in reversed(state.trials) if it.layout == layout), None)
    if trial is None:
        return f"no trial has shown that booklets can be printed {IN_WORDS[layout]}"
    return "" if trial.passed else f"in the last trial {IN_WORDS[layout]}, {trial.outcome}"
