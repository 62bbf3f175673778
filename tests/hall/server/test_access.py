import io
import re

import aiohttp
import pytest

from hall.access.address import best_first
from hall.server import limits
from hall.server.routes import ROUTES
from tests.hall.server.hall import HEAT, ROLES

SCANNING = {"director", "proctor", "station"}
JUDGING = {"director", "judge"}
COMMENTING = {"director", "commentator"}
HOLDERS = {*ROLES, "captain", "audience", "commentator"}
EXPECTED = {
    "/api/feed": HOLDERS,
    "/api/me": HOLDERS,
    "/api/commands": HOLDERS,
    "/api/scans": SCANNING,
    "/api/station": SCANNING,
    "/api/scans/99/photo": JUDGING,
    "/api/scans/99/straightened": JUDGING,
    "/api/scans/99/overlay.svg": JUDGING,
    "/api/puzzles/99/solution.svg": JUDGING,
    "/api/queries": JUDGING | {"captain"},
    "/api/trace": JUDGING | {"captain"},
    "/api/trace/scan": JUDGING | {"captain"},
    "/api/trace/reading.svg": JUDGING,
    "/api/corrections/preview": {"director"},
    "/api/corrections": {"director"},
    "/api/standings": {None, "stranger", *HOLDERS},
    "/api/standings/unfrozen": JUDGING,
    "/api/stacks": JUDGING,
    "/api/marking": JUDGING,
    "/api/marking/answer": JUDGING,
    "/api/marking/puzzles/99/solution.svg": JUDGING,
    "/api/papers/99": JUDGING,
    "/api/papers/99/page": JUDGING,
    "/api/papers/99/straightened": JUDGING,
    "/api/papers/99/overlay.svg": JUDGING,
    "/api/rounds": JUDGING | {"proctor"},
    "/api/playoffs": {"director"},
    "/api/playoffs/preview": {"director"},
    "/api/people": {"director"},
    "/api/people/import": {"director"},
    "/api/bulletin": {None, "stranger", *HOLDERS},
    "/api/camera": SCANNING,
    "/api/offers/99": SCANNING,
    "/api/desks": COMMENTING | {"audience"},
    "/api/audience": COMMENTING | {"audience"},
    "/api/reached/99/clues.svg": COMMENTING | {"audience"},
    "/api/commentary": COMMENTING,
    "/api/reached/99/solution.svg": COMMENTING,
    "/api/taps/undo": {"director", "proctor"},
    "/api/director": {"director"},
    "/api/director/screen": {"director"},
    "/api/setup": {"director"},
    "/api/setup/edit": {"director"},
    "/api/setup/read": {"director"},
    "/api/setup/puzzles": {"director"},
    "/api/setup/puzzles/99.svg": {"director"},
    "/api/setup/print": {"director"},
    "/api/setup/pdf": {"director"},
    "/api/devices": {"director"},
    "/api/devices/99": {"director"},
}


async def test_every_route_admits_exactly_its_roles(hall):
    hall.tokens["stranger"] = "not-a-token"
    await hall.do("director", "change_people", teams=[{"number": 60001, "name": "North"}])
    hall.tokens["captain"] = (await hall.server.grant("captain", "North", team=60001)).token
    for role in ("audience", "commentator"):
        hall.tokens[role] = (await hall.server.grant(role, role)).token
    everyone = {None, "stranger", *HOLDERS}
    for route in ROUTES:
        path = re.sub(r"\{.*\}", "99", route.path)
        answers = {who: await hall.ask(who, route.method, path) for who in everyone}
        statuses = {who: status for who, (status, _) in answers.items()}
        barred = {who for who in everyone if f"not for the {who} role" in str(answers[who])}
        admitted = {who for who in everyone - barred if statuses[who] != 401}
        assert admitted == (EXPECTED[path] if path.startswith("/api") else everyone), path
        assert max(statuses.values()) < 500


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
        (400, key, b'{"kind": "end_heat", "heat": "playoff", "reason": "\\ud800"}'),
        (403, key, b'{"kind": "anchor_clock"}'),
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

    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await hall.session.ws_connect("/feed", origin="http://elsewhere.example")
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
