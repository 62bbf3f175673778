"""One worker process, and the calls that it answers."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import psutil

from judge.refusal import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MEMORY_BYTES = 2 << 30
_START_S = 120
_LOOK_S = 0.1


class WorkerFailure(Exception):
    """A worker crashed, hung, or met an error that is not the user's."""


class Overdue(WorkerFailure):
    """A job ran past its time, and its worker was stopped."""


class Crashed(WorkerFailure):
    """A worker died, whether or not its job was the cause."""


class _Report(NamedTuple):
    """What a job says before its end."""

    news: tuple[Any, ...]


class Worker:
    """Its methods block, so the pool calls them from threads."""

    def __init__(self, prepare: Callable[[], None] | None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, prepare), daemon=True)
        self._process.start()
        theirs.close()
        self._ready = False

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def wait_until_ready(self) -> None:
        try:
            if not self._ready:
                self._receive(_START_S, time.monotonic() + _START_S)
                self._ready = True
        except (EOFError, OSError):
            self.stop()
            raise Crashed("the worker crashed") from None

    def call(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        timeout: float,
        progress: Callable[..., None] | None = None,
    ) -> Any:
        """With `progress`, the job gets a last argument, whose calls are passed on to that."""
        self.wait_until_ready()  # A slow start is not the job's fault.
        try:
            self._pipe.send((function, args, progress is not None))
            deadline = time.monotonic() + timeout
            while isinstance(said := self._receive(timeout, deadline), _Report) and progress:
                progress(*said.news)
            result, error = said
        except (EOFError, OSError):
            self.stop()
            raise Crashed("the worker crashed") from None
        except (pickle.PickleError, AttributeError, TypeError) as unsent:
            raise WorkerFailure(f"the job could not be sent: {unsent}") from None
        if error:
            raise error
        return result

    def _receive(self, timeout: float, deadline: float) -> Any:
        while not self._pipe.poll(max(0, min(_LOOK_S, deadline - time.monotonic()))):
            if time.monotonic() >= deadline:
                self.stop()
                raise Overdue(f"the worker took more than {timeout:g} s")
            if self._memory() > MEMORY_BYTES:
                self.stop()
                raise WorkerFailure(f"it needs more than {MEMORY_BYTES >> 20} MB of memory")
        return self._pipe.recv()

    def _memory(self) -> int:
        try:
            return int(psutil.Process(self._process.pid).memory_info().rss)
        except psutil.Error:  # It has died, which the pipe will tell.
            return 0

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _work(pipe: "Connection[Any, Any]", prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    multiprocessing.current_process().daemon = False  # A job may start workers of its own.
    threading.Thread(target=_die_with_server, daemon=True).start()
    if prepare:
        prepare()
    try:
        pipe.send(None)
        while True:
            function, args, reports = pipe.recv()
            if reports:
                args = (*args, lambda *news: pipe.send(_Report(news)))
            pipe.send(_outcome(function, args))
    except (EOFError, OSError):
        return


def _outcome(function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*args), None
    except Refusal as refusal:
        return None, refusal
    except Exception as error:
        return None, WorkerFailure(f"{type(error).__name__}: {error}")


def _die_with_server() -> None:
    """A killed server cannot stop its workers, so each watches for that, even in mid-job."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
