"""Opening a websocket, and the feed over one."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from display.feed import View, Viewer
from hall.server import limits
from hall.server.gallery import Look
from hall.server.guard import Visit, parse_json
from hall.server.refusals import Refused
from judge.roles import PUBLIC, Actor


class _Ping(BaseModel):
    model_config = ConfigDict(strict=True)

    type: Literal["ping"]
    sent: int | float = Field(gt=-(2**53), lt=2**53)
    trip: float | None = Field(default=None, ge=0, lt=2**53)
    """The last ping's round trip, in milliseconds."""
    waiting: int = Field(default=0, ge=0, le=9999)
    """Taps and scans that the page has yet to send."""


_Seat = Callable[[Callable[[], None]], contextlib.AbstractContextManager[None]]
"""Takes a place for a socket, given the function that drops it."""


@contextlib.asynccontextmanager
async def opened(
    visit: Visit, message_bytes: int, heartbeat_s: float | None
) -> AsyncIterator[tuple[web.WebSocketResponse, Callable[[], None]]]:
    """Gives the socket, and a function that drops it."""
    seat = partial(visit.hall.live.connected, visit.actor)
    with visit.gallery.presence.attending(visit.actor.grant):
        async with _opened(visit, seat, message_bytes, heartbeat_s) as both:
            yield both


@contextlib.asynccontextmanager
async def _opened(
    look: Look, seat: _Seat, message_bytes: int, heartbeat_s: float | None
) -> AsyncIterator[tuple[web.WebSocketResponse, Callable[[], None]]]:
    request, sockets = look.request, look.gallery.sockets
    _check_origin(request)
    socket = web.WebSocketResponse(
        protocols=["hall"], compress=False, max_msg_size=message_bytes + 1, heartbeat=heartbeat_s
    )
    if not socket.can_prepare(request):
        raise Refused(400, "this route is a websocket")

    def drop() -> None:
        if request.transport:  # Closing politely would wait for a client that has stopped reading.
            request.transport.abort()

    with seat(drop):
        await socket.prepare(request)
        sockets.add(drop)
        try:
            with contextlib.suppress(ConnectionError):
                yield socket, drop
        finally:
            sockets.remove(drop)


def _check_origin(request: web.Request) -> None:
    origin = request.headers.get("Origin")
    with contextlib.suppress(ValueError):
        if origin is None or urlsplit(origin).netloc.lower() == request.host.lower():
            return
    raise Refused(403, "that page is not from this server")


async def watch(look: Look) -> web.StreamResponse:
    gallery, name = look.gallery, look.request.query.get("screen", "")
    gallery.check_ready()
    return await _follow(look, lambda _: gallery.spectators.taken(), name, PUBLIC, gallery.view)


async def feed(visit: Visit) -> web.StreamResponse:
    live, actor = visit.hall.live, visit.actor
    seat = partial(live.connected, actor)
    return await _follow(visit, seat, actor.grant, actor, partial(live.view, actor))


async def _follow(
    look: Look, seat: _Seat, who: int | str, actor: Actor, view: Callable[[], View]
) -> web.StreamResponse:
    gallery, pings = look.gallery, limits.pings()
    async with _opened(look, seat, limits.MESSAGE_BYTES, limits.SILENCE_S) as (socket, drop):
        viewer = Viewer(drop)
        sending = asyncio.create_task(_send(viewer, socket))
        try:
            with (
                gallery.presence.attending(who) as pinged,
                gallery.feed.watching((actor.role, actor.desks), view, viewer),
            ):
                async for message in socket:
                    if message.type is not WSMsgType.TEXT:
                        break
                    pings.spend()
                    ping = _ping(message.data)
                    viewer.put(gallery.feed.clock(ping.sent))
                    pinged(ping.trip, ping.waiting)
        except Refused as refusal:
            await socket.close(code=1008, message=refusal.cause.encode())
        finally:
            sending.cancel()
    return socket


async def _send(viewer: Viewer, socket: web.WebSocketResponse) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_str(await viewer.next())


def _ping(text: str) -> _Ping:
    try:
        return _Ping.model_validate(parse_json(text))
    except ValidationError:
        raise Refused(400, 'the only message is {"type": "ping", "sent": NUMBER}') from None
