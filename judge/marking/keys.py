"""Changes to an answer key while its round is marked. Nothing that is printed changes."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from judge.engine.actors import JUDGES, Actor, Forbidden, Role
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Number, Text
from judge.marking.agreement import hold_zeros, unsettled
from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats import dumps, parse
from judge.puzzles.genres import KEYED
from judge.puzzles.puzzle import Board, Puzzle
from judge.refusal import Refusal
from judge.rounds.round import OnRound, Round
from judge.verdicts.findings import Written, read_back

if TYPE_CHECKING:
    from judge.state import State


def _keyed(state: State, number: int) -> Puzzle:
    old = state.puzzles[number]
    if old.genre != KEYED:
        raise Refusal(f"{old.title} is marked by its rules, and has no answer key")
    return parse(old.text, old.file).puzzle


def _text_with(puzzle: Puzzle, **changes: Any) -> str:
    clues = {name: getattr(puzzle, name) for name in puzzle.stated()}
    new = type(puzzle).build(puzzle.rows, puzzle.columns, **clues | changes)
    new.title, new.author, new.points = puzzle.title, puzzle.author, puzzle.points
    if new.fingerprint != puzzle.fingerprint:
        raise Refusal("that would change what is printed")
    return dumps(Board(new))


def _understood(puzzle: Puzzle, written: Written) -> Answer:
    try:
        answer = read_back(written)
    except ValueError as error:
        raise Refusal(f"that cannot be an answer: {error}") from None
    if not any(answer.values()):
        raise Refusal("that answer is blank")
    if not puzzle.check(answer):
        raise Refusal("the key accepts that answer already")
    if not answer.keys() <= puzzle.layers.keys():
        raise Refusal("that answer has a kind of mark that the puzzle does not")
    if misfits := puzzle.understand(answer)[1]:
        raise Refusal(f"that cannot be an answer: {misfits[0]}")
    return answer


def with_second_answer(state: State, number: int, written: Written) -> str:
    """The puzzle's text. Whether its key is confirmed stays as it was."""
    puzzle: Any = _keyed(state, number)
    return _text_with(puzzle, solution=(*puzzle.solution, _understood(puzzle, written)))


def _with_only_answer(state: State, number: int, written: Written) -> str:
    puzzle: Any = _keyed(state, number)
    answer, more = _understood(puzzle, written), {}
    if not puzzle.solution:  # The other kinds of mark were a guess at what to read.
        used = (it for it in puzzle.marks.split(",") if answer.get(it.split()[0].removesuffix("s")))
        more = {"marks": ",".join(used).strip(), "optional": "", "alternatives": ""}
    return _text_with(puzzle, solution=(answer,), confirmed=True, **more)


def put_key(state: State, edit: Edit, number: int, text: str) -> None:
    edit.put(state.puzzles, number, state.puzzles[number].model_copy(update={"text": text}))


def is_ruled_on(state: State, number: int) -> bool:
    """Whether its key was changed while it was marked, which its file knows nothing of."""
    steps = (*state.journal.of_kind(KeyRuled.kind), *state.journal.of_kind("puzzle_corrected"))
    changes = (it for step in steps if not step.undone for it in step.changes)
    return any(it.target is state.puzzles and it.key == number for it in changes)


class _OnKey(OnRound, Command):
    puzzle: Number
    digest: Text
    """Of the puzzle that was looked at."""

    def _open(self, state: State) -> Round:
        round_ = _being_marked(state, self.round)
        if self.puzzle not in round_.plan.places:
            raise Refusal(f"{round_.plan.name} has no such puzzle")
        if self.digest != state.puzzles[self.puzzle].text_digest:
            raise Refusal("its key has changed meanwhile; look at it again")
        return round_

    def _ruled(self, state: State, what: str, text: str = "", upheld: str = "") -> list[Event]:
        old = state.puzzles[self.puzzle]
        said = {"what": f"{old.title}: {what}", "text": text * (text != old.text)}
        return [KeyRuled(round=self.round, puzzle=self.puzzle, upheld=upheld, **said)]


def _being_marked(state: State, key: str) -> Round:
    if (round_ := state.round(key)).finalised:
        raise Refusal(f"{round_.plan.name} is finalised; correct it at Queries, or reopen it")
    return round_


class KeyRuling(StrEnum):
    REPLACE = "replace"  # The shared answer is the key.
    ADD = "add"  # It is a second answer.
    UPHOLD = "uphold"  # It is wrong.


class RuleOnAgreement(_OnKey):
    kind = "rule_on_agreement"
    agreement: Text
    ruling: KeyRuling

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        found = {(n, it.id): it for n, it in unsettled(self._open(state))}
        if not (shared := found.get((self.puzzle, self.agreement))):
            raise Refusal("that has been settled, or other scans have changed it; look again")
        many = f"the answer on {len(shared.scans)} sheets"
        if self.ruling is KeyRuling.REPLACE:
            text = _with_only_answer(state, self.puzzle, shared.answer)
            return self._ruled(state, f"{many} was made its key", text)
        if self.ruling is KeyRuling.ADD:
            text = with_second_answer(state, self.puzzle, shared.answer)
            return self._ruled(state, f"{many} was added to its key", text)
        unconfirmed = state.puzzles[self.puzzle].has_key and state.puzzles[self.puzzle].unconfirmed
        text = _text_with(_keyed(state, self.puzzle), confirmed=True) if unconfirmed else ""
        return self._ruled(state, f"{many} was ruled wrong", text, shared.id)


class AddAnswer(_OnKey):
    """A second answer, which a person has checked on one sheet, counts for every sheet."""

    kind = "add_answer"
    roles = JUDGES
    answer: Annotated[Written, Field(max_length=20)]

    def is_ruling(self, state: State) -> bool:
        return True

    def authorise(self, state: State, actor: Actor) -> None:
        if not may_add_answers(actor, state.round(self.round)):
            raise Forbidden("only a judge of all desks may add an answer, once the round has ended")

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        self._open(state)
        text = with_second_answer(state, self.puzzle, self.answer)
        return self._ruled(state, "an answer was added to its key", text)


def may_add_answers(actor: Actor, round_: Round) -> bool:
    return actor.role is Role.DIRECTOR or (round_.over and not actor.desks)


class NameMarks(_OnKey):
    """What to read from the scans of a puzzle that has no key yet."""

    kind = "name_marks"
    marks: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        self._open(state)
        puzzle = _keyed(state, self.puzzle)
        if not state.puzzles[self.puzzle].awaits_key:
            raise Refusal("that puzzle has a key, or is marked by eye")
        text = _text_with(puzzle, marks=self.marks, optional="", alternatives="")
        if text == state.puzzles[self.puzzle].text:
            return []
        return self._ruled(state, f"its answers are read as {self.marks}", text)


class KeyRuled(OnRound, Event):
    kind = "key_ruled"
    puzzle: int
    what: str
    text: str = ""
    """The puzzle's file, if that has changed."""
    upheld: str = ""
    """The agreement that was ruled wrong, if any."""

    def told(self, state: State) -> str:
        return self.what

    def apply(self, state: State, edit: Edit) -> None:
        round_ = state.rounds[self.round]
        if self.text:
            put_key(state, edit, self.puzzle, self.text)
        if self.upheld:
            edit.put(round_.upheld, (self.puzzle, self.upheld), True)
            edit.derive(hold_zeros, round_, self.puzzle)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _being_marked(state, self.round)
