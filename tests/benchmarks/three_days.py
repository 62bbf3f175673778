"""Three days of one server, and whether its memory grows by more than the event's data.

Each day has a third of the `wpc-2014` rounds, marked by eye for 250 people, and a heat of ten with
simulated photos and a desk camera. All day spectators come and go, consoles poll, and strangers
try bad links. Idle time is skipped. Each night the server's memory is held against that of a new
process that has only folded the log.
"""

import argparse
import asyncio
import gc
import multiprocessing
import secrets
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import aiohttp
import psutil

from hall.bundled import example_path
from hall.demo.device import Device
from hall.folder.new import create
from hall.log.clock import TimeSource
from hall.log.ledger import read_state
from hall.server import serve
from hall.server.limits import raise_file_limit
from judge.engine.clock import End, Start
from judge.marking.finalising import FinaliseRound
from judge.marking.marks import EnterMarks
from judge.playoff.decisions import OpenPuzzles, Overrule
from judge.playoff.hands import RaiseHand
from judge.playoff.heat import Attempt
from tests.benchmarks.championship import write_roster

DAYS = 3
HOUR_MS = 3_600_000
SPECTATORS = 100
"""At once. Each stays for a moment and is replaced."""
MOST_BLOCKS, MOST_MB = 20_000, 10
"""Growth beyond the data, from the first night to the last."""
POLLED = ("/api/director", "/api/marking", "/api/rounds", "/api/queries", "/api/metrics")
SPAWN = multiprocessing.get_context("spawn")

HEAT = """
[heats.day-{day}]
name = "Day {day}"
puzzles = ["day-{day}.toml"]
competitors = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
finishers = 3
minute_s = 60
countdown_s = 0
late_tap_s = 5
outage_s = 60
"""


def memory():
    """Python's blocks, which count small objects exactly, and resident megabytes."""
    gc.collect()
    return sys.getallocatedblocks(), psutil.Process().memory_info().rss / 1e6


def size_of_data(folder):
    before = memory()
    state = read_state(folder)
    return state.seq, *(after - was for after, was in zip(memory(), before, strict=True))


def host(folder, skipped_ms, pipe):
    source = TimeSource(
        lambda: time.monotonic_ns() + skipped_ms.value * 10**6,
        lambda: time.time_ns() + skipped_ms.value * 10**6,
    )

    async def main():
        async with serve(folder, source=source) as server:
            roles = "director", "judge", "audience"
            pipe.send((server.url, [(await server.grant(it, it)).token for it in roles]))
            while await asyncio.to_thread(pipe.recv):
                pipe.send(memory())

    raise_file_limit()
    asyncio.run(main())


class Day:
    def __init__(self, session, tokens, skipped_ms, visits):
        self.session, self.skipped_ms, self.visits = session, skipped_ms, visits
        self.director, self.judge, self.audience = (Device(session, it) for it in tokens)
        self.hands = 0

    def skip(self, ms):
        self.skipped_ms.value += ms

    async def get(self, path, token=""):
        async with self.session.get(path, headers={"Authorization": f"Bearer {token}"}) as answer:
            await answer.read()

    async def spectator(self, number):
        for visit in range(self.visits // SPECTATORS):
            name = f"?screen={secrets.token_hex(4)}" * (number == 0)
            async with self.session.ws_connect(f"/feed{name}") as socket:
                await socket.receive()
                await socket.send_json({"type": "ping", "sent": 0})
                await socket.receive()
                await self.get("/api/bulletin")
                if number < len(POLLED):
                    await self.get(POLLED[number], self.director.token)
                    await self.get("/api/me", secrets.token_urlsafe(16))
                    await self.get(f"/pages/{secrets.token_hex(4)}.js")
                await asyncio.sleep(0.1 * (visit % 3))

    async def round(self, state, round_):
        key, dice = round_.plan.id, Random(round_.plan.id)
        await self.director.require(Start(round=key))
        self.skip(round_.length_ms - 1000)
        await self.director.send(End(round=key))
        items = range(1, len(round_.plan.items) + 1)
        for entrant in state.entrants(round_):
            marks = {item: dice.choice(["right", "wrong"]) for item in items}
            await self.judge.require(EnterMarks(round=key, entrant=entrant, marks=marks))
            await asyncio.sleep(0.01)
        await self.director.require(FinaliseRound(round=key))

    async def heat(self, key):
        from tests.hall.server.filmed import desk
        from tests.hall.server.hall import photo

        await self.director.require(OpenPuzzles(heat=key))
        await self.director.require(Start(heat=key))
        headers = {"Authorization": f"Bearer {self.audience.token}"}
        async with (
            self.session.ws_connect("/api/desks", headers=headers),
            self.director.camera(1) as send,
        ):
            for turn in range(8):
                for competitor in range(1, 11):
                    await self.director.require(RaiseHand(heat=key, competitor=competitor))
                    self.hands += 1
                    picture = photo(right=False) + str(self.hands).encode()
                    hand = Attempt(self.hands, key, competitor, 0, 0, 0, 0, 0)
                    await self.director.upload(picture, hand)
                    await self.director.require(Overrule(attempt=self.hands, correct=False))
                    await send(desk().frame(turn / 8))
                self.skip(90_000)
        await self.director.require(End(heat=key))

    async def play(self, number, state):
        began_ms = self.skipped_ms.value

        async def events():
            for round_ in list(state.rounds.values())[number - 1 :: DAYS]:
                await self.round(state, round_)
            await self.heat(f"day-{number}")

        await asyncio.gather(events(), *map(self.spectator, range(SPECTATORS)))
        self.skip(began_ms + 24 * HOUR_MS - self.skipped_ms.value)
        await asyncio.sleep(2)


async def days(folder, pipe, skipped_ms, visits):
    url, tokens = pipe.recv()
    state, beyond = read_state(folder), []
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as session:
        day = Day(session, tokens, skipped_ms, visits)
        for number in range(1, DAYS + 1):
            await day.play(number, state)
            pipe.send(True)
            blocks, mb = pipe.recv()
            with ProcessPoolExecutor(1, SPAWN) as fresh:
                events, data_blocks, data_mb = fresh.submit(size_of_data, folder).result()
            beyond.append((blocks - data_blocks, mb - data_mb))
            print(
                f"night {number}: {events:,} events; server {mb:.1f} MB and {blocks:,} blocks; "
                f"its data {data_mb:.1f} MB and {data_blocks:,} blocks"
            )
    blocks, mb = (last - first for first, last in zip(beyond[0], beyond[-1], strict=True))
    print(f"growth beyond the data after the first night: {mb:+.1f} MB, {blocks:+,} blocks")
    print(f"in that time: {(DAYS - 1) * visits:,} spectators' visits")
    return blocks > MOST_BLOCKS or mb > MOST_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=20_000, help="of spectators, each day")
    visits = parser.parse_args().visits
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        create(folder, "wpc-2014")
        write_roster(folder, 250)
        with (folder / "event.toml").open("a", encoding="utf-8") as event:
            for day in range(1, DAYS + 1):
                shutil.copy(example_path("tapa"), folder / f"day-{day}.toml")
                event.write(HEAT.format(day=day))
        skipped_ms, (pipe, theirs) = SPAWN.Value("q", 0, lock=False), SPAWN.Pipe()
        server = SPAWN.Process(target=host, args=(folder, skipped_ms, theirs))
        server.start()
        theirs.close()
        try:
            return asyncio.run(days(folder, pipe, skipped_ms, visits))
        finally:
            pipe.send(False)
            server.join()


if __name__ == "__main__":
    sys.exit(main())
