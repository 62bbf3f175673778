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
from hall.server.listening import listening
from hall.server.spectators.public import Public
from tests.hall.server import rough
from tests.hall.server.hall import Hall, make_event
from tests.hall.server.rough import answer, connection, exchange, head

FILES = 300
SHORT = {"IDLE_S": 2, "JSON_S": 1, "STALL_S": 1}
NOBODY = Public(None, dict, None, None)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the caps on memory and files are Linux's")
    folder = tmp_path_factory.mktemp("rough")
    with (
        (folder / "errors").open("wb") as errors,
        rough.capped_server(make_event(folder / "event"), errors, FILES, **SHORT) as started,
    ):
        process, ports, tokens = started
        yield ports, tokens["director"]
        assert process.poll() is None
    said = (folder / "errors").read_text()
    assert "Traceback" not in said and tokens["director"] not in said


@pytest.fixture(params=["public", "staff"])
def served(server, request):
    ports, token = server
    return ports[request.param == "staff"], token


async def test_malformed_and_oversized_requests_are_refused_with_their_limit(served):
    port, token = served
    for name, (request, status, words) in rough.malformed(token).items():
        found, said = await exchange(port, request)
        assert (found, words.encode() in said) == (status, True), (name, said)


async def test_an_oversized_message_is_refused_before_it_arrives(server):
    (public, staff), token = server
    sizes = {"/feed": 1 << 10, "/api/feed": 1 << 10, "/api/desks": 1 << 10}
    sizes |= {"/api/camera?desk=1": 4 << 20, "/api/station": 32 << 20}
    async with asyncio.timeout(30):
        for path, size in sizes.items():
            assert await rough.oversized_message(staff, path, token, size + 2) == 1009, path
            # The relay passes a token's messages on, up to the size of a picture.
            size = size if path == "/feed" else 32 << 20
            assert await rough.oversized_message(public, path, token, size + 2) == 1009, path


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


async def test_staff_get_in_when_spectators_and_strangers_fill_the_relay(server):
    (port, staff), token = server
    async with AsyncExitStack() as stack:
        pool = aiohttp.TCPConnector(limit=0)
        session = aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=pool)
        hall = Hall(None, await stack.enter_async_context(session), None, {"director": token})
        direct = await stack.enter_async_context(aiohttp.ClientSession(f"http://127.0.0.1:{staff}"))
        desk = Hall(None, direct, None, hall.tokens)
        console = await stack.enter_async_context(hall.connect("director"))
        screens = []
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            for _ in range(FILES):
                screens.append(await stack.enter_async_context(hall.connect(None)))
        assert len(screens) > FILES / 3
        for _ in range(FILES):
            _, writer = await stack.enter_async_context(connection(port))
            writer.write(b"GET / HTTP/1.1\r\n")
        assert (await exchange(staff, head("GET /api/me", token)))[0] == 200
        await desk.do("director", "announce", text="Still here")
        for feed in (console, screens[0], screens[-1]):
            await feed.send_json({"type": "ping", "sent": 1})
            while (await feed.receive_json(timeout=30))["type"] != "clock":
                pass


async def test_a_client_that_does_not_read_its_answer_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_S", 2)
    transports = asyncio.Queue()

    async def large(request):
        transports.put_nowait(request.transport)
        return web.Response(body=bytes(32 << 20))

    async with (
        asyncio.timeout(60),
        listening([web.get("/", large)], NOBODY, "127.0.0.1", 0) as port,
        connection(port) as (_, writer),
    ):
        writer.write(head("GET /"))
        held = (await transports.get()).get_extra_info("socket")
        while held.fileno() >= 0:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_a_handshake_that_never_comes_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 0.1)
    tls = OwnTls(ssl.PROTOCOL_TLS_SERVER)
    tls.renew(tmp_path, ["127.0.0.1"], datetime.now(UTC))
    async with listening([], NOBODY, "127.0.0.1", 0, tls) as port:
        assert await exchange(port, b"", patience_s=25) == (None, b"")


async def test_a_listener_that_asyncio_has_closed_is_opened_again(monkeypatch):
    """As it does on Windows, when a phone gives up while in the backlog."""
    listeners, create = asyncio.Queue(), socket.create_server

    def noted(*address, **options):
        listeners.put_nowait(listener := create(*address, **options))
        return listener

    monkeypatch.setattr(socket, "create_server", noted)
    async with asyncio.timeout(60), listening([], NOBODY, "127.0.0.1", 0) as port:
        with await listeners.get() as first:
            if sys.platform != "win32":
                asyncio.get_running_loop().remove_reader(first)
        await listeners.get()
        assert (await exchange(port, head("GET /")))[0] == 404
