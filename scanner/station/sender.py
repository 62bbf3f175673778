"""Sends the spool to the server, one scan at a time, through any loss of connection."""

import asyncio
import json
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NoReturn

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import InvalidStatus, WebSocketException

from judge.refusal import Refusal
from scanner.station.link import Link
from scanner.station.spool import Spool, Spooled

PICTURE_BYTES = 32 << 20
"""The most that a server takes."""

# The library's own back-off grows to 90 s, which is longer than a judging minute.
RETRY_S = 1.0
_PING_S = 5
_ANSWER_S = 35
_SLOWEST_BYTES_A_SECOND = 50_000


class Sender:
    def __init__(self, link: Link, spool: Spool, say: Callable[[str], None]) -> None:
        self._link = link
        self._spool = spool
        self._say = say
        self._online: bool | None = None
        self._early: dict[str, float] = {}
        """When to offer again each scan that is ahead of its hand. Others pass it meanwhile."""

    async def run(self) -> NoReturn:
        """Ends only with a Refusal, when the server does not accept the link."""
        while True:
            try:
                async with self._link.connect("/api/station") as socket:
                    self._report(online=True)
                    await self._drain(socket)
            except InvalidStatus as error:
                if error.response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                    raise Refusal(
                        "the server does not accept this link; ask the director for a new one. "
                        "Waiting scans are kept"
                    ) from None
            except (OSError, EOFError, WebSocketException):
                pass
            self._report(online=False)
            await asyncio.sleep(RETRY_S)

    def _report(self, online: bool) -> None:
        if online != self._online:
            self._online = online
            self._say("Connected." if online else "No connection. Scans wait on this disk.")

    async def _drain(self, socket: ClientConnection) -> None:
        while True:
            for scan in self._spool.waiting():
                if self._early.get(scan.digest, 0) <= time.monotonic():
                    await self._send(socket, scan)
            async with asyncio.timeout(_PING_S):
                await (await socket.ping())
            await asyncio.sleep(0.2)

    async def _send(self, socket: ClientConnection, scan: Spooled) -> None:
        age_ms = max(0, round((time.time() - scan.taken_at) * 1000))
        picture = self._spool.picture(scan)
        async with asyncio.timeout(_ANSWER_S + len(picture) / _SLOWEST_BYTES_A_SECOND):
            await socket.send(json.dumps({"competitor": scan.competitor, "age_ms": age_ms}))
            await socket.send(picture)
            answer = json.loads(await socket.recv())
        status = answer["status"]
        if status == HTTPStatus.OK:
            self._spool.sent(scan)
            outcome = "read" if answer["readable"] else f"TAKE IT AGAIN: {answer['reason']}"
            self._say(f"{scan.name}: {outcome}")
        elif status == HTTPStatus.TOO_EARLY:
            if scan.digest not in self._early:
                self._say(f"{scan.name}: waiting for the proctor to record the hand")
            self._early[scan.digest] = time.monotonic() + 2 * RETRY_S
        elif status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS) or status >= 500:
            self._say(f"{scan.name}: will try again: {answer['error']}")
            await asyncio.sleep(RETRY_S)
        else:
            kept = self._spool.refused(scan)
            self._say(f"{scan.name}: REFUSED: {answer['error']}. It is kept as {kept}")
