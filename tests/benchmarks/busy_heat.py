"""A heat far busier than a real one, on a real server by a proctor, a judge and the stage."""

import asyncio
import itertools
import json
import time
from typing import NamedTuple
from urllib.parse import urldefrag

import aiohttp

from display.feed import changed
from hall.bundled import example_path
from hall.demo.device import Device
from judge.engine.clock import Start
from judge.playoff.decisions import DecideSheet, OpenPuzzles
from judge.playoff.hands import RaiseHand

LANES = 16


def write_event(folder):
    """A minute lasts two seconds."""
    (folder / "tapa.toml").write_text(example_path("tapa").read_text("utf-8"), "utf-8")
    rows = [f"{n},{n},Finalist {n},NED,{n},{100 - n}\n" for n in range(1, LANES + 1)]
    roster = "number,desk,name,country,position,points\n" + "".join(rows)
    (folder / "roster.csv").write_text(roster, "utf-8")
    event = """
        format = 1
        name = "Benchmark"
        roster = "roster.csv"
        [heats.final]
        name = "Final"
        puzzles = ["tapa.toml"]
        finishers = 1
        minute_s = 2
        countdown_s = 0
        late_tap_s = 5
        outage_s = 60
    """
    (folder / "event.toml").write_text(event, "utf-8")


class Heard(NamedTuple):
    text: str
    seq: int
    at: float
    """When it happened: a verdict's due time, a hand's logged time, else when the stage heard."""


class BusyHeat:
    """Times are on the machine's monotonic clock, which its processes share."""

    def __init__(self, url, session, token, public_url):
        self._url, self._session = url, session
        self._stage = f"{public_url}/feed?screen=Stage"
        self.director = Device(session, token)
        self.snapshot, self.public = "", []
        self.verdicts, self.commands, self.visits = {}, [], []
        """Seconds: late at the proctor, by sheet; for an answer; and on a new connection."""
        self._zero, self._lanes, self._changed = None, [], asyncio.Event()

    async def start(self):
        self._proctor, self._judge = await self._device("proctor"), await self._device("judge")
        await self.director.require(OpenPuzzles(heat="final"))
        await self.director.require(Start(heat="final"))
        readings = []
        async with self._session.ws_connect("/feed") as socket:
            await socket.receive()
            for _ in range(20):
                await socket.send_json({"type": "ping", "sent": (sent := time.monotonic())})
                while (answer := await socket.receive_json())["type"] != "clock":
                    pass
                trip = time.monotonic() - sent
                readings.append((trip, sent + trip / 2 - answer["now"] / 1000))
        self._zero = min(readings)[1]

    async def _device(self, role):
        wanted, headers = {"role": role, "label": role}, _signed(self.director)
        async with self._session.post("/api/devices", json=wanted, headers=headers) as response:
            return Device(self._session, urldefrag((await response.json())["link"]).fragment)

    async def follow(self):
        async with asyncio.TaskGroup() as group:
            group.create_task(self._follow(self._stage, None, self._on_stage))
            group.create_task(self._follow("/api/feed", self._proctor, self._on_proctor))
            for device in (self._judge, self.director):
                group.create_task(self._follow("/api/feed", device, lambda *_: None))

    async def _follow(self, route, device, heard):
        async def ping():
            while True:
                await socket.send_json({"type": "ping", "sent": 1, "trip": 2})
                await asyncio.sleep(1)

        async with self._session.ws_connect(route, headers=_signed(device)) as socket:
            pinging, view = asyncio.create_task(ping()), None
            try:
                async for message in socket:
                    now, said = time.monotonic(), json.loads(message.data)
                    if said["type"] != "clock":
                        old, view = view, said.get("view") or changed(view, said.get("changes", []))
                        pairs = zip(
                            (old or view)["heat"]["lanes"], view["heat"]["lanes"], strict=True
                        )
                        heard(message.data, said, list(pairs), now)
            finally:
                pinging.cancel()
        raise ConnectionError(f"the server dropped {route}")

    def _on_stage(self, text, said, lanes, now):
        if said["type"] == "snapshot":
            self.snapshot = text
            return
        times = [
            old["release_at"] or new["hand_at"]
            for old, new in lanes
            if old["release_at"] != new["release_at"]
        ]
        times += [it["at"] for path, it in said.get("changes", []) if path[-1] == "announcement"]
        times += [it for path, it in said.get("changes", []) if path[-2:] == ["announcement", "at"]]
        self.public.append(
            Heard(text, said["seq"], self._zero + min(times) / 1000 if times else now)
        )

    def _on_proctor(self, text, said, lanes, now):
        for old, new in lanes:
            if old["last"] != new["last"]:
                self.verdicts[old["submission"]] = now - self._zero - old["release_at"] / 1000
        self._lanes = [new for _, new in lanes]
        self._changed.set()

    async def play(self, hand_s):
        """A hand every so often. Each sheet is wrong, so the heat goes on."""
        async with asyncio.TaskGroup() as group:
            for lane in itertools.cycle(range(LANES)):
                await asyncio.sleep(hand_s)
                if not self._lanes[lane]["submission"]:
                    group.create_task(self._hand_in(lane))
                group.create_task(self._visit())

    async def _hand_in(self, lane):
        start = time.monotonic()
        await self._proctor.require(RaiseHand(heat="final", competitor=lane + 1))
        self.commands.append(time.monotonic() - start)
        while not (attempt := self._lanes[lane]["submission"]):
            self._changed.clear()
            await self._changed.wait()
        await self._judge.require(DecideSheet(attempt=attempt, correct=False))

    async def _visit(self):
        start = time.monotonic()
        async with aiohttp.request("GET", f"{self._url}/api/me", headers=_signed(self._proctor)):
            self.visits.append(time.monotonic() - start)


def _signed(device):
    return {"Authorization": f"Bearer {device.token}"} if device else {}
