"""The mirror of a relay on another machine, which asks the server through NATS."""

import asyncio
import contextlib
import json
import logging
import math
import secrets
import time
from collections import deque
from typing import NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg

from hall.server.cluster.address import Address
from hall.server.cluster.blobs import Blob, fetch
from hall.server.cluster.link import ASK_S, TROUBLE, StatusLog, keep_linked, meanwhile
from hall.server.cluster.news import Latest, News, Subjects, inflated, pages_version
from hall.server.relay.mirror import ASK_EVERY_S, BulletinCopy, Mirror

CURRENT_S = 3
"""An answer vouches for the copy this long from when it was asked for, however late it came."""
_CHECK_S = 0.1

_log = logging.getLogger(__name__)


class NatsMirror(Mirror):
    def __init__(self, address: Address) -> None:
        super().__init__()
        self._address, self._subjects = address, Subjects(address)
        self._id = secrets.token_hex(8).encode()
        self._blobs: tuple[Blob | None, Blob | None] = None, None
        self._asked_s = -math.inf
        self._following: News | None = None
        self._answering = False
        self._rivals: deque[str] = deque(maxlen=64)
        self._prompted = asyncio.Event()
        self._status, self._strangers = StatusLog(_log), StatusLog(_log, folded=True)

    def current(self) -> bool:
        return time.monotonic() - self._asked_s < CURRENT_S

    async def run(self) -> NoReturn:
        linked = keep_linked(self._address, "the public feed", self._subjects.inbox, self._attend)
        async with meanwhile(linked):
            while True:
                if self.current():
                    self._status.tell(f"Relaying {self.view['event']['name']!r}.", logging.INFO)
                else:
                    self.public.drop_all()
                    self._status.tell(
                        f"Waiting for `hall serve` on {self._address}. Screens show no connection."
                    )
                await asyncio.sleep(_CHECK_S)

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
                async with asyncio.timeout(ASK_EVERY_S):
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
        latest, store = Latest.model_validate_json(answer.data), self._subjects.store(server)
        view, bulletin = self.view, self.bulletin
        if latest.view != self._blobs[0]:
            view = json.loads(inflated(await fetch(client, store, latest.view)))
        if latest.bulletin != self._blobs[1]:
            body = inflated(await fetch(client, store, latest.bulletin))
            bulletin = BulletinCopy(body, latest.edition)
        self._blobs, self._asked_s = (latest.view, latest.bulletin), asked_s
        self.set_clock(latest.now, latest.rate, asked_s, answered_s)
        self.show(view, bulletin)
