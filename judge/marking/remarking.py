"""Scans that were marked by a key which has since changed, and their marking again."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from judge.engine.actors import SERVERS, Actor
from judge.engine.journal import Edit
from judge.engine.messages import Action, Hash, Number, Text
from judge.marking.pages import booklet_scan, note_copy
from judge.marking.settling import settle_puzzle
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal
from judge.rounds.round import Round
from judge.verdicts.findings import Finding, answer_of, faults_of
from judge.verdicts.scan import Carried, Scan, Strokes, Superseded, Upset
from judge.verdicts.triage import Triage
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State

_MAY_BE_MISREAD = 6  # Sites.


def is_stale(state: State, scan: Scan) -> bool:
    read = any(it is not Verdict.UNREADABLE for it in scan.verdicts)
    return read and not scan.aside and scan.key != state.puzzles[scan.puzzle].text_digest


def stale_scans(state: State, round_: Round) -> list[Scan]:
    scans = (scan for booklet in round_.booklets.values() for scan in booklet.scans.values())
    return [scan for scan in scans if is_stale(state, scan)]


def upset(puzzle: Puzzle, old: Finding, new: Finding) -> Upset:
    """Which marks a person may have given only because of the old key. `puzzle` has the new one."""
    turned = new.verdict is not old.verdict
    # The old reading is put to the new key, since a second reading may differ by itself.
    moved = puzzle.check(answer_of(old)) != faults_of(old)
    near = not new.faults or (new.distance or 0) <= _MAY_BE_MISREAD
    return Upset(
        right=(turned and new.verdict is Verdict.INCORRECT) or (moved and bool(new.faults)),
        wrong=(turned and new.verdict is Verdict.CORRECT)
        or (moved and near and new.verdict is not Verdict.INCORRECT),
    )


class MarkAgain(Action):
    """What was said before stays with the scan, for the trace."""

    kind = "mark_again"
    roles = SERVERS
    irreversible = "undo the change of the key instead"
    scan: Number
    key: Text
    reading: Hash
    verdicts: tuple[Verdict, ...]
    triage: tuple[Triage, ...] = ()
    upsets: tuple[Upset, ...] = ()
    """By part."""
    carried: tuple[Carried, ...] = ()
    strokes: Strokes = ""
    copy_of: int = 0

    def check(self, state: State, actor: Actor, now: int) -> None:
        scan = booklet_scan(state, self.scan)
        round_ = state.round_of(scan.puzzle)
        if not (round_ and scan.entrant and is_stale(state, scan)) or round_.finalised:
            raise Refusal(f"scan {self.scan} is not waiting to be marked again")
        if self.key != state.puzzles[scan.puzzle].text_digest:
            raise Refusal("the key has changed again")

    def told(self, state: State) -> str:
        title = state.puzzles[state.scans[self.scan].puzzle].title
        return f"A scan of {title} was marked again, since its key had changed"

    def apply(self, state: State, edit: Edit) -> None:
        scan = state.scans[self.scan]
        before = Superseded(replace(scan), edit.seq, edit.at, self.upsets)
        edit.set(scan, earlier=(*scan.earlier, before), replies={}, carried=self.carried)
        edit.set(scan, key=self.key, reading=self.reading, strokes=self.strokes or scan.strokes)
        edit.set(scan, verdicts=self.verdicts, triage=self.triage)
        if twin := state.scans.get(self.copy_of):
            note_copy(state, edit, scan, scan.entrant, twin)
        if round_ := state.round_of(scan.puzzle):
            settle_puzzle(edit, round_, round_.booklets[scan.entrant], scan.puzzle)
