"""A screen or a console follows its view. This is the websocket; polling.py is the other way."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from socket import SO_SNDBUF, SOL_SOCKET
from typing import TYPE_CHECKING, Literal, NamedTuple

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from display.feed import Bookmark, Ease, View, Viewer, serialised
from hall.server import limits
from hall.server.refusals import Refused
from hall.server.sockets import Seat, abort, accepted
from hall.server.spectators.public import PublicRequest
from judge.engine.actors import PUBLIC, Actor, Role

if TYPE_CHECKING:
    from hall.server.guard import Visit

_CLOSE_S = 1
_ONLY_PINGS = 'the only message is {"type": "ping", "sent": NUMBER}'
_EASE = serialised(Ease(type="ease"))
"""Tells a screen that it is not listed, and is to ping as seldom as a spectator."""


class _Ping(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    type: Literal["ping"]
    sent: int | float = Field(gt=-(2**53), lt=2**53)
    trip: float | None = Field(default=None, ge=0, lt=2**53)
    """The last ping's round trip, in milliseconds."""
    waiting: int = Field(default=0, ge=0, le=9999)
    """Taps and scans that the page has yet to send."""


class Follower(NamedTuple):
    actor: Actor
    who: int | str | None
    """A device's grant, a listed screen's name, or None for one of the crowd."""
    view: Callable[[], View]
    seat: Seat
    bookmark: Bookmark | None

    @property
    def most_unsent(self) -> int:
        return limits.SPECTATOR_UNSENT_BYTES if self.actor is PUBLIC else limits.STAFF_UNSENT_BYTES


def spectator(visit: PublicRequest) -> Follower:
    public, name = visit.public, visit.request.query.get("screen", "")
    bookmark = _bookmark(visit.request)
    public.check_ready()
    if public.presence.has_room(name):  # The stage has a seat however full the hall is.
        return Follower(PUBLIC, name, public.view, lambda _: nullcontext(), bookmark)
    return Follower(PUBLIC, None, public.view, lambda _: public.spectators.taken(), bookmark)


def device(visit: "Visit") -> Follower:
    live, actor = visit.hall.live, visit.actor
    view, seat = partial(live.view, actor), partial(live.connected, actor)
    return Follower(actor, actor.grant, view, seat, _bookmark(visit.request))


@contextmanager
def subscribed(
    visit: PublicRequest, follower: Follower, viewer: Viewer
) -> Iterator[Callable[[str], None]]:
    """Gives the function that answers what the client says."""
    feed, actor, who = visit.public.feed, follower.actor, follower.who
    # A captain's change count is their own team's, so captains share no view.
    key = actor.role, actor.desks, actor.role is Role.CAPTAIN and actor.grant

    def answer(text: str) -> None:
        try:
            ping = _Ping.model_validate_json(text)
        except ValidationError:
            raise Refused(400, _ONLY_PINGS) from None
        feed.tell(viewer, feed.clock(ping.sent))
        if pinged:
            pinged(ping.trip, ping.waiting)

    with (
        nullcontext() if who is None else visit.public.presence.attending(who) as pinged,
        feed.watching(key, follower.view, viewer, follower.bookmark),
    ):
        if who is None and visit.request.query.get("screen"):
            feed.tell(viewer, _EASE)
        yield answer


async def public_feed(visit: PublicRequest) -> web.StreamResponse:
    return await _follow(visit, spectator(visit))


async def device_feed(visit: "Visit") -> web.StreamResponse:
    return await _follow(visit, device(visit))


async def _follow(visit: PublicRequest, follower: Follower) -> web.StreamResponse:
    socket = web.WebSocketResponse(
        protocols=["hall"],
        compress=False,
        max_msg_size=limits.MESSAGE_BYTES + 1,
        autoping=False,  # The protocol's own pings count against the rate too.
        heartbeat=limits.CROWD_SILENCE_S if follower.who is None else limits.SILENCE_S,
        writer_limit=sys.maxsize,  # So sending never waits for a client that has stopped reading.
    )
    most_unsent = 0

    async def send(text: bytes) -> None:
        nonlocal most_unsent
        if not most_unsent:  # The first message is the snapshot, which may be larger.
            most_unsent = follower.most_unsent + len(text)
        elif transport.get_write_buffer_size() > most_unsent:
            raise ConnectionAbortedError
        await socket.send_frame(text, WSMsgType.TEXT)

    viewer = Viewer(send, partial(abort, visit.request), urgent=follower.who is not None)
    async with accepted(visit, follower.seat, socket) as transport:
        if follower.actor is PUBLIC and (connection := transport.get_extra_info("socket")):
            with suppress(OSError):  # Else the system would hold megabytes for each.
                connection.setsockopt(SOL_SOCKET, SO_SNDBUF, follower.most_unsent)
        try:
            with subscribed(visit, follower, viewer) as answer:
                await _listen(socket, answer)
        except Refused as refusal:
            await _close(socket, refusal.cause, viewer.drop)
    return socket


async def _listen(socket: web.WebSocketResponse, answer: Callable[[str], None]) -> None:
    pings = limits.pings()
    async for heard in socket:
        pings.spend()
        if heard.type is WSMsgType.TEXT:
            answer(heard.data)
        elif heard.type is WSMsgType.PING:
            await socket.pong(heard.data)
        elif heard.type is WSMsgType.BINARY:
            raise Refused(400, _ONLY_PINGS)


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
