"""The judges' queue: sheets in their minute, with all that the scanner found."""

from typing_extensions import TypedDict

from display.views.evidence import ScanJson, may_see_sheet, scan_view, solution_path
from judge.engine.actors import Actor
from judge.playoff.deadlines import standing_verdict
from judge.playoff.decisions import VerdictWord, verdict_word
from judge.playoff.heat import Attempt, Heat
from judge.state import State
from judge.verdicts.verdict import Verdict


class SheetDecision(TypedDict):
    verdict: VerdictWord
    by: str
    device: int
    undo: str | None


class Sheet(TypedDict):
    submission: int
    competitor: int
    name: str
    puzzle: int
    title: str
    attempt: int
    hand_at: int
    release_at: int
    needs_judge: bool
    decision: SheetDecision | None
    solution: str | None
    scans: list[ScanJson]
    taken: dict[str, str]
    """When each was taken, as "45 s after the hand". Empty unless the scanner's verdicts differ."""


def sheets_view(state: State, heat: Heat, actor: Actor) -> list[Sheet]:
    return [
        _sheet(state, heat, attempt, may_see_sheet(state, actor, attempt))
        for attempt in heat.open_attempts()
        if actor.covers(state.lane_of(attempt).desk)
    ]


def _sheet(state: State, heat: Heat, attempt: Attempt, shown: bool) -> Sheet:
    decision = attempt.decision
    return {
        "submission": attempt.number,
        "competitor": attempt.competitor,
        "name": state.name_of(attempt.competitor),
        "puzzle": heat.place_of(attempt.puzzle),
        "title": state.puzzles[attempt.puzzle].title,
        "attempt": sum(it.puzzle == attempt.puzzle for it in state.lane_of(attempt).attempts),
        "hand_at": heat.shown_at(heat.played_ms(attempt.hand_at)) or 0,
        "release_at": heat.shown_at(heat.release_ms(attempt)) or 0,
        "needs_judge": standing_verdict(heat, attempt) is None,
        "decision": decision
        and {
            "verdict": verdict_word(decision.correct),
            "by": decision.by.name,
            "device": decision.by.grant,
            "undo": state.journal.undoing(attempt, "decision"),
        },
        "solution": solution_path(attempt.puzzle) if shown else None,
        "scans": [scan_view(scan, 0, scan.finding) for scan in attempt.scans if shown],
        "taken": _taken(attempt) if shown else {},
    }


def _taken(attempt: Attempt) -> dict[str, str]:
    read = [it for it in attempt.scans if it.finding and it.verdict() is not Verdict.UNREADABLE]
    if len({it.verdicts for it in read}) < 2:
        return {}
    tapped_at = attempt.claimed_at or attempt.hand_at
    after = {it.number: round(((it.taken_at or it.at) - tapped_at) / 1000) for it in read}
    return {
        str(number): f"{abs(s)} s {'before' if s < 0 else 'after'} the hand"
        for number, s in sorted(after.items(), key=lambda it: it[1])
    }
