"""From an uploaded picture to a finding in the log."""

import asyncio
import contextlib
import hashlib
import logging
from typing import Literal, NoReturn, NotRequired

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from display.views.desks import legibility
from display.views.race import abreast, current_heat
from hall.paper.keys import Keys
from hall.paper.specimens import Specimens
from hall.paper.twins import Twins
from hall.server import limits
from hall.server.cameras.studio import Cameras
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
from judge.engine.referrals import refer
from judge.playoff.heat import Heat
from judge.playoff.scans import MarkScan, NoHandYet, ReferPicture, SubmitScan, winner_with_sheet
from judge.refusal import Refusal
from judge.verdicts.findings import Finding, by_eye
from judge.verdicts.scan import Scan

_SOLUTION_WAIT_S = 3
_PROMPT_MS = 3000
"""A picture taken this soon after the tap shows the paper as it was handed in."""
_NO_CODE = "the sheet's code cannot be read"
_UNWITNESSED = "the desk camera did not see the sheet until well after the hand"

_log = logging.getLogger(__name__)


class ScanAnswer(TypedDict):
    """It never tells the verdict."""

    scan: int | None
    """Null for a round's page, and for a picture that was not stored as it names nobody."""
    readable: bool
    """False when the picture should be taken again."""
    reason: str
    competitor: int | None
    advice: NotRequired[str]
    """What the operator should do for better pictures, such as clean the glass. Often left out."""
    booklet: NotRequired[Literal["filed", "stored", "again", "nothing"]]
    """For a round's page: it was read; is yet to be; must be scanned again; is not in view."""
    shows: NotRequired[str]
    """Whose page of a round it is, and which, for people."""


class Label(BaseModel):
    """What a station says about a picture."""

    model_config = ConfigDict(extra="forbid")

    competitor: int | None = Field(default=None, ge=1, lt=2**31)
    submission: int | None = Field(default=None, ge=1, lt=2**31)
    age_ms: int | None = Field(default=None, ge=0, lt=2**53)
    name: str = Field(default="scan", min_length=1, max_length=100)
    """What the operator knows it as."""
    page: int | None = Field(default=None, ge=1, lt=2**31)
    """Its place in a file of several pages."""
    source: int = Field(default=0, ge=0, lt=10**9)
    """Tells apart devices that share a link."""
    take: Literal["stand", "photo", "insist"] | None = None
    """Set while the paper is still under the camera: taken unasked, asked for, or for a judge."""


class _Nameless(Exception):
    """Codes that were read, and do not say whose the picture is."""


class Intake:
    def __init__(
        self, live: LiveEvent, keys: Keys, workers: Workers, cameras: Cameras, holds_clock: bool
    ) -> None:
        self._live = live
        self._keys = keys
        self._specimens = Specimens(live.ledger.pictures, live.state, keys)
        self._workers = workers
        self._cameras = cameras
        self._hold = live.hold if holds_clock else contextlib.nullcontext
        self._reading: dict[int, asyncio.Task[None]] = {}
        self._comparing = asyncio.Lock()
        left = live.state.unread.values()  # By a server that stopped.
        self._suspects = suspects(live.ledger.folder, (scan.picture for scan in left))
        self._watcher = asyncio.create_task(self._keep_reading())

    async def _keep_reading(self) -> NoReturn:
        """A picture that was referred joins its hand with nobody sending it."""
        while True:
            for scan in self._live.state.unread.values():
                self._start(scan)
            await self._live.changed()

    async def receive(
        self, picture: bytes, label: Label, actor: Actor, sent_at: int, wait_s: float = 0
    ) -> ScanAnswer:
        """Store and read a picture, and say whether it was readable: never more.

        One that is ahead of its hand waits `wait_s` here. With no wait, its sender keeps it.
        """
        taken_at = max(0, sent_at - (label.age_ms or 0))
        heat = self._heat(label, taken_at)
        heats = abreast(self._live.state, heat)
        held = (label.age_ms or 0) > heat.settings.late_tap_ms
        with self._hold():
            try:
                competitor = label.competitor or await self._whose(picture, heats, actor)
            except _Nameless as why:
                if held and heat.started_at is not None:
                    digest = await self._live.store(picture)
                    self._live.execute(
                        ReferPicture(heat=heat.id, picture=digest, why=str(why)), actor
                    )
                return _answer(None, None, f"{why}; choose its desk")
            heat = next((it for it in heats if competitor in it.lanes), heat)
            command = SubmitScan(
                heat=heat.id,
                competitor=competitor,
                picture=await asyncio.to_thread(lambda: hashlib.sha256(picture).hexdigest()),
                attempt=label.submission,
                taken_at=taken_at,
            )
            if await self._is_new(command, actor, wait_s):
                command = await self._witnessed(command, actor)
                await self._live.store(picture)
                self._live.execute(command, actor, referring=True)
            scan = self._scan_of(command)
            if scan.finding is None:
                await asyncio.shield(self._start(scan))
        hand = heat.lanes[competitor].open_attempt
        if hand and hand.number != scan.attempt:
            return _answer(scan, competitor, "this picture is of an earlier hand; take a new one")
        told = legibility(scan)
        reason = told["reason"] or "it cannot be read" if told["status"] == "unreadable" else ""
        return _answer(scan, competitor, reason)

    def _heat(self, label: Label, taken_at: int) -> Heat:
        """A picture that was held up may be of a heat that has left the stage."""
        state = self._live.state
        if (hand := state.attempts.get(label.submission or 0)) and hand.heat in state.heats:
            return state.heats[hand.heat]
        if (heat := current_heat(state)) is None:
            raise Refusal("there is no heat")
        if heat.started_at is not None and heat.started_at <= taken_at:
            return heat
        then = (it for it in state.heats.values() if it.in_hand_at(taken_at))
        return next(then, heat)

    async def _witnessed(self, command: SubmitScan, actor: Actor) -> SubmitScan:
        """At a filmed desk, a late picture is judged with the paper as it was at the hand.

        Scans that disagree go to a judge, so nothing written after the hand can count unseen.
        """
        lane = self._live.state.lane(command.heat, command.competitor)
        hand = lane.open_attempt
        if hand is None or command.attempt not in (None, hand.number):
            return command
        prompt_ms = round(_PROMPT_MS * self._live.ledger.clock.speed)
        tapped_at = hand.claimed_at or hand.hand_at
        by_at = tapped_at + prompt_ms
        take = self._cameras.desk(lane.desk).take
        if (command.taken_at or 0) <= by_at:
            return command
        if frame := take.as_it_was(by_at):
            digest = await self._live.store(frame.jpeg)
            earlier = {"picture": digest, "taken_at": frame.at, "witness": frame.at < tapped_at}
            self._live.execute(command.model_copy(update=earlier | {"attempt": hand.number}), actor)
            if any(it.picture == digest for it in hand.scans):
                return command
        if take.offer and take.offer.digest == command.picture:
            return command.model_copy(update={"flags": (_UNWITNESSED,)})
        return command

    async def _whose(self, picture: bytes, heats: list[Heat], actor: Actor) -> int:
        mine = [n for it in heats for n, lane in it.lanes.items() if actor.covers(lane.desk)]
        if len(mine) == 1:
            return mine[0]
        try:
            examined = await self._workers.examine(Order(picture), Priority.PHOTO)
        except WorkerFailure:
            raise _Nameless(_NO_CODE) from None
        state, codes = self._live.state, [it.code for it in examined.puzzles if it.code]
        ours = [code for code in codes if code.event in (0, state.code)]
        if codes and not ours:
            raise Refusal("the sheet is from another event")
        owners = {code: state.owner_of(code) or winner_with_sheet(state, code) for code in ours}
        hands = {(it.competitor, it.puzzle) for heat in heats for it in heat.open_attempts()}
        awaited = {who for code, who in owners.items() if (who, code.puzzle) in hands}
        possible = awaited or set(owners.values())
        if len(possible) > 1:
            raise _Nameless("the picture holds the sheets of several competitors")
        if possible == {None} and ours[0].spare:
            raise _Nameless(f"spare booklet {ours[0].spare} has not been given to anyone")
        if (owner := next(iter(possible), None)) is None:
            raise _Nameless(_NO_CODE)
        return owner

    async def _is_new(self, command: SubmitScan, actor: Actor, wait_s: float) -> bool:
        """Refuse before the picture takes up disk, unless the director is to get it."""
        live, deadline = self._live, asyncio.get_running_loop().time() + wait_s
        while True:
            try:
                return bool(decide(live.state, command, actor, live.now()))
            except NoHandYet as early:
                heat = live.state.heats[command.heat]
                if heat.referred_hand(command.competitor):
                    return True
                try:
                    async with asyncio.timeout_at(deadline):
                        await live.changed()
                except TimeoutError:
                    if live.now() - (command.taken_at or 0) < limits.TAP_MS:
                        raise Refused(425, early.cause) from None
                    if refer(live.state, command, actor, early):
                        return True
                    raise early from None
            except Refusal as refusal:
                if refer(live.state, command, actor, refusal):
                    return True
                raise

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
                    async with self._comparing:  # Or a sheet and its copy could pass together.
                        self._live.execute(await self._marked(scan, seen, finding), SERVER)
                except Refusal as error:  # Such as a full disk, which someone may clear.
                    if not told:
                        _log.error("A reading waits until it can be recorded: %s", error)
                    told = True
                    await asyncio.sleep(1)

    async def _marked(self, scan: Scan, seen: PuzzleSeen, finding: Finding) -> MarkScan:
        state, original = self._live.state, None
        hands = (it for it in state.attempts.values() if it.puzzle == scan.puzzle and not it.void)
        theirs = [each for it in hands if it.competitor != scan.entrant for each in it.scans]
        if seen.strokes and theirs:
            key = await self._keys.key(scan.puzzle, wait_s=0)
            pictures = self._live.ledger.pictures
            twins = Twins(pictures, self._workers, Priority.PHOTO, key, seen.straightened)
            original = await twins.copy_of(seen.strokes, theirs)
        copy_of = original.number if original else None
        return MarkScan(scan=scan.number, finding=finding, strokes=seen.strokes, copy_of=copy_of)

    async def _examine(self, scan: Scan) -> PuzzleSeen:
        why: object = "the server kept stopping while it was read"
        if scan.picture not in self._suspects:
            try:
                key = await self._keys.key(scan.puzzle, _SOLUTION_WAIT_S)
                path = str(self._live.ledger.pictures.path(scan.picture))
                specimen = await self._specimens.of(scan.entrant, scan.puzzle)
                order = Order(path, key=key, specimen=specimen.packed() if specimen else b"")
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
        tasks = [self._watcher, *self._reading.values()]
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
