"""The server's end of the relays. It has only the public side, so it can send no secret."""

import asyncio
import contextlib
import json
import logging
import secrets
import time
import zlib
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg

from display.feed import View
from hall.server.cluster.address import Address
from hall.server.cluster.blobs import Blob, BlobStore
from hall.server.cluster.link import StatusLog, answer_at, keep_linked
from hall.server.cluster.news import Latest, News, Subjects, pages_version
from hall.server.spectators.public import Public

CHECK_S = 0.05
"""The view is checked by the clock, never on an event, whose timing might be a secret."""
NEWS_S = 1
_KEPT = 8
_RELAY_GONE_S = 3
_MOST_RELAYS = 1000

_log = logging.getLogger(__name__)


class _Versions:
    """The last few of something, since a relay may be in the middle of fetching one."""

    def __init__(self, store: BlobStore) -> None:
        self._store = store
        self._blobs: deque[Blob] = deque()

    def add(self, body: bytes) -> None:
        data = zlib.compress(body, 1)
        self._blobs.append(Blob.of(data))
        self._store.put(self.latest, data)
        if len(self._blobs) > _KEPT:
            self._store.remove(self._blobs.popleft())

    @property
    def latest(self) -> Blob:
        return self._blobs[-1]


class Publisher:
    def __init__(
        self,
        address: Address,
        public: Public,
        clock: Callable[[], tuple[int, float]],
        counts: dict[str, int],
    ) -> None:
        """`clock` gives the event's time and its rate. `counts` is kept told of the relays."""
        self._address, self._subjects = address, Subjects(address)
        self._public, self._clock, self._counts = public, clock, counts
        self._id, self._store = secrets.token_hex(8), BlobStore()
        self._views, self._bulletins = _Versions(self._store), _Versions(self._store)
        self._view: View = {}
        self._edition, self._rate = "", 0.0
        self._relays: dict[bytes, float] = {}
        self._status, self._rivals = StatusLog(_log), StatusLog(_log)
        counts["relays"] = 0

    async def keep_linked(self) -> NoReturn:
        """Its connection is its own, so that nothing public waits behind a picture."""
        await keep_linked(self._address, "the public feed", self._subjects.inbox, self._attend)

    async def _attend(self, client: Client) -> None:
        subjects, due = self._subjects, 0.0
        self._update(at_bulletin=True)
        await self._store.open(client, subjects.store(self._id), subjects.inbox)
        await answer_at(client, subjects.latest(self._id), subjects.inbox, self._latest)
        await client.subscribe(subjects.news, cb=self._overhear)
        try:
            while client.is_connected:
                if on_the_second := time.monotonic() >= due:
                    due = time.monotonic() + NEWS_S
                    self._count_relays()
                if self._update(on_the_second) or on_the_second:
                    event = self._view["event"]["name"]
                    news = News(version=pages_version(), server=self._id, event=event)
                    await client.publish(subjects.news, news.model_dump_json().encode())
                await asyncio.sleep(CHECK_S - time.monotonic() % CHECK_S)
        finally:
            self._counts["relays"] = 0

    def _update(self, at_bulletin: bool) -> bool:
        """Whether anything has changed. A large bulletin is too slow to make after every mark."""
        before = self._view, self._edition, self._rate
        view, self._rate = self._public.view(), self._clock()[1]
        if view != self._view:
            at_bulletin = at_bulletin or view["show"]["edition"] != self._view["show"]["edition"]
            self._views.add(json.dumps(view, separators=(",", ":")).encode())
            self._view = view
        if at_bulletin and (bulletin := self._public.bulletin()).edition != self._edition:
            self._bulletins.add(bulletin.body)
            self._edition = bulletin.edition
        return before != (self._view, self._edition, self._rate)

    def _latest(self, relay: bytes) -> bytes:
        if relay[:16] in self._relays or len(self._relays) < _MOST_RELAYS:
            self._relays[relay[:16]] = time.monotonic()
        now, rate = self._clock()
        view, bulletin = self._views.latest, self._bulletins.latest
        latest = Latest(now=now, rate=rate, view=view, bulletin=bulletin, edition=self._edition)
        return latest.model_dump_json().encode()

    def _count_relays(self) -> None:
        since = time.monotonic() - _RELAY_GONE_S
        self._relays = {key: at for key, at in self._relays.items() if at > since}
        if len(self._relays) != self._counts["relays"]:
            self._counts["relays"] = len(self._relays)
            self._status.tell(f"Relays that serve screens: {len(self._relays)}.", logging.INFO)

    async def _overhear(self, message: Msg) -> None:
        with contextlib.suppress(ValueError):
            if News.model_validate_json(message.data).server != self._id:
                self._rivals.tell(
                    f"Another server also uses {self._address}, so relays may show its event. "
                    "Stop it, or end each event's URL with a /NAME of its own."
                )
