"""Serving a playback to the public screens."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from display.feed import Feed, View
from display.views.bulletin import latest_bulletin
from display.views.roles import Running, view_for
from hall.server.listening import url_of
from hall.server.presence import Presence
from hall.server.replay.playback import Playback
from hall.server.spectators.public import Public
from hall.server.spectators.routes import serve_public
from judge.engine.actors import PUBLIC

_LOOK_S = 0.25
"""Time alone can make a place final."""


class Replay(NamedTuple):
    url: str
    played: asyncio.Task[None]


@asynccontextmanager
async def replaying(playback: Playback, host: str, port: int) -> AsyncIterator[Replay]:
    """The clock waits for the first screen, so that nothing is missed."""
    clock, state = playback.clock, playback.state
    watched = asyncio.Event()

    def view() -> View:
        watched.set()
        return view_for(state, PUBLIC, clock.now(), Running())

    feed = Feed(lambda: (clock.now(), clock.rate))

    async def play() -> None:
        await watched.wait()
        clock.release()
        feed.announce_clock()
        while not playback.over:
            await asyncio.sleep(min(_LOOK_S, playback.seconds_to_tick()))
            if playback.tick():
                feed.announce_clock()
            feed.refresh()

    clock.hold()
    public = Public(feed, view, lambda: latest_bulletin(state), Presence(clock.now))
    async with serve_public(public, host, port) as bound:
        played = asyncio.create_task(play())
        try:
            yield Replay(url_of(host, bound), played)
        finally:
            played.cancel()
