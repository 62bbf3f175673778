"""A screen or a console follows its view over a websocket."""

import asyncio
import contextlib
import random
from collections.abc import Callable
from functools import partial
from typing import Literal

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from display.broadcast import Viewer
from display.feed import Bookmark, View, message
from hall.server import limits
from hall.server.guard import ANY_TOKEN, Route, Visit, parse_json
from hall.server.network.outlet import Outlet
from hall.server.refusals import Refused
from hall.server.sockets import Seat, abort, seated
from hall.server.spectators.gallery import Look
from judge.roles import PUBLIC, Actor

CROWD_SILENCE_S = 80
"""A spectator's page pings more often than this. Any other client is asked if it is there."""
ANSWER_S = 15
_CLOSE_S = 1
_ONLY_PINGS = 'the only message is {"type": "ping", "sent": NUMBER}'
_EASE = message(type="ease")
"""Tells a screen that it is not listed, and is to ping as seldom as a spectator."""


class _Ping(BaseModel):
    model_config = ConfigDict(strict=True)

    type: Literal["ping"]
    sent: int | float = Field(gt=-(2**53), lt=2**53)
    trip: float | None = Field(default=None, ge=0, lt=2**53)
    """The last ping's round trip, in milliseconds."""
    waiting: int = Field(default=0, ge=0, le=9999)
    """Taps and scans that the page has yet to send."""


async def watch(look: Look) -> web.StreamResponse:
    gallery, name = look.gallery, look.request.query.get("screen", "")
    gallery.check_ready()
    if gallery.presence.has_room(name):  # The stage has a seat however full the hall is.
        return await _follow(look, lambda _: contextlib.nullcontext(), name, PUBLIC, gallery.view)
    return await _follow(look, lambda _: gallery.spectators.taken(), None, PUBLIC, gallery.view)


async def feed(visit: Visit) -> web.StreamResponse:
    live, actor = visit.hall.live, visit.actor
    seat = partial(live.connected, actor)
    return await _follow(visit, seat, actor.grant, actor, partial(live.view, actor))


async def _follow(
    look: Look, seat: Seat, who: int | str | None, actor: Actor, view: Callable[[], View]
) -> web.StreamResponse:
    """`who` is a device's grant, a listed screen's name, or None for one of the crowd."""
    gallery, request = look.gallery, look.request
    bookmark = _bookmark(request)
    # aiohttp's heartbeats fall on whole seconds, so thousands would come in one turn of the loop.
    socket = web.WebSocketResponse(
        protocols=["hall"], compress=False, max_msg_size=limits.MESSAGE_BYTES + 1, autoping=False
    )
    async with seated(look, seat, socket) as transport:
        outlet = Outlet(transport, staff=actor is not PUBLIC)
        viewer = Viewer(outlet.write, partial(abort, request), urgent=who is not None)
        try:
            with (
                gallery.presence.attending("" if who is None else who) as pinged,
                gallery.feed.watching((actor.role, actor.desks), view, viewer, bookmark) as tell,
            ):
                if who is None and request.query.get("screen"):
                    tell(_EASE)
                pings = limits.pings()
                silence_s = CROWD_SILENCE_S if who is None else limits.SILENCE_S
                while (text := await _hear(socket, pings, silence_s)) is not None:
                    ping = _ping(text)
                    tell(gallery.feed.clock(ping.sent))
                    pinged(ping.trip, ping.waiting)
        except Refused as refusal:
            await _close(socket, refusal.cause, viewer.drop)
        except TimeoutError:
            viewer.drop()
    return socket


async def _hear(socket: web.WebSocketResponse, pings: limits.Rate, silence_s: float) -> str | None:
    """The next text, or None at the end. The protocol's own pings count against the rate too."""
    while True:
        try:
            heard = await socket.receive(silence_s * random.uniform(1, 1.25))
        except TimeoutError:
            async with asyncio.timeout(ANSWER_S):
                await socket.ping()
                heard = await socket.receive()
        if heard.type not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
            return None
        pings.spend()
        if heard.type is WSMsgType.TEXT:
            return str(heard.data)
        if heard.type is WSMsgType.BINARY:
            raise Refused(400, _ONLY_PINGS)
        if heard.type is WSMsgType.PING:
            async with asyncio.timeout(ANSWER_S):
                await socket.pong(heard.data)


async def _close(socket: web.WebSocketResponse, cause: str, drop: Callable[[], None]) -> None:
    dropping = asyncio.get_running_loop().call_later(_CLOSE_S, drop)
    try:  # A close frame has room for 123 bytes, and a browser fails one with half a character.
        await socket.close(code=1008, message=cause.encode()[:123].decode(errors="ignore").encode())
    finally:
        dropping.cancel()


def _bookmark(request: web.Request) -> Bookmark | None:
    stream, seq = request.query.get("stream"), request.query.get("seq", "")
    if stream is None and not seq:
        return None
    if stream is None or not (seq.isascii() and seq.isdigit() and len(seq) < 16):
        raise Refused(400, "to resume, give the snapshot's stream and the last seq, a whole number")
    return Bookmark(stream, int(seq))


def _ping(text: str) -> _Ping:
    try:
        return _Ping.model_validate(parse_json(text))
    except ValidationError:
        raise Refused(400, _ONLY_PINGS) from None


ROUTES = (Route("GET", "/api/feed", ANY_TOKEN, feed),)
