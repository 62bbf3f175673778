"""What proctors and stations know beyond the public: the hand, and whether its scan was read."""

from typing import Literal

from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from judge.playoff.heat import Heat, Lane
from judge.state import State
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict


class Legibility(TypedDict):
    id: int
    status: Literal["reading", "readable", "unreadable"]
    reason: str


class StaffLane(TypedDict, total=False):
    """The public's lanes have none of these, and so nor has the schema."""

    puzzle: SkipJsonSchema[int | None]
    submission: SkipJsonSchema[int | None]
    undo: SkipJsonSchema[str | None]
    scan: SkipJsonSchema[Legibility | None]
    referred: SkipJsonSchema[bool]
    """Whether a tap waits for the director."""
    credit_ms: SkipJsonSchema[int]


def desk_view(state: State, heat: Heat, lane: Lane) -> StaffLane:
    hand, tap = lane.open_attempt, heat.referred_hand(lane.competitor)
    undo = state.journal.undoing(heat.referrals, tap.number) if tap else None
    return {
        "puzzle": heat.puzzle_of(lane),
        "submission": hand.number if hand else None,
        "undo": state.journal.undoing(hand, "void") if hand else undo,
        "scan": legibility(hand.scans[-1]) if hand and hand.scans else None,
        "referred": bool(tap),
        "credit_ms": lane.credit_ms,
    }


def legibility(scan: Scan) -> Legibility:
    """The same whether a sheet is right, wrong or doubtful. A readable one may have advice."""
    if scan.finding is None:
        return {"id": scan.number, "status": "reading", "reason": ""}
    if scan.finding.verdict is Verdict.UNREADABLE:
        return {"id": scan.number, "status": "unreadable", "reason": scan.finding.reason}
    return {"id": scan.number, "status": "readable", "reason": scan.finding.advice}
