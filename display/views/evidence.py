"""A scan as judges see it, in a play-off or a round, and who may see it."""

from typing import Any, Literal

from typing_extensions import TypedDict

from judge.engine.actors import ENTRANTS, Actor, Role
from judge.marking.queries import may_see_booklet
from judge.playoff.heat import Attempt, Heat
from judge.rounds.round import Round
from judge.state import State
from judge.verdicts.findings import Finding, doubts_of, faults_of
from judge.verdicts.scan import UNOPENED, Scan
from judge.verdicts.verdict import Verdict

_IN_WORDS = {
    "shade": ("not shaded", "shaded"),
    "line": ("no line", "a line"),
    "border": ("no border", "a border"),
    "sticker": ("no sticker", "a sticker"),
}
_BESIDE = "wrong as read, but the answer may be drawn again on a page that was not read"
_UNOPENED = "wrong as read, but the page next to it could not be opened; look at the paper's back"


class Doubt(TypedDict):
    site: str
    box: tuple[float, float, float, float]
    read: str


class ScanJson(TypedDict):
    id: int
    puzzle: int | None
    sheet: int
    aside: bool
    verdict: Verdict | Literal["reading"]
    reason: str
    notation: str
    """How the marks were taken. Empty for the usual way."""
    taught_by: list[int]
    """The scans whose handwriting it was compared with."""
    distance: int | None
    photo: str
    straightened: str | None
    overlay: str | None
    beside: list[str]
    """Pages that were not read, and may hold this answer drawn again."""
    doubts: list[Doubt]
    faults: list[str]


class BookletScan(ScanJson):
    source: str
    owner: int | None
    """Whose the page is filed as, or a part of it."""
    others: list[int]
    """The other puzzles that are known to be on the page."""


def may_see_puzzles(actor: Actor, heat: Heat) -> bool:
    return actor.role is Role.DIRECTOR or (actor.role is Role.JUDGE and heat.opened)


def may_see_sheet(state: State, actor: Actor, attempt: Attempt) -> bool:
    heat = state.heats[attempt.heat]
    return may_see_puzzles(actor, heat) and actor.covers(state.lane_of(attempt).desk)


def may_see_round(actor: Actor, round_: Round) -> bool:
    return actor.role is Role.DIRECTOR or round_.over


def may_see_scan(state: State, actor: Actor, scan: Scan) -> bool:
    if scan.attempt:
        return may_see_sheet(state, actor, state.attempts[scan.attempt])
    round_ = state.round_of(scan.puzzle)
    if actor.role in ENTRANTS:  # A scan that was set aside may be someone else's.
        return bool(
            round_ and not scan.aside and may_see_booklet(state, actor, round_, scan.entrant)
        )
    if round_:
        own = not scan.entrant or actor.covers(state.desk_of(scan.entrant))
        return own and may_see_round(actor, round_)
    # An unknown page may be of a round that is running, and a stranger of a play-off.
    if actor.role is Role.DIRECTOR:
        return True
    neighbours = [state.round_of(state.scans[it].puzzle) for it in scan.fronts]
    if neighbours and all(it and may_see_round(actor, it) for it in neighbours):
        return True
    running = any(it.started_at is not None and it.ended_at is None for it in state.rounds.values())
    stranger = scan.aside and not state.journal.writer(scan, "aside")
    return not (running or stranger)


def may_see_page(state: State, actor: Actor, scan: Scan) -> bool:
    """For one who may see the scan. Another part of its picture may be filed as someone else's."""
    others = (it for it in state.filed(scan.picture) if it.entrant not in (0, scan.entrant))
    return actor.role not in ENTRANTS or all(may_see_scan(state, actor, it) for it in others)


def may_see_solution(state: State, actor: Actor, puzzle: int) -> bool | None:
    """None if the puzzle is in no round or heat."""
    if round_ := state.round_of(puzzle):
        return may_see_round(actor, round_)
    heats = [heat for heat in state.heats.values() if puzzle in heat.puzzles]
    return any(may_see_puzzles(actor, heat) for heat in heats) if heats else None


def solution_path(puzzle: int) -> str:
    return f"/api/puzzles/{puzzle}/solution.svg"


def scan_path(number: int, picture: str, part: int = 0) -> str:
    return f"/api/scans/{number}/{picture}" + f"?part={part}" * bool(part)


def _overlay_path(scan: Scan, part: int) -> str:
    """Pages keep a picture by its path, so each edition has its own."""
    path = scan_path(scan.number, "overlay.svg", part)
    return path + f"{'&' if part else '?'}edition={len(scan.earlier)}" * bool(scan.earlier)


def scan_view(scan: Scan, part: int, finding: Finding | None) -> ScanJson:
    unread = scan.attempt and not scan.verdicts
    beside = [it for it in scan.beside if it != UNOPENED]
    read = finding and finding.straightened
    view: ScanJson = {
        "id": scan.number,
        "puzzle": scan.puzzle or None,
        "sheet": scan.sheet,
        "aside": scan.aside,
        "verdict": "reading" if unread else scan.verdict(part),
        "reason": "",
        "notation": finding.notation if finding else "",
        "taught_by": list(finding.taught_by) if finding else [],
        "distance": finding.distance if finding else None,
        "photo": scan_path(scan.number, "photo"),
        "straightened": scan_path(scan.number, "straightened") if read else None,
        "overlay": _overlay_path(scan, part) if read else None,
        "beside": [],
        "doubts": _doubts(finding) if finding else [],
        "faults": [str(fault) for fault in faults_of(finding)] if finding else [],
    }
    if finding and scan.beside and finding.verdict is Verdict.INCORRECT:
        view["reason"] = _BESIDE if beside else _UNOPENED
    elif finding:
        view["reason"] = "; ".join(filter(None, (*scan.flags, finding.reason)))
    if scan.verdict(part) is not Verdict.CORRECT:
        view["beside"] = [scan_path(it, "photo") for it in beside]
    return view


def _doubts(finding: Finding) -> list[Doubt]:
    stored: Any = finding.doubts
    reading: Any = finding.reading or {}
    return [
        {
            "site": doubt.name,
            "box": doubt.box,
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
