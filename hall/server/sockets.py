"""Opening a websocket, and dropping it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from aiohttp import web

from hall.server.refusals import Refused
from hall.server.spectators.public import PublicRequest

if TYPE_CHECKING:
    from hall.server.guard import Visit

Seat = Callable[[Callable[[], None]], contextlib.AbstractContextManager[None]]
"""Counts a connection against its limit, given the function that drops it."""


@contextlib.asynccontextmanager
async def opened(
    visit: "Visit", message_bytes: int, heartbeat_s: float | None
) -> AsyncIterator[tuple[web.WebSocketResponse, Callable[[], None]]]:
    """Gives the socket, and a function that drops it."""
    seat = partial(visit.hall.live.connected, visit.actor)
    socket = web.WebSocketResponse(
        protocols=["hall"], compress=False, max_msg_size=message_bytes + 1, heartbeat=heartbeat_s
    )
    with visit.public.presence.attending(visit.actor.grant):
        if (tunnel := visit.tunnel) is not None:
            with seat(tunnel.drop):
                visit.public.drops.add(tunnel.drop)
                tunnel.accepted.set()
                try:
                    yield tunnel, tunnel.drop
                finally:
                    visit.public.drops.remove(tunnel.drop)
            return
        async with accepted(visit, seat, socket):
            yield socket, partial(abort, visit.request)


@contextlib.asynccontextmanager
async def accepted(
    visit: PublicRequest, seat: Seat, socket: web.WebSocketResponse
) -> AsyncIterator[asyncio.Transport]:
    request, drops = visit.request, visit.public.drops
    _check_origin(request)
    if not socket.can_prepare(request):
        raise Refused(400, "this route is a websocket")
    if not (transport := request.transport):
        raise ConnectionResetError
    drop = partial(abort, request)
    with seat(drop):
        await socket.prepare(request)
        drops.add(drop)
        try:
            with contextlib.suppress(ConnectionError):
                yield transport
        finally:
            drops.remove(drop)
            if not transport.is_closing() and transport.get_write_buffer_size():
                drop()
            _forget_tracebacks(socket.exception())


def _forget_tracebacks(error: BaseException | None) -> None:
    """aiohttp keeps a lost socket's error, whose frames hold 10 kB until a full collection."""
    while error:
        error = error.with_traceback(None).__context__


def abort(request: web.Request) -> None:
    """Closing politely would wait for ever for a client that has stopped reading."""
    if request.transport:
        request.transport.abort()


def _check_origin(request: web.Request) -> None:
    origin = request.headers.get("Origin")
    with contextlib.suppress(ValueError):
        if origin is None or urlsplit(origin).netloc.lower() == request.host.lower():
            return
    raise Refused(403, "that page is not from this server")
