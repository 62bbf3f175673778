"""The feed by long polling, for a browser that is refused a websocket.

A session stands in for the socket. The first request opens one, and each request with its id takes
the messages that have gathered, or waits for some. A request with a ping is answered at once, and
the reply to the ping joins the other messages, so that they stay in order.
"""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from aiohttp import web

from display.feed import Viewer
from hall.server import limits
from hall.server.following import Follower, device, spectator, subscribed
from hall.server.refusals import Refused
from hall.server.spectators.public import PublicRequest
from judge.engine.actors import PUBLIC

if TYPE_CHECKING:
    from hall.server.guard import Visit

_ENDED = "that session has ended; open another"


class Session:
    def __init__(self, visit: PublicRequest, follower: Follower) -> None:
        self.id = secrets.token_hex(16)
        self._texts: list[bytes] = []
        self._most_unsent = follower.most_unsent
        self._news = asyncio.Event()
        self._ended = False
        self._pings = limits.pings()
        public, key = visit.public, (follower.actor.grant, self.id)
        viewer = Viewer(self._gather, self.end, urgent=follower.who is not None)
        with ExitStack() as stack:
            stack.enter_context(follower.seat(self.end))
            self._answer = stack.enter_context(subscribed(visit, follower, viewer))
            public.sessions[key] = self
            stack.callback(public.sessions.pop, key)
            public.drops.add(self.end)
            stack.callback(public.drops.remove, self.end)
            self._held = stack.pop_all()
        self._expiry = asyncio.get_running_loop().call_later(limits.SESSION_S, self.end)

    def end(self) -> None:
        self._ended = True
        self._expiry.cancel()
        self._held.close()
        self._news.set()

    async def _gather(self, text: bytes) -> None:
        if sum(map(len, self._texts[1:])) > self._most_unsent:  # The first may be a snapshot.
            raise ConnectionAbortedError
        self._texts.append(text)
        self._news.set()

    def hear(self, text: str) -> None:
        self._pings.spend()
        self._answer(text)

    async def take(self) -> list[bytes]:
        """The feed's beat ends the wait within two seconds."""
        self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(limits.SESSION_S, self.end)
        await self._news.wait()
        if self._ended:
            raise Refused(404, _ENDED)
        self._news.clear()
        texts, self._texts = self._texts, []
        return texts


async def public_poll(visit: PublicRequest) -> web.StreamResponse:
    return await _poll(visit, PUBLIC.grant, lambda: spectator(visit))


async def device_poll(visit: "Visit") -> web.StreamResponse:
    return await _poll(visit, visit.actor.grant, lambda: device(visit))


async def _poll(visit: PublicRequest, grant: int, follower: Callable[[], Follower]) -> web.Response:
    query = visit.request.query
    if "session" in query:
        session = visit.public.sessions.get((grant, query["session"]))
    else:
        session = Session(visit, follower())
    if not session:
        raise Refused(404, _ENDED)
    if "ping" in query:
        session.hear(query["ping"])
        return web.Response(status=204)
    messages = b",".join(await session.take())
    body = b'{"session":"%b","messages":[%b]}' % (session.id.encode(), messages)
    return web.Response(body=body, content_type="application/json")
