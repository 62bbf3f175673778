"""One answer at the marking desk, with all that a judge needs to settle it."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from display.views.evidence import BookletScan, solution_path
from display.views.marking import Decision
from display.views.parts import Proposal, proposal
from judge.marking.settling import (
    Gap,
    decision_on,
    is_held,
    lacks_detail,
    may_be_the_accepted,
    scans_of,
    standing,
    typed_marks,
)
from judge.rounds.booklet import Booklet, Mark, Outcome
from judge.rounds.round import Round
from judge.state import State
from judge.verdicts.findings import Written


class TypedMark(TypedDict):
    mark: Outcome
    words: str
    by: str
    second: bool


class SecondAnswer(TypedDict):
    """A reading that may be added to its puzzle's key."""

    answer: Written
    digest: str
    reading: str
    scan: str


class Answer(TypedDict):
    standing: Outcome | Gap
    note: str
    """Why it is doubtful, where neither the scan nor the entries tell."""
    detail: str
    """The mark in words, if it says more than its outcome."""
    proposal: Proposal | None
    second: SecondAnswer | None
    decision: Decision | None
    entries: list[TypedMark]
    solution: str
    scans: list[BookletScan]


def _words(mark: Mark | None) -> str:
    return str(mark) if mark and (mark.points is not None or mark.solved or mark.blank) else ""


def _note(round_: Round, booklet: Booklet, item: int) -> str:
    if standing(round_, booklet, item) is not Gap.DOUBTFUL:
        return ""
    if is_held(round_, booklet, item):
        return "Many sheets agree with this one against the key, so it waits for the director."
    if may_be_the_accepted(round_, booklet, item):
        return "A correction accepted another answer than the solution; see Queries."
    if lacks_detail(round_, booklet, item):
        if parts := round_.plan.counted.get(item):
            return f"It is not wholly right. Count the {parts.of} that are."
        return "It is not right. A wrong answer costs points, and no answer costs none."
    scans = scans_of(round_.plan, booklet, item)
    replied = any(old.scan.replies for it in scans for old in it.earlier)
    marked = replied or decision_on(booklet, item) or typed_marks(booklet, item)
    changed = marked and any(it.earlier for it in scans)
    return "The key has changed since a judge looked at this." if changed else ""


def answer_view(
    state: State,
    round_: Round,
    booklet: Booklet,
    item: int,
    scans: Sequence[BookletScan],
    second: SecondAnswer | None = None,
) -> Answer:
    made, puzzle = decision_on(booklet, item), state.puzzles[round_.plan.items[item - 1].puzzle]
    return {
        "standing": standing(round_, booklet, item),
        "note": _note(round_, booklet, item),
        "detail": _words(booklet.marks.get(item)),
        "proposal": proposal(round_, booklet, item),
        "second": second,
        "decision": {
            "mark": made.mark.outcome,
            "by": made.by,
            "undo": state.journal.undoing(made, "undone"),
        }
        if made
        else None,
        "entries": [
            {"mark": mark.outcome, "words": _words(mark), "by": it.by, "second": it.second}
            for it in booklet.entries.values()
            if (mark := it.marks.get(item))
        ],
        "solution": f"{solution_path(puzzle.number)}?key={puzzle.text_digest}",
        "scans": list(scans),
    }
