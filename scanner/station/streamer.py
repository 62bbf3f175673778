"""Streams a desk to the server. Each frame is taken when the last is answered, so none waits."""

import asyncio
import json
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NoReturn

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from judge.refusal import Refusal
from scanner.station.link import Link
from scanner.station.sender import RETRY_S

FRAME_S = 0.2
REPLACED = 4001
"""The code with which the server closes a camera when another takes its desk."""
_ANSWER_S = 15
_ADVICE_S = 2  # Advice that changes faster than this cannot be followed.
_FOR_GOOD = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class Streamer:
    def __init__(
        self, link: Link, desk: int, frame: Callable[[], bytes], say: Callable[[str], None]
    ) -> None:
        self._link, self._desk, self._frame, self._say = link, desk, frame, say
        self._said, self._said_at = "", -float(_ADVICE_S)

    async def run(self) -> NoReturn:
        """Ends only with a Refusal: the link is not accepted, or the desk has another camera."""
        while True:
            try:
                async with self._link.connect(f"/api/camera?desk={self._desk}") as socket:
                    await self._stream(socket)
            except InvalidStatus as error:
                if error.response.status_code in _FOR_GOOD:
                    raise Refusal(
                        f"the server does not accept this link for desk {self._desk}; "
                        "ask the director for one that covers it"
                    ) from None
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == REPLACED:
                    raise Refusal(f"another camera has taken desk {self._desk}") from None
            except (OSError, EOFError, WebSocketException):
                pass
            self._report("Not filming: no connection.")
            await asyncio.sleep(RETRY_S)

    async def _stream(self, socket: ClientConnection) -> NoReturn:
        while True:
            next_at = time.monotonic() + FRAME_S
            frame = await asyncio.to_thread(self._frame)
            async with asyncio.timeout(_ANSWER_S):
                await socket.send(frame)
                answer = json.loads(await socket.recv())
            if answer["advice"] or answer["state"] != "lost":
                self._report(answer["advice"] or "The sheet is in view.")
            await asyncio.sleep(next_at - time.monotonic())

    def _report(self, news: str) -> None:
        if news != self._said and time.monotonic() - self._said_at >= _ADVICE_S:
            self._said, self._said_at = news, time.monotonic()
            self._say(f"Desk {self._desk}: {news}")
