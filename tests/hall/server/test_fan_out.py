import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest

from display.feed import Feed, changed
from display.views.bulletin import Bulletin
from hall.server import limits, presence
from hall.server.spectators.public import Public
from hall.server.spectators.routes import serve_public


@asynccontextmanager
async def shown():
    """A public whose view and bulletin are whatever the test puts in `facts`."""
    facts = {"n": 0, "rows": list(range(100))}

    def bulletin():
        return Bulletin(json.dumps(facts).encode(), f"e{facts['n']}", {})

    public = Public(Feed(lambda: (0, 1)), facts.copy, bulletin, presence.Presence(int))

    def change(**new):
        facts.update(new, n=facts["n"] + 1)
        public.feed.refresh()
        return facts

    async with (
        asyncio.timeout(30),
        serve_public(public, "127.0.0.1", 0) as port,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
    ):
        yield public, session, change


async def told(screen):
    while (message := await screen.receive_json())["type"] == "beat":
        pass
    return message


async def test_one_viewer_stops_reading_it_is_dropped_and_nobody_else_waits():
    async with shown() as (public, session, change):
        reader = await session.ws_connect("/feed")
        stalled = await session.ws_connect("/feed")
        view = (await told(reader))["view"]
        while not public.feed.counts()["dropped"]:
            facts = change(text=str(view["n"]) * 4000)
            view = changed(view, (await told(reader))["changes"])
            assert view == facts
        assert public.feed.counts()["viewers"] == 1
        assert len([it async for it in stalled]) <= view["n"]


async def test_a_screen_resumes_where_it_left_off():
    async with shown() as (_, session, change):
        stage = await session.ws_connect("/feed?screen=Stage")
        stream = (await told(stage))["stream"]
        change()
        change()
        back = await session.ws_connect(f"/feed?stream={stream}&seq=1")
        assert await told(back) == {"type": "resumed", "seq": 1, "now": 0, "rate": 1}
        assert await told(back) == {"type": "change", "seq": 2, "changes": [[["n"], 2]]}
        stranger = await session.ws_connect("/feed?stream=old&seq=1")
        assert (await told(stranger))["view"]["n"] == 2
        for query in ("seq=1", f"stream={stream}", f"stream={stream}&seq=-1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="400"):
                await session.ws_connect(f"/feed?{query}")


async def test_screens_past_the_listed_few_join_the_crowd():
    async with shown() as (_, session, change), AsyncExitStack() as stack:
        screens = [
            await stack.enter_async_context(session.ws_connect("/feed?screen=Stage"))
            for _ in range(presence.LINKS_A_NAME + 1)
        ]
        change()
        second = [[await told(it), await told(it)][1]["type"] for it in screens]
        assert second == ["change"] * presence.LINKS_A_NAME + ["ease"]


async def test_a_silent_viewer_is_asked_if_it_is_there_and_dropped_if_not(monkeypatch):
    monkeypatch.setattr(limits, "CROWD_SILENCE_S", 0.1)
    async with shown() as (_, session, _):
        screen = await session.ws_connect("/feed", autoping=False)
        kinds = [message.type.name async for message in screen]
        assert kinds[:2] == ["TEXT", "PING"]


async def test_a_phone_gets_the_bulletins_changes_or_else_the_whole():
    async with shown() as (_, session, change):
        first = await (await session.get("/api/bulletin")).json()
        facts = change(rows=[7, *range(1, 100)])
        response = await session.get("/api/bulletin?since=e0")
        answer = await response.json()
        assert (response.headers["ETag"], len(answer["changes"])) == ('W/"e1"', 2)
        assert changed(first, answer["changes"]) == facts
        assert await (await session.get("/api/bulletin?since=lost")).json() == facts


async def test_a_page_is_compressed_and_not_sent_twice():
    async with shown() as (_, session, _):
        first = await session.get("/pages/wire/feed.js")
        assert (first.content_type, first.headers["Content-Encoding"]) == (
            "text/javascript",
            "gzip",
        )
        assert "class Feed" in await first.text()
        again = {"If-None-Match": first.headers["ETag"]}
        assert (await session.get("/pages/wire/feed.js", headers=again)).status == 304


async def test_public_standings_wait_for_a_verdict_that_is_near_and_are_never_stale(hall):
    async def frozen():
        return (await hall.ask(None, "GET", "/api/standings"))[1]["frozen"]

    await hall.start()
    await hall.hand()
    await hall.do("judge", "decide_sheet", attempt=1, correct=True)
    assert not await frozen()
    await hall.wait(59_500)
    await hall.do("director", "freeze_standings")
    asking = asyncio.create_task(frozen())
    assert not (await asyncio.wait([asking], timeout=0.3))[0]
    await hall.wait(500)
    assert await asking
