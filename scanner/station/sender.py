"""Sends the spool to the server, in order, through any loss of connection."""

import asyncio
import contextlib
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

# The library's own back-off grows to 90 s, which is longer than a judging minute.
RETRY_S = 1.0
STUCK_S = 3.0
"""When a picture's answer takes longer, the pictures behind it go by a second connection."""
_PING_S = 5
_ANSWER_S = 35
_SLOWEST_BYTES_A_SECOND = 50_000
_AGAIN = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class Sender:
    def __init__(self, link: Link, spool: Spool, say: Callable[[str], None]) -> None:
        self._link = link
        self._spool = spool
        self._say = say
        self._online: bool | None = None
        self._advised: set[str] = set()
        self._early: dict[str, float] = {}
        """When to offer again each scan that was put off. Others pass it meanwhile."""
        self._under_way: dict[str, float] = {}
        """When each scan that has no answer yet was all sent."""

    async def run(self) -> NoReturn:
        """Ends only with a Refusal, when the server does not accept the link."""
        overtaking = asyncio.create_task(self._overtake())
        try:
            await self._keep_connected()
        finally:
            overtaking.cancel()

    async def _keep_connected(self) -> NoReturn:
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
            await self._send_due(socket)
            async with asyncio.timeout(_PING_S):
                await (await socket.ping())
            await asyncio.sleep(0.2)

    async def _overtake(self) -> NoReturn:
        while True:
            await asyncio.sleep(STUCK_S / 10)
            stuck = any(time.monotonic() - at > STUCK_S for at in self._under_way.values())
            with contextlib.suppress(OSError, EOFError, WebSocketException, Refusal):
                if stuck and self._next():
                    async with self._link.connect("/api/station") as socket:
                        await self._send_due(socket)

    def _next(self) -> Spooled | None:
        free = (it for it in self._spool.waiting() if it.digest not in self._under_way)
        return next((it for it in free if self._early.get(it.digest, 0) <= time.monotonic()), None)

    async def _send_due(self, socket: ClientConnection) -> None:
        while scan := self._next():
            self._under_way[scan.digest] = float("inf")
            try:
                await self._send(socket, scan)
            except PermissionError:  # Another program holds its file, as Windows lets one.
                self._early[scan.digest] = time.monotonic() + RETRY_S
            finally:
                del self._under_way[scan.digest]

    async def _send(self, socket: ClientConnection, scan: Spooled) -> None:
        if (picture := self._spool.picture(scan)) is None:
            self._say(f"{scan.name}: not sent, as its picture is no longer in the spool")
            return
        label = {"competitor": scan.competitor, "age_ms": self._spool.age_ms(scan)}
        async with asyncio.timeout(_ANSWER_S + len(picture) / _SLOWEST_BYTES_A_SECOND):
            await socket.send(json.dumps(label))
            await socket.send(picture)
            self._under_way[scan.digest] = time.monotonic()
            answer = json.loads(await socket.recv())
        status = answer["status"]
        told_early = self._early.pop(scan.digest, None)
        if status == HTTPStatus.OK:
            self._spool.sent(scan)
            outcome = "read" if answer["readable"] else f"TAKE IT AGAIN: {answer['reason']}"
            self._say(f"{scan.name}: {outcome}")
            if (advice := answer.get("advice")) and advice not in self._advised:
                self._advised.add(advice)
                self._say(f"ADVICE: {advice}")
        elif status == HTTPStatus.TOO_EARLY:
            if not told_early:
                self._say(f"{scan.name}: waiting for the proctor to record the hand")
            self._early[scan.digest] = time.monotonic() + 2 * RETRY_S
        elif status in _AGAIN or status >= 500:
            self._say(f"{scan.name}: will try again: {answer['error']}")
            self._early[scan.digest] = time.monotonic() + RETRY_S
        else:
            kept = self._spool.refused(scan)
            self._say(f"{scan.name}: REFUSED: {answer['error']}. It is kept as {kept}")
