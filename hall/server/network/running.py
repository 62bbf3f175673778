"""The event loop of a process that serves a crowd."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn
from weakref import WeakKeyDictionary

from hall.server.network.fairness import FairSelector

if sys.platform != "win32":
    import resource

_FILES = 32768, 16384, 10240
"""To ask for, in turn. macOS may refuse all but the last."""

_YOUNG, _MIDDLE, _NEVER = 2000, 2, 2**30
_YOUNG_S = 0.1
"""Python counts objects made less objects freed, so when screens come and go it waits too long."""
_DUE, _OVERDUE = 3000, 12_000
"""Collections of the young generations since a full one: five minutes, or less in a rush."""

_selectors: WeakKeyDictionary[asyncio.AbstractEventLoop, FairSelector] = WeakKeyDictionary()
_urgencies: set[Callable[[], bool]] = set()


def run(main: Coroutine[None, None, None]) -> None:
    async def tidily() -> None:
        collecting = asyncio.create_task(_collect())
        try:
            await main
        finally:
            collecting.cancel()

    _raise_file_limit()
    with asyncio.Runner(loop_factory=None if sys.platform == "win32" else _fair_loop) as runner:
        runner.run(tidily())


def _fair_loop() -> asyncio.AbstractEventLoop:
    """Not for Windows, where a selector can watch only 512 sockets."""
    selector = FairSelector()
    loop = asyncio.SelectorEventLoop(selector)
    _selectors[loop] = selector
    return loop


def favour(connection: socket.socket) -> None:
    """Serve this connection before the crowd's."""
    if selector := _selectors.get(asyncio.get_running_loop()):
        selector.favour(connection)


def disfavour(connection: socket.socket) -> None:
    if selector := _selectors.get(asyncio.get_running_loop()):
        selector.disfavour(connection)


def _raise_file_limit() -> None:
    """The usual limit is 1,024, or 256 on a Mac, and each screen needs one."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in _FILES:
            wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                if soft != resource.RLIM_INFINITY and soft < wanted:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


@contextmanager
def minding(urgent: Callable[[], bool]) -> Iterator[None]:
    """Put off full garbage collections whenever `urgent` says that a deadline is near."""
    _urgencies.add(urgent)
    try:
        yield
    finally:
        _urgencies.discard(urgent)


async def _collect() -> NoReturn:
    """With thousands of connections, a full collection stops the loop for a tenth of a second."""
    usual = gc.get_threshold()
    gc.set_threshold(_YOUNG, _MIDDLE, _NEVER)
    try:
        while True:
            await asyncio.sleep(_YOUNG_S)
            gc.collect(1)
            passes = gc.get_count()[2]
            if passes >= _DUE and (passes >= _OVERDUE or not any(it() for it in list(_urgencies))):
                gc.collect()
    finally:
        gc.set_threshold(*usual)
