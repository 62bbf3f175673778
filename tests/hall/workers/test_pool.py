import asyncio
import contextlib
import os
import subprocess
import sys
import time

import psutil
import pytest

from hall.workers.pool import Pool
from judge.refusal import Refusal
from judge.service import WorkerFailure


def refuse():
    raise Refusal("not a picture", "scan.jpg")


@pytest.fixture
async def pool():
    with contextlib.closing(Pool(2)) as pool:
        yield pool


async def test_a_crash_fails_only_its_own_job(pool):
    slow = asyncio.create_task(pool.run(30, time.sleep, 0.5))
    await asyncio.sleep(0)
    with pytest.raises(WorkerFailure, match="crashed"):
        await pool.run(30, os._exit, 1)
    assert await slow is None
    pids = await asyncio.gather(*(pool.run(30, os.getpid) for _ in range(2)))
    assert len({*pids, os.getpid()}) == 3


async def test_a_hung_worker_is_replaced(pool):
    hung = await pool.run(30, os.getpid)
    with pytest.raises(WorkerFailure, match=r"more than 0\.2 s"):
        await pool.run(0.2, time.sleep, 60)
    assert not psutil.pid_exists(hung)
    assert await pool.run(30, abs, -2) == 2


async def test_refusals_cross_over_and_other_errors_are_failures(pool):
    with pytest.raises(Refusal, match=r"scan\.jpg: not a picture"):
        await pool.run(30, refuse)
    with pytest.raises(WorkerFailure, match="ValueError"):
        await pool.run(30, int, "x")


SERVER = """
import asyncio, os, time
from hall.workers.pool import Pool
async def main():
    pool = Pool(1)
    pid = await pool.run(30, os.getpid)
    busy = asyncio.create_task(pool.run(60, time.sleep, 60))
    await asyncio.sleep(0.2)
    print(pid, flush=True)
    await busy
asyncio.run(main())
"""


def test_a_busy_worker_dies_with_a_killed_server():
    with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
    deadline = time.monotonic() + 20
    with contextlib.suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
