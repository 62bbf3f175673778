"""Kills and freezes workers, relays and NATS while scans arrive and screens watch, on loopback.

The photos are simulated. A screen is a client that judges its own liveness as the pages do.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urldefrag

import aiohttp
import psutil

from display.feed import changed
from hall.log.ledger import read_state
from tests.hall.server.cluster.broker import NAMES, PASSWORDS, Broker, free_port
from tests.hall.server.hall import HEAT, Hall, make_event, photo

VICTIMS = "worker 1", "worker 2", "relay 1", "relay 2", "NATS"
SILENCE_S = 4
LIMITS = {"lost": 0, "doubled": 0, "misread": 0, "slowest_scan_s": 10}
LIMITS |= {"live_but_behind_s": SILENCE_S + 0.5, "current_again_s": 10}


class Program:
    def __init__(self, log, *words):
        self.log, self.command = log, [sys.executable, "-m", "hall", *map(str, words)]

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def said(self):
        return self.log.read_text("utf-8", "replace")


class Screen:
    def __init__(self, port):
        self.url, self.view, self.heard = f"http://127.0.0.1:{port}/feed", None, 0

    @property
    def live(self):
        return self.view is not None and time.monotonic() - self.heard < SILENCE_S

    @property
    def number(self):
        return int((self.view["show"]["announcement"] or {"text": 0})["text"])

    async def watch(self, session):
        while True:
            with contextlib.suppress(aiohttp.ClientError, OSError):
                async with session.ws_connect(self.url) as socket:
                    while (got := await socket.receive(SILENCE_S)).type is aiohttp.WSMsgType.TEXT:
                        said, self.heard = got.json(), time.monotonic()
                        self.view = said.get("view") or changed(self.view, said.get("changes", ()))
            self.view = None
            await asyncio.sleep(0.5)


async def until(condition, what):
    deadline = time.monotonic() + 90
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        await asyncio.sleep(0.02)


class Trial:
    def __init__(self, hall, parts, screens):
        self.hall, self.parts, self.screens = hall, parts, screens
        self.announced, self.scans, self.seconds = [], [], []
        self.behind_s = self.again_s = 0
        self.over, self.serial = False, itertools.count()

    async def announce(self):
        while True:
            await self.hall.do("director", "announce", text=str(len(self.announced) + 1))
            self.announced.append(time.monotonic())
            await asyncio.sleep(0.2)

    async def look(self):
        while True:
            for screen in self.screens:
                if screen.live and screen.number < len(self.announced):
                    behind_s = time.monotonic() - self.announced[screen.number]
                    self.behind_s = max(self.behind_s, behind_s)
            await asyncio.sleep(0.02)

    async def hand_in(self, competitor, folder):
        """Padding makes each picture new, and larger than a NATS message."""
        while not self.over:
            await self.hall.do("director", "raise_hand", heat=HEAT, competitor=competitor)
            picture = photo() + b"%20d" % next(self.serial) * 60_000
            began = time.monotonic()
            status, answer = await self.hall.upload(picture, "director", competitor=competitor)
            assert status == 200, answer
            self.seconds.append(time.monotonic() - began)
            self.scans.append(answer["scan"])
            state = await asyncio.to_thread(read_state, folder)
            hand = state.attempts[state.scans[answer["scan"]].attempt]
            await self.hall.do("director", "undo", step=state.journal.undoing(hand, "void"))

    def reads(self, name):
        return self.parts[name].said().count("Read picture")

    async def recovered(self, workers):
        began, number = time.monotonic(), len(self.announced) + 1
        before = {name: self.reads(name) for name in workers}
        await until(lambda: all(s.live and s.number >= number for s in self.screens), "screens")
        again_s = time.monotonic() - began
        await until(lambda: all(self.reads(it) > before[it] for it in workers), "the workers")
        return again_s

    async def strike(self, faults, chance, down_s):
        await self.recovered(VICTIMS[:2])
        for name, freeze in faults:
            await asyncio.sleep(chance.uniform(0, 0.5))
            part = self.parts[name]
            psutil.Process(part.process.pid).suspend() if freeze else part.stop()
            await asyncio.sleep(chance.uniform(*down_s))
            psutil.Process(part.process.pid).resume() if freeze else part.start()
            workers = [it for it in VICTIMS[:2] if name in (it, "NATS")]
            self.again_s = max(self.again_s, await self.recovered(workers))
        self.over = True


async def run(nats, root, faults, seed, down_s=(0.2, 7), desks=3):
    folder, broker, ports = make_event(root / "event"), Broker(nats, root), {}
    event = folder / "event.toml"
    event.write_text(event.read_text("utf-8").replace("spread_s = 120", "spread_s = 1"), "utf-8")
    here, parts = ("--host", "127.0.0.1", "--port"), {"NATS": broker}
    serve = "serve", folder, "--json", *here, 0, "--nats", broker.url("server")
    parts["server"] = Program(root / "server.log", *serve)
    for n in (1, 2):
        ports[n] = free_port()
        work = "worker", "--workers", 1, "--nats", broker.url("worker")
        parts[f"worker {n}"] = Program(root / f"worker{n}.log", *work)
        relay = "relay", *here, ports[n], "--nats", broker.url("relay")
        parts[f"relay {n}"] = Program(root / f"relay{n}.log", *relay)
    with contextlib.ExitStack() as stack:
        for part in parts.values():
            part.start()
            stack.callback(part.stop)
        photo()
        await until(lambda: '"public"' in parts["server"].said(), "the server")
        line = next(it for it in parts["server"].said().splitlines() if '"role": "director"' in it)
        page, token = urldefrag(json.loads(line)["link"])
        async with (
            aiohttp.ClientSession(page.removesuffix("/director")) as session,
            aiohttp.ClientSession() as crowd,
            asyncio.TaskGroup() as group,
        ):
            hall = Hall(None, session, None, {"director": token})
            await hall.do("director", "open_puzzles", heat=HEAT)
            await hall.do("director", "start", heat=HEAT, countdown_ms=0)
            await asyncio.sleep(1)  # For the staggered starts.
            trial = Trial(hall, parts, [Screen(port) for port in [*ports.values()] * 2])
            endless = [trial.announce(), trial.look(), *(it.watch(crowd) for it in trial.screens)]
            tasks = [group.create_task(it) for it in endless]
            await asyncio.gather(
                trial.strike(faults, random.Random(seed), down_s),
                *(trial.hand_in(n + 1, folder) for n in range(desks)),
            )
            for task in tasks:
                task.cancel()
    scans = read_state(folder).scans
    findings = [scans[it].finding if it in scans else None for it in trial.scans]
    logs = "".join(it.said() for it in parts.values() if it is not broker)
    assert not any(it in logs for it in (*PASSWORDS.values(), "Traceback")), logs
    return {
        "faults": len(faults),
        "scans": len(findings),
        "read_by_workers": sum(map(trial.reads, VICTIMS[:2])),
        "lost": findings.count(None),
        "doubled": sum(n - 1 for n in Counter(it.picture for it in scans.values()).values()),
        "misread": sum(it.verdict != "correct" for it in findings if it),
        "slowest_scan_s": round(max(trial.seconds), 2),
        "live_but_behind_s": round(trial.behind_s, 2),
        "current_again_s": round(trial.again_s, 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="each kills and freezes all five")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    nats = next(filter(None, map(shutil.which, NAMES)), None) or sys.exit("Install nats-server.")
    faults = [*itertools.product(VICTIMS, (False, True))] * options.rounds
    random.Random(options.seed).shuffle(faults)
    with tempfile.TemporaryDirectory() as root:
        figures = asyncio.run(run(nats, Path(root), faults, options.seed))
    for name, value in figures.items():
        print(f"{name:<20}{value:>8}", f"  at most {LIMITS[name]}" if name in LIMITS else "")
    sys.exit(any(figures[name] > limit for name, limit in LIMITS.items()))


if __name__ == "__main__":
    main()
