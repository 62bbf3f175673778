"""What follows for a scan from the scanner's verdict and judges' replies about its crops."""

from judge.marking.counts import count_of
from judge.rounds.booklet import BLANK, RIGHT, WRONG, Booklet, Mark, Outcome
from judge.rounds.round import Round
from judge.verdicts.scan import Scan
from judge.verdicts.triage import WHOLE, Look, Reply
from judge.verdicts.verdict import Verdict

_SURE = {Verdict.CORRECT: RIGHT, Verdict.INCORRECT: WRONG}
_AGAINST = {Reply.WRONG: WRONG, Reply.MINOR: Mark(Outcome.MINOR_PROPOSED)}


def mark_from(round_: Round, scan: Scan, part: int) -> Mark | None:
    """None while a judge has more to look at."""
    if (count := count_of(round_, scan, part)) and count.sure:
        return count.mark
    mark, plan = _SURE.get(scan.verdict(part)), round_.plan
    if mark is WRONG and scan.triage_of(part).look is Look.BLANK:
        mark = BLANK if any(map(plan.needs_detail, plan.places.get(scan.puzzle, ()))) else mark
    if not (scan.replies or scan.earlier or round_.distrusted) or scan.flags:
        return mark
    replied = _replied(scan, part)
    if scan.reply(part, WHOLE) or (replied and not replied.right):
        return replied
    mark = replied or (_after_earlier_keys(scan, part, mark) if scan.verdicts else mark)
    blank = scan.triage_of(part).look is Look.BLANK
    return None if scan.puzzle in round_.distrusted and not blank else mark


def _replied(scan: Scan, part: int) -> Mark | None:
    """The mark that judges' replies give it, if they settle it."""
    if whole := scan.reply(part, WHOLE):
        return RIGHT if whole is Reply.RIGHT else _against(scan, whole)
    asks = () if scan.verdict(part) in _SURE else scan.triage_of(part).asks
    replies = [scan.reply(part, number) for number, _ in enumerate(asks, 1)]
    for ask, reply in zip(asks, replies, strict=True):
        if ask.decisive and reply in _AGAINST:
            return _against(scan, reply)
    enough = all(ask.enough for ask in asks)
    return RIGHT if enough and set(replies) == {Reply.RIGHT} else None


def _after_earlier_keys(scan: Scan, part: int, mark: Mark | None) -> Mark | None:
    """The scanner never overturns what a judge said under another key."""
    for old in reversed(scan.earlier):
        if said := _replied(old.scan, part):
            stands = not scan.upsets(part, said.right, old.seq - 1)
            return said if stands and (said.right or not scan.beside) else None
        replies = {it.reply for (of, _), it in old.scan.replies.items() if of == part}
        if Reply.UNSURE in replies or (mark == RIGHT and replies - {Reply.RIGHT}):
            return None
    return mark


def _against(scan: Scan, reply: Reply) -> Mark | None:
    """No crop shows whether the answer was drawn again on the next page."""
    return None if scan.beside else _AGAINST.get(reply)


def could_earn_bonus(round_: Round, booklet: Booklet, item: int) -> bool:
    """Whether it could matter that a mistake in this item is minor."""
    if booklet.typed or (booklet.finished_ms is None and not booklet.doubted):
        return False
    others = [booklet.outcome(it) for it in round_.marked_items if it != item]
    minors = others.count(Outcome.MINOR) + others.count(Outcome.MINOR_PROPOSED)
    right = others.count(Outcome.RIGHT) + len(round_.rulings)
    return Outcome.WRONG not in others and any(
        minors < it.minor_puzzles and not 0 < it.enough_right <= right
        for it in round_.plan.conditions
    )
