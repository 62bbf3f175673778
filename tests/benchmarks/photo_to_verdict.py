"""From a 12-megapixel photo to a verdict in the log, through a real `hall serve`.

One finalist hands in each of the eight GP puzzles several times, with mistakes until the last.
The marks and photos are simulated, so no outside data is needed.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urldefrag

import aiohttp
import psutil

from hall.demo.device import Device
from hall.demo.paper import drawn_answer
from hall.demo.script import Script
from hall.folder.new import create
from hall.log.ledger import read_state
from hall.paper.printing.sheets import heat_sheets
from judge.engine.clock import Start
from judge.playoff.decisions import OpenPuzzles, Overrule
from judge.playoff.hands import RaiseHand
from scanner.simulation import Camera, Writer, print_page, simulate

CAMERA = Camera(megapixels=12, quality=92)
LIMIT_S = 2
LIMIT_MB = 1000


@contextmanager
def hall_serve(folder):
    """Gives the process, its address and the director's token."""
    command = [sys.executable, "-m", "hall", "serve", str(folder), "--json"]
    command += ["--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            link = next(row for row in map(json.loads, server.stdout) if row["role"] == "director")
            page, token = urldefrag(link["link"])
            yield psutil.Process(server.pid), page.removesuffix("/director"), token
        finally:
            server.terminate()


def relay_of(server):
    (relay,) = (it for it in server.children() if "hall.server.relay" in it.cmdline())
    return relay


@contextmanager
def memory_samples(server):
    """Resident megabytes of the server and its children together. Shared pages count in each."""
    samples, done = [], threading.Event()

    def sample():
        family = [server]
        while not done.wait(0.01):
            with suppress(psutil.NoSuchProcess):
                if len(samples) % 100 == 0:
                    family = [server, *server.children(recursive=True)]
                samples.append(sum(process.memory_info().rss for process in family) / 1e6)

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


def photo(state, sheet, number, right):
    turn = replace(Script(number).turn(sheet.code.competitor, sheet.code.puzzle, 0), right=right)
    answer = drawn_answer(state.puzzles[sheet.code.puzzle].text, turn)
    page = print_page(sheet, dpi=320)
    return simulate(page, sheet.template, answer, turn.seed, Writer.random(turn.writer), CAMERA)


async def hand_in(folder, url, token, each):
    """Seconds from the first byte sent to the answer, which comes after the verdict is logged."""
    state = read_state(folder)
    heat = state.heats["playoff"]
    piles = {(it.code.competitor, it.code.puzzle): it for it in heat_sheets(state, heat)}
    seconds, sizes = [], []

    async with aiohttp.ClientSession(url) as session:
        director = Device(session, token)

        async def hand(competitor):
            await director.send(RaiseHand(heat=heat.id, competitor=competitor))
            return read_state(folder).lane(heat.id, competitor).attempts[-1]

        await director.send(OpenPuzzles(heat=heat.id))
        await director.send(Start(heat=heat.id))
        # A crowd first, for the peak of memory: the other finalists' photos at the same moment.
        crowd = [(photo(state, piles[n, 1], n, False), await hand(n)) for n in list(heat.lanes)[1:]]
        start = time.perf_counter()
        await asyncio.gather(*(director.upload(*sent) for sent in crowd))
        crowd_s = time.perf_counter() - start

        for number in range(each * len(heat.puzzles)):
            right = number % each == each - 1
            picture = photo(state, piles[1, heat.puzzles[number // each]], number, right)
            attempt = await hand(1)
            start = time.perf_counter()
            await director.upload(picture, attempt)
            seconds.append(time.perf_counter() - start)
            sizes.append(len(picture) / 1e6)
            assert read_state(folder).attempts[attempt.number].scans[0].finding
            await director.send(Overrule(attempt=attempt.number, correct=right))
    return seconds, sizes, len(crowd), crowd_s


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--each", type=int, default=3, help="sheets of each puzzle")
    each = parser.parse_args().each
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        create(folder)
        quicken(folder / "event.toml")
        with hall_serve(folder) as (server, url, token), memory_samples(server) as memory:
            seconds, sizes, crowd, crowd_s = asyncio.run(hand_in(folder, url, token, each))
        verdicts = Counter(scan.finding.verdict.value for scan in read_state(folder).scans.values())
    print(f"{len(seconds)} photos of 12 megapixels, {statistics.median(sizes):.1f} MB each")
    print(f"photo to verdict: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")
    print(f"{crowd} photos at once: the last verdict after {crowd_s:.2f} s")
    print(f"server and workers: at most {max(memory):.0f} MB")
    print(f"verdicts: {dict(verdicts)}")
    return max(seconds) >= LIMIT_S or max(memory) >= LIMIT_MB or "unreadable" in verdicts


def quicken(event_file):
    """No countdown, no stagger, and a minute of a millisecond: only the reading takes time."""
    text = event_file.read_text(encoding="utf-8").partition("[heats.playoff.stagger]")[0]
    text = text.replace("minute_s = 60", "minute_s = 0.001")
    event_file.write_text(text.replace("countdown_s = 10", "countdown_s = 0"), encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
