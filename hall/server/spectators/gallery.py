"""The public's side of a server. It is all that a replay or a relay has."""

from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from display.feed import Feed, View
from display.views.bulletin import Bulletin
from hall.server import limits
from hall.server.presence import Presence
from hall.server.refusals import Refused
from hall.server.spectators.editions import Editions


@dataclass(eq=False)
class Gallery:
    feed: Feed
    view: Callable[[], View]
    bulletin: Callable[[], Bulletin]
    presence: Presence
    spectators: limits.Seats = field(default_factory=limits.spectators)
    editions: Editions = field(default_factory=Editions)
    sockets: set[Callable[[], None]] = field(default_factory=set)
    """Each drops one open websocket."""
    ready: Callable[[], bool] = field(default=lambda: True)
    """False while a relay has nothing fresh to show."""

    def check_ready(self) -> None:
        if not self.ready():
            raise Refused(503, "there is no word from the hall's server; try again shortly")

    def drop_all(self) -> None:
        for drop in list(self.sockets):
            drop()


@dataclass(frozen=True)
class Look:
    """A request that needs no token."""

    gallery: Gallery
    request: web.Request
