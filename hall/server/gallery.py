"""The public's side of a server. It is all that a replay or a relay has."""

from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from display.feed import Feed, View
from display.views.bulletin import Bulletin
from hall.server import limits
from hall.server.presence import Presence


@dataclass(frozen=True)
class Gallery:
    feed: Feed
    view: Callable[[], View]
    bulletin: Callable[[], Bulletin]
    presence: Presence
    spectators: limits.Seats = field(default_factory=limits.spectators)
    sockets: set[Callable[[], None]] = field(default_factory=set)
    """Each drops one open websocket."""


@dataclass(frozen=True)
class Look:
    """A request that needs no token."""

    gallery: Gallery
    request: web.Request
