"""The workers of this machine: one pool for photos, cameras, stacks and solving."""

import os
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import psutil

from hall.workers import jobs
from hall.workers.orders import Examined, Order
from hall.workers.pool import Pool, Priority

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")

LIMIT_S = {Priority.PHOTO: 20.0, Priority.FRAME: 20.0, Priority.BATCH: 70.0}
"""The longest that a job may run before its worker is replaced."""
_WORKER_BYTES = 500 << 20


def usable_cores() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // 2 // _WORKER_BYTES))


class Workers:
    """Each call may raise WorkerFailure. With a count of 0, jobs run in this process."""

    def __init__(self, count: int, *, for_photos: bool = False) -> None:
        for library in ("OPENBLAS", "OMP"):  # Workers inherit this, and each has one core.
            os.environ.setdefault(f"{library}_NUM_THREADS", "1")
        self._pool = Pool(count, jobs.prepare, for_photos=for_photos) if count else None
        self.size = max(count, 1)
        self.counts = {"read_here": 0}
        """Play-off photos read, for metrics. With NATS it also counts the other machines."""

    def room(self) -> int:
        """How many pages can be read at once."""
        return self.size

    async def run(
        self, priority: Priority, job: Callable[[*_Args], _Result], *args: *_Args
    ) -> _Result:
        if self._pool is None:
            return job(*args)
        return await self._pool.run(LIMIT_S[priority], job, *args, priority=priority)

    async def examine(self, order: Order, priority: Priority) -> Examined:
        examined = await self.run(priority, jobs.examine, order)
        self.counts["read_here"] += priority is Priority.PHOTO and bool(order.key)
        return examined

    def close(self) -> None:
        if self._pool:
            self._pool.close()
