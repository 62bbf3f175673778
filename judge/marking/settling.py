"""Which mark follows from the record. Where scans and people disagree, a judge must look."""

from collections.abc import Iterable
from enum import StrEnum

from judge.engine.journal import Edit
from judge.marking.counts import counted_anew
from judge.marking.replies import mark_from
from judge.rounds.booklet import BLANK, Booklet, Decision, Mark, Outcome
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Look
from judge.verdicts.verdict import Verdict


class Gap(StrEnum):
    """Why an item has no mark."""

    MISSING = "missing"
    DOUBTFUL = "doubtful"
    DOUBLED = "doubled"
    ENTERED_ONCE = "entered_once"


def scans_of(plan: RoundPlan, booklet: Booklet, item: int) -> list[Scan]:
    """Oldest first, with those that were set aside."""
    puzzle = plan.items[item - 1].puzzle
    return [scan for scan in booklet.scans.values() if scan.puzzle == puzzle]


def decision_on(booklet: Booklet, item: int) -> Decision | None:
    made = (it for it in reversed(booklet.decisions) if it.item == item and not it.undone)
    return next(made, None)


def typed_marks(booklet: Booklet, item: int) -> list[Mark]:
    """The last word of each typist."""
    entries = booklet.entries.values()
    return [*{it.typist: it.marks[item] for it in entries if item in it.marks}.values()]


def standing(round_: Round, booklet: Booklet, item: int) -> Outcome | Gap:
    found = booklet.marks.get(item) or _settled(round_, booklet, item)
    return found.outcome if isinstance(found, Mark) else found


def is_held(round_: Round, booklet: Booklet, item: int) -> bool:
    """Whether it agrees with many others against the key, so that it waits for the director."""
    held = round_.held.get(round_.plan.items[item - 1].puzzle)
    return bool(held and any(n in held and not it.aside for n, it in booklet.scans.items()))


def _settled(round_: Round, booklet: Booklet, item: int) -> Mark | Gap:
    found = _on_the_record(round_, booklet, item)
    if isinstance(found, Mark) and not round_.says_enough(item, found):
        return Gap.DOUBTFUL
    if isinstance(found, Gap) or found.right or not (round_.held or round_.accepted):
        return found
    decision = decision_on(booklet, item)
    if is_held(round_, booklet, item) and not (decision and decision.final):
        return Gap.DOUBTFUL
    return Gap.DOUBTFUL if may_be_the_accepted(round_, booklet, item) else found


def lacks_detail(round_: Round, booklet: Booklet, item: int) -> bool:
    """Whether it is known not to be right, and waits for a judge to say more."""
    found = _on_the_record(round_, booklet, item)
    return isinstance(found, Mark) and not round_.says_enough(item, found)


def may_be_the_accepted(round_: Round, booklet: Booklet, item: int) -> bool:
    """The scanner goes by the rules, so a judge sees the sheets that came after a correction."""
    if item not in round_.accepted or decision_on(booklet, item) or typed_marks(booklet, item):
        return False
    part = round_.plan.items[item - 1].part
    return any(
        it.seq > round_.accepted[item] and it.triage_of(part).look is not Look.BLANK
        for it in scans_of(round_.plan, booklet, item)
        if not it.aside
    )


def _on_the_record(round_: Round, booklet: Booklet, item: int) -> Mark | Gap:
    plan = round_.plan
    part = plan.items[item - 1].part
    scans = [scan for scan in scans_of(plan, booklet, item) if not scan.aside]
    if len(scans) == 1 and not (booklet.entries or booklet.decisions):  # The usual case, quickly.
        return mark_from(round_, scans[0], part) or Gap.DOUBTFUL
    # An unreadable picture is taken to have been retaken.
    legible = [scan for scan in scans if scan.verdict(part) is not Verdict.UNREADABLE]
    doubled = len({scan.sheet for scan in legible}) > 1
    if decision := decision_on(booklet, item):
        seen = {scan.sheet for scan in legible if scan.seq < decision.seq}
        unseen = doubled and any(scan.sheet not in seen for scan in legible)
        upset = any(scan.upsets(part, decision.mark.right, decision.seq) for scan in legible)
        upset |= any(counted_anew(scan, part, decision.mark, decision.seq) for scan in legible)
        if decision.final or not (unseen or upset):
            return decision.mark
        return Gap.DOUBLED if unseen else Gap.DOUBTFUL
    if doubled:
        return Gap.DOUBLED
    scanned = {mark_from(round_, scan, part) for scan in legible}
    # What was typed before a rule changed gives way to what has been typed since.
    typed = typed_marks(booklet, item)
    typed = [it for it in typed if round_.says_enough(item, it)] or typed
    said = [*typed, *filter(None, scanned)]
    if not typed and (len(scanned) != 1 or not said):
        return Gap.DOUBTFUL if scans else Gap.MISSING
    if len({it.right for it in said}) > 1 or len({it.gist for it in typed}) > 1:
        return Gap.DOUBTFUL
    if typed and BLANK in scanned and (typed[0].scores or typed[0].blank is False):
        return Gap.DOUBTFUL
    if typed and BLANK in scanned and not round_.says_enough(item, typed[0]):
        return BLANK
    entered = max((seq for seq, it in booklet.entries.items() if item in it.marks), default=0)
    if typed and any(scan.upsets(part, typed[0].right, entered) for scan in legible):
        return Gap.DOUBTFUL
    if typed and any(counted_anew(scan, part, typed[0], entered) for scan in legible):
        return Gap.DOUBTFUL
    counts = {it.gist for it in scanned if it and it.of}
    if typed and typed[0].points is None and counts - {typed[0].gist}:
        return Gap.DOUBTFUL
    # Where the scanner has not counted, it is no check on a count.
    if typed and plan.second_entry and len(typed if typed[0].solved and not counts else said) < 2:
        return Gap.ENTERED_ONCE
    return next((it for it in said if it.outcome is Outcome.MINOR_PROPOSED), said[0])


def settle(edit: Edit, round_: Round, booklet: Booklet, items: Iterable[int]) -> None:
    """Bring the booklet's marks up to date, after any change to the record of these items."""
    for item in items:
        if isinstance(found := _settled(round_, booklet, item), Mark):
            edit.put(booklet.marks, item, found)
        else:
            edit.drop(booklet.marks, item)


def settle_puzzle(edit: Edit, round_: Round, booklet: Booklet, puzzle: int) -> None:
    """By the time of an undo, the puzzle may have another place in its round."""
    settle(edit, round_, booklet, round_.plan.places.get(puzzle, ()))


def settle_everyone(edit: Edit, round_: Round, puzzle: int) -> None:
    for booklet in round_.booklets.values():
        settle_puzzle(edit, round_, booklet, puzzle)


def add_decision(
    edit: Edit, round_: Round, entrant: int, item: int, mark: Mark, final: bool
) -> None:
    """An undone decision stays in the booklet, for the trace."""
    booklet = round_.open_booklet(edit, entrant)
    decision = Decision(item, mark, edit.actor.name, edit.at, edit.seq, final, undone=True)
    edit.lasting.set(booklet, decisions=(*booklet.decisions, decision))
    edit.set(decision, undone=False)
    edit.derive(settle, round_, booklet, [item])
