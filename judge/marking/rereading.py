"""New marks from stored readings, with no new scan. What cannot be told is left to a person."""

from collections.abc import Mapping
from typing import NamedTuple

from judge.marking.settling import scans_of
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import site_name
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal
from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.round import Round
from judge.verdicts.findings import Finding, Written, answer_of, doubts_of, written_out
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict

_NEAR = 2  # Sites by which a misreading may differ from the answer that was written.


class Marked(NamedTuple):
    mark: Outcome
    by_person: bool
    finding: Finding | None


class Reread(NamedTuple):
    marks: dict[int, Outcome]
    unsure: list[int]
    """Entrants whose marks are left, although they might deserve to change."""
    answer: Written | None = None
    """One that was added, and that the puzzle does not accept yet."""


def after_return(round_: Round, scan: Scan) -> bool:
    """Such a scan proves nothing, since the paper may have been altered."""
    return round_.returned_at is not None and scan.at > round_.returned_at


def read_scan(round_: Round, booklet: Booklet, item: int) -> Scan | None:
    """The newest legible scan. Of two different sheets, neither speaks for the entrant."""
    part = round_.plan.items[item - 1].part
    legible = [
        scan
        for scan in scans_of(round_.plan, booklet, item)
        if scan.verdicts
        and not (scan.aside or after_return(round_, scan))
        and scan.verdict(part) is not Verdict.UNREADABLE
    ]
    return legible[-1] if len({scan.sheet for scan in legible}) == 1 else None


def rejudged(puzzle: Puzzle, sheets: Mapping[int, Marked]) -> Reread:
    """Put each reading to the rules as they are now. A person's mark is never overturned."""
    found = Reread({}, [])
    for entrant, (mark, by_person, finding) in sheets.items():
        if finding is None or not finding.reading:
            found.unsure.append(entrant)
        elif (right := not puzzle.check(answer_of(finding))) != (mark is Outcome.RIGHT):
            unproved = not right and puzzle.unconfirmed()
            if (
                by_person or unproved or finding.doubts or finding.notation
            ):  # Another notation may fit now.
                found.unsure.append(entrant)
            else:
                found.marks[entrant] = Outcome.RIGHT if right else Outcome.WRONG
    return found


def with_answer(puzzle: Puzzle, sheets: Mapping[int, Marked], like: int) -> Reread:
    """Make right every reading that equals the one on `like`'s sheet."""
    model = sheets[like].finding if like in sheets else None
    if model is None or not model.reading:
        raise Refusal("that sheet has no stored reading; rejudge each such sheet by eye")
    wanted, misfits = puzzle.understand(answer_of(model))
    if misfits:
        raise Refusal(f"that reading cannot be an answer: {misfits[0]}")
    if wanted == puzzle.understand({})[0]:
        raise Refusal("that sheet is blank; to give everyone the points, credit the puzzle")
    faults = puzzle.check(answer_of(model))
    found = Reread({}, [], written_out(answer_of(model)) if faults else None)
    for entrant, (mark, _, finding) in sheets.items():
        if mark is Outcome.RIGHT:
            continue
        if finding is None or not finding.reading:
            found.unsure.append(entrant)
            continue
        answer, misfits = puzzle.understand(answer_of(finding))
        differing = _differing(answer, wanted)
        if not differing and not misfits:
            found.marks[entrant] = Outcome.RIGHT
        elif (
            len(differing - {doubt.name for doubt in doubts_of(finding)}) <= _NEAR
            or puzzle.check(answer_of(finding)) == faults  # It may be another notation.
        ):
            found.unsure.append(entrant)
    return found


def _differing(one: Answer, other: Answer) -> set[str]:
    return {
        site_name(site)
        for layer in one.keys() | other.keys()
        for site, _ in one.get(layer, {}).items() ^ other.get(layer, {}).items()
    }
