"""A few worker processes, and the order in which jobs get them.

concurrent.futures and loky cannot stop one hung job, and one crash fails every job. pebble can,
but it has no priorities, no limit of memory, and a busy worker outlives a killed server.
"""

import asyncio
import heapq
import itertools
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from hall.workers.process import Worker, WorkerFailure

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")

STUCK_S = 3.0
"""When a job has run for longer and others wait, an extra worker is started."""


class Priority(Enum):
    """A job's place in the queue is its arrival plus this many seconds, so none waits for ever."""

    PHOTO = -math.inf
    FRAME = 0.0
    BATCH = 1.0


@dataclass(order=True)
class _Job:
    place: tuple[float, int]
    priority: Priority = field(compare=False)
    call: Callable[[Worker], Any] = field(compare=False)
    result: asyncio.Future[Any] = field(compare=False)
    began: float = field(default=0, compare=False)


class Pool:
    """It runs `size` jobs at once. Make and use it on one event loop."""

    def __init__(
        self, size: int, prepare: Callable[[], None] | None = None, *, for_photos: bool = False
    ) -> None:
        """`prepare` runs in each new worker before its first job.

        A pool `for_photos` starts one more worker once other jobs fill it, and keeps that for them.
        """
        self.size, self._prepare, self._for_photos = size, prepare, for_photos
        self._loop = asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(2 * size + 1, "worker")
        self._waiting: list[_Job] = []
        self._arrivals = itertools.count()
        self._starting: set[Worker] = set()
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Job] = {}
        self._reserved = 0
        self._watch: asyncio.TimerHandle | None = None
        self._closed = False
        self._dispatch()

    async def run(
        self,
        limit_s: float,
        function: Callable[[*_Args], _Result],
        *args: *_Args,
        priority: Priority = Priority.BATCH,
    ) -> _Result:
        """Raises the job's Refusal, or WorkerFailure. Either way the pool goes on working."""
        if self._closed:
            raise WorkerFailure("the workers have been stopped")
        place = time.monotonic() + priority.value, next(self._arrivals)
        call = partial(Worker.call, function=function, args=args, timeout=limit_s)
        job = _Job(place, priority, call, self._loop.create_future())
        heapq.heappush(self._waiting, job)
        self._dispatch()
        result: _Result = await job.result
        return result

    def _dispatch(self) -> None:
        if self._closed:
            return
        self._idle = [worker for worker in self._idle if worker.alive]
        stuck = sum(time.monotonic() - job.began > STUCK_S for job in self._busy.values())
        while self._next() and self._idle and self._may_begin(self._waiting[0], stuck):
            self._begin(self._idle.pop(), heapq.heappop(self._waiting))
        if self._for_photos and self._others() >= self.size:
            self._reserved = 1
        usual = self.size + self._reserved
        most = usual + min(stuck, self.size)
        count = len(self._starting) + len(self._idle) + len(self._busy)
        for _ in range((most if self._waiting else usual) - count):
            self._start()
        for _ in range(min(count - most, len(self._idle))):
            self._idle.pop().stop()
        if self._watch:
            self._watch.cancel()
        self._watch = self._loop.call_later(STUCK_S / 10, self._dispatch) if self._waiting else None

    def _next(self) -> _Job | None:
        while self._waiting and self._waiting[0].result.done():  # It was cancelled.
            heapq.heappop(self._waiting)
        return self._waiting[0] if self._waiting else None

    def _others(self) -> int:
        return sum(job.priority is not Priority.PHOTO for job in self._busy.values())

    def _may_begin(self, job: _Job, stuck: int) -> bool:
        if job.priority is Priority.PHOTO:
            return True
        # Batch jobs give way to a running photo. Frames do not, or each photo would freeze desks.
        running = self._others() if job.priority is Priority.FRAME else len(self._busy)
        unreserved = len(self._idle) + len(self._busy) - self._reserved
        return running - stuck < self.size and self._others() < unreserved

    def _begin(self, worker: Worker, job: _Job) -> None:
        def end(done: asyncio.Future[Any]) -> None:
            del self._busy[worker]
            self._idle.append(worker)
            error = done.exception()
            if not job.result.done():
                job.result.set_exception(error) if error else job.result.set_result(done.result())
            self._dispatch()

        self._busy[worker], job.began = job, time.monotonic()
        self._loop.run_in_executor(self._threads, job.call, worker).add_done_callback(end)

    def _start(self) -> None:
        def started(done: asyncio.Future[None]) -> None:
            self._starting.remove(worker)
            if error := done.exception():
                self._not_started(error)
            else:
                self._idle.append(worker)
                self._dispatch()

        try:
            worker = Worker(self._prepare)
        except OSError as error:
            self._not_started(error)
            return
        self._starting.add(worker)
        ready = self._loop.run_in_executor(self._threads, worker.wait_until_ready)
        ready.add_done_callback(started)

    def _not_started(self, error: BaseException) -> None:
        """The next job tries again. Jobs fail only while there is no worker at all."""
        self._reserved = 0
        if not (self._idle or self._busy) and (job := self._next()):
            job.result.set_exception(WorkerFailure(f"no worker could be started: {error}"))

    def close(self) -> None:
        self._closed = True
        for worker in (*self._starting, *self._idle, *self._busy):
            worker.stop()
        self._threads.shutdown()
        while job := self._next():
            job.result.set_exception(WorkerFailure("the workers have been stopped"))
