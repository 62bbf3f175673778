"""The server's end of its relay process: starting it, hearing it, and starting it again."""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import (
    AbstractAsyncContextManager,
    ExitStack,
    asynccontextmanager,
    nullcontext,
    suppress,
)
from typing import Any, NoReturn

from hall.server.relay.reports import Settings
from hall.server.spectators.public import Public
from judge.refusal import Refusal

_RESTART_S = 0.5
_RETRY_S = 5
"""After a relay that never listened, since each start costs a second of CPU."""

_log = logging.getLogger(__name__)


@asynccontextmanager
async def relay_process() -> AsyncIterator[Process]:
    """It loads, and then waits for its settings. So it can start while the log is being read."""
    relay = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __package__),
        stdin=PIPE,
        stdout=PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # The same code as ours.
    )
    try:
        yield relay
    finally:
        assert relay.stdin
        relay.stdin.close()
        with suppress(ProcessLookupError):
            relay.kill()
        await relay.communicate()


@asynccontextmanager
async def supervising(public: Public, settings: Settings, first: Process) -> AsyncIterator[int]:
    """Gives the relay's port, once it is serving."""
    supervisor = _Supervisor(public, settings)
    running = asyncio.create_task(supervisor.run(first))
    try:
        yield await supervisor.port
    finally:
        running.cancel()
        await asyncio.wait([running])


class _Supervisor:
    def __init__(self, public: Public, settings: Settings) -> None:
        self.port: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._public, self._settings = public, settings
        self._listened = False
        self._screens: dict[int, tuple[ExitStack, Callable[[float | None, int], None]]] = {}

    async def run(self, first: Process) -> NoReturn:
        starting: AbstractAsyncContextManager[Process] = nullcontext(first)
        while True:
            self._listened = False
            try:
                async with starting as relay:
                    await self._follow(relay)
                cause = "the relay process has stopped"
            except Refusal as refusal:
                cause = refusal.cause
            except OSError as error:
                cause = f"the relay process cannot start: {error}"
            if self.port.done():
                _log.warning("The public port is closed, since %s. Trying again.", cause)
            else:
                self.port.set_exception(Refusal(cause))
            await asyncio.sleep(_RESTART_S if self._listened else _RETRY_S)
            starting = relay_process()

    async def _follow(self, relay: Process) -> None:
        assert relay.stdin and relay.stdout
        relay.stdin.write(self._settings.model_dump_json().encode() + b"\n")
        try:
            async for line in relay.stdout:
                with suppress(ValueError):  # Half a line, if it was killed.
                    self._hear(json.loads(line))
        finally:
            while self._screens:
                self._screens.popitem()[1][0].close()
            self._public.relayed["viewers"] = 0

    def _hear(self, report: list[Any]) -> None:
        match report:
            case ["listening", port]:
                self._listened, self._settings.port = True, port
                if self.port.done():
                    _log.info("The public port is open again.")
                else:
                    self.port.set_result(port)
            case ["refused", cause]:
                raise Refusal(cause)
            case ["log", level, text]:
                _log.log(level, "The relay says: %s", text)
            case ["counts", growth]:
                self._public.relayed.update(growth)
            case ["joined", link, name]:
                stack = ExitStack()
                pinged = stack.enter_context(self._public.presence.attending(name))
                self._screens[link] = stack, pinged
            case ["pinged", link, trip_ms, waiting]:
                self._screens[link][1](trip_ms, waiting)
            case ["left", link]:
                self._screens.pop(link)[0].close()
