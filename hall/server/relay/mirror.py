"""A relay's copy of the public view, the bulletin and the clock."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import deque
from contextlib import suppress
from typing import NamedTuple, NoReturn

import aiohttp

from display.feed import Feed, View, changed
from hall.server.listening import LOOPBACK
from hall.server.presence import Presence
from hall.server.spectators.public import Public

ASK_EVERY_S = 0.5
MOST_UNANSWERED = 8
"""Pings are counted, not timed, so that a relay that is busy does not blame the server."""
_MERGE_S = 0.01
_SAMPLES = 16
_SLACK_MS = 20


class _Sample(NamedTuple):
    trip_s: float
    at_s: float
    now: int


class MirroredClock:
    """It goes by the quickest recent answer, which is out by half its round trip at most."""

    def __init__(self) -> None:
        self.rate = 0.0
        self._best = _Sample(0, 0, 0)
        self._samples: deque[_Sample] = deque(maxlen=_SAMPLES)

    def at(self, moment_s: float) -> int:
        return round(self._best.now + (moment_s - self._best.at_s) * 1000 * self.rate)

    def now(self) -> int:
        return self.at(time.monotonic())

    def hear(self, now: int, rate: float, asked_s: float, answered_s: float) -> bool:
        """Whether the server's clock has jumped or changed its rate."""
        slack = _SLACK_MS + self._best.trip_s * 500 * rate
        fits = self.at(asked_s) - slack <= now <= self.at(answered_s) + slack
        if jumped := rate != self.rate or not fits:
            self._samples.clear()
        self._samples.append(_Sample(answered_s - asked_s, (asked_s + answered_s) / 2, now))
        self.rate, self._best = rate, min(self._samples)
        return jumped


class BulletinCopy(NamedTuple):
    body: bytes
    edition: str


class Mirror(ABC):
    """It turns screens away whenever the copy may be out of date."""

    def __init__(self, presence: type[Presence] = Presence) -> None:
        self.view: View = {}
        self.bulletin = BulletinCopy(b"{}", "")
        self._refresh_due = False
        self._clock = clock = MirroredClock()
        self.public = Public(
            Feed(lambda: (clock.now(), clock.rate)),
            lambda: self.view,
            lambda: self.bulletin,
            presence(clock.now),
            ready=self.current,
        )

    @abstractmethod
    def current(self) -> bool: ...

    @abstractmethod
    async def run(self) -> NoReturn: ...

    def show(self, view: View, bulletin: BulletinCopy) -> None:
        """Both at once, so that no screen hears of an edition that it cannot fetch yet."""
        self.view, self.bulletin = view, bulletin
        if not self._refresh_due:
            self._refresh()

    def _refresh(self) -> None:
        """While the feed is behind, changes are merged into one, so that the delay cannot grow."""
        self._refresh_due = self.public.feed.behind
        if self._refresh_due:
            asyncio.get_running_loop().call_later(_MERGE_S, self._refresh)
        else:
            self.public.feed.refresh()

    def set_clock(self, now: int, rate: float, asked_s: float, answered_s: float) -> None:
        if self._clock.hear(now, rate, asked_s, answered_s):
            self.public.feed.announce_clock()


class LocalMirror(Mirror):
    """It follows the public feed of a server on this machine, as any spectator could."""

    def __init__(self, port: int, presence: type[Presence] = Presence) -> None:
        super().__init__(presence)
        self.started = asyncio.Event()
        self._url = f"http://{LOOPBACK}:{port}"
        self._following = False
        self._unanswered = 0

    def current(self) -> bool:
        return self._following and self._unanswered <= MOST_UNANSWERED

    async def run(self) -> NoReturn:
        async with aiohttp.ClientSession(self._url, raise_for_status=True) as session:
            while True:
                with suppress(aiohttp.ClientError, OSError):
                    await self._follow(session)
                self._following = False
                self.public.drop_all()
                await asyncio.sleep(ASK_EVERY_S)

    async def _follow(self, session: aiohttp.ClientSession) -> None:
        async with session.ws_connect("/feed", max_msg_size=0) as socket:
            pinging = asyncio.create_task(self._ping(socket))
            try:
                async for heard in socket:
                    if heard.type is aiohttp.WSMsgType.TEXT:
                        await self._hear(session, heard.json())
            finally:
                pinging.cancel()

    async def _ping(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                if self._unanswered <= MOST_UNANSWERED:
                    self._unanswered += 1
                    await socket.send_json({"type": "ping", "sent": time.monotonic()})
                else:
                    self.public.drop_all()
                await asyncio.sleep(ASK_EVERY_S)

    async def _hear(self, session: aiohttp.ClientSession, message: View) -> None:
        self._unanswered, heard_s = 0, time.monotonic()
        if "now" in message:
            self.set_clock(message["now"], message["rate"], message.get("sent") or heard_s, heard_s)
        if message["type"] in ("snapshot", "change"):
            view = message.get("view") or changed(self.view, message["changes"])
            bulletin = self.bulletin
            if view["show"]["edition"] != bulletin.edition:
                async with session.get("/api/bulletin") as answer:
                    edition = answer.headers["ETag"].split('"')[1]
                    bulletin = BulletinCopy(await answer.read(), edition)
            self.show(view, bulletin)
            self._following = True
            self.started.set()
