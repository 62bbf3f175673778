"""Sends the spool to the server, in order, through any loss of connection."""

import asyncio
import contextlib
import json
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, NoReturn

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
_FOR_ALL = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.INSUFFICIENT_STORAGE)


class Sender:
    def __init__(
        self,
        link: Link,
        spool: Spool,
        say: Callable[[str], None],
        hear: Callable[[Spooled, dict[str, Any]], None] = lambda scan, answer: None,
    ) -> None:
        """`hear` is given the server's answer for each page of a round."""
        self._hear = hear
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
            self._say(f"{scan}: not sent, as its picture is no longer in the spool")
            return
        label = {"competitor": scan.competitor, "age_ms": self._spool.age_ms(scan)}
        about = {"page": scan.page, "take": scan.take, "source": self._spool.source}
        async with asyncio.timeout(_ANSWER_S + len(picture) / _SLOWEST_BYTES_A_SECOND):
            await socket.send(json.dumps({**label, **about, "name": scan.name[-60:]}))
            await socket.send(picture)
            self._under_way[scan.digest] = time.monotonic()
            answer = json.loads(await socket.recv())
        status = answer["status"]
        told_early = self._early.pop(scan.digest, None)
        if status == HTTPStatus.OK:
            self._spool.sent(scan)
            if outcome := _outcome(scan, answer):
                self._say(f"{scan}: {outcome}")
            if "booklet" in answer:
                self._hear(scan, answer)
            if (advice := answer.get("advice")) and advice not in self._advised:
                self._advised.add(advice)
                self._say(f"ADVICE: {advice}")
        elif status == HTTPStatus.TOO_EARLY:
            if not told_early:
                self._say(f"{scan}: waiting for the proctor to record the hand")
            self._early[scan.digest] = time.monotonic() + 2 * RETRY_S
        elif status in _AGAIN or status >= 500:
            self._say(f"{scan}: will try again: {answer['error']}")
            if status in _FOR_ALL:  # The next would fare no better, and must not get ahead.
                await asyncio.sleep(RETRY_S)
            else:
                self._early[scan.digest] = time.monotonic() + RETRY_S
        else:
            kept = self._spool.refused(scan)
            self._say(f"{scan}: REFUSED: {answer['error']}. It is kept as {kept}")


def _outcome(scan: Spooled, answer: dict[str, Any]) -> str:
    """Empty for what is not worth a line."""
    shows = f" ({answer['shows']})" if "shows" in answer else ""
    match answer.get("booklet"):
        case "nothing":
            return "" if scan.page or scan.take == "stand" else answer["reason"]
        case "stored":
            return "" if scan.page else "stored"
    return f"read{shows}" if answer["readable"] else f"TAKE IT AGAIN{shows}: {answer['reason']}"
