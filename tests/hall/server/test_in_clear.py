"""What crosses the hall's network. The devices reach `hall serve` by a proxy that listens in."""

import asyncio
import base64
import time
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest

from judge.refusal import Refusal
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from tests.display.pages.wifi import Wifi
from tests.hall.server.filmed import desk
from tests.hall.server.hall import Hall, photo
from tests.hall.server.test_command_line import command, links

SERVER, PHONES = "127.0.0.3", "127.0.0.2"
"""The server takes these for two machines."""


@asynccontextmanager
async def overheard(folder, *options):
    """Gives each link as it is through the proxies, and a function for all that they carried."""
    serving = "serve", folder, "--host", SERVER, "--port", 0, "--staff-port", 0, "--workers", 1
    async with AsyncExitStack() as stack, asyncio.timeout(240):
        given, wifis = links(stack.enter_context(command(*serving, "--json", *options))), {}
        for role, link in given.items():
            if (port := urlsplit(link).port) not in wifis:
                wifis[port] = wifi = Wifi(port, source=PHONES)
                wifi.server_host = SERVER
                await wifi.start()
                stack.push_async_callback(wifi.stop)
            given[role] = link.replace(f"{SERVER}:{port}", f"127.0.0.1:{wifis[port].port}")
        yield given, lambda: b"".join(it.overheard for it in wifis.values())


@asynccontextmanager
async def staff(url, given):
    """Past the certificate's warning."""
    tokens = {role: urlsplit(link).fragment for role, link in given.items()}
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(ssl=False)) as session:
        yield Hall(None, session, None, tokens)


def origin(link):
    return "://".join(urlsplit(link)[:2])


@pytest.mark.parametrize("options", [[], ["--plain-http"]])
async def test_tokens_solutions_and_scans_are_in_clear_only_if_asked(folder, tmp_path, options):
    spool, said = Spool(tmp_path / "spool"), asyncio.Queue()
    async with overheard(folder, *options) as (given, heard):
        async with staff(origin(given["director"]), given) as hall:
            await hall.do("director", "open_puzzles", heat="playoff")
            await hall.do("director", "start", heat="playoff", countdown_ms=0)
            await hall.hand(1)
            assert (await hall.upload(photo(), "proctor", competitor=1))[0] == 200
            spool.add(photo(seed=2), "a.jpg", time.time(), 1)
            station = Sender(Link.parse(given["station"]), spool, said.put_nowait)
            sending = asyncio.create_task(station.run())
            assert [await said.get(), await said.get()] == ["Connected.", "a.jpg: read"]
            sending.cancel()
            status, solution = await hall.ask("judge", "GET", "/api/puzzles/1/solution.svg")
            assert status == 200
        async with staff(origin(given["public"]), given) as spectator:
            name = (await spectator.view())["event"]["name"]
    assert name.encode() in heard()
    tokens = [it.encode() for it in hall.tokens.values() if it]
    middles = [it[len(it) // 2 :][:200] for it in (photo(), solution)]
    assert [it in heard() for it in tokens + middles] == [bool(options)] * 6


async def test_a_token_in_clear_is_refused_from_elsewhere_and_taken_from_here(folder):
    async with overheard(folder) as (given, heard):
        secure, public = origin(given["director"]), origin(given["public"])
        assert secure.startswith("https:") and public.startswith("http:")

        station = given["station"]
        for link, cause in (
            (station.replace("https:", "http:"), "only over HTTPS"),
            (station.replace("sha256=", "sha256=0"), "not the one in this link"),
        ):
            with pytest.raises(Refusal, match=cause):
                async with Link.parse(link).connect("/api/station"):
                    pass
        assert urlsplit(station).fragment.encode() not in heard()

        for url in (public, secure.replace("https:", "http:")):
            async with staff(url, given) as hall:
                status, answer = await hall.ask("director", "GET", "/api/me")
                assert status == 403 and "only over HTTPS" in answer["error"]
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await hall.session.ws_connect("/api/feed", protocols=["hall", "token"])
                for page, status in {
                    "/judge": 307,
                    "/standings?staff": 307,
                    "/screen": 200,
                }.items():
                    async with hall.session.get(page, allow_redirects=False) as answer:
                        assert answer.status == status
        async with staff(public.replace("http:", "https:"), given) as hall:
            assert (await hall.ask("director", "GET", "/api/me"))[0] == 200

    with command("serve", folder, "--host", SERVER, "--port", 0, "--workers", 1, "--json") as lines:
        async with staff(origin(links(lines)["public"]), given) as hall:
            assert (await hall.ask("director", "GET", "/api/me"))[0] == 200


async def test_a_desk_is_filmed_and_watched_with_no_websocket(hall):
    async def session(who, path, **query):
        status, opened = await hall.ask(who, "GET", f"{path}/poll", params=query)
        assert status == 200
        return {"session": opened["session"]}

    await hall.start()
    assert (await hall.ask("station", "GET", "/api/camera/poll"))[0] == 400
    camera = await session("station", "/api/camera", desk=1)
    viewer = await session("director", "/api/desks", desks=1)
    assert (await hall.ask("proctor", "GET", "/api/camera/poll", params=camera))[0] == 404
    seen = []
    async with asyncio.timeout(120):
        while not seen:
            await hall.ask(
                "station", "POST", "/api/camera/poll", params=camera, data=desk().frame(0)
            )
            await hall.ask("station", "GET", "/api/camera/poll", params=camera)
            status, taken = await hall.ask("director", "GET", "/api/desks/poll", params=viewer)
            assert status == 200
            seen = [base64.b64decode(it["binary"]) for it in taken["messages"] if "binary" in it]
    assert seen[0].startswith(b"\0\1\xff\xd8")

    await hall.server.grant("station", "station")
    assert (await hall.ask("station", "GET", "/api/camera/poll", params=camera))[0] == 401
