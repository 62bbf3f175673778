"""The crops and thumbnails that wait for a judge. Any other doubt needs the whole sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from judge.marking.remarking import is_stale
from judge.marking.replies import could_earn_bonus, mark_from
from judge.marking.settling import decision_on, is_held, may_be_the_accepted, scans_of, typed_marks
from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.round import Round
from judge.verdicts.scan import Scan
from judge.verdicts.triage import WHOLE, Ask, Look, Replied, Reply, Triage
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State


class Tile(NamedTuple):
    scan: Scan
    item: int
    part: int
    crop: int
    """Its number, or WHOLE."""

    @property
    def ask(self) -> Ask:
        return self.scan.triage[self.part].asks[self.crop - 1]

    @property
    def look(self) -> Look:
        return self.scan.triage[self.part].look

    @property
    def known(self) -> bool:
        """Whether it is a crop of a sheet that the scanner passed."""
        return self.crop != WHOLE and self.scan.verdicts[self.part] is Verdict.CORRECT


def thumbnails(round_: Round, wanted: Callable[[Verdict, Triage], object]) -> Iterator[Tile]:
    """Of each answer that rests on one sheet, and on no person's mark."""
    items, places = set(round_.marked_items), round_.plan.places
    for booklet in round_.booklets.values():
        for scan in booklet.scans.values():
            for part, read in enumerate(zip(scan.verdicts, scan.triage, strict=False)):
                for item in places.get(scan.puzzle, ()) if wanted(*read) else ():
                    tile = thumbnail(round_, booklet, item) if item in items else None
                    if tile and tile.scan is scan and tile.part == part:
                        yield tile


def thumbnail(round_: Round, booklet: Booklet, item: int) -> Tile | None:
    part = round_.plan.items[item - 1].part
    scans = [it for it in scans_of(round_.plan, booklet, item) if not it.aside]
    scans = [it for it in scans if it.verdict(part) is not Verdict.UNREADABLE]
    if len({it.sheet for it in scans}) != 1 or any(it.flags for it in scans):
        return None
    if len(scans) > 1:
        # Each doubtful scan of the sheet is settled by itself, and then all must agree.
        doubtful = [it for it in scans if it.verdict(part) is Verdict.REVIEW]
        scans = [it for it in doubtful if not mark_from(round_, it, part)] or doubtful
    if not scans or part >= min(len(scans[0].verdicts), len(scans[0].triage)):
        return None
    if decision_on(booklet, item) or typed_marks(booklet, item):
        return None
    if is_held(round_, booklet, item) or may_be_the_accepted(round_, booklet, item):
        return None
    return Tile(scans[0], item, part, WHOLE)


def waiting(state: State, round_: Round, booklet: Booklet, item: int) -> list[Tile]:
    """What must be looked at before this answer's mark is sure."""
    outcome = booklet.outcome(item)
    bonus = outcome is Outcome.WRONG and could_earn_bonus(round_, booklet, item)
    whole = thumbnail(round_, booklet, item) if outcome is None or bonus else None
    if not whole or whole.scan.reply(whole.part, WHOLE) or is_stale(state, whole.scan):
        return []
    scan, part = whole.scan, whole.part
    if scan.earlier and scan.verdicts[part] is not Verdict.REVIEW and not bonus:
        return []  # The scanner and a judge differ, or the director distrusts it.
    crops = [whole._replace(crop=n) for n, _ in enumerate(scan.triage[part].asks, 1)]
    if bonus:  # Its finish time came after the crop was judged.
        given = scan.all_replies()
        return [it for it in crops if given.get((part, it.crop)) == Replied(Reply.WRONG)][:1]
    if whole.look is Look.FAR and round_.plan.needs_detail(item):
        return []  # A thumbnail could only say that it is not right.
    if whole.look in (Look.FAR, Look.BY_EYE):
        return [] if scan.beside else [whole]
    replies = [scan.reply(part, it.crop) for it in crops]
    if scan.puzzle in round_.distrusted or not {None, Reply.RIGHT}.issuperset(replies):
        return []
    left = [it for it, reply in zip(crops, replies, strict=True) if not reply]
    # A slip is settled by its first crop, so the others wait until that is confirmed.
    return left[:1] if left == crops and left and left[0].ask.suspect else left


def all_waiting(state: State, round_: Round) -> Iterator[Tile]:
    items = round_.marked_items
    for entrant, booklet in round_.booklets.items():
        if booklet.scans and booklet.needs_marks and entrant not in state.disqualified:
            for item in items:
                yield from waiting(state, round_, booklet, item)


def zeros(round_: Round) -> Iterator[Tile]:
    """Sheets with ink that the scanner called incorrect, and that nobody has glanced at."""
    for tile in thumbnails(round_, lambda _, triage: triage.look is Look.FAR):
        zero = round_.booklets[tile.scan.entrant].outcome(tile.item) is Outcome.WRONG
        if zero and not tile.scan.reply(tile.part, WHOLE):
            yield tile
