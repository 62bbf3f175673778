"""The director's corrections to a round: rejudging, added answers, and faulty puzzles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from pydantic import StringConstraints

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Number
from judge.marking.keys import put_key, with_second_answer
from judge.marking.marks import Detail, detailed
from judge.marking.settling import Gap, add_decision, settle_everyone, standing
from judge.puzzles.genres import KEYED
from judge.refusal import Refusal
from judge.rounds.booklet import WRONG, Booklet, Mark, Outcome
from judge.rounds.round import OnRound, Round, Ruling
from judge.verdicts.findings import Written

if TYPE_CHECKING:
    from judge.state import State

Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Remedy(StrEnum):
    REJUDGE = "rejudge"  # One mark.
    READINGS = "readings"  # Every stored reading, put to the rules again.
    ANSWER = "answer"  # Every stored reading that equals an added answer.
    VOID = "void"
    CREDIT = "credit"

    @property
    def ruling(self) -> Ruling | None:
        return {Remedy.VOID: Ruling.VOID, Remedy.CREDIT: Ruling.CREDITED}.get(self)


REMEDIES = {
    Remedy.REJUDGE: "rejudged",
    Remedy.READINGS: "readings rejudged",
    Remedy.ANSWER: "answer added",
    Remedy.VOID: "voided for everyone",
    Remedy.CREDIT: "credited to everyone",
}


@dataclass(frozen=True, slots=True)
class Correction:
    number: int
    round: str
    item: int
    remedy: Remedy
    reason: str
    marks: Mapping[int, Mark]
    """By entrant."""
    like: int | None
    """Whose sheet shows the added answer."""
    unsure: tuple[int, ...]
    """Whose sheets were left for a person to check."""
    seq: int
    """Of its step in History, which says who made it, and who undid it."""

    def touches(self, entrant: int) -> bool:
        return self.remedy.ruling is not None or entrant in self.marks


class CorrectPuzzle(OnRound, Command):
    kind = "correct_puzzle"
    item: Number
    remedy: Remedy
    reason: Reason
    marks: dict[int, Outcome] = {}
    """By entrant. Voiding and crediting take none."""
    like: Number | None = None
    unsure: tuple[Number, ...] = ()
    answer: Written | None = None
    """The added answer, so that it counts for later sheets too."""
    detail: Detail | None = None
    """Of a rejudged mark."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        round_.check_item(self.item)
        if self.remedy.ruling:
            if self.marks:
                raise Refusal("a puzzle is voided or credited for everyone, so give no marks")
            if round_.rulings.get(self.item) is self.remedy.ruling:
                raise Refusal(f"that puzzle is {self.remedy.ruling} already")
            return [PuzzleCorrected(**self.model_dump(exclude={"answer", "detail"}))]
        check_finalised(round_)
        changed, unsure = {}, [*self.unsure]
        for entrant, outcome in self.marks.items():
            booklet = round_.booklet(entrant)
            if not booklet.used or booklet.absent:
                raise Refusal(f"{state.name_of(entrant)} has no booklet in this round")
            if outcome is Outcome.MINOR_PROPOSED:
                raise Refusal("a corrected mark is right, wrong or minor")
            if outcome is Outcome.MINOR and not round_.plan.allows_minor:
                raise Refusal("this round makes no allowance for minor mistakes")
            if booklet.typed and self.remedy is Remedy.REJUDGE:
                raise Refusal("a score was typed for that whole booklet; type another instead")
            old = booklet.marks.get(self.item)
            if self.detail:
                mark = detailed(round_, self.item, outcome, self.detail)
            elif old and not old.right and outcome is not Outcome.RIGHT and old[2:] != WRONG[2:]:
                mark = old._replace(outcome=outcome)  # Its parts stay as they were counted.
            elif self.remedy is Remedy.REJUDGE:
                mark = detailed(round_, self.item, outcome, Detail())
            elif not round_.says_enough(self.item, mark := Mark(outcome)):
                unsure.append(entrant)
                continue
            if mark != old:
                changed[entrant] = mark
        if not changed:
            raise Refusal("that would change no mark")
        fields = self.model_dump(exclude={"marks", "answer", "detail"})
        fields["unsure"] = unsure
        if self.answer is not None:
            puzzle = round_.plan.items[self.item - 1].puzzle
            keyed = state.puzzles[puzzle].genre == KEYED
            key = with_second_answer(state, puzzle, self.answer) if keyed else ""
            fields |= {"key": key, "onward": not keyed}
        return [PuzzleCorrected(**fields, marks=changed)]


class PuzzleCorrected(OnRound, Event):
    kind = "puzzle_corrected"
    version = 2
    item: int
    remedy: Remedy
    reason: str
    marks: dict[int, Mark] = {}
    like: int | None = None
    unsure: tuple[int, ...] = ()
    key: str = ""
    """The puzzle's file, with the answer added to its key."""
    onward: bool = False
    """Whether the answer breaks the puzzle's rules, so that later sheets need a judge."""

    def told(self, state: State) -> str:
        return f"{self.round_name(state)}, puzzle {self.item}: {REMEDIES[self.remedy]}"

    def apply(self, state: State, edit: Edit) -> None:
        round_, number = state.rounds[self.round], len(state.corrections) + 1
        fields = {name: it for name, it in self if name not in ("key", "onward")}
        edit.lasting.put(state.corrections, number, Correction(number, **fields, seq=edit.seq))
        puzzle = round_.plan.items[self.item - 1].puzzle
        if self.key:
            put_key(state, edit, puzzle, self.key)
        if self.onward:
            edit.put(round_.accepted, self.item, edit.seq)
            edit.derive(settle_everyone, round_, puzzle)
        if self.remedy.ruling:
            edit.put(round_.rulings, self.item, self.remedy.ruling)
        for entrant, mark in self.marks.items():
            add_decision(edit, round_, entrant, self.item, mark, final=True)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        round_ = state.round(self.round)
        for later in corrections_of(state, self.round, self.item):
            stands = later.seq > step.seq and not state.journal.steps[later.seq].undone
            if stands and later.marks.keys() & self.marks:
                raise Refusal(f"correction {later.number} came after this one; undo it first")
        # A missing mark must never be a silent zero.
        for entrant, booklet in round_.booklets.items() if round_.finalised else ():
            excused = booklet.absent or booklet.zeroed or entrant in state.disqualified
            if not (excused or booklet.typed) and self._stands_in_for_a_mark(round_, booklet, step):
                name = state.name_of(entrant)
                raise Refusal(f"{name} has no mark without it; reopen the marking first")

    def _stands_in_for_a_mark(self, round_: Round, booklet: Booklet, step: Step) -> bool:
        if self.remedy.ruling:
            still_ruled = isinstance(step.before(round_.rulings, self.item), Ruling)
            return booklet.handed_in and not (still_ruled or self.item in booklet.marks)
        if booklet.entrant not in self.marks or self.item in round_.rulings:
            return False
        others = tuple(it for it in booklet.decisions if it.seq != step.seq)
        without = replace(booklet, marks={}, decisions=others)
        return isinstance(standing(round_, without, self.item), Gap)


def corrections_of(state: State, round_: str, item: int) -> list[Correction]:
    return [it for it in state.corrections.values() if (it.round, it.item) == (round_, item)]


def check_finalised(round_: Round) -> None:
    if not round_.finalised:
        raise Refusal(f"{round_.plan.name} is still being marked; finalise it first")
