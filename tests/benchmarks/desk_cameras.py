"""Ten desk cameras and an audience screen on a real `hall serve`, while photos go to a verdict.

Each desk films a hand that writes for 2 s and lifts for 2 s. Frames and photos are simulated, and
made beforehand. The cameras and the screen run in this process, on the server's own cores.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

import aiohttp
import psutil

from hall.demo.device import Device
from hall.folder.new import create
from hall.log.ledger import read_state
from hall.paper.printing.sheets import heat_sheets
from judge.engine.clock import Start
from judge.playoff.decisions import OpenPuzzles, Overrule
from judge.playoff.hands import RaiseHand
from judge.playoff.heat import Attempt
from judge.puzzles.formats import parse
from judge.puzzles.solver import solve
from scanner.simulation import Writer, print_page
from scanner.simulation.desk import Desk
from tests.benchmarks.photo_to_verdict import hall_serve, photo, quicken

RATE = 5
TURN = 4 * RATE
"""Frames from one lifting of the hand to the next."""
WARM_UP_S = 4
LIMIT_S = 1
LEAST_RATE = 4.75


class Lane:
    """Lane n films puzzle n, so all eight are on the desks at once."""

    def __init__(self, state, sheet, number, seconds, size):
        self.competitor = sheet.code.competitor
        self.desk = state.lane("playoff", self.competitor).desk
        puzzle = parse(state.puzzles[sheet.code.puzzle].text).puzzle
        answer = puzzle.notations(solve(puzzle).solutions[0])[0]
        desk = Desk(print_page(sheet), sheet.template, answer, number, Writer.random(number), size)
        frames = (seconds + WARM_UP_S) * RATE
        beats = [divmod(n + 2 * number, TURN) for n in range(frames)]
        shares = [0.85 * turn / (beats[-1][0] or 1) for turn, _ in beats]
        self.frames = [
            desk.frame(share, hand=beat >= TURN // 2)
            for share, (_, beat) in zip(shares, beats, strict=True)
        ]
        made = [round(share * len(desk.order)) for share in shares]
        self.grown = {n for n in range(1, frames) if made[n] > made[n - 1]}
        self.lifted, self.progressed, self.shown = [], [], []

    async def film(self, device, start):
        """Like a real camera, it skips the frames that it was too late for."""
        async with device.camera(self.desk) as send:
            last = -1
            while (n := max(last + 1, int((time.perf_counter() - start) * RATE))) < len(
                self.frames
            ):
                await asyncio.sleep(start + n / RATE - time.perf_counter())
                self.lifted += [start + it / RATE for it in self.grown if last < it <= n]
                await send(self.frames[last := n])

    def lags(self, since, until):
        """From the first sight of new marks to the next change of progress on the screen."""
        return [
            next((at for at in self.progressed if at > lifted), until) - lifted
            for lifted in self.lifted
            if since < lifted < until - TURN / RATE
        ]


async def watch(session, token, lanes):
    desks, progress = {lane.desk: lane for lane in lanes}, {}
    headers = {"Authorization": f"Bearer {token}"}
    async with session.ws_connect("/api/desks", headers=headers) as socket:
        async for message in socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                desks[int.from_bytes(message.data[:2])].shown.append(time.perf_counter())
                continue
            told = json.loads(message.data)
            if told.get("progress") not in (progress.get(told.get("desk")), None, 1):
                desks[told["desk"]].progressed.append(time.perf_counter())
                progress[told["desk"]] = told["progress"]


def cpu_seconds(server):
    used = defaultdict(float, server=sum(server.cpu_times()[:2]))
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            used["workers"] += sum(child.cpu_times()[:2])
    return used


async def run(folder, server, url, token, seconds, size):
    state = read_state(folder)
    heat = state.heats["playoff"]
    piles = {(it.code.competitor, it.code.puzzle): it for it in heat_sheets(state, heat)}
    on = {who: n % len(heat.puzzles) for n, who in enumerate(heat.lanes)}
    sheets = [piles[who, heat.puzzles[place]] for who, place in on.items()]
    lanes = [Lane(state, sheet, n, seconds, size) for n, sheet in enumerate(sheets)]
    photos = [photo(state, sheet, n, False) for n, sheet in enumerate(sheets)]
    numbers = count(1)

    async with aiohttp.ClientSession(url) as session:
        director = Device(session, token)

        async def hand_in(competitor, picture=None, correct=False):
            await director.require(RaiseHand(heat=heat.id, competitor=competitor))
            number = next(numbers)
            attempt = Attempt(number, heat.id, competitor, 0, 0, 0, 0, 0)
            start = time.perf_counter()
            if picture:  # The answer comes once the verdict is in the log.
                await director.upload(picture, attempt)
            took = time.perf_counter() - start
            await director.require(Overrule(attempt=number, correct=correct))
            await asyncio.sleep(0.01)
            return took

        await director.require(OpenPuzzles(heat=heat.id))
        await director.require(Start(heat=heat.id))
        for who, place in on.items():
            for _ in range(place):
                await hand_in(who, correct=True)
        async with director.camera(1) as send:  # Cameras are set up before a heat.
            await send(lanes[0].frames[0])
        await asyncio.sleep(3)

        screen = {"role": "audience", "label": "Audience"}
        headers = {"Authorization": f"Bearer {token}"}
        async with session.post("/api/devices", json=screen, headers=headers) as made:
            audience = (await made.json())["link"].partition("#")[2]
        watching = asyncio.create_task(watch(session, audience, lanes))
        start = time.perf_counter()
        filming = asyncio.gather(
            *(it.film(director, start + n / RATE / len(lanes)) for n, it in enumerate(lanes))
        )
        await asyncio.sleep(WARM_UP_S)
        since, before, verdicts = time.perf_counter(), cpu_seconds(server), []
        for n, (lane, picture) in enumerate(zip(lanes, photos, strict=True)):
            await asyncio.sleep(since + n * seconds / len(lanes) - time.perf_counter())
            verdicts.append(await hand_in(lane.competitor, picture))
        await filming
        until = since + seconds
        used = {job: total - before[job] for job, total in cpu_seconds(server).items()}
        watching.cancel()

    rates = [sum(since <= at < until for at in lane.shown) / seconds for lane in lanes]
    lags = sorted(lag for lane in lanes for lag in lane.lags(since, until))
    kilobytes = statistics.mean(len(frame) for lane in lanes for frame in lane.frames) / 1e3
    frames = max(1, sum(rates) * seconds)
    found = Counter(scan.finding.verdict.value for scan in read_state(folder).scans.values())
    print(f"{len(lanes)} desks, {size[0]} by {size[1]}, {kilobytes:.0f} kB a frame, {seconds} s")
    print(
        f"frames a second on the screen: mean {statistics.mean(rates):.2f}, least {min(rates):.2f}"
    )
    print(f"progress lag: median {statistics.median(lags):.2f} s, most {lags[-1]:.2f} s")
    jobs = ("server", "workers")
    print("CPU ms a frame:", ", ".join(f"{it} {used.get(it, 0) / frames * 1e3:.1f}" for it in jobs))
    print(f"cores used: {sum(used.values()) / seconds:.2f}")
    print(
        f"{len(verdicts)} photos of 12 megapixels to a verdict: median "
        f"{statistics.median(verdicts):.2f} s, most {max(verdicts):.2f} s; {dict(found)}"
    )
    return max(verdicts) >= LIMIT_S or min(rates) < LEAST_RATE or found.total() < len(verdicts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--lines", type=int, default=720, help="the frames' height")
    options = parser.parse_args()
    size = options.lines * 16 // 9, options.lines
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        create(folder)
        quicken(folder / "event.toml")
        with hall_serve(folder) as (server, url, token):
            return asyncio.run(run(folder, server, url, token, options.seconds, size))


if __name__ == "__main__":
    sys.exit(main())
