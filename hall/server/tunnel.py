"""A websocket's messages over plain requests, for Safari, which opens none past a warning.

A GET opens a session and runs the websocket's own handler. Each GET with the session's id takes
what has gathered, and each POST hands in one binary message. The feed has polling.py instead.
"""

import asyncio
import base64
import json
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, NotRequired

from aiohttp import WSMessage, WSMsgType, web
from typing_extensions import TypedDict

from hall.server import limits
from hall.server.guard import Route, Visit
from hall.server.refusals import Refused

_GATHERED_BYTES = 128 << 10
"""Past this, sending waits, so that a slow viewer skips frames as it would on a socket."""
_WAIT_S = 2


class Message(TypedDict):
    text: NotRequired[str]
    binary: NotRequired[str]
    """In base 64."""
    close: NotRequired[int]


class Tunnel(web.WebSocketResponse):
    """As much of a websocket as the handlers use."""

    def __init__(self) -> None:
        super().__init__()
        self.accepted = asyncio.Event()
        self._down: list[Message] = []
        self._up: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._news, self._room = asyncio.Event(), asyncio.Event()
        self._gathered, self._over = 0, False

    @property
    def closed(self) -> bool:
        return self._over

    def drop(self, code: int = 1006) -> None:
        if not self._over:
            self._over = True
            self._down.append({"close": code})
            self._up.put_nowait(None)
            self._news.set()
            self._room.set()

    async def close(self, *, code: int = 1000, **_: Any) -> bool:
        self.drop(code)
        return True

    async def receive(self, *_: Any, **__: Any) -> Any:
        if self._over or (data := await self._up.get()) is None:
            return WSMessage(WSMsgType.CLOSED, None, None)
        return WSMessage(WSMsgType.BINARY, data, None)

    async def send_json(self, data: Any, *_: Any, **__: Any) -> None:
        await self._gather({"text": (text := json.dumps(data))}, len(text))

    async def send_bytes(self, data: bytes, *_: Any, **__: Any) -> None:
        await self._gather({"binary": base64.b64encode(data).decode()}, len(data))

    async def _gather(self, message: Message, size: int) -> None:
        if self._over:
            raise ConnectionResetError
        self._down.append(message)
        self._gathered += size
        self._news.set()
        if self._gathered > _GATHERED_BYTES:
            self._room.clear()
            await self._room.wait()

    def hand_in(self, data: bytes) -> None:
        if not self._over:
            self._up.put_nowait(data)

    async def take(self) -> list[Message]:
        waking = asyncio.get_running_loop().call_later(_WAIT_S, self._news.set)
        await self._news.wait()
        waking.cancel()
        self._news.clear()
        self._room.set()
        messages, self._down, self._gathered = self._down, [], 0
        return messages


class Session:
    """It ends when its device has asked for nothing for a while."""

    def __init__(self, visit: Visit, handle: Callable[[Visit], Awaitable[object]]) -> None:
        self.id, self.tunnel = secrets.token_hex(16), Tunnel()
        self._listed, self._key = visit.hall.tunnels, (visit.actor.grant, self.id)
        self._listed[self._key] = self
        self._expiry = asyncio.get_running_loop().call_later(limits.SESSION_S, self.end)
        self.handling = asyncio.ensure_future(handle(replace(visit, tunnel=self.tunnel)))
        self.handling.add_done_callback(lambda _: self.tunnel.drop())

    def renew(self) -> None:
        self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(limits.SESSION_S, self.end)

    def end(self) -> None:
        self._expiry.cancel()
        self._listed.pop(self._key, None)
        self.tunnel.drop()


def _session(visit: Visit) -> Session:
    key = visit.actor.grant, visit.request.query.get("session", "")
    if not (session := visit.hall.tunnels.get(key)):
        raise Refused(404, "that session has ended; open another")
    session.renew()
    return session


async def _poll(route: Route, visit: Visit) -> web.StreamResponse:
    if "session" in visit.request.query:
        session = _session(visit)
        return web.json_response({"session": session.id, "messages": await session.tunnel.take()})
    session = Session(visit, route.handle)
    accepted = asyncio.ensure_future(session.tunnel.accepted.wait())
    await asyncio.wait([accepted, session.handling], return_when=asyncio.FIRST_COMPLETED)
    accepted.cancel()
    if session.handling.done():
        session.end()
        session.handling.result()  # Its refusal.
    return web.json_response({"session": session.id, "messages": []})


async def _hand_in(visit: Visit) -> web.StreamResponse:
    """An empty message closes the session."""
    session = _session(visit)
    with visit.hall.own_uploads.taken(visit.actor.grant):
        data = await visit.body(limits.FRAME_BYTES, limits.SESSION_S)
    if data:
        session.tunnel.hand_in(data)
    else:
        session.end()
    return web.Response(status=204)


def tunnels(routes: tuple[Route, ...], *paths: str) -> list[Route]:
    """For each of these websockets, the routes at its path and `/poll`."""
    return [
        Route(method, f"{route.path}/poll", route.roles, handle)
        for route in routes
        if route.path in paths
        for method, handle in (("GET", partial(_poll, route)), ("POST", _hand_in))
    ]
