"""Files a stack of a round's booklets: its pictures in the event's folder, its scans in the log."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from hall.log import readings
from hall.log.pictures import Pictures
from hall.paper.keys import Keys
from hall.paper.specimens import Specimens, keep_samples
from hall.paper.stacks.blank_pages import BlankPages, written_on
from hall.paper.stacks.by_code import ByCode
from hall.paper.stacks.files import Page, Refused
from hall.paper.stacks.marking import Status
from hall.paper.stacks.neighbours import Neighbours, Side, side_of
from hall.paper.stacks.second_reading import SecondReading
from hall.paper.stacks.stack import Stack
from hall.paper.twins import Twins
from hall.workers.orders import PageSeen, PuzzleSeen
from hall.workers.pool import Priority
from judge.engine.messages import Command
from judge.marking.pages import FilePage, Found, PutPageBeside
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.state import State
from judge.verdicts.findings import Finding
from judge.verdicts.scan import UNOPENED, Scan
from judge.verdicts.verdict import Verdict

_MOST_NAMED = 20
_MOST_KNOWN = 8


class Outcome(NamedTuple):
    """What became of one puzzle on a page, or of a page with none."""

    status: Status
    reason: str = ""
    found: Found | None = None
    findings: tuple[Finding, ...] = ()
    scan: Scan | None = None
    """Set once it is in the log."""


class Sorted(NamedTuple):
    """All that was in one picture."""

    page: Page
    outcomes: list[Outcome]


class _Stored(NamedTuple):
    """One page, which is on disk but not yet in the log."""

    picture: str
    outcomes: list[Outcome]
    written_on: SheetCode | None = None


class _Read(NamedTuple):
    page: Page
    side: Side
    stored: list[_Stored]
    no_room: Refusal | None = None
    """The disk is at fault and not the page, so filing stops."""


class _Filed(NamedTuple):
    told: Sorted | Refused | None
    scans: list[Scan]


@dataclass
class Tally:
    pages: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    troubles: list[str] = field(default_factory=list)
    advice: dict[str, None] = field(default_factory=dict)

    def add(self, page: Sorted | Refused) -> None:
        self.pages += 1
        if isinstance(page, Refused):
            self.statuses["not opened"] += 1
            named = [str(replace(page, page=_shortened(page.page)))]
        else:
            self.statuses.update(it.status.value for it in page.outcomes)
            strangers = (it for it in page.outcomes if it.status is Status.STRANGER)
            named = [f"{_shortened(page.page)}: {it.reason}" for it in strangers]
            findings = (finding for it in page.outcomes for finding in it.findings)
            self.advice |= {it.advice: None for it in findings if it.advice}
        self.troubles += named[: _MOST_NAMED - len(self.troubles)]

    def __str__(self) -> str:
        return ", ".join(f"{count} {status}" for status, count in self.statuses.items())


class Filer:
    """Photos come one by one, so a stack's first page is next to the last one filed."""

    def __init__(
        self,
        pictures: Pictures,
        state: State,
        keys: Keys,
        execute: Callable[[Command], object],
        *,
        learning: bool = True,
    ) -> None:
        """Without `learning`, no sheet is read beside its writer's others."""
        self._specimens = Specimens(pictures, state, keys) if learning else None
        self._pictures, self._state, self._keys, self._execute = pictures, state, keys, execute
        self._passed = Counter[int]()
        self._logging = asyncio.Lock()  # Or a sheet and its copy could pass at two stations.
        self._blank_pages = BlankPages(state)
        self._resume()

    def fork(self) -> "Filer":
        """For another source of pages, which are next to each other and not to this one's."""
        other = copy(self)
        other._resume()
        return other

    def _resume(self) -> None:
        state = self._state
        self._by_code: ByCode | None = None
        self._neighbours = Neighbours(self._adjoin)
        if last := next((it for it in reversed([*state.scans.values()]) if not it.attempt), None):
            scans = state.filed(last.picture)
            side = Side.SHEET if any(it.puzzle or it.aside for it in scans) else Side.LOOSE
            self._neighbours.add(side, _Filed(None, scans))

    async def file(self, stack: Stack) -> AsyncGenerator[Sorted | Refused]:
        """Yields each page once it, and the page after it, are in the log.

        It raises a Refusal only when a picture or the log cannot be written.
        """
        by_code = await self.by_code(stack)

        async def read(_: int, page: Page) -> _Read:
            examined = await by_code.examine(page, keep=True)
            try:
                stored = await self._store_all(stack, by_code, page, examined.pages)
            except Refusal as refusal:
                return _Read(page, Side.OTHER, [], no_room=refusal)
            return _Read(page, side_of(examined), stored)

        self._neighbours.rest()  # Drop the pages held from a stack that was interrupted.
        async with aclosing(stack.each(read)) as pages:
            async for page in pages:
                if isinstance(page, Refused):
                    done = self._neighbours.add(Side.LOOSE, _Filed(page, []))
                elif page.no_room:
                    raise page.no_room
                else:
                    async with self._logging:
                        filed = await self._log(stack, by_code, page)
                    done = self._neighbours.add(page.side, filed)
                for told in filter(None, (it.told for it in done)):
                    yield told
        for told in filter(None, (it.told for it in self._neighbours.rest())):
            yield told

    async def by_code(self, stack: Stack) -> ByCode:
        rounds = self._state.rounds.values()
        puzzles = {number for round_ in rounds for number in round_.plan.places}
        earlier, self._by_code = self._by_code, ByCode(stack, self._state, self._keys, puzzles)
        if earlier:
            await self._by_code.go_on_from(earlier)
        return self._by_code

    async def file_seen(
        self, stack: Stack, by_code: ByCode, page: Page, seen: Sequence[PageSeen]
    ) -> list[Scan]:
        """File what was seen in one picture, with no regard to the pictures around it."""
        stored = await self._store_all(stack, by_code, page, seen)
        async with self._logging:
            return (await self._log(stack, by_code, _Read(page, Side.OTHER, stored))).scans

    async def twins(self, stack: Stack, by_code: ByCode, puzzle: int, picture: bytes) -> Twins:
        key = await by_code.key(puzzle)
        return Twins(self._pictures, stack.workers, Priority.BATCH, key, picture)

    def _adjoin(self, sheet: _Filed, loose: _Filed) -> None:
        beside = loose.scans[0].number if loose.scans else UNOPENED
        for scan in sheet.scans:
            self._execute(PutPageBeside(scan=scan.number, beside=beside))

    async def _store_all(
        self, stack: Stack, by_code: ByCode, page: Page, seen: Sequence[PageSeen]
    ) -> list[_Stored]:
        if self._specimens:
            second = SecondReading(stack, self._state, by_code, self._specimens)
            seen = [await second.of(page, it) for it in seen]
        return [await asyncio.to_thread(self._store, page, it) for it in seen]

    def _store(self, page: Page, seen: PageSeen) -> _Stored:
        """Runs on a thread, since each picture is synced to disk."""
        if seen.blank:
            return _Stored("", [Outcome(Status.BLANK)])
        picture = hashlib.sha256(seen.picture).hexdigest()
        if self._state.filed(picture):
            return _Stored(picture, [Outcome(Status.REPEAT)], written_on(seen))
        routed = [(self._route(it), it) for it in map(self._thinned, seen.puzzles)]
        if seen.trouble:
            routed.append((Outcome(Status.UNKNOWN, seen.trouble, Found("")), PuzzleSeen()))
        if any(outcome.found for outcome, _ in routed):
            self._pictures.put(seen.picture)
        return _Stored(picture, [self._kept(page, *it) for it in routed], written_on(seen))

    def _thinned(self, seen: PuzzleSeen) -> PuzzleSeen:
        """A few sheets of each puzzle give enough crops with known answers."""
        if not (seen.code and {it.verdict for it in seen.by_part} == {Verdict.CORRECT}):
            return seen
        self._passed[seen.code.puzzle] += 1
        if self._passed[seen.code.puzzle] <= _MOST_KNOWN:
            return seen
        return seen.model_copy(update={"triage": (), "crops": ()})

    def _kept(self, page: Page, outcome: Outcome, seen: PuzzleSeen) -> Outcome:
        if not outcome.found:
            return outcome
        straightened = seen.straightened
        digest = self._pictures.put(straightened) if straightened and outcome.findings else None
        findings = tuple(it.model_copy(update={"straightened": digest}) for it in outcome.findings)
        stored = readings.Stored(
            source=str(_shortened(page)),
            reason=outcome.reason,
            findings=findings,
            crops=seen.crops,
            samples=keep_samples(self._pictures, seen.samples),
            faint=seen.faint,
            where=seen.where,
        )
        found = outcome.found._replace(reading=readings.keep(self._pictures, stored))
        return outcome._replace(found=found, findings=findings)

    def _route(self, seen: PuzzleSeen) -> Outcome:
        state, code = self._state, seen.code
        assert code
        if code.event == state.code and not code.puzzle:
            return Outcome(Status.COVER)
        round_ = state.round_of(code.puzzle) if code.event == state.code else None
        if round_ is None:
            where = "none of the rounds" if code.event == state.code else "another event"
            reason = f"competitor {code.competitor}'s puzzle {code.puzzle}, of {where}"
            return Outcome(Status.STRANGER, reason, Found("", stranger=True))
        owner = state.owner_of(code) or 0
        found = Found("", code.puzzle, owner, spare=code.spare)
        if seen.fingerprint != state.puzzles[code.puzzle].fingerprint:
            reason = f"it is revision {code.revision}, printed before the puzzle was corrected"
            return Outcome(Status.OLD, reason, found)

        status, reason = Status.UNKNOWN, ""
        if not owner:
            reason = f"it is from spare booklet {code.spare}, which was given to nobody"
        elif owner not in state.entrants(round_):
            reason = f"its code names number {owner}, who is not in {round_.plan.name}"
        elif round_.finalised:
            reason = f"it is {state.name_of(owner)}'s, and came after the round was finalised"
        else:
            status = Status.READ
            reason = seen.finding.reason if seen.finding and not seen.straightened else ""
        found = found._replace(
            verdicts=tuple(it.verdict for it in seen.by_part),
            strokes=seen.strokes,
            triage=seen.triage,
            key=seen.key,
        )
        return Outcome(status, reason, found, seen.by_part)

    async def _log(self, stack: Stack, by_code: ByCode, read: _Read) -> _Filed:
        told, stored, state = Sorted(read.page, []), read.stored, self._state
        for picture, outcomes, _ in stored:
            if state.filed(picture):
                told.outcomes.append(Outcome(Status.REPEAT))
                continue
            outcomes = [await self._compared(stack, by_code, it) for it in outcomes]
            if found := tuple(it.found for it in outcomes if it.found):
                self._execute(FilePage(picture=picture, found=found))
            scans = iter(state.filed(picture))
            told.outcomes.extend(
                it._replace(scan=next(scans)) if it.found else it for it in outcomes
            )
        filed = [scan for it in stored for scan in state.filed(it.picture)]
        for scan in filed:
            self._question_zeros(scan)
        for page in stored:
            for beside in [*self._blank_pages.add(page.written_on, state.filed(page.picture))]:
                self._execute(beside)
        return _Filed(told, filed)

    def _same_answer(self, entrant: int, puzzle: int) -> list[Scan]:
        round_ = self._state.round_of(puzzle)
        booklet = round_.booklets.get(entrant) if round_ else None
        return [it for it in booklet.scans.values() if it.puzzle == puzzle] if booklet else []

    def _question_zeros(self, scan: Scan) -> None:
        """An unreadable picture may be of a clean copy, and not of the sheet that was read."""
        scans = self._same_answer(scan.entrant, scan.puzzle)
        # A crop, a thumbnail or a new key may yet give a zero to a sheet that has none now.
        for read in (it for it in scans if set(it.verdicts) - {Verdict.UNREADABLE}):
            for unread in (it for it in scans if Verdict.UNREADABLE in it.verdicts):
                self._execute(PutPageBeside(scan=read.number, beside=unread.number))

    async def _compared(self, stack: Stack, by_code: ByCode, outcome: Outcome) -> Outcome:
        """A rescan, and a copy of another's answer, are told by their pencil strokes."""
        found, ours = outcome.found, outcome.findings and outcome.findings[0].straightened
        round_ = self._state.round_of(found.puzzle) if found else None
        if not (found and round_ and outcome.status is Status.READ and ours):
            return outcome
        scans = self._same_answer(found.entrant, found.puzzle)
        earlier = [it for it in scans if Verdict.UNREADABLE not in it.verdicts]
        if not (earlier or found.strokes):
            return outcome
        picture = await asyncio.to_thread(self._pictures.get, ours)
        twins = await self.twins(stack, by_code, found.puzzle, picture)
        others = (it for number, it in round_.booklets.items() if number != found.entrant)
        theirs = (
            scan for it in others for scan in it.scans.values() if scan.puzzle == found.puzzle
        )
        if original := await twins.copy_of(found.strokes, theirs):
            found = found._replace(copy_of=original.number)
        if same := await twins.rescan_of(earlier):
            return outcome._replace(
                status=Status.RESCAN, found=found._replace(rescan_of=same.sheet)
            )
        status = Status.CLASH if any(not scan.aside for scan in earlier) else outcome.status
        return outcome._replace(status=status, found=found)


def _shortened(page: Page) -> Page:
    return replace(page, file=Path(page.file).name)
