"""Whole events on a real server, with all that outsiders hear held against the schema."""

import asyncio
import json
import re
import shutil
import sys

import pytest

from display.feed import changed
from hall.bundled import example_path
from tests.hall.folder.test_playoff import write_playoff
from tests.hall.server import filmed
from tests.hall.server.api.conformance import DOCUMENT, SCHEMAS, Conformance, client
from tests.hall.server.hall import HEAT, make_event, photo, running

EVENT = """format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "Classics"
minutes = 30
puzzles = [{ source = "akari.toml", points = 20 }]
[playoff]
format = "ladder"
qualifiers = 3
spread_s = 10
minute_s = 60
countdown_s = 0
late_tap_s = 5
outage_s = 60
[playoff.heats.first]
name = "First"
best_seed = 2
puzzles = ["tapa.toml"]
[playoff.heats.final]
name = "Final"
time_limit_s = 3600
puzzles = ["masyu.toml"]
"""
ROSTER = """number,desk,name,country,team,categories
1,1,Finalist 1,NED,North,junior
2,2,Финалист 2,NED,North,
3,3,決勝進出者 3,JPN,East,
"""
ROUND = {"round": "1"}
# Each step is a director's command, or the milliseconds that pass.
CHAMPIONSHIP = (
    ("announce", {"text": "Welcome", "for_ms": 3_600_000}),
    ("start", ROUND),
    ("pause", ROUND),
    ("resume", ROUND),
    ("set_extra_time", ROUND | {"extra_ms": 60_000}),
    1_900_000,
    ("enter_marks", ROUND | {"entrant": 1, "marks": {1: "right"}}),
    ("freeze_standings", {}),
    ("enter_marks", ROUND | {"entrant": 2, "marks": {1: "right"}}),
    ("enter_marks", ROUND | {"entrant": 3, "marks": {1: "wrong"}}),
    ("break_seeding_tie", {"order": [1, 2]}),
    ("draw_playoff", {"despite_warnings": True}),
    ("cue_scene", {"scene": "desks", "screen": "Foyer", "desks": [1]}),
    ("reveal_place", {"table": "teams", "place": 2}),
    ("reveal_standings", {}),
    ("open_puzzles", {"heat": "first"}),
    ("start", {"heat": "first"}),
    30_000,
    ("raise_hand", {"heat": "first", "competitor": 3}),
    ("decide_sheet", {"attempt": 1, "correct": False}),
    ("pause", {"heat": "first"}),
    ("resume", {"heat": "first"}),
    60_000,
    ("raise_hand", {"heat": "first", "competitor": 3}),
    65_000,
    ("decide_sheet", {"attempt": 2, "correct": True}),
    ("start", {"heat": "final"}),
    30_000,
    ("withdraw", {"heat": "final", "competitor": 1}),
    ("undo", {"step": "withdraw-1"}),
    ("raise_hand", {"heat": "final", "competitor": 1}),
    ("decide_sheet", {"attempt": 3, "correct": True}),
    60_000,
    ("reveal_place", {"table": "official", "place": 1}),
    ("disqualify", {"entrant": 2, "reason": "Used a solver"}),
    ("set_totals", {"settings": {"scale_to": 100}}),
    ("adjust_totals", {"entrants": [1], "points": 5, "reason": "A faint print"}),
    ("clear_announcement", {}),
)


class Broadcaster:
    def __init__(self, hall, socket):
        self.hall, self.socket, self.conforms = hall, socket, Conformance()
        self.snapshot = self.view = self.edition = self.bulletin = None

    async def catch_up(self):
        await self.socket.send_json(
            self.conforms.message("/feed", {"type": "ping", "sent": 1}, "client")
        )
        while True:
            message = self.conforms.message("/feed", await self.socket.receive_json(timeout=30))
            if message["type"] == "snapshot":
                self.snapshot, self.view = message, message["view"]
            elif message["type"] == "change":
                self.view = changed(self.view, message["changes"])
                self.conforms.shape("PublicView", self.view)
            elif message.get("sent") == 1:
                break
        if self.edition != self.view["show"]["edition"]:
            since = {"since": self.edition} if self.edition else {}
            answer = await self.hall.ask(None, "GET", "/api/bulletin", params=since)
            got = self.conforms.answer("GET", "/api/bulletin", answer)
            self.bulletin = changed(self.bulletin, got["changes"]) if "since" in got else got
            self.conforms.shape("Bulletin", self.bulletin)
            self.edition = self.view["show"]["edition"]


async def test_a_championship_sends_every_declared_field_and_no_other(tmp_path):
    for genre in ("akari", "tapa", "masyu"):
        shutil.copy(example_path(genre), tmp_path / f"{genre}.toml")
    (tmp_path / "event.toml").write_text(EVENT, "utf-8")
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8")
    async with running(tmp_path) as hall, hall.connect(None) as socket:
        heard = Broadcaster(hall, socket)
        await heard.catch_up()
        for step in CHAMPIONSHIP:
            if isinstance(step, int):
                await hall.wait(step)
            else:
                command = json.loads(json.dumps({"kind": step[0], **step[1]}))
                answer = await hall.send("director", **heard.conforms.shape("Command", command))
                assert answer == (200, {"ok": True}), step
            await heard.catch_up()
        since = {key: heard.snapshot[key] for key in ("stream", "seq")}
        async with hall.session.ws_connect("/feed", params=since) as again:
            assert heard.conforms.message("/feed", await again.receive_json())["type"] == "resumed"
        async with hall.session.ws_connect("/feed", params={"screen": "x" * 99}) as unlisted:
            for _ in ("snapshot", "ease"):
                heard.conforms.message("/feed", await unlisted.receive_json(timeout=30))
        while (
            heard.conforms.message("/feed", await socket.receive_json(timeout=30))["type"] != "beat"
        ):
            pass

    semis = tmp_path / "semis"
    semis.mkdir()
    heats = (("semi", "side_by_side = true"), ("final", ""))
    points = "name,points\nA,4\nB,3\nC,2\nD,1"
    write_playoff(semis, points, "ABCD", 'format = "bracket"\nqualifiers = 4', heats)
    async with running(semis) as hall, hall.connect(None) as socket:
        beside = Broadcaster(hall, socket)
        beside.conforms = heard.conforms
        await hall.send("director", kind="draw_playoff")
        await beside.catch_up()

    declared = fields_below(
        [DOCUMENT["paths"][path]["get"] for path in ("/feed", "/api/bulletin")]
    ) - {"Refusal.error"}
    assert {"Lane.place", "Seat.won"} <= declared
    assert sorted(declared - heard.conforms.met) == []


def fields_below(schema):
    found = set()
    for name in set(re.findall(r"schemas/(\w+)", json.dumps(schema))):
        found |= {f"{name}.{field}" for field in SCHEMAS[name].get("properties", ())}
        found |= fields_below(SCHEMAS[name])
    return found


async def test_an_undeclared_or_mistyped_field_is_caught(tmp_path):
    async with running(make_event(tmp_path / "event")) as hall:
        view = await hall.view()
    Conformance().shape("PublicView", view)
    lane = view["heat"]["lanes"][0]
    for wrong in (lane | {"verdict": "correct"}, lane | {"scan": None}, lane | {"solved": None}):
        with pytest.raises(AssertionError):
            Conformance().shape("PublicView", changed(view, [(("heat", "lanes", 0), wrong)]))


async def test_stations_and_desk_viewers_get_the_declared_answers(tmp_path, monkeypatch):
    conforms = Conformance()
    async with running(make_event(tmp_path / "event")) as hall:
        assert await hall.ask(None, "GET", "/api/schema") == (200, DOCUMENT)
        for who, path in ((None, "/healthz"), ("station", "/api/me"), (None, "/api/me")):
            conforms.answer("GET", path, await hall.ask(who, "GET", path))
        for _ in ("refused before the start", "done"):
            answer = await hall.send("proctor", "raise_hand", heat=HEAT, competitor=1)
            conforms.answer("POST", "/api/commands", answer)
            if answer[0] == 409:
                await hall.start()
        assert conforms.answer("POST", "/api/scans", await hall.upload(photo(), competitor=1))[
            "scan"
        ]

        headers = hall.headers("station")
        async with hall.session.ws_connect("/api/station", headers=headers) as socket:
            for competitor, status in ((1, 200), (2, 425)):
                label = {"competitor": competitor, "age_ms": 0}
                await socket.send_json(conforms.message("/api/station", label, "client"))
                await socket.send_bytes(photo() + bytes(competitor - 1))
                answer = conforms.message("/api/station", await socket.receive_json())
                assert answer["status"] == status

        async with filmed.camera(hall) as camera:
            conforms.message("/api/camera", await camera.send(b"not a picture"))
        async with hall.session.ws_connect("/api/desks", headers=hall.headers("director")) as desks:
            while conforms.message("/api/desks", await desks.receive_json())["type"] != "beat":
                pass
    assert {"Desk.competitor", "FrameAnswer.state", "Refusal.error", "Done.ok"} <= conforms.met


async def test_the_manuals_client_follows_a_race_across_a_restart(tmp_path):
    folder = make_event(tmp_path / "event")
    (tmp_path / "race.py").write_text(client(), "utf-8")

    async def until(*leader):
        async with asyncio.timeout(30):
            while json.loads(await process.stdout.readline())[0][1:] != list(leader):
                pass

    process = None
    try:
        async with running(folder) as hall:
            url = f"ws://127.0.0.1:{hall.server.port}/feed"
            process = await asyncio.create_subprocess_exec(
                sys.executable, tmp_path / "race.py", url, stdout=asyncio.subprocess.PIPE
            )
            await until(0, "ready")
            await hall.start()
            await hall.hand()
            await hall.do("judge", "decide_sheet", attempt=1, correct=True)
            await until(0, "judging")
        async with running(folder, hall.time, hall.tokens, port=hall.server.port) as hall:
            await hall.wait(60_000)
            await until(1, "solving")
    finally:
        if process:
            process.kill()
            await process.wait()
