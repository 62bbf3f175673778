"""What proctors and stations know beyond the public: the hand, and whether its scan was read."""

from typing import Literal

from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from judge.engine.actors import Actor, Role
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
    lost_ms: SkipJsonSchema[int]
    """This and the credit are for the director only."""
    credit_ms: SkipJsonSchema[int]


def desk_view(state: State, heat: Heat, lane: Lane, actor: Actor) -> StaffLane:
    hand = lane.open_attempt
    view: StaffLane = {
        "puzzle": heat.puzzle_of(lane),
        "submission": hand.number if hand else None,
        "undo": state.journal.undoing(hand, "void") if hand else None,
        "scan": legibility(hand.scans[-1]) if hand and hand.scans else None,
    }
    if actor.role is Role.DIRECTOR:
        view |= {"lost_ms": lane.lost_ms, "credit_ms": lane.credit_ms}
    return view


def legibility(scan: Scan) -> Legibility:
    """The same whether a sheet is right, wrong or doubtful. A readable one may have advice."""
    if scan.finding is None:
        return {"id": scan.number, "status": "reading", "reason": ""}
    if scan.finding.verdict is Verdict.UNREADABLE:
        return {"id": scan.number, "status": "unreadable", "reason": scan.finding.reason}
    return {"id": scan.number, "status": "readable", "reason": scan.finding.advice}
