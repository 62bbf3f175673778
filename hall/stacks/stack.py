"""An open stack: its pages in order, and the processes that work through them."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Self, TypeVar, TypeVarTuple

import psutil

from hall.stacks import jobs
from hall.stacks.files import Page, Refused, first_pages
from hall.workers.jobs import prepare
from hall.workers.process import Crashed, Worker
from judge.refusal import Refusal
from judge.service import WorkerFailure

JOB_S = 60
_WORKER_BYTES = 500 << 20
_AHEAD = 8  # Pages that each worker may finish while an earlier one is slow.

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


def usable_cores() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // 2 // _WORKER_BYTES))


class Stack:
    """Files and folders of scans. A lone picture is read in this process, to spare the start-up."""

    def __init__(
        self,
        sources: Iterable[str],
        workers: int | None = None,
        job_s: float = JOB_S,
        *,
        unattended: bool = False,
    ) -> None:
        """A server's stack is `unattended`: nothing is read in its process, and a job whose worker
        crashes is tried once more, since nobody stands by to run it again.
        """
        for library in ("OPENBLAS", "OMP"):  # Workers inherit this, and each has one core.
            os.environ.setdefault(f"{library}_NUM_THREADS", "1")
        self._size, self._job_s = workers or usable_cores(), job_s
        self._unattended = unattended
        self._threads = ThreadPoolExecutor(self._size, "stack")
        self._workers: dict[int, Worker] = {}
        self._lock, self._closed = threading.Lock(), False
        self.pages: list[Page | Refused] = list(first_pages(sources))
        self._alone = len(self.pages) == 1 and not unattended
        try:
            counted = list(self.each(self._pages_of))
        except BaseException:
            self.close()
            raise
        self.pages = []
        for file in counted:
            self.pages += [replace(file, whole_file=True)] if isinstance(file, Refused) else file
        self._alone = len(self.pages) == 1 and not unattended

    def _pages_of(self, _: int, first: Page) -> list[Page]:
        count = self.run(jobs.count_pages, first.file)
        return [replace(first, number=number + 1, of=count) for number in range(count)]

    def each(self, work: Callable[[int, Page], _Result]) -> Iterator[_Result | Refused]:
        """In order. `work` gets a page's place from 1, on a thread with a worker of its own."""

        def attempt(place: int, page: Page | Refused) -> _Result | Refused:
            if isinstance(page, Refused):
                return page
            try:
                return work(place, page)
            except Refusal as refusal:
                return Refused(page, refusal.cause)
            except WorkerFailure as failure:
                return Refused(page, f"could not be read: {failure}")

        if self._alone:
            yield attempt(1, self.pages[0])
            return
        waiting: deque[Future[_Result | Refused]] = deque()
        for place, page in enumerate(self.pages, 1):
            waiting.append(self._threads.submit(attempt, place, page))
            if len(waiting) >= _AHEAD * self._size:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def run(self, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        """For `work` to call. A worker that crashes or hangs is replaced for the next job."""
        if self._alone:
            return job(*args)
        try:
            return self._on_worker(job, *args)
        except Crashed:
            if not self._unattended:
                raise
        return self._on_worker(job, *args)  # The page may not be to blame.

    def _on_worker(self, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        with self._lock:
            if self._closed:
                raise WorkerFailure("marking was stopped")
            worker = self._workers.get(thread := threading.get_ident())
            if worker is None or not worker.alive:
                try:
                    worker = self._workers[thread] = Worker(prepare)
                except OSError as error:
                    raise WorkerFailure(f"no worker could be started: {error}") from None
        result: _Result = worker.call(job, args, self._job_s)
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers.values():
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
        jobs.forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
