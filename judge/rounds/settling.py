"""Which mark follows from the record. Where witnesses disagree, a person must look."""

from collections.abc import Iterable
from enum import StrEnum

from judge.rounds.evidence import Decision, Mark
from judge.rounds.plan import RoundPlan
from judge.rounds.script import Script
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict

_SURE = {Verdict.CORRECT: Mark.RIGHT, Verdict.INCORRECT: Mark.WRONG}


class Gap(StrEnum):
    """Why an item has no mark."""

    MISSING = "missing"
    DOUBTFUL = "doubtful"
    DOUBLED = "doubled"
    ENTERED_ONCE = "entered_once"


def scans_of(plan: RoundPlan, script: Script, item: int) -> list[Scan]:
    """Oldest first, with those that were set aside."""
    puzzle = plan.items[item - 1].puzzle
    return [scan for scan in script.scans if scan.puzzle == puzzle]


def decision_on(script: Script, item: int) -> Decision | None:
    made = (it for it in reversed(script.decisions) if it.item == item and not it.undone)
    return next(made, None)


def standing(plan: RoundPlan, script: Script, item: int) -> Mark | Gap:
    part = plan.items[item - 1].part
    scans = [scan for scan in scans_of(plan, script, item) if not scan.aside]
    # An unreadable picture is taken to have been retaken.
    legible = [scan for scan in scans if scan.verdict(part) is not Verdict.UNREADABLE]
    doubled = len({scan.sheet for scan in legible}) > 1
    if decision := decision_on(script, item):
        seen = {scan.sheet for scan in legible if scan.seq < decision.seq}
        unseen = doubled and any(scan.sheet not in seen for scan in legible)
        return Gap.DOUBLED if unseen and not decision.final else decision.mark
    if doubled:
        return Gap.DOUBLED
    verdicts = {scan.verdict(part) for scan in legible}
    typed = {(it.by, it.second): mark for it in script.entries if (mark := it.mark(item))}
    said = [*typed.values(), *(_SURE[it] for it in verdicts if it in _SURE)]
    if not typed and (len(verdicts) != 1 or not said):
        return Gap.DOUBTFUL if scans else Gap.MISSING
    if Mark.RIGHT in said and len(set(said)) > 1:
        return Gap.DOUBTFUL
    if typed and plan.second_entry and len(said) < 2:
        return Gap.ENTERED_ONCE
    return Mark.MINOR_PROPOSED if Mark.MINOR_PROPOSED in said else said[0]


def settle(plan: RoundPlan, script: Script, items: Iterable[int]) -> None:
    """Bring `script.marks` up to date, after any change to the record of these items."""
    for item in items:
        if isinstance(found := standing(plan, script, item), Mark):
            script.marks[item] = found
        else:
            script.marks.pop(item, None)
