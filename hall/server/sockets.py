"""Opening a websocket, and the feed over one."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Literal
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from display.feed import Viewer
from hall.server import limits
from hall.server.guard import Visit, parse_json
from hall.server.refusals import Refused
from judge.roles import Role


class _Ping(BaseModel):
    model_config = ConfigDict(strict=True)

    type: Literal["ping"]
    sent: int | float = Field(gt=-(2**53), lt=2**53)
    trip: float | None = Field(default=None, ge=0, lt=2**53)
    """The last ping's round trip, in milliseconds."""
    waiting: int = Field(default=0, ge=0, le=9999)
    """Taps and scans that the page has yet to send."""


@contextlib.asynccontextmanager
async def opened(
    visit: Visit, message_bytes: int, heartbeat_s: float | None
) -> AsyncIterator[tuple[web.WebSocketResponse, Callable[[], None]]]:
    """Gives the socket, and a function that drops it."""
    with visit.hall.live.presence.attending(visit.actor.grant):
        async with _opened(visit, message_bytes, heartbeat_s) as both:
            yield both


@contextlib.asynccontextmanager
async def _opened(
    visit: Visit, message_bytes: int, heartbeat_s: float | None
) -> AsyncIterator[tuple[web.WebSocketResponse, Callable[[], None]]]:
    request, hall = visit.request, visit.hall
    _check_origin(request)
    socket = web.WebSocketResponse(
        protocols=["hall"], compress=False, max_msg_size=message_bytes + 1, heartbeat=heartbeat_s
    )
    if not socket.can_prepare(request):
        raise Refused(400, "this route is a websocket")

    def drop() -> None:
        if request.transport:  # Closing politely would wait for a client that has stopped reading.
            request.transport.abort()

    public = visit.actor.role is Role.PUBLIC
    with hall.spectators.taken() if public else hall.live.connected(visit.actor, drop):
        await socket.prepare(request)
        hall.sockets.add(drop)
        try:
            with contextlib.suppress(ConnectionError):
                yield socket, drop
        finally:
            hall.sockets.remove(drop)


def _check_origin(request: web.Request) -> None:
    origin = request.headers.get("Origin")
    with contextlib.suppress(ValueError):
        if origin is None or urlsplit(origin).netloc.lower() == request.host.lower():
            return
    raise Refused(403, "that page is not from this server")


async def feed(visit: Visit) -> web.StreamResponse:
    live = visit.hall.live
    pings = limits.pings()
    public = visit.actor.role is Role.PUBLIC
    who = visit.request.query.get("screen", "") if public else visit.actor.grant
    async with _opened(visit, limits.MESSAGE_BYTES, limits.SILENCE_S) as (socket, drop):
        viewer = Viewer(drop)
        sending = asyncio.create_task(_send(viewer, socket))
        try:
            with live.presence.attending(who) as pinged, live.watching(visit.actor, viewer):
                async for message in socket:
                    if message.type is not WSMsgType.TEXT:
                        break
                    pings.spend()
                    ping = _ping(message.data)
                    viewer.put(live.feed.clock(ping.sent))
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
