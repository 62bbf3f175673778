"""Which of a competitor's sheets show how they write.

This follows from the marks as they stand, so an undo or a correction withdraws a sheet.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from judge.marking.rereading import read_scan
from judge.marking.settling import decision_on
from judge.rounds.booklet import RIGHT
from judge.rounds.round import Round
from judge.verdicts.scan import Scan
from judge.verdicts.triage import WHOLE, Reply

if TYPE_CHECKING:
    from judge.state import State


class Teacher(NamedTuple):
    scan: Scan
    right: bool
    confirmed: tuple[tuple[int, int], ...]
    """Of a sheet that is not right: the crops that hold what was asked, by part and number."""


def teachers(state: State, competitor: int, puzzle: int) -> list[Teacher]:
    """For reading their sheet of this puzzle, with the newest first. A team has no one writer.

    No sheet of the same round teaches, so the order of a stack's pages makes no difference.
    """
    own = state.round_of(puzzle)
    if own and own.plan.teams:
        return []
    fingerprint = state.puzzles[puzzle].fingerprint
    found = (
        teacher
        for round_ in state.rounds.values()
        if round_ is not own and not round_.plan.teams
        for teacher in _of_round(round_, competitor)
        if state.puzzles[teacher.scan.puzzle].fingerprint != fingerprint
    )
    return sorted(found, key=lambda it: -it.scan.number)


def _of_round(round_: Round, competitor: int) -> Iterator[Teacher]:
    if booklet := round_.booklets.get(competitor):
        for items in round_.plan.places.values():
            scan = read_scan(round_, booklet, items[0])
            if scan and not scan.flags:  # A flagged sheet may be another person's work.
                right = all(booklet.marks.get(item) == RIGHT for item in items)
                # A decision on the whole sheet overrules what was said of its crops.
                parts = {
                    round_.plan.items[n - 1].part for n in items if not decision_on(booklet, n)
                }
                confirmed = tuple(
                    (part, crop)
                    for part, crop in scan.all_replies()
                    if part in parts and crop != WHOLE and scan.reply(part, crop) is Reply.RIGHT
                )
                if right or confirmed:
                    yield Teacher(scan, right, () if right else confirmed)
