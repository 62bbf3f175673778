"""A real relay process in front of a server."""

import asyncio
import io
import json
import socket
import ssl
import subprocess
import sys
from contextlib import asynccontextmanager
from ipaddress import ip_address

import aiohttp
import psutil
import pytest

from display.feed import Viewer, changed
from hall.server import hosting, serve
from hall.server.access.authority import OwnTls
from hall.server.relay import mirror
from hall.server.relay.supervisor import relay_process
from hall.server.spectators.routes import serve_public
from judge.refusal import Refusal
from tests.benchmarks.photo_to_verdict import relay_of
from tests.hall.server import test_access
from tests.hall.server.hall import ROLES, Hall, Time, photo
from tests.hall.server.test_command_line import command, links
from tests.hall.server.test_tls import NOW, trusting

PING = {"type": "ping", "sent": 1, "trip": 30}


@asynccontextmanager
async def relayed(folder, port=0, staff_port=0):
    time = Time()
    async with (
        serve(folder, port=None, workers=1, source=time.source) as server,
        relay_process() as process,
        server.relayed(process, port, staff_port, None),
        aiohttp.ClientSession(server.url) as session,
    ):
        tokens = {role: (await server.grant(role, role)).token for role in ROLES}
        yield Hall(server, session, time, tokens)


@pytest.fixture
async def hall(folder):
    async with relayed(folder) as hall:
        yield hall


async def eventually(check):
    async with asyncio.timeout(60):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@pytest.mark.parametrize(
    "check",
    [
        test_access.test_every_route_admits_exactly_its_roles,
        test_access.test_every_socket_opens_to_exactly_its_roles_and_only_from_our_pages,
        test_access.test_no_socket_takes_a_command_or_a_message_of_another,
        test_access.test_bad_requests_are_refused_with_a_cause_and_change_nothing,
        test_access.test_pages_load_nothing_from_elsewhere_and_send_no_referer,
    ],
)
async def test_the_public_port_keeps_the_rules_of_access(hall, check):
    await check(hall)


async def test_a_socket_through_the_relay_drops_with_its_token(hall):
    await test_access.test_every_socket_drops_with_its_token(hall, replaced=True)


async def test_a_scan_goes_in_and_its_picture_comes_back_through_the_relay(hall):
    await hall.start()
    await hall.hand()
    status, answer = await hall.upload(io.BytesIO(photo()), competitor=1)
    assert (status, answer["readable"]) == (200, True)
    assert await hall.ask("judge", "GET", f"/api/scans/{answer['scan']}/photo") == (200, photo())
    upgrade = {"Upgrade": "websocket", "Connection": "upgrade", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    refusal = {"error": "that is not for the judge role"}
    assert await hall.ask("judge", "GET", "/api/station", upgrade) == (403, refusal)
    assert (await hall.ask("judge", "GET", "/api/me", upgrade))[0] == 400


async def test_spectators_get_the_servers_view_and_bulletin_from_the_relay_alone(hall):
    screens = [await hall.connect(None) for _ in range(5)]
    view = (await screens[0].receive_json())["view"]
    await hall.do("director", "freeze_standings")
    while not view["show"]["frozen"]:
        view = changed(view, (await screens[0].receive_json(timeout=60)).get("changes", []))
    async with aiohttp.ClientSession(hall.server.staff_url) as session:
        direct = Hall(hall.server, session, hall.time, hall.tokens)
        assert view == await direct.view()
        bulletin = await hall.ask(None, "GET", "/api/bulletin")
        assert bulletin == await direct.ask(None, "GET", "/api/bulletin") and bulletin[1]["frozen"]
    held = [it.laddr.port for it in psutil.Process().net_connections() if it.raddr]
    assert hall.server.port not in held

    async def counted():
        metrics = (await hall.ask("director", "GET", "/api/metrics"))[1]
        return b'hall_connections{kind="feed"} 5.0' in metrics

    await eventually(counted)


async def test_the_director_sees_a_screen_on_the_relay_which_is_restarted_if_it_dies(hall):
    async def listed():
        screens = (await hall.view("director"))["screens"]
        return [(it["name"], it["connected"], it["trip_ms"]) for it in screens]

    async def well():
        await stage.send_json(PING)
        return await listed() == [("Stage", True, 50)]

    async def serving():
        try:
            return (await hall.ask(None, "GET", "/healthz"))[0] == 200
        except aiohttp.ClientError:
            return False

    async def lost():
        return await listed() == [("Stage", False, None)]

    stage = await hall.session.ws_connect("/feed?screen=Stage")
    await eventually(well)
    relay_of(psutil.Process()).kill()
    async with aiohttp.ClientSession(hall.server.staff_url) as session:
        await Hall(None, session, None, hall.tokens).do("director", "announce", text="Still here")
    await eventually(serving)
    await eventually(lost)
    assert (await hall.view())["show"]["announcement"]["text"] == "Still here"


async def test_failed_logins_count_against_the_client_and_not_the_relay(hall, caplog):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    connector = aiohttp.TCPConnector(local_addr=("127.0.0.2", 0))
    claim = {"X-Forwarded-For": "127.0.0.3"}
    async with aiohttp.ClientSession(hall.server.url, connector=connector) as session:
        guesser = Hall(None, session, None, {})
        async with asyncio.timeout(120):
            while (await guesser.ask(None, "GET", "/api/me", claim))[0] == 401:
                pass
    assert "keep coming from 127.0.0.2." in caplog.text


async def test_a_staff_port_that_is_taken_leaves_staff_the_public_one(folder, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        for ports, option in (((taken, 0), "--port"), ((0, taken), "--staff-port")):
            with pytest.raises(Refusal, match=f"in use; choose another with {option}"):
                async with relayed(folder, *ports):
                    pass
        monkeypatch.setattr(hosting, "usual_staff_port", lambda port: taken)
        async with relayed(folder, staff_port=None) as hall:
            assert (await hall.server.grant("judge", "Late")).link.startswith(hall.server.url)
            assert "Staff have no port of their own" in hall.server.notices[-1]


async def test_new_links_use_the_staffs_port(hall):
    _, made = await hall.ask(
        "director", "POST", "/api/devices", json={"role": "judge", "label": "J"}
    )
    for link in (made["link"], (await hall.server.grant("judge", "K")).link):
        assert link.startswith(f"http://127.0.0.1:{hall.server.staff_port}/judge#")
    assert hall.server.staff_port not in (0, hall.server.port)
    assert [hosting.usual_staff_port(it) for it in (8000, 65500)] == [8100, 65400]


async def test_the_relay_dies_with_a_killed_server(folder):
    before = set(psutil.Process().children())
    with command("serve", folder, "--host", "127.0.0.1", "--port", 0, "--json") as lines:
        public = links(lines)["public"]
        (server,) = (it for it in psutil.Process().children() if it not in before)
        relay = relay_of(server)

    async def gone():
        try:
            return relay.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await eventually(gone)
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.ClientConnectorError):
            await session.get(public)


async def test_the_relay_takes_up_a_renewed_certificate(folder):
    tls, files = OwnTls(ssl.PROTOCOL_TLS_SERVER), (str(folder / "tls" / "server.key"),) * 2
    tls.renew(folder / "tls", [], NOW)

    async def covered():
        phone = trusting(folder / "tls")
        _, writer = await asyncio.open_connection("127.0.0.1", server.port, ssl=phone)
        names = writer.get_extra_info("peercert")["subjectAltName"]
        writer.close()
        return ip_address("192.168.7.9") in {ip_address(it) for kind, it in names if "IP" in kind}

    async with (
        serve(folder, port=None, tls=tls, workers=1) as server,
        relay_process() as process,
        server.relayed(process, 0, 0, files),
    ):
        assert not await covered()
        tls.renew(folder / "tls", ["192.168.7.9"], NOW)
        await eventually(covered)


async def test_a_relay_turns_screens_away_while_the_server_is_silent(folder, monkeypatch):
    async with serve(folder, workers=1) as server:
        copy = mirror.LocalMirror(server.port)
        following = asyncio.create_task(copy.run())
        await copy.started.wait()
        async with (
            serve_public(copy.public, "127.0.0.1", 0) as port,
            aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
            asyncio.timeout(60),
        ):
            screen = await session.ws_connect("/feed")
            assert json.loads((await screen.receive()).data)["type"] == "snapshot"
            monkeypatch.setattr(mirror, "MOST_UNANSWERED", 1)
            monkeypatch.setattr(server._live.feed, "tell", lambda viewer, text: None)
            monkeypatch.setattr("display.feed._Channel.send", lambda channel, text: None)
            async for _ in screen:
                pass
            assert (await session.get("/healthz")).status == 503
        following.cancel()


async def test_a_relay_that_is_behind_merges_changes():
    copy, heard = mirror.LocalMirror(0), []

    async def send(text):
        heard.append(json.loads(text))

    copy.show({"n": 0}, copy.bulletin)
    with copy.public.feed.watching("public", copy.public.view, Viewer(send, lambda: None)):
        for n in range(1, 10):
            copy.show({"n": n}, copy.bulletin)
        async with asyncio.timeout(60):
            while len(heard) < 3:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
    assert [it["changes"] for it in heard[1:3]] == [[[["n"], 1]], [[["n"], 9]]]


def test_the_relay_process_loads_neither_the_championship_nor_the_scanner():
    """They would double its memory and the time that it takes to start."""
    code = "import sys, hall.server.relay.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "clingo", "sqlite3", "websockets", "hall.server.live"}.isdisjoint(loaded)
    small = {"judge.refusal", "judge.engine", "judge.engine.actors", "judge.engine.wording"}
    assert {it for it in loaded if it.startswith("judge.")} <= small
