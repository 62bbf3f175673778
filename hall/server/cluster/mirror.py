"""A relay's copy of the public view, the bulletin and the clock."""

import asyncio
import contextlib
import json
import logging
import math
import secrets
import time
from collections import deque
from typing import NamedTuple, NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg

from display.feed import Feed, View
from display.views.bulletin import Bulletin
from hall.server.cluster.address import Address
from hall.server.cluster.link import ASK_S, TROUBLE, Teller, keep_linked, meanwhile
from hall.server.cluster.news import Latest, News, Subjects, inflated, pages_version
from hall.server.cluster.parcels import Parcel, fetch
from hall.server.presence import Presence
from hall.server.spectators.public import Public

CURRENT_S = 3
"""An answer vouches for the copy this long from when it was asked for, however late it came."""
_ASK_EVERY_S = 0.5
_LOOK_S = 0.1
_SAMPLES = 16
_SLACK_MS = 20

_log = logging.getLogger(__name__)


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


class Mirror:
    """It turns screens away whenever the copy may be out of date."""

    def __init__(self, address: Address) -> None:
        self._address, self._subjects = address, Subjects(address)
        self._id = secrets.token_hex(8).encode()
        self._clock = clock = MirroredClock()
        self._view: View = {}
        self._bulletin = Bulletin(b"{}", "", {})
        self._parcels: tuple[Parcel | None, Parcel | None] = None, None
        self._asked_s = -math.inf
        self._following: News | None = None
        self._answering = False
        self._rivals: deque[str] = deque(maxlen=64)
        self._prompted = asyncio.Event()
        self._teller, self._strangers = Teller(_log), Teller(_log, folded=True)
        self.public = Public(
            Feed(lambda: (clock.now(), clock.rate)),
            lambda: self._view,
            lambda: self._bulletin,
            Presence(clock.now),
            ready=self.current,
        )

    def current(self) -> bool:
        return time.monotonic() - self._asked_s < CURRENT_S

    async def run(self) -> NoReturn:
        linked = keep_linked(self._address, "the public feed", self._subjects.inbox, self._attend)
        async with meanwhile(linked):
            while True:
                if self.current():
                    self._teller.tell(f"Relaying {self._view['event']['name']!r}.", logging.INFO)
                else:
                    self.public.drop_all()
                    self._teller.tell(
                        f"Waiting for `hall serve` on {self._address}. Screens show no connection."
                    )
                await asyncio.sleep(_LOOK_S)

    async def _attend(self, client: Client) -> None:
        await client.subscribe(self._subjects.news, cb=self._hear)
        while client.is_connected:
            self._prompted.clear()
            if self._following:
                try:
                    await self._catch_up(client, self._following.server)
                    self._answering = True
                except TROUBLE:
                    self._answering = False
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_ASK_EVERY_S):
                    await self._prompted.wait()

    async def _hear(self, message: Msg) -> None:
        """Stay with one server. A restart or a spare may take its place, but no other event."""
        try:
            news, ours = News.model_validate_json(message.data), self._following
        except ValueError:
            return
        if news.version != pages_version():
            self._strangers.tell(
                f"The server has {news.version} and this relay {pages_version()}. "
                "Install the same version on both."
            )
        elif ours and news.server != ours.server and self._answering:
            if news.event != ours.event and news.server not in self._rivals:
                self._rivals.append(news.server)
                self._strangers.tell(
                    f"{news.event!r} also uses {self._address}, and is not relayed. "
                    "End each event's URL with a /NAME of its own."
                )
        elif news.server not in self._rivals:
            self._following = news
            self._prompted.set()

    async def _catch_up(self, client: Client, server: str) -> None:
        asked_s = time.monotonic()
        answer = await client.request(self._subjects.latest(server), self._id, ASK_S)
        answered_s = time.monotonic()
        latest, shelf = Latest.model_validate_json(answer.data), self._subjects.shelf(server)
        view, bulletin = self._view, self._bulletin
        if latest.view != self._parcels[0]:
            view = json.loads(inflated(await fetch(client, shelf, latest.view)))
        if latest.bulletin != self._parcels[1]:
            body = inflated(await fetch(client, shelf, latest.bulletin))
            bulletin = Bulletin(body, latest.edition, {})
        # All at once, so that no screen hears of an edition that it cannot fetch yet.
        changed = view is not self._view
        self._view, self._bulletin, self._asked_s = view, bulletin, asked_s
        self._parcels = latest.view, latest.bulletin
        if self._clock.hear(latest.now, latest.rate, asked_s, answered_s):
            self.public.feed.announce_clock()
        if changed:
            self.public.feed.refresh()
