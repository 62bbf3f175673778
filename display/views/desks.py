"""What proctors and stations know beyond the public: the hand, and whether its scan was read."""

from display.feed import View
from judge.playoff.heat import Heat, Lane
from judge.state import State
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict


def desk_view(state: State, heat: Heat, lane: Lane) -> View:
    hand = lane.open_attempt
    return {
        "puzzle": heat.puzzle_of(lane),
        "submission": hand and hand.number,
        "undo": hand and state.journal.undoing(hand, "void"),
        "scan": legibility(hand.scans[-1]) if hand and hand.scans else None,
    }


def legibility(scan: Scan) -> View:
    """The same whether a sheet is right, wrong or doubtful. A readable one may have advice."""
    if scan.finding is None:
        return {"id": scan.number, "status": "reading", "reason": ""}
    if scan.finding.verdict is Verdict.UNREADABLE:
        return {"id": scan.number, "status": "unreadable", "reason": scan.finding.reason}
    return {"id": scan.number, "status": "readable", "reason": scan.finding.advice}
