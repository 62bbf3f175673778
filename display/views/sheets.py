"""The judges' queue: sheets in their minute, with all that the scanner found."""

from typing import Any

from display.feed import View
from display.views.race import shown_at, verdict_word
from judge.championship.state import State
from judge.findings import doubts_of, faults_of
from judge.playoff.attempt import Attempt, Finding, Scan
from judge.playoff.heat import Heat
from judge.playoff.minute import standing_verdict
from judge.roles import Actor, Role
from judge.verdict import Verdict

_IN_WORDS = {
    "shade": ("not shaded", "shaded"),
    "line": ("no line", "a line"),
    "border": ("no border", "a border"),
    "sticker": ("no sticker", "a sticker"),
}


def may_see_puzzles(actor: Actor, heat: Heat) -> bool:
    return actor.role is Role.DIRECTOR or (actor.role is Role.JUDGE and heat.opened)


def may_see_sheet(state: State, actor: Actor, attempt: Attempt) -> bool:
    heat = state.heats[attempt.heat]
    return may_see_puzzles(actor, heat) and actor.covers(state.lane_of(attempt).desk)


def sheets_view(state: State, heat: Heat, actor: Actor) -> list[View]:
    return [
        _sheet(state, heat, attempt, may_see_sheet(state, actor, attempt))
        for attempt in heat.open_attempts()
        if actor.covers(state.lane_of(attempt).desk)
    ]


def _sheet(state: State, heat: Heat, attempt: Attempt, shown: bool) -> View:
    decision = attempt.decision
    return {
        "submission": attempt.number,
        "competitor": attempt.competitor,
        "name": state.name_of(attempt.competitor),
        "puzzle": heat.place_of(attempt.puzzle),
        "title": state.puzzles[attempt.puzzle].title,
        "attempt": sum(it.puzzle == attempt.puzzle for it in state.lane_of(attempt).attempts),
        "hand_at": shown_at(heat, heat.race_ms(attempt.hand_at)),
        "release_at": shown_at(heat, heat.due_ms(attempt)),
        "needs_judge": standing_verdict(heat, attempt) is None,
        "decision": decision
        and {"verdict": verdict_word(decision.correct), "by": decision.by.name},
        "solution": f"/api/puzzles/{attempt.puzzle}/solution.svg" if shown else None,
        "scans": [_scan(scan) for scan in attempt.scans if shown],
    }


def _scan(scan: Scan) -> View:
    view: View = {
        "id": scan.number,
        "verdict": "reading",
        "reason": "",
        "photo": f"/api/scans/{scan.number}/photo",
        "straightened": None,
        "overlay": None,
        "doubts": [],
        "faults": [],
    }
    if finding := scan.finding:
        flagged = scan.flags and finding.verdict is not Verdict.UNREADABLE
        view["verdict"] = (Verdict.REVIEW if flagged else finding.verdict).value
        view["reason"] = "; ".join(filter(None, (*scan.flags, finding.reason)))
        view["doubts"] = doubts_view(finding)
        view["faults"] = [str(fault) for fault in faults_of(finding)]
        if finding.straightened:
            view["straightened"] = f"/api/scans/{scan.number}/straightened"
            view["overlay"] = f"/api/scans/{scan.number}/overlay.svg"
    return view


def doubts_view(finding: Finding) -> list[View]:
    stored: Any = finding.doubts
    reading: Any = finding.reading or {}
    return [
        {
            "site": doubt.name,
            "box": list(doubt.box),
            "read": _read(reading, it["layer"], doubt.name),
        }
        for doubt, it in zip(doubts_of(finding), stored, strict=True)
    ]


def _read(reading: dict[str, dict[str, int | str]], layer: str, site: str) -> str:
    value = reading.get(layer, {}).get(site)
    if layer in _IN_WORDS and value in (None, 1):
        return _IN_WORDS[layer][value is not None]
    # A reading leaves out a mark that is illegible, or that the puzzle has no use for.
    return "blank or unclear" if value is None else str(value)
