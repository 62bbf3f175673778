"""Every desk's camera: each frame is followed, and a clear sheet is read when it has changed."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from display.views.race import abreast, shown_heat
from hall.paper.keys import Keys
from hall.server.cameras.desk import Desk, Frame, Offer, Take, Task
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.playoff.heat import Heat, Lane, Status
from judge.refusal import Refusal
from judge.state import State
from judge.verdicts.filming import Sight, Still

_SEARCH_S = 0.6  # Finding a sheet costs ten frames' work.
_UNBROKEN_S = 1.5  # No sheet is changed for another faster than this.
_REREAD_S = 1.0
_AFTER_FAILURE_S = 2

_log = logging.getLogger(__name__)


class Cameras:
    def __init__(self, state: State, now: Callable[[], int], keys: Keys, workers: Workers) -> None:
        self._state, self._now, self._keys, self._workers = state, now, keys, workers
        self._desks: dict[int, Desk] = {}
        self._filming: dict[int, Callable[[], None]] = {}
        self._staged: tuple[int, list[Heat]] = -1, []
        self._reader: asyncio.Task[None] | None = None
        self._to_read = asyncio.Event()
        self.watchers: set[asyncio.Event] = set()
        """Each is set whenever a desk may look different."""

    def health(self) -> dict[int, Sight]:
        """The state of each desk that has had a camera."""
        now = time.monotonic()
        return {number: self.desk(number).state(now) for number in sorted(self._desks)}

    @property
    def heats(self) -> list[Heat]:
        if self._staged[0] != self._state.seq:
            self._staged = self._state.seq, abreast(self._state, shown_heat(self._state))
        return self._staged[1]

    def seat(self, number: int) -> tuple[Heat | None, Lane | None]:
        seats = ((heat, lane) for heat in self.heats for lane in heat.lanes.values())
        return next((it for it in seats if it[1].desk == number), (None, None))

    def lane(self, number: int) -> Lane | None:
        return self.seat(number)[1]

    def hand(self, number: int) -> int | None:
        lane = self.lane(number)
        return lane.open_attempt.number if lane and lane.open_attempt else None

    def desk(self, number: int) -> Desk:
        """All that was filmed is forgotten the moment that its competitor is on something else."""
        desk, task = self._desks.get(number) or Desk(), self._task(number)
        if desk.take.task != task:
            desk.take, desk.advice = Take(task), ""
            desk.sight = Sight.OFF if desk.sight is Sight.OFF else Sight.LOST
        return desk

    def _task(self, number: int) -> Task | None:
        heat, lane = self.seat(number)
        if not (heat and lane) or (puzzle := heat.puzzle_of(lane)) is None:
            return None
        playing = heat.status(lane, self._now()) in (Status.SOLVING, Status.JUDGING)
        return Task(heat.id, lane.competitor, puzzle) if playing else None

    def offer(self, number: int) -> Offer | None:
        offer = self.desk(number).take.offer
        return offer if offer and offer.attempt == self.hand(number) else None

    @contextmanager
    def filming(self, number: int, replace: Callable[[], None]) -> Iterator[None]:
        """A desk has one camera: the last to connect. `replace` tells this one that it has lost."""
        self._reader = self._reader or asyncio.create_task(self._keep_reading())
        if earlier := self._filming.get(number):
            earlier()
        self._filming[number] = replace
        desk = self._desks.setdefault(number, Desk())
        try:
            yield
        finally:
            if self._filming.get(number) is replace:
                del self._filming[number]
                desk.sight, desk.take.clear = Sight.OFF, None
                self._tell()

    async def see(self, number: int, frame: Frame) -> tuple[Sight, str]:
        """What the camera is told, which never depends on what is written on the sheet."""
        desk = self.desk(number)
        take, desk.heard_at = desk.take, time.monotonic()
        failed = False
        try:
            still = await self._follow(take, frame.jpeg)
        except (Refusal, WorkerFailure) as error:
            cause = error.cause if isinstance(error, Refusal) else str(error)
            still = Still(Sight.LOST, f"This picture cannot be used: {cause}.")
            failed = isinstance(error, WorkerFailure)
        if self.desk(number).take is take:
            # No sensor gives the same picture twice, but a frozen camera does.
            fresh = frame.jpeg != desk.last_jpeg
            self._note(desk, frame if still.fine and fresh else frame._replace(hand=None), still)
        desk.last_jpeg, desk.heard_at = frame.jpeg, time.monotonic()
        self._tell()
        if failed:  # Or one camera could keep every worker restarting.
            await asyncio.sleep(_AFTER_FAILURE_S)
        return Sight.LOST if desk.sight is Sight.OFF else desk.sight, desk.advice

    async def _follow(self, take: Take, jpeg: bytes) -> Still:
        if take.task and not take.key:
            take.key = await self._keys.key(take.task.puzzle, wait_s=0)
        now = time.monotonic()
        search = now - take.searched_at >= _SEARCH_S
        unbroken = now - take.arrivals[0] < _UNBROKEN_S
        still, take.track = await self._workers.run(
            Priority.FRAME, jobs.follow, jpeg, take.key, take.track, search, unbroken
        )
        take.arrivals = take.arrivals[1], now
        if search and not (still.sight is Sight.CLEAR and still.picture):
            take.searched_at = time.monotonic()
        return still

    def _note(self, desk: Desk, frame: Frame, still: Still) -> None:
        take = desk.take
        unsearched = still.sight is Sight.LOST and not still.advice
        if not unsearched or (take.task and desk.sight is not Sight.LOST):
            desk.sight, desk.advice = still.sight, still.advice
        take.picture = still.picture or take.picture
        take.clear = frame if still.sight is Sight.CLEAR and still.picture else None
        take.unread |= still.changed or still.sight is not Sight.CLEAR
        if take.clear:
            if frame.hand is not None and not (take.handed and take.handed[0].hand == frame.hand):
                take.handed = frame, take.picture
            self._to_read.set()

    def _tell(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    async def _keep_reading(self) -> NoReturn:
        """Nothing is queued: whichever desk is next is read as it is by then."""
        while True:
            await self._to_read.wait()
            self._to_read.clear()
            while due := [it for number in self._desks if (it := self._due(number))]:
                _, _, number = min(due)
                await self._read(number)
                self._tell()

    def _due(self, number: int) -> tuple[bool, float, int] | None:
        """A raised hand goes first, then whoever has waited longest."""
        take = self.desk(number).take
        rested = time.monotonic() - take.read_at >= _REREAD_S
        wanted = self._wanted(number)
        if (wanted and (rested or not take.unreadable)) or (take.clear and take.unread and rested):
            return not wanted, take.read_at, number
        return None

    def _wanted(self, number: int) -> bool:
        """Whether a frame waits to be offered for the hand that is up."""
        handed = self.desk(number).take.handed
        return bool(handed and handed[0].hand == self.hand(number) and not self.offer(number))

    async def _read(self, number: int) -> None:
        take = self.desk(number).take
        if take.handed and self._wanted(number):
            (frame, picture), take.handed = take.handed, None
        else:
            assert take.clear
            frame, picture = take.clear, take.picture
        if frame is take.clear:
            take.clear, take.unread = None, False
        assert take.task
        try:
            take.key = await self._keys.key(take.task.puzzle, wait_s=3)
            seen = await self._workers.run(Priority.FRAME, jobs.glance, frame.jpeg, take.key)
        except (WorkerFailure, Refusal) as failure:
            _log.warning("A desk camera's frame was not read: %s", failure)
            seen = "its picture cannot be read"
        take.read_at = time.monotonic()
        take.unreadable = seen if isinstance(seen, str) else ""
        if isinstance(seen, str):
            take.unread = True
            return
        take.read.append(frame)
        if seen:
            take.progress.add(seen)
            take.unread |= not take.progress.settled
        elif not self._keys.puzzle(take.task.puzzle).solution_picture():
            take.unread = True  # The solver may not have got to it yet.
        # The first is kept, so that nothing written after the hand can count.
        if frame.hand is not None and not (take.offer and take.offer.attempt == frame.hand):
            digest = hashlib.sha256(frame.jpeg).hexdigest()
            take.offer = Offer(frame.hand, digest, frame.jpeg, picture, frame.at)

    def close(self) -> None:
        if self._reader:
            self._reader.cancel()
