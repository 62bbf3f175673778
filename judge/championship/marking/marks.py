"""Marks that people give: booklets entered by eye, decisions on doubts, and minor mistakes."""

from typing import Annotated

from pydantic import Field

from judge.championship.messages import Command, Event, Flag, Number, Text
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor, Role
from judge.rounds.evidence import LETTERS, NO_MARK, Decision, Entry, Mark
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.rounds.settling import decision_on, settle

WORDS = {
    Mark.RIGHT: "right",
    Mark.WRONG: "wrong",
    Mark.MINOR_PROPOSED: "a possible minor mistake",
    Mark.MINOR: "a minor mistake",
}


def being_marked(state: State, key: str, entrant: int) -> tuple[Round, Script]:
    round_ = state.round(key)
    if entrant not in state.entrants(round_):
        raise Refusal(f"there is no {'team' if round_.plan.teams else 'competitor'} {entrant}")
    if round_.finalised:
        raise Refusal(f"{round_.plan.name} is finalised; the director can reopen it")
    return round_, round_.scripts.get(entrant) or Script(entrant)


def _check(round_: Round, item: int, mark: Mark) -> None:
    if not 1 <= item <= len(round_.plan.items):
        raise Refusal(f"{round_.plan.name} has no puzzle {item}")
    if mark is Mark.MINOR:
        raise Refusal("a minor mistake is proposed first, and the director confirms it")
    if mark is Mark.MINOR_PROPOSED and not round_.plan.bonus.minor_puzzles:
        raise Refusal(f"{round_.plan.name} allows no minor mistakes")


def _taken(decision: Decision) -> Refusal:
    said = WORDS[decision.mark]
    return Refusal(f"{decision.by} has already judged puzzle {decision.item} {said}, which stands")


class MarksEntered(Event):
    kind = "marks_entered"
    round: str
    entrant: int
    letters: str
    second: bool = False

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        script = round_.script(self.entrant)
        script.entries.append(Entry(self.letters, actor.name, at, self.second))
        items = (item for item, letter in enumerate(self.letters, 1) if letter != NO_MARK)
        settle(round_.plan, script, items)


class MarkDecided(Event):
    kind = "mark_decided"
    round: str
    entrant: int
    item: int
    mark: Mark

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        script = round_.script(self.entrant)
        script.decisions.append(Decision(self.item, self.mark, actor.name, at, state.seq + 1))
        settle(round_.plan, script, [self.item])


class MarkUndone(Event):
    kind = "mark_undone"
    round: str
    entrant: int
    item: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        script = round_.script(self.entrant)
        if decision := decision_on(script, self.item):
            decision.undone = True
        settle(round_.plan, script, [self.item])


class EnterMarks(Command):
    """Entering again corrects one's own entry. Anyone else's, or a `second`, is a check on it."""

    kind = "enter_marks"
    round: Text
    entrant: Number
    marks: Annotated[dict[int, Mark], Field(min_length=1, max_length=500)]
    second: Flag = False

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script = being_marked(state, self.round, self.entrant)
        if script.absent:
            raise Refusal(f"{state.name_of(self.entrant)} is recorded as absent; undo that first")
        letters = [NO_MARK] * len(round_.plan.items)
        for item, mark in self.marks.items():
            _check(round_, item, mark)
            made = decision_on(script, item)
            if made and (made.mark is Mark.RIGHT) != (mark is Mark.RIGHT):
                raise _taken(made)
            letters[item - 1] = LETTERS[mark]
        whose = self.model_dump(exclude={"marks"})
        return [MarksEntered(**whose, letters="".join(letters))]


class _OnAnswer(Command):
    round: Text
    entrant: Number
    item: Number


class DecideMark(_OnAnswer):
    kind = "decide_mark"
    mark: Mark

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_, script = being_marked(state, self.round, self.entrant)
        _check(round_, self.item, self.mark)
        if (made := decision_on(script, self.item)) and self.item in script.marks:
            raise _taken(made)
        return [MarkDecided(**self.model_dump())]


class SettleMinor(_OnAnswer):
    kind = "settle_minor"
    confirm: Flag

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _, script = being_marked(state, self.round, self.entrant)
        if script.marks.get(self.item) is not Mark.MINOR_PROPOSED:
            raise Refusal("no minor mistake is proposed there")
        mark = Mark.MINOR if self.confirm else Mark.WRONG
        return [MarkDecided(**self.model_dump(exclude={"confirm"}), mark=mark)]


class UndoMark(_OnAnswer):
    kind = "undo_mark"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        _, script = being_marked(state, self.round, self.entrant)
        if not (made := decision_on(script, self.item)):
            raise Refusal("there is no decision to undo")
        if made.final:
            raise Refusal("that is a rejudge, which is undone where queries are answered")
        if made.by != actor.name and actor.role is not Role.DIRECTOR:
            raise Refusal(f"only {made.by} or the director can undo that")
        return [MarkUndone(**self.model_dump())]
