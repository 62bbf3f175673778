import asyncio
import io
import logging
from contextlib import AsyncExitStack

import aiohttp
import pytest
from aiohttp import WSMsgType

from hall.server import limits
from hall.server.access.address import best_first
from hall.server.routes import ROUTES
from judge.catalogue import COMMANDS, EVENTS
from judge.engine.actors import Role
from tests.hall.server import returned, rules
from tests.hall.server.hall import HEAT, running
from tests.hall.server.rough import exchange, head


async def test_every_route_admits_exactly_its_roles(hall):
    await rules.sign_in_everyone(hall)
    assert set(Role) - {Role.PUBLIC, Role.SERVER} == rules.HOLDERS
    assert sorted(f"{it.method} {rules.path_of(it)}" for it in ROUTES) == sorted(rules.ROUTES)
    for route in ROUTES:
        path = rules.path_of(route, 99)
        answers = {who: await hall.ask(who, route.method, path) for who in rules.ANYONE}
        admitted = {
            who
            for who, (status, answer) in answers.items()
            if status != 401 and not (status == 403 and f"the {who} role" in answer["error"])
        }
        assert admitted == rules.ROUTES[f"{route.method} {rules.path_of(route)}"], path
        assert max(status for status, _ in answers.values()) < 500


async def test_every_command_is_taken_from_exactly_its_roles(hall):
    await rules.sign_in_everyone(hall)
    assert COMMANDS.keys() == rules.COMMANDS.keys()
    seq = hall.server.state.seq
    for kind, allowed in rules.COMMANDS.items():
        # The extra field stops it short of any effect.
        statuses = {who: (await hall.send(who, kind, extra=1))[0] for who in rules.ANYONE}
        expected = {who: 400 if who in allowed else 403 for who in rules.HOLDERS}
        assert statuses == expected | {None: 401, "stranger": 401}, kind
    assert hall.server.state.seq == seq


def test_every_step_is_undone_by_exactly_its_roles():
    shared = {kind: it.undoers for kind, it in EVENTS.items() if it.undoers != rules.DIRECTOR}
    assert shared == rules.UNDOERS


def socket_to(hall, who, path, **options):
    protocols = ["hall", hall.tokens[who]] if who else []
    return hall.session.ws_connect(f"{path}?desk=1", protocols=protocols, **options)


async def test_every_socket_opens_to_exactly_its_roles_and_only_from_our_pages(hall):
    await rules.sign_in_everyone(hall)
    paths = [rules.path_of(it, 99) for it in ROUTES if it.method == "GET"]
    for path, who in [*((it, "director") for it in paths), *_pairs(rules.SOCKETS, rules.ANYONE)]:
        try:
            async with socket_to(hall, who, path, origin=hall.server.url):
                opened = True
        except aiohttp.WSServerHandshakeError:
            opened = False
        assert opened == (who in rules.SOCKETS.get(path, ())), (path, who)
    elsewhere = "http://elsewhere.example", "null", "http://127.0.0.1:1", "http://["
    for path, origin in _pairs(rules.SOCKETS, elsewhere):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await socket_to(hall, "director", path, origin=origin)


def _pairs(these, those):
    return [(this, that) for this in these for that in those]


PING = '{"type": "ping", "sent": 1}'
COMMAND = '{"kind": "open_puzzles", "heat": "playoff"}'


async def _reply(socket, message):
    """What answers a message, among those that the server sends unasked."""
    await (socket.send_bytes if isinstance(message, bytes) else socket.send_str)(message)
    if message in (PING, COMMAND) and "station" in socket._response.url.path:
        await socket.send_bytes(b"x")
    async with asyncio.timeout(60):
        async for heard in socket:
            told = heard.json() if heard.type is WSMsgType.TEXT else {}
            if told.get("type") == "clock" or "status" in told or "advice" in told:
                return told.get("type") or told.get("status") or "seen"
    return "closed"


async def test_no_socket_takes_a_command_or_a_message_of_another(hall):
    await rules.sign_in_everyone(hall)
    expected = {
        "/feed": ("clock", "closed", "closed"),
        "/api/feed": ("clock", "closed", "closed"),
        "/api/station": (400, 400, 400),
        "/api/camera": ("closed", "closed", "seen"),
        "/api/desks": ("closed", "closed", "closed"),
    }
    seq = hall.server.state.seq
    for path, roles in rules.SOCKETS.items():
        for who in roles:
            for message, answer in zip((PING, COMMAND, b"x"), expected[path], strict=True):
                async with socket_to(hall, who, path) as socket:
                    assert await _reply(socket, message) == answer, (path, who, message)
    assert hall.server.state.seq == seq


@pytest.mark.parametrize("replaced", [False, True])
async def test_every_socket_drops_with_its_token(hall, replaced):
    second = await hall.server.grant("director", "second")
    hall.tokens["second"] = second.token
    async with AsyncExitStack() as stack, asyncio.timeout(20):
        sockets = [
            await stack.enter_async_context(socket_to(hall, "second", path))
            for path in rules.SOCKETS.keys() - {"/feed"}
        ]
        if replaced:
            await hall.server.grant("director", "second")
        else:
            await hall.ask("director", "DELETE", f"/api/devices/{second.id}")
        for socket in sockets:
            async for _ in socket:
                pass
            assert socket.close_code == 1006


async def test_a_link_for_some_desks_reaches_no_other_in_a_heat(hall):
    await hall.start()
    await hall.hand(1)
    await hall.upload(b"not a picture", competitor=1)
    for desk, mine in ((2, False), (1, True)):
        for role in ("proctor", "judge", "audience"):
            hall.tokens[role] = (await hall.server.grant(role, f"{desk}", [desk])).token
        answers = [
            await hall.ask("proctor", "GET", "/api/offers/1"),
            await hall.ask("proctor", "POST", "/api/offers/1"),
            await hall.ask("proctor", "GET", "/api/camera?desk=1"),
            await hall.upload(b"another", "proctor", competitor=1),
            await hall.ask("judge", "GET", "/api/scans/1/photo"),
            await hall.send("judge", "decide_sheet", attempt=1, correct=True),
            await hall.send("proctor", "undo", step="hand_raised-1"),
        ]
        assert [status not in (403, 404) for status, _ in answers] == [mine] * len(answers)
        async with hall.session.ws_connect(
            "/api/desks?desks=1,2", headers=hall.headers("audience")
        ) as socket:
            told = [await socket.receive_json(), await socket.receive_json()]
            assert [it.get("desk") for it in told] == [desk, None]


async def test_a_judge_for_some_desks_marks_no_other_booklet(tmp_path):
    folder = returned.write_event(tmp_path / "event")
    async with running(folder) as hall:
        await hall.do("director", "start", round="1")
        await hall.wait(31 * 60_000)
        await returned.file_readings(hall.server, folder)
        hall.tokens["judge"] = (await hall.server.grant("judge", "Desk 1", [1])).token
        _, desk = await hall.ask("judge", "GET", "/api/marking")
        assert [it["number"] for it in desk["round"]["entrants"]] == [1]
        for n, mine in ((2, False), (1, True)):
            whose = {"round": "1", "entrant": n}
            answers = [
                await hall.ask("judge", "GET", f"/api/scans/{n}/photo"),
                await hall.ask("judge", "GET", f"/api/marking/answer?round=1&entrant={n}&item=1"),
                await hall.ask("judge", "GET", f"/api/trace?round=1&entrant={n}"),
                await hall.send("judge", "note_conduct", **whose, conduct="warning"),
                await hall.send("judge", "enter_marks", **whose, marks={2: "wrong"}),
                await hall.send("judge", "decide_mark", **whose, item=1, mark="wrong"),
                await hall.send("judge", "undo", step="mark_decided-1"),
                await hall.send("judge", "identify_page", scan=n, entrant=1, puzzle=1, was=n),
                await hall.send("judge", "set_page_aside", scan=n),
            ]
            statuses = {status for status, _ in answers}
            assert statuses == ({200} if mine else {403, 404}), answers
        assert (await hall.send("judge", "return_booklets", round="1"))[0] == 403


async def test_long_work_gives_way_to_a_verdict_that_is_nearly_due(hall, monkeypatch):
    monkeypatch.setattr(limits, "GIVE_WAY_S", 60)
    await hall.start()
    await hall.hand()
    await hall.do("judge", "decide_sheet", attempt=1, correct=True)
    await hall.wait(59_990)
    asking = asyncio.create_task(hall.ask("director", "GET", "/api/playoffs"))
    assert (await hall.lane())["solved"] == 0
    assert not (await asyncio.wait([asking], timeout=0.2))[0]
    await hall.wait(10)
    assert (await asking)[0] == 200 and (await hall.lane())["solved"] == 1


async def test_failed_logins_are_limited_and_lock_nobody_out(hall, caplog):
    hall.tokens["stranger"] = "not-a-token"
    for _ in range(5000):
        if (status := (await hall.ask("stranger", "GET", "/api/me"))[0]) != 401:
            break
    assert status == 429
    for _ in range(20):
        await hall.ask("stranger", "GET", "/api/me")
        assert (await hall.ask("proctor", "GET", "/api/me"))[0] == 200
    assert (await hall.view("judge"))["role"] == "judge"
    assert (await hall.view())["role"] == "public"
    assert caplog.text.count("keep coming from 127.0.0.1") == 1


async def test_slow_uploads_leave_every_device_a_place(hall):
    await hall.start()
    await hall.hand()
    async with AsyncExitStack() as stack:
        for who in ["station"] * 10 + ["director"] * 4:
            _, writer = await asyncio.open_connection("127.0.0.1", hall.server.port)
            stack.callback(writer.close)
            writer.write(head("POST /api/scans", hall.tokens[who], "Content-Length: 100"))
        await hall.ask(None, "GET", "/healthz")
        await asyncio.sleep(0.1)
        for who, status in (("station", 429), ("director", 429), ("proctor", 200)):
            assert (await hall.upload(b"a picture", who, competitor=1))[0] == status


async def test_no_token_reaches_a_log_or_an_answer(hall, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    token = hall.tokens["director"]
    upgrade = "Upgrade: websocket", "Connection: upgrade", "Sec-WebSocket-Version: 13"
    upgrade += ("Sec-WebSocket-Key: " + "A" * 22 + "==",)
    chunked = head("POST /api/devices", token, "Transfer-Encoding: chunked")
    for request in (
        head("GET /api/me", token),
        head("GET /api/me", token + "\x00"),
        head("GET /api/me", token + "x" * 9000),
        head("GET /api/me", None, f"Authorization Bearer {token}"),
        head(f"GET /director#{token}"),
        head(f"GET /api/{token}?token={token}", None, f"Referer: http://hall.test/#{token}"),
        head(f"G{token} /"),
        head("GET /feed", None, *upgrade, f"Sec-WebSocket-Protocol: {token}"),
        head("GET /api/feed", None, *upgrade, f"Sec-WebSocket-Protocol: other, {token}"),
        chunked + f"{token}\r\n".encode(),
    ):
        status, answer = await exchange(hall.server.port, request)
        assert status < 500
        # Only aiohttp's own refusal of what is not HTTP shows its sender the line at fault.
        assert token.encode() not in answer or (status == 400 and b"text/plain" in answer)
    assert token not in caplog.text + "".join(capfd.readouterr())


async def test_a_token_is_stored_hashed_and_stops_when_replaced(hall, folder):
    wanted = {"role": "proctor", "label": "Desk 2", "desks": [2]}
    _, first = await hall.ask("director", "POST", "/api/devices", json=wanted)
    page, hall.tokens["desk"] = first["link"].split("#")
    assert page == f"{hall.server.url}/proctor" and first["qr"].startswith("data:image/svg+xml")
    for file in folder.glob("events.db*"):
        assert hall.tokens["desk"].encode() not in file.read_bytes()
    assert (await hall.send("desk", "raise_hand", heat=HEAT, competitor=1))[0] == 403

    protocols = ["hall", hall.tokens["desk"]]  # As a browser signs in.
    async with hall.session.ws_connect("/api/feed", protocols=protocols) as socket:
        assert socket.protocol == "hall"
        lanes = (await socket.receive_json())["view"]["heat"]["lanes"]
        assert [lane["desk"] for lane in lanes] == [2]
        assert (await hall.view("director"))["devices"][-1]["connected"]
        wanted["replaces"] = first["id"]
        _, second = await hall.ask("director", "POST", "/api/devices", json=wanted)
        assert (await socket.receive()).type is not aiohttp.WSMsgType.TEXT
    assert (await hall.ask("desk", "GET", "/api/me"))[0] == 401
    hall.tokens["desk"] = second["link"].split("#")[1]
    assert (await hall.ask("desk", "GET", "/api/me"))[1]["label"] == "Desk 2"
    await hall.ask("director", "DELETE", f"/api/devices/{second['id']}")
    assert (await hall.ask("desk", "GET", "/api/me"))[0] == 401


async def test_bad_requests_are_refused_with_a_cause_and_change_nothing(hall):
    seq = hall.server.state.seq
    key = {"Idempotency-Key": "k"}
    for status, headers, body in [
        (400, {}, b'{"kind": "open_puzzles", "heat": "playoff"}'),
        (400, key, b"\xff{"),
        (400, key, b"[" * 10_000),
        (400, key, b'{"kind": "raise_hand", "heat": "playoff", "competitor": "1"}'),
        (400, key, b'{"kind": "end", "heat": "playoff", "reason": "\\ud800"}'),
        (403, key, b'{"kind": "note_files"}'),
        (409, key, b'{"kind": "raise_hand", "heat": "playoff", "competitor": 1}'),
        (413, key, b" " * (limits.JSON_BYTES + 1)),
    ]:
        found, answer = await hall.ask("director", "POST", "/api/commands", headers, data=body)
        assert (found, bool(answer["error"])) == (status, True), body[:80]
    forged = {"heat": HEAT, "competitor": 1, "picture": "0" * 64}
    assert (await hall.send("station", "submit_scan", **forged))[0] == 403
    assert (await hall.upload(io.BytesIO(bytes(limits.PICTURE_BYTES + 1))))[0] == 413
    assert (await hall.ask(None, "GET", "/pages/..%2Ffeed.py"))[0] == 404
    assert hall.server.state.seq == seq

    async with hall.connect(None) as socket:
        await socket.receive()
        await socket.send_str("hello")
        assert (await socket.receive()).data == 1008


async def test_pages_load_nothing_from_elsewhere_and_send_no_referer(hall):
    async with hall.session.get("/screen") as response:
        assert response.content_type == "text/html"
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert response.headers["Referrer-Policy"] == "no-referrer"


def test_a_rate_is_kept_for_each_device():
    rate = limits.Rate(each_second=1e-6, burst=1)
    rate.spend("one")
    rate.spend("another")
    with pytest.raises(limits.Refused, match="too many"):
        rate.spend("one")


def test_links_prefer_the_address_that_phones_can_reach():
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "e": "169.254.3.4", "w": "192.168.1.5"}
    assert best_first(adapters.items())[0] == "192.168.1.5"
    assert best_first([("lo", "127.0.0.1")]) == ["127.0.0.1"]
