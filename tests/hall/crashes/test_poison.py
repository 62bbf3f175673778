"""A picture that crashes or hangs a worker goes to a judge, and holds up nothing else."""

import asyncio
import multiprocessing
import time
from contextlib import closing

import pytest

from hall.folder.event import open_event
from hall.log.ledger import read_state
from hall.paper.keys import Keys
from hall.paper.stacks import inbox
from hall.server.scans import suspects
from hall.workers import jobs, pool
from hall.workers.local import Workers
from hall.workers.process import WorkerFailure
from scanner.station import sender
from scanner.station.link import Link
from scanner.station.spool import Spool
from tests.benchmarks.crashes.crowd import until
from tests.hall.crashes import poison
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import scanned
from tests.hall.paper.stacks.test_inbox import inbox_of, whole
from tests.hall.server.hall import make_event, running


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "examine", poison.examine)
    monkeypatch.setattr(jobs, "prepare", None)
    monkeypatch.setattr(pool, "STUCK_S", 0.2)
    monkeypatch.setattr(sender, "STUCK_S", 0.2)
    return make_event(tmp_path / "event")


async def test_pictures_that_crash_and_hang_hold_up_neither_their_station_nor_the_workers(
    folder, tmp_path
):
    async with running(folder) as hall, asyncio.timeout(60):
        await hall.start()
        link = Link.parse((await hall.server.grant("station", "Scanner")).link)
        spool, said = Spool(tmp_path / "spool"), []
        for competitor, picture in enumerate((b"crash", b"hang", b"blur"), 1):
            await hall.hand(competitor)
            spool.add(picture, picture.decode(), time.time(), competitor)
        sending = asyncio.create_task(sender.Sender(link, spool, said.append).run())
        await until(lambda: len(said) == 3)
        sending.cancel()
        assert said[1:] == ["crash: read", "blur: TAKE IT AGAIN: it is blurred"]
        sheets = {it["competitor"]: it for it in (await hall.view("judge"))["sheets"]}
        assert sheets[1]["needs_judge"] and "crashed" in sheets[1]["scans"][0]["reason"]
        assert sheets[2]["scans"][0]["verdict"] == "reading"
        await hall.do("judge", "decide_sheet", attempt=2, correct=True)


async def test_a_picture_that_outlasts_each_restart_goes_to_a_judge_unread(folder, monkeypatch):
    async with running(folder) as hall:
        await hall.start()
        await hall.hand()
        upload = asyncio.create_task(hall.upload(b"hang", competitor=1))
        await hall.until(lambda: hall.server.state.unread)
        upload.cancel()
    for _ in range(suspects.MOST_STARTS):
        async with running(folder, hall.time, hall.tokens):
            pass
        assert read_state(folder).unread
    async with running(folder, hall.time, hall.tokens) as hall:
        await hall.until(lambda: not hall.server.state.unread)
        (sheet,) = (await hall.view("judge"))["sheets"]
        assert sheet["needs_judge"] and "kept stopping" in sheet["scans"][0]["reason"]


async def test_a_fault_in_the_server_itself_sends_the_sheet_to_a_judge(folder, monkeypatch):
    monkeypatch.setattr(Keys, "key", lambda *_: 1 / 0)
    async with running(folder) as hall:
        await hall.start()
        await hall.hand()
        assert (await hall.upload(b"blur", competitor=1))[0] == 200
        assert "by eye" in (await hall.view("judge"))["sheets"][0]["scans"][0]["reason"]


async def test_a_stand_in_leaves_the_pool_its_size(monkeypatch):
    monkeypatch.setattr(pool, "STUCK_S", 0.1)
    with closing(pool.Pool(1)) as workers:
        await workers.run(30, abs, 0)
        hung = asyncio.create_task(workers.run(600, time.sleep, 600))
        await asyncio.sleep(0)
        (stuck,) = multiprocessing.active_children()
        assert await asyncio.wait_for(workers.run(30, abs, -2), 60) == 2
        stuck.kill()
        with pytest.raises(WorkerFailure):
            await hung
        assert len(multiprocessing.active_children()) == 1
        assert await workers.run(30, abs, -3) == 3


async def test_a_stack_gets_a_second_worker_and_is_then_kept_for_a_judge(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "count_pages", poison.count_pages)
    monkeypatch.setattr(jobs, "prepare", None)
    Booklets(tmp_path)
    with open_event(tmp_path) as ledger, closing(Workers(1)) as workers:
        box = inbox_of(ledger, workers)
        await box.receive("bad.pdf", whole(b"crash"))
        await box.receive("unlucky.pdf", whole(b"once"))
        async with asyncio.timeout(60):
            await until(lambda: not any((tmp_path / inbox.INBOX).iterdir()))
        await box.close()
        assert [it.read_bytes() for it in tmp_path.glob("unread/*/*.pdf")] == [b"crash"]
        await (box := inbox_of(ledger, workers)).close()
    assert "by eye from unread/" in box.deliveries[0].tally.troubles[0]


async def test_a_booklets_page_that_crashes_its_marking_goes_to_a_judge(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "examine", poison.crash_on_marking)
    monkeypatch.setattr(jobs, "prepare", None)
    event = Booklets(tmp_path)
    with open_event(tmp_path) as ledger, closing(Workers(1)) as workers:
        box = inbox_of(ledger, workers)
        await box.receive("a.jpg", whole(scanned(event.solved(event.booklet.sheets(1)[1]))))
        async with asyncio.timeout(120):
            await until(lambda: box.deliveries[0].done)
        await box.close()
        (scan,) = ledger.state.rounds["1"].booklets[1].scans.values()
    assert scan.verdicts == ("review", "review")
