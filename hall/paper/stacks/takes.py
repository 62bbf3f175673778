"""Takes: pictures of a booklet that is still under the camera, so a bad one is asked for again.

Nothing of a bad take is filed. A back with ink goes beside the pages on either side of it in the
booklet, in whatever order they were shown.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from hall.paper.stacks.blank_pages import written_on
from hall.paper.stacks.by_code import ByCode
from hall.paper.stacks.files import Page
from hall.paper.stacks.filing import Filer
from hall.paper.stacks.stack import Stack
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.orders import Examined, PageSeen, PuzzleSeen
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.engine.messages import Command
from judge.marking.pages import PutPageBeside
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.state import State
from judge.verdicts.filming import Spread
from judge.verdicts.findings import by_eye
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Look
from judge.verdicts.verdict import Verdict

NO_BOOKLET = "no page of a round's booklet is in view"
COVERED = "something lies on the puzzle"
WHOSE_BACK = "this page has ink and no code; show the puzzle before it, and then this again"
NOT_FLAT = "no page's corner marks can be seen; lay the booklet flat, and hold it still"
ONE_SIDE = "the back of the page before is not all in view, and an answer may be drawn on it"
_INKED = "it has ink and no code, so it may be the back of a page"
_POOR = "the station could not get a good picture of it"
_LARGEST_BACK = 1.3  # Against the last. More paper than that is two pages, one of them on its way.


@dataclass(frozen=True)
class Taken:
    outcome: Literal["filed", "again", "nothing"]
    reason: str = ""
    codes: Sequence[SheetCode] = ()
    """Of this event, a cover's included."""
    advice: str = ""


def says_no_more(take: PuzzleSeen, filed: Scan) -> bool:
    """A doubtful take is only a worse picture, unless it comes near to right where that did not."""
    for part, (new, old) in enumerate(zip(take.by_part, filed.verdicts, strict=False)):
        near = part < len(take.triage) and take.triage[part].look is not Look.FAR
        worse = new.verdict is Verdict.REVIEW and not (near and old is Verdict.INCORRECT)
        if not (worse or new.verdict is old):
            return False
    return bool(filed.verdicts)


@dataclass
class Stand:
    """Files the takes of one camera."""

    filer: Filer
    state: State
    execute: Callable[[Command], object]
    workers: Workers
    back_due: SheetCode | None = None
    """A booklet's last puzzle, until its back has been shown."""
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    _spreads: deque[list[SheetCode]] = field(default_factory=lambda: deque(maxlen=64))
    """The codes in each of the last takes that were filed."""
    _fronts: list[Scan] = field(default_factory=list)
    """The last page that was shown."""
    _back_filed: bool = False
    _back_share: float = 0
    _covered: Sequence[SheetCode] = ()

    async def file(self, picture: bytes, name: str, insist: bool = False) -> Taken:
        """With `insist`, a bad take is filed for a judge. Only a failed write raises a Refusal."""
        async with self._turn:
            page = Page(name, name)
            stack = Stack(self.workers, [page], {name: picture})
            by_code = await self.filer.by_code(stack)
            try:
                examined, spread = await self._look(by_code, page, picture)
            except Refusal as refusal:
                return Taken("again", refusal.cause)
            except WorkerFailure as failure:
                return Taken("again", f"it could not be read: {failure}")

            puzzles, state = examined.puzzles, self.state
            ours = (it.code for it in puzzles if it.code and it.code.event == state.code)
            codes = [it for it in ours if not it.puzzle or state.round_of(it.puzzle)]
            if puzzles and not codes:
                return Taken("nothing", NO_BOOKLET)
            fault = self._fault(puzzles, spread, codes)
            if fault and not insist:
                return Taken("again", fault, codes)
            pages = [
                it for it in examined.pages if it.puzzles or (insist and not spread.inked_back)
            ]
            if codes and codes in self._spreads and not insist:
                pages = [it for it in pages if not written_on(it)]
            pages = [await self._to_file(stack, by_code, it, spread, bool(fault)) for it in pages]
            if spread.inked_back and self._is_new_back(codes, pages):
                pages.append(PageSeen(trouble=_INKED, picture=spread.inked_back))
            if not (codes or pages or spread.back_seen):
                return Taken("nothing", NO_BOOKLET)
            self._place(codes, await self.filer.file_seen(stack, by_code, page, pages), spread)
            unseen = len(examined.pages) == 1 and not spread.back_seen
            advice = ONE_SIDE if unseen and any(it.puzzle for it in codes) else ""
            return Taken("filed", codes=codes, advice=advice)

    async def _look(self, by_code: ByCode, page: Page, picture: bytes) -> tuple[Examined, Spread]:
        """Two workers share it, since the operator is waiting for the sound."""

        async def look_over(keys: dict[int, bytes]) -> Spread:
            return await self.workers.run(Priority.BATCH, jobs.look_over, picture, keys)

        keys = dict(by_code.met)
        examined, spread = await asyncio.gather(by_code.examine(page, keep=True), look_over(keys))
        if by_code.met.keys() - keys.keys():
            spread = await look_over(dict(by_code.met))
        return examined, spread

    def _fault(self, puzzles: list[PuzzleSeen], spread: Spread, codes: list[SheetCode]) -> str:
        """It never depends on whether an answer is right."""
        findings = (it.finding for it in puzzles if it.finding)
        unreadable = (it.reason for it in findings if it.verdict is Verdict.UNREADABLE)
        if fault := spread.fault or next(unreadable, ""):
            return fault
        if spread.inked_back and not (codes or self._fronts):
            return WHOSE_BACK
        if spread.back_share > _LARGEST_BACK * self._back_share > 0 and not codes:
            return NOT_FLAT
        # What is still there at the second try may be the solver's own shading.
        again, self._covered = self._covered == codes, codes if spread.covered else ()
        return COVERED if spread.covered and not again else ""

    async def _to_file(
        self, stack: Stack, by_code: ByCode, page: PageSeen, spread: Spread, poor: bool
    ) -> PageSeen:
        puzzles = []
        for seen in page.puzzles:
            assert seen.code
            covered = seen.code.puzzle in spread.covered
            zero = any(it.verdict is Verdict.INCORRECT for it in seen.by_part)
            if seen.finding and (poor or (zero and covered)):
                finding = by_eye(_POOR if poor else COVERED, seen.code)
                parts = (finding,) * len(seen.parts)
                # With no triage, so that a judge sees the whole page and never a crop of it.
                seen = PuzzleSeen(
                    **seen.model_dump(include={"code", "fingerprint", "straightened"}),
                    finding=finding,
                    parts=parts,
                )
            elif covered:  # Or a second reading could call it wrong.
                seen = seen.model_copy(update={"samples": PuzzleSeen().samples})
            if not await self._adds_nothing(stack, by_code, seen):
                puzzles.append(seen)
        return page.model_copy(update={"puzzles": tuple(puzzles)})

    async def _adds_nothing(self, stack: Stack, by_code: ByCode, seen: PuzzleSeen) -> bool:
        """A page is taken each time that it comes to rest, which must make judges no work."""
        assert seen.code
        if not seen.code.puzzle:
            return False
        had = any(seen.code in it for it in self._spreads)
        if not (earlier := self._scans(seen.code)):
            return had and not self._is_filed_by_name(seen.code)
        if not seen.straightened:
            return had
        twins = await self.filer.twins(stack, by_code, seen.code.puzzle, seen.straightened)
        same = await twins.rescan_of([it for it in earlier if it.verdicts])
        return any(says_no_more(seen, it) for it in earlier if same and it.sheet == same.sheet)

    def _is_filed_by_name(self, code: SheetCode) -> bool:
        round_ = self.state.round_of(code.puzzle)
        owner = self.state.owner_of(code)
        return bool(round_ and not round_.finalised and owner in self.state.entrants(round_))

    def _scans(self, code: SheetCode) -> list[Scan]:
        round_ = self.state.round_of(code.puzzle)
        scans = round_.booklet(self.state.owner_of(code) or 0).scans.values() if round_ else ()
        return [it for it in scans if it.puzzle == code.puzzle and not it.aside]

    def _is_new_back(self, codes: list[SheetCode], pages: list[PageSeen]) -> bool:
        if not codes:
            return not self._back_filed
        if any(it.code and it.code.puzzle for page in pages for it in page.puzzles):
            return True
        scans = [scan for code in codes for scan in self._scans(code)]
        return not any(self._faces(it) for it in scans) if scans else False

    def _faces(self, scan: Scan) -> list[int]:
        """The inked backs before a page, which are beside no later page of its booklet."""
        round_, scans = self.state.round_of(scan.puzzle), self.state.scans
        order = [*round_.plan.places] if round_ else []
        here = {it.puzzle for it in self.state.filed(scan.picture)}
        later = set(order[order.index(scan.puzzle) :]) - here if order else set()
        backs = (scans[it] for it in scan.beside if it in scans and not scans[it].puzzle)
        return [it.number for it in backs if not any(scans[n].puzzle in later for n in it.fronts)]

    def _place(self, codes: list[SheetCode], filed: list[Scan], spread: Spread) -> None:
        sheets = [it for it in codes if it.puzzle]
        self._spreads.append(codes)
        backs = [it for it in filed if not it.puzzle and not it.aside]
        if codes:
            fronts = [it for it in filed if it.puzzle] + [
                n for it in sheets for n in self._scans(it)
            ]
            self._fronts, self._back_filed = fronts, False
            self._back_share = spread.back_share if spread.back_seen else 0
            last = (it for it in sheets if self._order(it)[-1] == it.puzzle)
            self.back_due = next(last, None) if spread.back_seen else None
        else:
            fronts = self._fronts + self._last_page()
            self._back_filed |= bool(backs)
            self.back_due = None
        for back in backs:
            for front in fronts:
                self.execute(PutPageBeside(scan=front.number, beside=back.number))
        for code in sheets:
            self._look_back(code)

    def _order(self, code: SheetCode) -> list[int]:
        round_ = self.state.round_of(code.puzzle)
        assert round_
        return [*round_.plan.places]

    def _last_page(self) -> list[Scan]:
        """A back with no page opposite it ends the booklet."""
        front = next(iter(self._fronts), None)
        if not (front and (round_ := self.state.round_of(front.puzzle))):
            return []
        return self._pages(round_.booklet(front.entrant).scans.values(), [*round_.plan.places][-1])

    def _pages(self, scans: Iterable[Scan], puzzle: int) -> list[Scan]:
        """The scans of a puzzle, and of those that share its page."""
        ours = (it for it in scans if it.puzzle == puzzle)
        return [it for scan in ours for it in self.state.filed(scan.picture) if it.puzzle]

    def _look_back(self, code: SheetCode) -> None:
        """Put each inked back of this booklet beside the page whose back it is."""
        round_, order = self.state.round_of(code.puzzle), self._order(code)
        assert round_
        scans = [*round_.booklet(self.state.owner_of(code) or 0).scans.values()]
        for scan in (it for it in scans if it.beside and it.puzzle in order[1:]):
            before = self._pages(scans, order[order.index(scan.puzzle) - 1])
            for back in self._faces(scan):
                for front in before:
                    self.execute(PutPageBeside(scan=front.number, beside=back))
