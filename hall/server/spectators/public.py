"""The public's side of a server. It is all that a replay or a relay has."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aiohttp import web

from display.feed import Feed, View
from hall.server import limits
from hall.server.presence import Presence
from hall.server.refusals import Refused
from hall.server.spectators.editions import Edition, Editions

if TYPE_CHECKING:
    from hall.server.polling import Session


@dataclass(eq=False)
class Public:
    feed: Feed
    view: Callable[[], View]
    bulletin: Callable[[], Edition]
    presence: Presence
    spectators: limits.Seats = field(default_factory=limits.spectators)
    editions: Editions = field(default_factory=Editions)
    drops: set[Callable[[], None]] = field(default_factory=set)
    """Each ends one open websocket or polling session."""
    sessions: dict[tuple[int, str], "Session"] = field(default_factory=dict)
    """By the grant that opened each, and its id."""
    relayed: Counter[str] = field(default_factory=Counter)
    """What the relay process adds to the feed's counts."""
    ready: Callable[[], bool] = field(default=lambda: True)
    """False while a relay has nothing fresh to show."""

    def check_ready(self) -> None:
        if not self.ready():
            raise Refused(503, "there is no word from the hall's server; try again shortly")

    def drop_all(self) -> None:
        for drop in list(self.drops):
            drop()


@dataclass(frozen=True)
class PublicRequest:
    """A request that needs no token."""

    public: Public
    request: web.Request
