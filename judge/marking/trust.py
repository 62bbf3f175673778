"""How far the scanner can be trusted: a random sample of its verdicts, and what judges found."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from judge.engine.actors import Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Flag, Number
from judge.marking.counts import count_of
from judge.marking.settling import decision_on, settle_everyone
from judge.refusal import Refusal
from judge.rounds.round import OnRound, Round
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Look
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State

_SHARE = 0.02
_FEWEST = 3  # In a small field the share is larger: this many, if everybody wrote on the puzzle.


class Unreviewed(NamedTuple):
    """An answer with ink, to which the scanner gave a mark by itself."""

    entrant: int
    item: int
    sampled: bool
    overturned: bool | None
    """None until a judge has decided it."""


def unreviewed(state: State, round_: Round) -> Iterator[Unreviewed]:
    share, items = max(_SHARE, _FEWEST / max(len(state.entrants(round_)), 1)), round_.marked_items
    for entrant, booklet in round_.booklets.items():
        kept = (it for it in booklet.scans.values() if not it.aside)
        read = [it for it in kept if Verdict.UNREADABLE not in it.verdicts]
        first = {it.puzzle: it for it in reversed(read)}
        for item in items if first else ():
            planned = round_.plan.items[item - 1]
            scan, part = first.get(planned.puzzle), planned.part
            verdict = scan and scan.verdict(part)
            if scan and (count := count_of(round_, scan, part)) and count.sure:
                made = decision_on(booklet, item) if item in booklet.marks else None
                overturned = made.mark.gist != count.mark.gist if made else None
                yield Unreviewed(entrant, item, _lot(scan) < share, overturned)
            elif scan and verdict in (Verdict.CORRECT, Verdict.INCORRECT):
                made = decision_on(booklet, item) if item in booklet.marks else None
                if made or scan.triage_of(part).look is not Look.BLANK:
                    overturned = made.mark.right != (verdict is Verdict.CORRECT) if made else None
                    yield Unreviewed(entrant, item, _lot(scan) < share, overturned)


def _lot(scan: Scan) -> float:
    """From a hash, so it is the same after a restart and nobody can choose it."""
    return int((scan.reading or scan.picture)[:8], 16) / 16**8


class DistrustScanner(OnRound, Action):
    """Sends all of a puzzle's sheets with ink to judges, also those that are scanned later."""

    kind = "distrust_scanner"
    puzzle: Number
    distrust: Flag = True

    def in_effect(self, state: State) -> bool:
        return (self.puzzle in state.round(self.round).distrusted) == self.distrust

    def check(self, state: State, actor: Actor, now: int) -> None:
        round_ = state.round(self.round)
        if self.puzzle not in round_.plan.places:
            raise Refusal(f"{round_.plan.name} has no such puzzle")
        if round_.finalised:
            raise Refusal(f"{round_.plan.name} is finalised; reopen it first")

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        self.check(state, actor, now)

    def told(self, state: State) -> str:
        whom = "sent wholly to judges" if self.distrust else "given back to the scanner"
        return f"{self.round_name(state)}: {state.puzzles[self.puzzle].title} was {whom}"

    def apply(self, state: State, edit: Edit) -> None:
        round_ = state.rounds[self.round]
        if self.distrust:
            edit.put(round_.distrusted, self.puzzle, True)
        else:
            edit.drop(round_.distrusted, self.puzzle)
        edit.derive(settle_everyone, round_, self.puzzle)
