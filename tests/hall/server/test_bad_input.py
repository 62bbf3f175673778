import asyncio
import socket
import ssl
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import aiohttp
import pytest
from aiohttp import web

from hall.server import limits
from hall.server.access.authority import OwnTls
from hall.server.network import door
from hall.server.network.lobby import Lobby
from tests.hall.server import rough
from tests.hall.server.hall import Hall, make_event
from tests.hall.server.rough import answer, connection, exchange, head

FILES = 300
SHORT = {"FIRST_REQUEST_S": 2, "IDLE_S": 2, "JSON_S": 1, "STALL_S": 1, "SWEEP_S": 0.1}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the caps on memory and files are Linux's")
    folder = tmp_path_factory.mktemp("rough")
    with (
        (folder / "errors").open("wb") as errors,
        rough.capped_server(make_event(folder / "event"), errors, FILES, **SHORT) as started,
    ):
        process, port, tokens = started
        yield port, tokens["director"]
        assert process.poll() is None
    said = (folder / "errors").read_text()
    assert "Traceback" not in said and tokens["director"] not in said


async def test_malformed_and_oversized_requests_are_refused_with_their_limit(served):
    port, token = served
    for name, (request, status, words) in rough.malformed(token).items():
        found, said = await exchange(port, request)
        assert (found, words.encode() in said) == (status, True), (name, said)


async def test_an_oversized_message_is_refused_before_it_arrives(served):
    port, token = served
    sizes = {"/feed": 1 << 10, "/api/feed": 1 << 10, "/api/desks": 1 << 10}
    sizes |= {"/api/camera?desk=1": 4 << 20, "/api/station": 32 << 20}
    async with asyncio.timeout(30):
        for path, size in sizes.items():
            assert await rough.oversized_message(port, path, token, size + 2) == 1009, path


async def test_slow_and_idle_connections_are_ended(served):
    port, token = served

    async def idle():
        async with asyncio.timeout(30), connection(port) as (reader, writer):
            writer.write(head("GET /healthz"))
            assert (await answer(reader))[0] == 200
            return await answer(reader)

    cases = rough.slow(token).values()
    found = await asyncio.gather(idle(), *(exchange(port, *it[:2]) for it in cases))
    assert [status for status, _ in found] == [None, *(it[2] for it in cases)]


async def test_staff_get_in_when_spectators_and_strangers_fill_the_server(served):
    port, token = served
    async with AsyncExitStack() as stack:
        pool = aiohttp.TCPConnector(limit=0)
        session = aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=pool)
        hall = Hall(None, await stack.enter_async_context(session), None, {"director": token})
        console = await stack.enter_async_context(hall.connect("director"))
        screens = []
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            for _ in range(FILES):
                screens.append(await stack.enter_async_context(hall.connect(None)))
        assert len(screens) > FILES / 3
        for _ in range(FILES):
            _, writer = await stack.enter_async_context(connection(port))
            writer.write(b"GET / HTTP/1.1\r\n")
        assert (await exchange(port, head("GET /api/me", token)))[0] == 200
        await hall.do("director", "announce", text="Still here")
        for feed in (console, screens[0], screens[-1]):
            await feed.send_json({"type": "ping", "sent": 1})
            while (await feed.receive_json(timeout=30))["type"] != "clock":
                pass


async def _hello(request):
    return web.Response(text="hello")


async def test_the_oldest_handshake_makes_room_and_the_rest_run_out(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "room", lambda: limits.Room(spectators=1, strangers=2))
    tls, lobby = OwnTls(ssl.PROTOCOL_TLS_SERVER), Lobby()
    tls.renew(tmp_path, ["127.0.0.1"], datetime.now(UTC))
    async with (
        asyncio.timeout(10),
        door.admitting(web.Server(_hello), lobby, "127.0.0.1", 0, tls) as port,
        connection(port) as (first, _),
        connection(port) as (second, _),
        connection(port) as (third, _),
    ):
        assert await first.read() == b"" and not second.at_eof()
        monkeypatch.setattr(limits, "FIRST_REQUEST_S", 0)
        lobby.sweep()
        assert await second.read() == await third.read() == b""


async def test_a_device_that_has_shown_a_token_goes_ahead_of_the_crowd():
    server, lobby = web.Server(_hello), Lobby()
    async with AsyncExitStack() as stack, asyncio.timeout(10):
        port = await stack.enter_async_context(door.admitting(server, lobby, "127.0.0.1", 0, None))
        stack.push_async_callback(server.shutdown, 0)
        for _ in range(120):
            stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=5))
        staff = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=5))
        jumps = iter([False] * 120 + [True])
        lobby.may_be_staff = lambda address: next(jumps)
        opened = []
        while staff.getsockname() not in opened:
            await asyncio.sleep(0)
            opened = [it.peername for it in server.connections]
        assert len(opened) <= door._OPENED_A_TURN + 1


def test_only_a_few_jump_the_queue_from_an_address_that_has_shown_a_token():
    lobby = Lobby()
    lobby.vouch_for(object(), "192.0.2.1")
    assert not lobby.may_be_staff("192.0.2.2")
    assert 20 <= sum(lobby.may_be_staff("192.0.2.1") for _ in range(1000)) < 30


async def test_a_backlog_is_taken_a_batch_at_a_turn():
    server, lobby = web.Server(_hello), Lobby()
    async with AsyncExitStack() as stack, asyncio.timeout(10):
        port = await stack.enter_async_context(door.admitting(server, lobby, "127.0.0.1", 0, None))
        stack.push_async_callback(server.shutdown, 0)
        for _ in range(120):  # The loop does not turn meanwhile, so the system holds them all.
            stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=5))
        taken = 0
        while taken < 120:
            await asyncio.sleep(0)
            before, taken = taken, len(server.connections)
            assert taken - before <= door._OPENED_A_TURN
