"""The server's end of its relay process: starting it, hearing it, and starting it again."""

import asyncio
import json
import logging
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import Any, NoReturn

from hall.server.relay.reports import Settings
from hall.server.spectators.public import Public
from judge.refusal import Refusal

_RESTART_S = 0.5
_RETRY_S = 5
"""After a relay that never listened, since each start costs a second of CPU."""

_log = logging.getLogger(__name__)


@asynccontextmanager
async def supervising(public: Public, settings: Settings) -> AsyncIterator[int]:
    """Gives the relay's port, once it is serving."""
    supervisor = _Supervisor(public, settings)
    running = asyncio.create_task(supervisor.run())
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

    async def run(self) -> NoReturn:
        while True:
            self._listened = False
            try:
                await self._run_once()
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

    async def _run_once(self) -> None:
        relay = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __package__, self._settings.model_dump_json()),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # The same code as ours.
        )
        assert relay.stdin and relay.stdout
        try:
            async for line in relay.stdout:
                with suppress(ValueError):  # Half a line, if it was killed.
                    self._hear(json.loads(line))
        finally:
            while self._screens:
                self._screens.popitem()[1][0].close()
            self._public.relayed["viewers"] = 0
            relay.stdin.close()
            with suppress(ProcessLookupError):
                relay.kill()
            await relay.communicate()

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
