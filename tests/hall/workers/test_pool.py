import asyncio
import contextlib
import multiprocessing
import os
import subprocess
import sys
import time

import psutil
import pytest

from hall.workers.pool import Pool, Priority
from hall.workers.process import Worker, WorkerFailure
from judge.refusal import Refusal


def refuse():
    raise Refusal("not a picture", "scan.jpg")


def count(steps, progress):
    for step in range(steps):
        progress(step, steps)
    return "done"


def test_a_job_tells_how_far_it_has_come():
    worker, heard = Worker(None), []
    try:
        assert worker.call(count, (2,), 60, lambda *news: heard.append(news)) == "done"
    finally:
        worker.stop()
    assert heard == [(0, 2), (1, 2)]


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
    pids = set()
    while len(pids) < 2:  # Until its replacement has started.
        pids.update(await asyncio.gather(*(pool.run(30, os.getpid) for _ in range(2))))
    assert os.getpid() not in pids


async def test_a_hung_worker_is_replaced(pool):
    before = multiprocessing.active_children()
    with pytest.raises(WorkerFailure, match=r"more than 0\.2 s"):
        await pool.run(0.2, time.sleep, 60)
    assert sorted(it.is_alive() for it in before) == [False, True]
    assert await pool.run(30, abs, -2) == 2


async def test_refusals_cross_over_and_other_errors_are_failures(pool):
    with pytest.raises(Refusal, match=r"scan\.jpg: not a picture"):
        await pool.run(30, refuse)
    with pytest.raises(WorkerFailure, match="ValueError"):
        await pool.run(30, int, "x")


async def test_a_photo_goes_first_and_then_frames():
    with contextlib.closing(Pool(1)) as pool:
        order = Priority.BATCH, Priority.FRAME, Priority.PHOTO
        began = await asyncio.gather(*(pool.run(30, time.time_ns, priority=it) for it in order))
    assert began == sorted(began, reverse=True)


async def test_a_photo_has_a_worker_however_many_other_jobs_hang(monkeypatch):
    monkeypatch.setattr("hall.workers.pool.STUCK_S", 0.05)
    with contextlib.closing(Pool(1, for_photos=True)) as pool:
        hung = [asyncio.create_task(pool.run(600, time.sleep, 600)) for _ in range(4)]
        await asyncio.sleep(0)
        async with asyncio.timeout(60):
            for _ in range(30):
                assert await pool.run(30, abs, -2, priority=Priority.PHOTO) == 2
                await asyncio.sleep(0.05)
        assert len(multiprocessing.active_children()) <= 3
    assert all(await asyncio.gather(*hung, return_exceptions=True))


async def test_jobs_fail_when_no_worker_can_start():
    with contextlib.closing(Pool(1, sys.exit)) as pool:
        jobs = [pool.run(30, abs, -2) for _ in range(3)]
        failures = await asyncio.gather(*jobs, return_exceptions=True)
    assert {str(it) for it in failures} == {"no worker could be started: the worker crashed"}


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


def pid_of_a_worker():
    worker = Worker(None)
    try:
        return worker.call(os.getpid, (), 60)
    finally:
        worker.stop()


async def test_a_job_may_start_a_worker_of_its_own():
    with contextlib.closing(Pool(1)) as pool:
        assert await pool.run(120, pid_of_a_worker) != await pool.run(30, os.getpid)
