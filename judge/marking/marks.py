"""Marks that people give: booklets entered by eye, decisions on doubts, and minor mistakes."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from judge.engine.actors import JUDGES, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Number
from judge.engine.undo import check_own
from judge.marking.settling import add_decision, decision_on, settle
from judge.refusal import Refusal
from judge.rounds.booklet import Booklet, Decision, EyeMarks, Mark, Outcome
from judge.rounds.round import OnBooklet, Round

if TYPE_CHECKING:
    from judge.state import State

Points = Annotated[Decimal, Field(ge=0, le=999_999, decimal_places=3)]


def being_marked(state: State, key: str, entrant: int) -> tuple[Round, Booklet]:
    round_ = state.round(key)
    if entrant not in state.entrants(round_):
        raise Refusal(f"there is no {'team' if round_.plan.teams else 'competitor'} {entrant}")
    if round_.finalised:
        raise Refusal(f"{round_.plan.name} is finalised; the director can reopen it")
    return round_, round_.booklet(entrant)


def _checked(round_: Round, item: int, outcome: Outcome, points: Decimal | None) -> Mark:
    round_.check_item(item)
    if outcome is Outcome.MINOR:
        raise Refusal("a minor mistake is proposed first, and the director confirms it")
    if outcome is Outcome.MINOR_PROPOSED and not round_.plan.bonus.minor_puzzles:
        raise Refusal(f"{round_.plan.name} allows no minor mistakes")
    if (points or 0) > (worth := round_.plan.items[item - 1].points):
        raise Refusal(f"puzzle {item} is worth {worth} points")
    return Mark(outcome, points)


def _taken(made: Decision) -> Refusal:
    return Refusal(f"{made.by} has already judged puzzle {made.item} {made.mark}, which stands")


class EnterMarks(OnBooklet, Command):
    """Entering again corrects one's own entry. Anyone else's, or a `second`, is a check on it."""

    kind = "enter_marks"
    roles = JUDGES
    marks: Annotated[dict[int, Outcome], Field(min_length=1, max_length=500)]
    points: Annotated[dict[int, Points], Field(max_length=500)] = {}
    """For those of the items that do not score all or nothing."""
    second: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet = being_marked(state, self.round, self.entrant)
        if booklet.absent:
            raise Refusal(f"{state.name_of(self.entrant)} is recorded as absent; undo that first")
        if loose := self.points.keys() - self.marks.keys():
            raise Refusal(f"puzzle {min(loose)} has points but no mark")
        marks = {n: _checked(round_, n, it, self.points.get(n)) for n, it in self.marks.items()}
        for item, mark in marks.items():
            if (made := decision_on(booklet, item)) and made.mark.right != mark.right:
                raise _taken(made)
        fields = self.model_dump(exclude={"marks", "points"})
        return [MarksEntered(**fields, marks=marks, grant=actor.grant)]


class _Marked(OnBooklet, Event):
    version = 2
    undoers = JUDGES

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        being_marked(state, self.round, self.entrant)
        check_own(step, actor)


class MarksEntered(_Marked):
    kind = "marks_entered"
    marks: dict[int, Mark]
    second: bool = False
    grant: int = 0

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: marks were entered" + " a second time" * self.second

    def apply(self, state: State, edit: Edit) -> None:
        booklet = self.opened(state, edit)
        entry = EyeMarks(self.marks, edit.actor.name, edit.at, self.second, self.grant)
        edit.put(booklet.entries, edit.seq, entry)
        edit.derive(settle, state.rounds[self.round], booklet, self.marks)


class MarkDecided(_Marked):
    kind = "mark_decided"
    item: int
    mark: Mark

    def told(self, state: State) -> str:
        return f"{self.whose(state)}: puzzle {self.item} was judged {self.mark}"

    def apply(self, state: State, edit: Edit) -> None:
        add_decision(edit, state.rounds[self.round], self.entrant, self.item, self.mark, False)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        super().check_undo(state, step, actor, now)
        last = decision_on(state.rounds[self.round].booklet(self.entrant), self.item)
        if last and last.seq != step.seq:
            raise Refusal(f"{last.by} has judged it since; undo that first")


class DecideMark(OnBooklet, Command):
    kind = "decide_mark"
    roles = JUDGES
    item: Number
    mark: Outcome
    points: Points | None = None

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet = being_marked(state, self.round, self.entrant)
        mark = _checked(round_, self.item, self.mark, self.points)
        if (made := decision_on(booklet, self.item)) and self.item in booklet.marks:
            raise _taken(made)
        return [MarkDecided(round=self.round, entrant=self.entrant, item=self.item, mark=mark)]


class SettleMinor(OnBooklet, Command):
    kind = "settle_minor"
    at_once = True
    item: Number
    confirm: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _, booklet = being_marked(state, self.round, self.entrant)
        if booklet.outcome(self.item) is not Outcome.MINOR_PROPOSED:
            raise Refusal("no minor mistake is proposed there")
        outcome = Outcome.MINOR if self.confirm else Outcome.WRONG
        mark = booklet.marks[self.item]._replace(outcome=outcome)
        return [MarkDecided(round=self.round, entrant=self.entrant, item=self.item, mark=mark)]
