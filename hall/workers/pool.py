"""A few workers, first come first served.

concurrent.futures will not do: it cannot stop one hung job, and one crash fails every job.
"""

import asyncio
import contextlib
import itertools
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from hall.workers.process import Worker
from judge.service import WorkerFailure

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")

STUCK_S = 3.0
"""When every worker has been on one job for longer and others wait, a stand-in is started."""


class Pool:
    def __init__(self, size: int, prepare: Callable[[], None] | None = None) -> None:
        """`prepare` runs in each new worker before its first job."""
        self._prepare = prepare
        self._workers = {slot: Worker(prepare) for slot in range(size)}
        self._size, self._waiting, self._slots = size, 0, itertools.count(size)
        self._watching: asyncio.TimerHandle | None = None
        self._threads = ThreadPoolExecutor(2 * size, "worker")
        self._closed = False
        self._free: asyncio.PriorityQueue[tuple[bool, int]] = asyncio.PriorityQueue()
        for slot in range(size):
            self._release(slot)

    async def run(
        self, limit_s: float, function: Callable[[*_Args], _Result], *args: *_Args
    ) -> _Result:
        """Raises the job's Refusal, or WorkerFailure. Either way the pool stays whole."""
        self._waiting += 1
        try:
            if self._free.empty() and not self._watching:
                self._watch()
            _, slot = await self._free.get()
        finally:
            self._waiting -= 1
        try:
            if self._closed:
                raise WorkerFailure("the server is stopping")
            worker = self._living(slot)
            job = asyncio.get_running_loop().run_in_executor(
                self._threads, worker.call, function, args, limit_s
            )
        except BaseException:
            self._release(slot)
            raise

        def release(done: "asyncio.Future[_Result]") -> None:
            done.exception()  # A caller that has left never collects it.
            self._release(slot)

        job.add_done_callback(release)
        result: _Result = await asyncio.shield(job)
        return result

    def _watch(self) -> None:
        self._watching = None
        if self._closed or not self._waiting:
            return
        now, slot = time.monotonic(), next(self._slots)
        stuck = all(now - (it.busy_since or now) > STUCK_S for it in self._workers.values())
        if stuck and len(self._workers) < 2 * self._size:
            with contextlib.suppress(OSError):
                self._workers[slot] = Worker(self._prepare)
                self._release(slot)
        self._watching = asyncio.get_running_loop().call_later(STUCK_S / 10, self._watch)

    def _release(self, slot: int) -> None:
        """A dead worker is replaced at once, and jobs go first to those that have started."""
        if len(self._workers) > self._size and not self._closed:
            idle = not self._waiting and not any(it.busy_since for it in self._workers.values())
            if idle or not self._workers[slot].alive:  # Its stand-in takes its place.
                self._workers.pop(slot).stop()
                return
        if not self._closed:
            with contextlib.suppress(WorkerFailure):
                self._living(slot)
        self._free.put_nowait((not self._workers[slot].ready, slot))

    def _living(self, slot: int) -> Worker:
        if not self._workers[slot].alive:
            try:
                self._workers[slot] = Worker(self._prepare)
            except OSError as error:
                raise WorkerFailure(f"no worker could be started: {error}") from None
        return self._workers[slot]

    def close(self) -> None:
        self._closed = True
        for worker in self._workers.values():
            worker.stop()
        self._threads.shutdown()
