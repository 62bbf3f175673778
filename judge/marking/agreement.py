"""Answers that many sheets agree on. Against an answer key, they stop its zeros."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from judge.engine.actors import SERVERS, Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Flag, Number, Text
from judge.marking.rereading import after_return
from judge.marking.settling import settle_everyone
from judge.refusal import Refusal
from judge.rounds.round import Agreement, OnRound, Round, Survey
from judge.verdicts.consensus import FEWEST
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Look
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State


def voices(round_: Round) -> dict[int, list[Scan]]:
    """By puzzle, one scan with ink for each entrant, and none that may be a copy."""
    found: dict[int, dict[int, Scan]] = defaultdict(dict)
    for entrant, booklet in round_.booklets.items():
        for scan in booklet.scans.values():
            read = scan.reading and len(scan.verdicts) == 1
            if read and not (scan.aside or scan.flags or after_return(round_, scan)):
                blank = scan.triage_of(0).look is Look.BLANK
                if not blank and scan.verdicts[0] is not Verdict.UNREADABLE:
                    found[scan.puzzle][entrant] = scan
    return {puzzle: [*scans.values()] for puzzle, scans in found.items()}


def passed(scans: list[Scan]) -> list[Scan]:
    return [it for it in scans if it.verdicts[0] is Verdict.CORRECT]


def basis_of(scans: list[Scan]) -> str:
    """A digest of the readings to compare. Empty while too few have failed to agree on anything."""
    if len(scans) - len(passed(scans)) < FEWEST:
        return ""
    return hashlib.sha256("".join(it.key + it.reading for it in scans).encode()).hexdigest()[:12]


def uncompared(state: State, round_: Round) -> list[int]:
    """The puzzles with an answer key whose sheets may yet turn out to agree against it."""
    keyed = [it for it in round_.plan.places if state.puzzles[it].has_key]
    scans = voices(round_) if keyed else {}
    return [
        it
        for it in keyed
        if round_.plan.places[it][0] not in round_.rulings
        and basis_of(scans.get(it, [])) not in ("", round_.surveys.get(it, Survey()).basis)
    ]


def unsettled(round_: Round) -> Iterator[tuple[int, Agreement]]:
    """With their puzzles, those that the director has yet to rule on."""
    for puzzle, survey in round_.surveys.items():
        items = round_.plan.places.get(puzzle, ())
        if items and items[0] not in round_.rulings:
            yield from ((puzzle, it) for it in survey.found if (puzzle, it.id) not in round_.upheld)


def hold_zeros(edit: Edit, round_: Round, puzzle: int) -> None:
    survey = round_.surveys.get(puzzle, Survey())
    against = (it for it in survey.found if survey.stops and (puzzle, it.id) not in round_.upheld)
    held = frozenset(scan for it in against for scan in it.scans)
    if held != round_.held.get(puzzle, frozenset()):
        if held:
            edit.put(round_.held, puzzle, held)
        else:
            edit.drop(round_.held, puzzle)
        settle_everyone(edit, round_, puzzle)


class NoteAgreement(OnRound, Action):
    """The readings are not in the log, so the server compares them and says what it found."""

    kind = "note_agreement"
    roles = SERVERS
    irreversible = "the director rules on it instead"
    puzzle: Number
    basis: Text
    agreed: tuple[Agreement, ...] = ()
    stops: Flag = False

    @property
    def _survey(self) -> Survey:
        return Survey(self.basis, self.agreed, self.stops)

    def in_effect(self, state: State) -> bool:
        return state.round(self.round).surveys.get(self.puzzle, Survey()) == self._survey

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_ = state.round(self.round)
        if round_.finalised or self.puzzle not in round_.plan.places:
            raise Refusal("that puzzle is not being marked")

    def told(self, state: State) -> str:
        known = {it.id for it in state.rounds[self.round].surveys.get(self.puzzle, Survey()).found}
        if not self.stops or known.issuperset(it.id for it in self.agreed):
            return ""
        return f"Many sheets of {state.puzzles[self.puzzle].title} agree against its key"

    def apply(self, state: State, edit: Edit) -> None:
        round_ = state.rounds[self.round]
        edit.put(round_.surveys, self.puzzle, self._survey)
        hold_zeros(edit, round_, self.puzzle)
