"""The director's corrections to a round: rejudging, added answers, and faulty puzzles."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, StringConstraints

from judge.championship.messages import Command, Event, Number, Text
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.correction import Correction, Remedy
from judge.rounds.evidence import Decision, Mark
from judge.rounds.round import Round
from judge.rounds.settling import settle

Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class PuzzleCorrected(Event):
    kind = "puzzle_corrected"
    round: str
    item: int
    remedy: Remedy
    reason: str
    marks: dict[int, Mark] = Field(default_factory=dict)
    like: int | None = None
    unsure: tuple[int, ...] = ()

    def apply(self, state: State, actor: Actor, at: int) -> None:
        round_ = state.rounds[self.round]
        number = len(state.corrections) + 1
        state.corrections[number] = Correction(
            number,
            self.round,
            self.item,
            self.remedy,
            self.reason,
            actor.name,
            at,
            state.seq + 1,
            after=self.marks,
            ruling_before=round_.rulings.get(self.item),
            like=self.like,
            unsure=self.unsure,
        )
        if self.remedy.ruling:
            round_.rulings[self.item] = self.remedy.ruling
        for entrant, mark in self.marks.items():
            script = round_.script(entrant)
            script.decisions.append(
                Decision(self.item, mark, actor.name, at, state.seq + 1, final=True)
            )
            settle(round_.plan, script, [self.item])


class CorrectionUndone(Event):
    kind = "correction_undone"
    correction: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        made = state.corrections[self.correction]
        state.corrections[made.number] = replace(made, undone=(actor.name, at))
        round_ = state.rounds[made.round]
        if made.remedy.ruling and made.ruling_before:
            round_.rulings[made.item] = made.ruling_before
        elif made.remedy.ruling:
            del round_.rulings[made.item]
        for entrant in made.after:
            script = round_.script(entrant)
            script.decisions = [
                replace(it, undone=True) if it.seq == made.seq else it for it in script.decisions
            ]
            settle(round_.plan, script, [made.item])


class CorrectPuzzle(Command):
    kind = "correct_puzzle"
    round: Text
    item: Number
    remedy: Remedy
    reason: Reason
    marks: dict[int, Mark] = Field(default_factory=dict)
    """By entrant. Voiding and crediting take none."""
    like: Number | None = None
    unsure: tuple[Number, ...] = ()

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        check_item(round_, self.item)
        if self.remedy.ruling:
            if self.marks:
                raise Refusal("a puzzle is voided or credited for everyone, so give no marks")
            if round_.rulings.get(self.item) is self.remedy.ruling:
                raise Refusal(f"that puzzle is {self.remedy.ruling} already")
            return [PuzzleCorrected(**self.model_dump())]
        check_finalised(round_)
        for entrant, mark in self.marks.items():
            script = round_.scripts.get(entrant)
            if script is None or script.absent:
                raise Refusal(f"{state.name_of(entrant)} has no booklet in this round")
            if mark is Mark.MINOR_PROPOSED:
                raise Refusal("a corrected mark is right, wrong or minor")
            if mark is Mark.MINOR and not round_.plan.bonus.minor_puzzles:
                raise Refusal("this round makes no allowance for minor mistakes")
        changed = {
            entrant: mark
            for entrant, mark in self.marks.items()
            if mark is not mark_of(round_, entrant, self.item)
        }
        if not changed:
            raise Refusal("that would change no mark")
        return [PuzzleCorrected(**self.model_dump(exclude={"marks"}), marks=changed)]


class UndoCorrection(Command):
    kind = "undo_correction"
    correction: Number

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        made = state.corrections.get(self.correction)
        if made is None or made.undone:
            raise Refusal(f"correction {self.correction} does not exist or was undone")
        for later in corrections_of(state, made.round, made.item):
            rival = later.remedy.ruling if made.remedy.ruling else later.after.keys() & made.after
            if rival and later.number > made.number and not later.undone:
                raise Refusal(f"correction {later.number} came after this one; undo it first")
        return [CorrectionUndone(correction=self.correction)]


def corrected(state: State, command: CorrectPuzzle | UndoCorrection, actor: Actor) -> State:
    """The state as a correction would leave it. Only what it touches is copied."""
    (event,) = command.decide(state, actor, state.at)
    if isinstance(command, UndoCorrection):
        made = state.corrections[command.correction]
        key, entrants = made.round, made.after.keys()
    else:
        key, entrants = command.round, command.marks.keys()
    round_ = state.rounds[key]
    scripts = {
        entrant: replace(it, marks=dict(it.marks), decisions=list(it.decisions))
        for entrant, it in round_.scripts.items()
        if entrant in entrants
    }
    copy = replace(round_, scripts=round_.scripts | scripts, rulings=dict(round_.rulings))
    trial = replace(state, rounds=state.rounds | {key: copy}, corrections=dict(state.corrections))
    event.apply(trial, actor, state.at)
    return trial


def mark_of(round_: Round, entrant: int, item: int) -> Mark | None:
    script = round_.scripts.get(entrant)
    return script.marks.get(item) if script else None


def corrections_of(state: State, round_: str, item: int) -> list[Correction]:
    return [it for it in state.corrections.values() if (it.round, it.item) == (round_, item)]


def check_item(round_: Round, item: int) -> None:
    if not 1 <= item <= len(round_.plan.items):
        raise Refusal(f"{round_.plan.name} has no puzzle {item}")


def check_finalised(round_: Round) -> None:
    if not round_.finalised:
        raise Refusal(f"{round_.plan.name} is still being marked; finalise it first")
