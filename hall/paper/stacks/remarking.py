"""Keeps filed scans up with their puzzles' keys, and compares their answers with each other.

What is left to do follows from the state, so a restart or an undo needs nothing of its own.
"""

import asyncio
import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from hall.log import readings
from hall.log.pictures import Pictures
from hall.log.readings import Stored
from hall.paper.keys import Keys
from hall.paper.specimens import Specimens, keep_samples
from hall.paper.twins import Twins
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.orders import Order, PuzzleSeen
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.engine.messages import Command
from judge.marking.agreement import NoteAgreement, basis_of, passed, voices
from judge.marking.remarking import MarkAgain, is_stale, stale_scans, upset
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.tours import Undecided
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal
from judge.rounds.round import Agreement, Round, Survey
from judge.state import State
from judge.verdicts.consensus import shared_answers
from judge.verdicts.findings import answer_of, by_eye, written_out
from judge.verdicts.scan import Carried, Scan, Upset
from judge.verdicts.triage import Ask, Crop, Look, Triage
from judge.verdicts.verdict import Verdict

_SOLUTION_WAIT_S = 5


class _Again(NamedTuple):
    stored: Stored
    triage: tuple[Triage, ...] = ()
    strokes: str = ""
    key: bytes = b""


class Remarker:
    def __init__(
        self,
        pictures: Pictures,
        state: State,
        keys: Keys,
        workers: Workers,
        execute: Callable[[Command], object],
    ) -> None:
        self._pictures, self._state, self._keys = pictures, state, keys
        self._workers, self._execute = workers, execute
        self._specimens = Specimens(pictures, state, keys)
        self._compared: dict[int, str] = {}
        self._logging = asyncio.Lock()  # Or a sheet and its copy could pass side by side.

    def _open_rounds(self) -> list[Round]:
        """A finalised round changes only by a correction."""
        return [it for it in self._state.rounds.values() if not it.finalised]

    async def mark_again(self) -> int:
        """Gives how many scans had been marked by an older key."""
        stale = [it for round_ in self._open_rounds() for it in stale_scans(self._state, round_)]
        waiting = iter(sorted(stale, key=lambda it: it.puzzle))

        async def work() -> None:
            for scan in waiting:
                await self._mark(scan)

        async with asyncio.TaskGroup() as group:
            for _ in range(min(len(stale), max(1, self._workers.room()))):
                group.create_task(work())
        return len(stale)

    def _wanted(self, scan: Scan) -> tuple[int, str] | None:
        """Its puzzle and key, if it is still to be marked again."""
        round_ = self._state.round_of(scan.puzzle)
        if round_ and not round_.finalised and is_stale(self._state, scan):
            return scan.puzzle, self._state.puzzles[scan.puzzle].text_digest
        return None

    async def _mark(self, scan: Scan) -> None:
        if not (wanted := self._wanted(scan)):
            return
        parts = await asyncio.to_thread(lambda: self._keys.puzzle(wanted[0]).parts())
        old = await asyncio.to_thread(self._load, scan)
        again = await asyncio.to_thread(self._as_before, scan, old, parts, wanted[1])
        again = again or await self._examined(scan, old)
        findings = again.stored.findings

        def prepared() -> MarkAgain:
            upsets = [upset(*it) for it in zip(parts, old.findings, findings, strict=False)]
            return MarkAgain(
                scan=scan.number,
                key=wanted[1],
                reading=readings.keep(self._pictures, again.stored),
                verdicts=tuple(it.verdict for it in findings),
                triage=again.triage,
                upsets=tuple(upsets) or (Upset(right=True, wrong=True),) * len(findings),
                carried=tuple(self._carried(scan, again)),
                strokes=again.strokes,
            )

        command = await asyncio.to_thread(prepared)
        async with self._logging:
            if twin := await self._copy_of(scan, again):
                command = command.model_copy(update={"copy_of": twin.number})
            if self._wanted(scan) == wanted:
                self._execute(command)

    def _load(self, scan: Scan) -> Stored:
        try:
            return readings.load(self._pictures, scan)
        except Refusal:  # Its page can be read all the same.
            return Stored()

    def _as_before(
        self, scan: Scan, old: Stored, parts: tuple[Puzzle, ...], key: str
    ) -> _Again | None:
        """The stored page has less detail than the scan had, so it is read only if it must be."""
        for earlier in (it.scan for it in scan.earlier if it.scan.key == key):
            if (stored := self._load(earlier)).findings:
                return _Again(stored, earlier.triage)
        if len(old.findings) != len(parts):
            return None
        stands = (
            scan.triage_of(number).look is Look.BLANK
            or (finding.verdict is Verdict.CORRECT and not part.check(answer_of(finding)))
            for number, (part, finding) in enumerate(zip(parts, old.findings, strict=True))
        )
        return _Again(old, scan.triage) if all(stands) else None

    async def _examined(self, scan: Scan, old: Stored) -> _Again:
        try:
            key = await self._keys.key(scan.puzzle)
            seen = await self._seen(scan, old, key)
        except (Refusal, WorkerFailure) as failure:
            finding = by_eye(f"its key has changed, and it cannot be read again ({failure})")
            shown = next((it.straightened for it in old.findings), None)
            findings = (finding.model_copy(update={"straightened": shown}),) * len(scan.verdicts)
            return _Again(old.model_copy(update={"findings": findings, "crops": ()}))

        def stored() -> Stored:
            shown = {"straightened": self._pictures.put(seen.straightened)}
            new = {
                "findings": tuple(it.model_copy(update=shown) for it in seen.by_part),
                "crops": seen.crops,
                "samples": keep_samples(self._pictures, seen.samples),
            }
            return old.model_copy(update=new)

        return _Again(await asyncio.to_thread(stored), seen.triage, seen.strokes, key)

    async def _seen(self, scan: Scan, old: Stored, key: bytes) -> PuzzleSeen:
        number = scan.puzzle
        specimen = await self._specimens.of(scan.entrant, number)
        order = Order(
            await asyncio.to_thread(self._pictures.get, scan.picture),
            keys={number: key},
            keep=True,
            specimen=specimen.packed() if specimen else b"",
            faint=old.faint,
        )
        examined = await self._workers.run(Priority.BATCH, jobs.examine, order)
        ours = [it for it in examined.puzzles if it.code and it.code.puzzle == number]
        if len(ours) != 1 or not ours[0].straightened:
            causes = (it.finding.reason for it in ours if it.finding)
            raise Refusal(examined.refused or next(causes, "its code was not found"))
        return ours[0]

    def _carried(self, scan: Scan, again: _Again) -> Iterator[Carried]:
        """A judge is not asked the same question twice."""
        asked = dict(_questions(again.triage, again.stored.crops))
        for edition, earlier in enumerate((*(it.scan for it in scan.earlier), scan)):
            crops = self._load(earlier).crops if asked else ()
            for question, (part, crop) in _questions(earlier.triage, crops):
                if question in asked:
                    yield Carried(part, asked[question][1], edition, crop)

    async def _copy_of(self, scan: Scan, again: _Again) -> Scan | None:
        """A sheet that could earn nothing was not compared with the others when it was filed."""
        round_, shown = self._state.round_of(scan.puzzle), again.stored.findings[0].straightened
        if scan.strokes or not (again.strokes and round_ and shown):
            return None
        others = (it for entrant, it in round_.booklets.items() if entrant != scan.entrant)
        theirs = [it for each in others for it in each.scans.values() if it.puzzle == scan.puzzle]
        picture = await asyncio.to_thread(self._pictures.get, shown)
        twins = Twins(self._pictures, self._workers, Priority.BATCH, again.key, picture)
        return await twins.copy_of(again.strokes, theirs)

    async def compare(self) -> None:
        for round_ in self._open_rounds():
            heard = voices(round_)
            for number in [*round_.plan.places]:
                scans = heard.get(number, [])
                basis = basis_of(scans)
                known = self._compared.get(number, round_.surveys.get(number, Survey()).basis)
                if basis != known and not any(is_stale(self._state, it) for it in scans):
                    await self._compare(round_, number, scans, basis)

    async def _compare(self, round_: Round, number: int, scans: list[Scan], basis: str) -> None:
        puzzle = self._state.puzzles[number]
        solution = await self._keys.solution(number, _SOLUTION_WAIT_S) if basis else None
        found = await asyncio.to_thread(self._agreed, number, solution, scans) if basis else ()
        still = number in round_.plan.places and self._state.puzzles[number] is puzzle
        if round_.finalised or not still:
            return
        # Finalising waits for the comparison only where there is an answer key.
        if puzzle.has_key or found != round_.surveys.get(number, Survey()).found:
            said = {"basis": basis, "agreed": found, "stops": puzzle.has_key}
            self._execute(NoteAgreement(round=round_.plan.id, puzzle=number, **said))  # type: ignore[arg-type]
        self._compared[number] = basis

    def _agreed(
        self, number: int, solution: Answer | None, scans: list[Scan]
    ) -> tuple[Agreement, ...]:
        puzzle, right = self._keys.puzzle(number), {it.number for it in passed(scans)}
        sheets = {}
        for scan in (it for it in scans if it.number not in right and puzzle.layers):
            with suppress(IndexError):
                sheets[scan.number] = answer_of(self._load(scan).findings[0])
        solutions = puzzle.notations(solution) if solution and any(solution.values()) else []
        try:
            shared = shared_answers(puzzle, solutions, sheets, len(right))
        except Undecided:  # Only a puzzle with rules can be too hard to check.
            return ()
        found = []
        for answer, members in shared:
            written = written_out(answer)
            name = hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]
            found.append(Agreement(id=name, answer=written, scans=tuple(members)))
        return tuple(found)


def _questions(
    triage: tuple[Triage, ...], crops: tuple[tuple[Crop, ...], ...]
) -> Iterator[tuple[tuple[int, str, str, Ask], tuple[int, int]]]:
    """What each crop asks, with its part and number."""
    for part, (asked, shown) in enumerate(zip(triage, crops, strict=False)):
        for number, (ask, crop) in enumerate(zip(asked.asks, shown, strict=False), 1):
            yield (part, crop.layer, crop.site, ask.topic), (part, number)
