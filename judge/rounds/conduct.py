"""Absence, late arrival, leaving early, warnings, a zero for a round, and disqualification."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from judge.engine.actors import JUDGES, PROCTORS, Actor, Role
from judge.engine.clock import IN_PLAY, Phase
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Number, Text
from judge.refusal import Refusal
from judge.rounds.booklet import Booklet, Conduct, Note
from judge.rounds.round import OnBooklet, Round

if TYPE_CHECKING:
    from judge.state import State

_TOLD = {
    Conduct.LATE: "arrived late",
    Conduct.ABSENT: "absent",
    Conduct.LEFT: "left the hall",
    Conduct.WARNING: "warned",
    Conduct.ZERO: "given zero",
}


class NoteConduct(OnBooklet, Action):
    """Arriving late takes the place of an absence."""

    kind = "note_conduct"
    roles = undoers = JUDGES | PROCTORS
    conduct: Conduct
    reason: Text = ""

    def is_ruling(self, state: State) -> bool:
        return self.conduct is Conduct.ZERO or super().is_ruling(state)

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_, booklet, name = self._subject(state, actor)
        if self.conduct in (Conduct.LATE, Conduct.LEFT):
            round_.require(*IN_PLAY, Phase.ENDED)
        if booklet.noted(self.conduct) and self.conduct is not Conduct.WARNING:
            raise Refusal(f"that is already noted for {name}")
        if self.conduct is Conduct.ABSENT:
            _check_could_be_absent(booklet, name)
        if self.conduct is Conduct.LATE and booklet.absent:
            check_marked(round_, booklet, name)

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: {_TOLD[self.conduct]}"

    def apply(self, state: State, edit: Edit) -> None:
        round_, booklet = state.rounds[self.round], self.opened(state, edit)
        # Noted after the end, it cannot contradict a finish time.
        ms = round_.round_ms(edit.at) if round_.ended_at is None else round_.length_ms
        if self.conduct is Conduct.LATE and (absence := booklet.noted(Conduct.ABSENT)):
            edit.drop(booklet.notes, absence)
        edit.put(booklet.notes, edit.seq, Note(self.conduct, self.reason, edit.actor.name, ms))

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        round_, booklet, name = self._subject(state, actor)
        if self.conduct in (Conduct.ABSENT, Conduct.ZERO) and booklet.absent != booklet.zeroed:
            check_marked(round_, booklet, name)
        if any(isinstance(change.before, Note) for change in step.changes):
            _check_could_be_absent(booklet, name)

    def _subject(self, state: State, actor: Actor) -> tuple[Round, Booklet, str]:
        subject = self.subject(state, actor)
        if self.conduct is Conduct.ZERO and actor.role is not Role.DIRECTOR:
            raise Refusal("only the director gives or takes back a zero")
        return subject


class Disqualify(Action):
    """A competitor or a team, from the whole competition. Their marks are kept."""

    kind = "disqualify"
    entrant: Number
    reason: Text = ""

    def check(self, state: State, actor: Actor, now: int) -> None:
        if not state.entrant(self.entrant):
            raise Refusal(f"there is no competitor or team {self.entrant}")
        if self.entrant in state.disqualified:
            raise Refusal(f"{state.name_of(self.entrant)} is already disqualified")

    def told(self, state: State) -> str:
        return f"{state.name_of(self.entrant)} was disqualified"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.disqualified, self.entrant, self.reason)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        since = takewhile(lambda it: it.seq > step.seq, state.journal.latest())
        if not any(it.event.kind in ("finalise_round", "undone") for it in since):
            return  # No round has become final on the strength of it.
        for round_ in state.rounds.values():
            booklet = round_.booklet(self.entrant)
            if self.entrant in state.entrants(round_) and not (booklet.absent or booklet.zeroed):
                check_marked(round_, booklet, state.name_of(self.entrant))


def _check_could_be_absent(booklet: Booklet, name: str) -> None:
    """Wrong marks may come from an unused booklet's scans."""
    if booklet.any_right:
        raise Refusal(f"{name} has a right answer in this round")
    if booklet.finished_ms is not None:
        raise Refusal(f"{name} has a finish time in this round")


def check_marked(round_: Round, booklet: Booklet, name: str) -> None:
    """Before an excuse is taken back. A missing booklet must never be a silent zero."""
    marked = booklet.typed or booklet.marks.keys() >= set(round_.marked_items)
    if round_.finalised and not marked:
        raise Refusal(f"{round_.plan.name} was finalised without {name}'s marks; reopen it first")
