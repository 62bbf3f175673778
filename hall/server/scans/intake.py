"""From an uploaded picture to a finding in the log."""

import asyncio
import contextlib
import hashlib
import logging
from typing import NotRequired

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from display.views.desks import legibility
from display.views.race import current_heat
from hall.paper.keys import Keys
from hall.server import limits
from hall.server.live import LiveEvent
from hall.server.refusals import Refused
from hall.server.scans.choosing import the_sheet
from hall.server.scans.suspects import suspects
from hall.workers.local import Workers
from hall.workers.orders import Order, PuzzleSeen
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.engine.actors import SERVER, Actor
from judge.engine.fold import decide
from judge.playoff.heat import Heat
from judge.playoff.scans import MarkScan, NoHandYet, SubmitScan, winner_with_sheet
from judge.refusal import Refusal
from judge.verdicts.findings import by_eye
from judge.verdicts.scan import Scan

_SOLUTION_WAIT_S = 3

_log = logging.getLogger(__name__)


class ScanAnswer(TypedDict):
    """It never tells the verdict."""

    scan: int | None
    """Null if the picture was not stored, since it is not known whose it is."""
    readable: bool
    """False when the picture should be taken again."""
    reason: str
    competitor: int | None
    advice: NotRequired[str]
    """What the operator should do for better pictures, such as clean the glass. Often left out."""


class Label(BaseModel):
    """What a station says about a picture."""

    model_config = ConfigDict(extra="forbid")

    competitor: int | None = Field(default=None, ge=1, lt=2**31)
    submission: int | None = Field(default=None, ge=1, lt=2**31)
    age_ms: int | None = Field(default=None, ge=0, lt=2**53)


class _Nameless(Exception):
    """Codes that were read, and do not say whose the picture is."""


class Intake:
    def __init__(self, live: LiveEvent, keys: Keys, workers: Workers, holds_clock: bool) -> None:
        self._live = live
        self._keys = keys
        self._workers = workers
        self._hold = live.hold if holds_clock else contextlib.nullcontext
        self._reading: dict[int, asyncio.Task[None]] = {}
        left = live.state.unread.values()  # By a server that stopped.
        self._suspects = suspects(live.ledger.folder, (scan.picture for scan in left))
        for scan in left:
            self._start(scan)

    async def receive(
        self, picture: bytes, label: Label, actor: Actor, sent_at: int, wait_s: float = 0
    ) -> ScanAnswer:
        """Store and read a picture, and say whether it was readable: never more.

        One that is ahead of its hand waits `wait_s` here. With no wait, its sender keeps it.
        """
        if not picture:
            raise Refused(400, "the picture is empty")
        heat = current_heat(self._live.state)
        if heat is None:
            raise Refusal("there is no heat")
        with self._hold():
            try:
                competitor = label.competitor or await self._whose(picture, heat, actor)
            except _Nameless as why:
                return _answer(None, None, f"{why}; choose its desk")
            if competitor is None:
                return _answer(None, None, "the sheet's code cannot be read; choose its desk")
            command = SubmitScan(
                heat=heat.id,
                competitor=competitor,
                picture=await asyncio.to_thread(lambda: hashlib.sha256(picture).hexdigest()),
                attempt=label.submission,
                taken_at=max(0, sent_at - (label.age_ms or 0)),
            )
            if await self._is_new(command, actor, wait_s):
                await self._live.store(picture)
                self._live.execute(command, actor)
            scan = self._scan_of(command)
            if scan.finding is None:
                await asyncio.shield(self._start(scan))
        hand = heat.lanes[competitor].open_attempt
        if hand and hand.number != scan.attempt:
            return _answer(scan, competitor, "this picture is of an earlier hand; take a new one")
        told = legibility(scan)
        reason = told["reason"] or "it cannot be read" if told["status"] == "unreadable" else ""
        return _answer(scan, competitor, reason)

    async def _whose(self, picture: bytes, heat: Heat, actor: Actor) -> int | None:
        mine = [number for number, lane in heat.lanes.items() if actor.covers(lane.desk)]
        if len(mine) == 1:
            return mine[0]
        try:
            examined = await self._workers.examine(Order(picture), Priority.PHOTO)
        except WorkerFailure:
            return None
        state, codes = self._live.state, [it.code for it in examined.puzzles if it.code]
        ours = [code for code in codes if code.event in (0, state.code)]
        if codes and not ours:
            raise Refusal("the sheet is from another event")
        owners = {code: state.owner_of(code) or winner_with_sheet(state, code) for code in ours}
        hands = {(it.competitor, it.puzzle) for it in heat.open_attempts()}
        awaited = {who for code, who in owners.items() if (who, code.puzzle) in hands}
        possible = awaited or set(owners.values())
        if len(possible) > 1:
            raise _Nameless("the picture holds the sheets of several competitors")
        if possible == {None} and ours[0].spare:
            raise _Nameless(f"spare booklet {ours[0].spare} has not been given to anyone")
        return next(iter(possible), None)

    async def _is_new(self, command: SubmitScan, actor: Actor, wait_s: float) -> bool:
        """Refuse what would be refused, before the picture takes up disk."""
        deadline = asyncio.get_running_loop().time() + wait_s
        while True:
            try:
                return bool(decide(self._live.state, command, actor, self._live.now()))
            except NoHandYet as early:
                try:
                    async with asyncio.timeout_at(deadline):
                        await self._live.changed()
                except TimeoutError:
                    age_ms = self._live.now() - (command.taken_at or 0)
                    if not wait_s and age_ms < limits.TAP_MS:
                        raise Refused(425, early.cause) from None
                    raise early from None

    def _scan_of(self, command: SubmitScan) -> Scan:
        lane = self._live.state.lane(command.heat, command.competitor)
        scans = [scan for attempt in lane.attempts for scan in attempt.scans]
        found = [scan for scan in scans if scan.picture == command.picture]
        return found[-1]

    def _start(self, scan: Scan) -> asyncio.Task[None]:
        if scan.number not in self._reading:
            task = self._reading[scan.number] = asyncio.create_task(self._read(scan))
            task.add_done_callback(lambda _: self._reading.pop(scan.number))
        return self._reading[scan.number]

    async def _read(self, scan: Scan) -> None:
        with self._hold():
            seen = await self._examine(scan)
            finding, straightened = seen.finding, seen.straightened
            assert finding
            told = False
            while scan.finding is None:
                try:
                    if straightened:
                        stored = await self._live.store(straightened)
                        finding = finding.model_copy(update={"straightened": stored})
                    self._live.execute(MarkScan(scan=scan.number, finding=finding), SERVER)
                except Refusal as error:  # Such as a full disk, which someone may clear.
                    if not told:
                        _log.error("A reading waits until it can be recorded: %s", error)
                    told = True
                    await asyncio.sleep(1)

    async def _examine(self, scan: Scan) -> PuzzleSeen:
        why: object = "the server kept stopping while it was read"
        if scan.picture not in self._suspects:
            try:
                key = await self._keys.key(scan.puzzle, _SOLUTION_WAIT_S)
                order = Order(str(self._live.ledger.pictures.path(scan.picture)), key=key)
                examined = await self._workers.examine(order, Priority.PHOTO)
                return the_sheet(self._live.state, scan, examined)
            except (WorkerFailure, Refusal) as failure:
                _log.warning("Picture %s goes to a judge: %s", scan.picture[:12], failure)
                why = failure
            except Exception:  # Else it would stay unread, and fail again at each restart.
                _log.exception("Picture %s goes to a judge", scan.picture[:12])
                why = "the scanner failed"
        return PuzzleSeen(finding=by_eye(why))

    async def close(self) -> None:
        tasks = list(self._reading.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _answer(scan: Scan | None, competitor: int | None, reason: str) -> ScanAnswer:
    answer = ScanAnswer(
        scan=scan.number if scan else None,
        readable=not reason,
        reason=reason,
        competitor=competitor,
    )
    if scan and scan.finding and scan.finding.advice:
        answer["advice"] = scan.finding.advice
    return answer
