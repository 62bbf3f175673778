"""A real `hall serve`, under caps on memory and CPU, meets bad requests and a crowd of slow ones.

python -m tests.benchmarks.bad_input [SPECTATORS [SLOW]]

For Linux. Everything is on loopback, and the server's time limits are its real ones.
"""

import asyncio
import resource
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from hall.server import limits
from tests.benchmarks.photo_to_verdict import relay_of
from tests.hall.server import rough
from tests.hall.server.hall import make_event

QUICK_S = 1
MOST_MB = 500
UPGRADE = "Upgrade: websocket", "Connection: upgrade", "Sec-WebSocket-Version: 13"
UPGRADE += ("Sec-WebSocket-Key: " + "A" * 22 + "==",)


async def timed(port, name, request, status, most_s, drip=b""):
    start = time.perf_counter()
    found, _ = await rough.exchange(port, request, drip)
    seconds = time.perf_counter() - start
    met = found == status and seconds <= most_s
    target = f"target {status} in {most_s} s{', MISSED' * (not met)}"
    print(f"{name:<24}{found} in {seconds:6.3f} s ({target})")
    return met


async def try_all(process, ports, token, spectators, slow):
    port, staff = ports
    met = [
        await timed(port, name, request, status, QUICK_S)
        for name, (request, status, _) in rough.malformed(token).items()
    ]
    async with AsyncExitStack() as stack:
        screens = []
        for _ in range(spectators):
            screens.append(await stack.enter_async_context(rough.connection(port)))
            screens[-1][1].write(rough.head("GET /feed", None, *UPGRADE))
        seated = [(await rough.answer(reader))[0] for reader, _ in screens].count(101)
        for _ in range(slow):
            _, writer = await stack.enter_async_context(rough.connection(port))
            writer.write(b"GET / HTTP/1.1\r\n" + (b"X: " + b"x" * 7000 + b"\r\n") * 2)
        await rough.exchange(port, rough.head("GET /healthz"))  # The backlog has been taken.
        met.append(await timed(staff, "staff", rough.head("GET /api/me", token), 200, QUICK_S))
        server = psutil.Process(process.pid)
        relay = relay_of(server)
        megabytes = (server.memory_info().rss + relay.memory_info().rss) / 1e6
        files = relay.num_fds()
        met += await asyncio.gather(
            *(
                timed(port, name, request, status, getattr(limits, limit) + 2, drip)
                for name, (request, drip, status, limit) in rough.slow(token).items()
            )
        )
        left = relay.num_fds()
    print(f"{seated} of {spectators} spectators seated, beside {slow} half-sent requests")
    print(f"{megabytes:.0f} MB (target {MOST_MB}); {files} open files, and {left} after the wait")
    return all(met) and seated == spectators and megabytes < MOST_MB and 0 < left - spectators < 100


def main(spectators=6000, slow=4000):
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    with tempfile.TemporaryDirectory() as scratch:
        folder = make_event(Path(scratch) / "event")
        with rough.capped_server(folder, None, min(files, 10_240)) as (process, ports, tokens):
            return not asyncio.run(try_all(process, ports, tokens["director"], spectators, slow))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
