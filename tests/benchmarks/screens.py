"""Thousands of screens on one real `hall serve`: steady, with some stalled, and all reconnecting.

Screens and the stage use the public port, and staff the links that they are given.
Then a bare aiohttp loop sends the steady run's messages, at their times, to as many screens.
All is on loopback. It needs Linux or macOS.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, contextmanager
from math import nan
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import psutil

from hall.log.ledger import read_state
from judge.results.show import Announce
from tests.benchmarks import bare_broadcast, crowd
from tests.benchmarks.busy_heat import BusyHeat, write_event
from tests.benchmarks.photo_to_verdict import hall_serve, relay_of

EVENT_MS, VERDICT_MS, CPU_RATIO, MEMORY_MB = 250, 100, 1.5, 500
PATIENCE_S = 120


@contextmanager
def child(target, *arguments):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    try:
        yield psutil.Process(process.pid), ours
    finally:
        process.kill()
        process.join()


class Screens:
    def __init__(self, pipe, count):
        self._pipe, self.count = pipe, count

    async def ask(self, *order):
        self._pipe.send(order)
        return await asyncio.to_thread(self._pipe.recv)

    async def all_at(self, seq=0):
        """Wait until each is live, and has had that message."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                if (
                    sum(n for at, n in (await self.ask("census")).items() if at >= seq)
                    == self.count
                ):
                    return
                await asyncio.sleep(0.1)

    async def seat(self):
        await self.ask("arrive", self.count)
        await self.all_at()
        await asyncio.sleep(3)  # Their first, quick pings.


def cpu_s(process):
    """With its relay, if it has one."""
    relays = [it for it in process.children() if "hall.server.relay" in it.cmdline()]
    return sum(sum(it.cpu_times()[:2]) for it in (process, *relays))


def memory_mb(server):
    """With its relay and workers. Shared pages count in each."""
    return sum(it.memory_info().rss for it in (server, *server.children(recursive=True))) / 1e6


def delays(arrivals, events):
    """From each event to each screen. Sorted."""
    changes = [it for it in events if '"change"' in it.text[:20]]
    return sorted(at - it.at for it in changes for at in arrivals.get(it.seq, ()))


@asynccontextmanager
async def measured(name, server, heat, screens):
    print(f"Measuring: {name}", file=sys.stderr)
    await screens.ask("collect")
    first, verdicts = len(heat.public), set(heat.verdicts)
    heat.commands.clear()
    heat.visits.clear()
    run = SimpleNamespace(name=name, notes=[], start=time.monotonic())
    cpu = cpu_s(server)
    yield run
    run.events = heat.public[first:]
    await screens.all_at(run.events[-1].seq)
    run.cpu_s, run.seconds = cpu_s(server) - cpu, time.monotonic() - run.start
    arrivals, run.tally = await screens.ask("collect")
    run.delays = delays(arrivals, run.events)
    run.verdicts = {n: late for n, late in heat.verdicts.items() if n not in verdicts}
    run.commands, run.visits = list(heat.commands), list(heat.visits)
    run.memory_mb = memory_mb(server)


async def stall(run, relay, heat, screens, count):
    """Long announcements fill the stalled screens' buffers, until the relay drops them all."""
    before = relay.num_fds()
    await screens.ask("arrive", count, True)
    await asyncio.sleep(1)
    assert relay.num_fds() > before + count * 0.9
    async with asyncio.timeout(PATIENCE_S):
        for sign in itertools.cycle("🧩🏁"):
            await heat.director.require(Announce(text=sign * 200))
            await asyncio.sleep(0.5)
            if relay.num_fds() < before + count * 0.1:
                break
    run.notes.append(f"the stalled were dropped after {time.monotonic() - run.start:.0f} s")


async def storm(run, server, screens, times):
    for _ in range(times):
        start, cpu = time.monotonic(), cpu_s(server)
        await screens.ask("reconnect")
        await screens.all_at()
        back_s, each_ms = time.monotonic() - start, (cpu_s(server) - cpu) / screens.count * 1000
        run.notes.append(f"all were back in {back_s:.1f} s, at {each_ms:.2f} ms of CPU each")
        await asyncio.sleep(3)


async def ours(server, url, token, options):
    relay = relay_of(server)
    (port,) = (it.laddr.port for it in relay.net_connections() if it.status == "LISTEN")
    assert port != urlsplit(url).port, "the staff's port was taken; run it again"
    with child(crowd.run, port) as (_, pipe):
        screens = Screens(pipe, options.screens)
        async with aiohttp.ClientSession(url) as session, asyncio.TaskGroup() as group:
            heat = BusyHeat(url, session, token, f"http://127.0.0.1:{port}")
            await heat.start()
            following = group.create_task(heat.follow())
            await screens.ask("census")
            await asyncio.sleep(2)
            empty_mb = relay.memory_info().rss / 1e6
            await screens.seat()
            each_kb = (relay.memory_info().rss / 1e6 - empty_mb) / screens.count * 1000
            playing = group.create_task(heat.play(options.hand_s))
            async with measured("steady", server, heat, screens) as steady:
                await asyncio.sleep(options.seconds)
            steady.notes.append(f"relay alone {empty_mb:.0f} MB, and {each_kb:.0f} kB a screen")
            async with measured(f"{options.stalled} stalled", server, heat, screens) as stalled:
                await stall(stalled, relay, heat, screens, options.stalled)
            async with measured("all reconnecting", server, heat, screens) as storms:
                await storm(storms, server, screens, options.storms)
            playing.cancel()
            following.cancel()
    return heat.snapshot, steady, stalled, storms


async def bare(snapshot, steady, count):
    with (
        child(bare_broadcast.run, snapshot) as (server, orders),
        child(crowd.run, orders.recv()) as (_, pipe),
    ):
        screens = Screens(pipe, count)
        await screens.seat()
        cpu = cpu_s(server)
        orders.send([(it.at - steady.start, it.text) for it in steady.events])
        start = await asyncio.to_thread(orders.recv)
        await screens.all_at(steady.events[-1].seq)
        cpu = cpu_s(server) - cpu
        events = [it._replace(at=it.at - steady.start + start) for it in steady.events]
        return cpu, delays((await screens.ask("collect"))[0], events)


def percentile_ms(ordered, share):
    return 1000 * ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def report(runs, bare_cpu_s, bare_delays, state, count):
    """Gives the number of misses."""
    met = Counter()

    def against(what, figure, target, unit=" ms"):
        met[figure <= target] += 1
        shown = f"{figure:.2f}" if isinstance(target, float) else f"{figure:.0f}"
        print(f"  {what}: {shown}{unit} (at most {target}{unit}){' MISSED' * (figure > target)}")

    heat, steady = state.heats["final"], runs[0]
    for run in runs:
        print(f"{run.name}: {len(run.events)} events, {len(run.verdicts)} of them verdicts", end="")
        print(f", in {run.seconds:.0f} s, at {run.cpu_s / run.seconds:.0%} of a core")
        if run is not runs[-1]:
            print(f"  event to screen, median: {percentile_ms(run.delays, 0.5):.0f} ms")
            against("event to screen, 99th percentile", percentile_ms(run.delays, 0.99), EVENT_MS)
            against("screens that lost their connection", run.tally["lost"], 0, "")
        against("gaps", run.tally["gaps"], 0, "")
        sheets = [state.attempts[number] for number in run.verdicts]
        logged = [heat.played_ms(it.released_at) - heat.due_ms(it) for it in sheets]
        against("verdicts released early", sum(late < 0 for late in logged), 0, "")
        against("latest verdict, in the log", max(logged), VERDICT_MS)
        against("latest verdict, at the proctor", max(run.verdicts.values()) * 1000, VERDICT_MS)
        print(f"  slowest proctor's command: {max(run.commands) * 1000:.0f} ms", end="")
        print(f"; request on a new connection: {max(run.visits, default=nan) * 1000:.0f} ms")
        against("memory, with the relay and the workers", run.memory_mb, MEMORY_MB, " MB")
        for note in run.notes:
            print(f"  {note}")
    sent = len(steady.events) * count
    size = sum(len(it.text) for it in steady.events) / len(steady.events)
    print(f"bare loop: 99th percentile {percentile_ms(bare_delays, 0.99):.0f} ms")
    print(f"  CPU for a message of {size:.0f} bytes to a screen:", end=" ")
    print(f"ours {steady.cpu_s / sent * 1e6:.1f} µs, bare {bare_cpu_s / sent * 1e6:.1f} µs")
    against("our CPU over the bare loop's", steady.cpu_s / bare_cpu_s, CPU_RATIO, "")
    return met[False]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--screens", type=int, default=5000)
    parser.add_argument("--stalled", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=30, help="of the steady run")
    parser.add_argument("--hand-s", type=float, default=0.43, help="between two raised hands")
    parser.add_argument("--storms", type=int, default=3, help="how often all reconnect")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server is stopped too.
    with tempfile.TemporaryDirectory() as name:
        write_event(folder := Path(name))
        with hall_serve(folder) as served:
            snapshot, *runs = asyncio.run(ours(*served, options))
        state = read_state(folder)
    compared = asyncio.run(bare(snapshot, runs[0], options.screens))
    print(f"{options.screens} screens; a snapshot of {len(snapshot)} bytes")
    return min(1, report(runs, *compared, state, options.screens))


if __name__ == "__main__":
    sys.exit(main())
