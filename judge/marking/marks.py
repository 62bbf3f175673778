"""Marks that people give: booklets entered by eye, decisions on doubts, and minor mistakes."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from judge.engine.actors import JUDGES, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Model, Number
from judge.engine.undo import check_own
from judge.marking.settling import add_decision, decision_on, settle
from judge.refusal import Refusal
from judge.rounds.booklet import BLANK, Booklet, Decision, EyeMarks, Mark, Outcome
from judge.rounds.round import OnBooklet, Round
from judge.rounds.scoring import MOST_PARTS

if TYPE_CHECKING:
    from judge.state import State

Points = Annotated[Decimal, Field(ge=0, le=999_999, decimal_places=3)]
_Count = Annotated[int, Field(ge=0, le=MOST_PARTS, strict=True)]


def being_marked(state: State, key: str, entrant: int) -> tuple[Round, Booklet]:
    round_ = state.round(key)
    if entrant not in state.entrants(round_):
        raise Refusal(f"there is no {'team' if round_.plan.teams else 'competitor'} {entrant}")
    if round_.finalised:
        raise Refusal(f"{round_.plan.name} is finalised; the director can reopen it")
    return round_, round_.booklet(entrant)


class Detail(Model):
    """What a judge says of an answer, besides its outcome."""

    points: Points | None = None
    solved: _Count | Annotated[tuple[Number, ...], Field(max_length=MOST_PARTS)] | None = None
    blank: Flag = False
    sure: Flag = False
    """Whether points above the puzzle's own are really meant."""


def detailed(round_: Round, item: int, outcome: Outcome, said: Detail) -> Mark:
    round_.check_item(item)
    plan, points, solved = round_.plan, said.points, said.solved
    if (points or 0) > (worth := plan.worth_of(plan.groups.get(item, [item]))) and not said.sure:
        raise Refusal(f"puzzle {item} is worth {worth} points; is {points:f} really meant?")
    if said.blank:
        if outcome is not Outcome.WRONG or points or solved:
            raise Refusal(f"puzzle {item} cannot be blank and earn something")
        return BLANK
    of = ""
    if solved is not None:
        if not (parts := plan.counted.get(item)):
            raise Refusal(f"puzzle {item} has no parts to count")
        if outcome is Outcome.RIGHT or points is not None:
            raise Refusal("parts are counted only in an answer that is not right and has no score")
        solved = solved if isinstance(solved, int) else tuple(sorted(set(solved)))
        if not parts.fits(solved):
            what = "which of them, short of all" if parts.which else "how many, short of all"
            raise Refusal(f"puzzle {item} has {len(parts.steps)} {parts.of}; say {what}")
        of = parts.of if parts.scanned else ""
    answered = plan.costs.for_wrong and outcome is not Outcome.RIGHT
    mark = Mark(outcome, points, solved, False if answered else None, of)
    if not round_.says_enough(item, mark):
        raise Refusal(f"puzzle {item} scores in parts; count those that are right, or type a score")
    return mark


def _checked(round_: Round, item: int, outcome: Outcome, said: Detail) -> Mark:
    round_.check_item(item)
    if outcome is Outcome.MINOR:
        raise Refusal("a minor mistake is proposed first, and the director confirms it")
    if outcome is Outcome.MINOR_PROPOSED and not round_.plan.allows_minor:
        raise Refusal(f"{round_.plan.name} allows no minor mistakes")
    return detailed(round_, item, outcome, said)


def _taken(made: Decision) -> Refusal:
    return Refusal(f"{made.by} has already judged puzzle {made.item} {made.mark}, which stands")


class EnterMarks(OnBooklet, Command):
    """Entering again corrects one's own entry. Anyone else's, or a `second`, is a check on it."""

    kind = "enter_marks"
    roles = JUDGES
    marks: Annotated[dict[int, Outcome], Field(min_length=1, max_length=500)]
    points: Annotated[dict[int, Points], Field(max_length=500)] = {}
    """Typed scores."""
    details: Annotated[dict[int, Detail], Field(max_length=500)] = {}
    second: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet = being_marked(state, self.round, self.entrant)
        if booklet.absent:
            raise Refusal(f"{state.name_of(self.entrant)} is recorded as absent; undo that first")
        details = {n: Detail(points=it) for n, it in self.points.items()} | self.details
        if loose := details.keys() - self.marks.keys():
            raise Refusal(f"puzzle {min(loose)} has points but no mark")
        marks = {
            item: _checked(round_, item, it, details.get(item, Detail()))
            for item, it in self.marks.items()
        }
        for item, mark in marks.items():
            if made := decision_on(booklet, item):
                finer = item in details or round_.plan.needs_detail(item)
                if made.mark.right != mark.right or (finer and made.mark.gist != mark.gist):
                    raise _taken(made)
        fields = self.model_dump(exclude={"marks", "points", "details"})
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


class DecideMark(OnBooklet, Detail, Command):
    kind = "decide_mark"
    roles = JUDGES
    item: Number
    mark: Outcome

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, booklet = being_marked(state, self.round, self.entrant)
        mark = _checked(round_, self.item, self.mark, self)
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
