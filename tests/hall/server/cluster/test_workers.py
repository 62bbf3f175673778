import shutil
from contextlib import closing

import pytest

from hall.folder.event import open_event
from hall.log import readings
from hall.server.cluster import dispatch, worker
from hall.server.cluster.address import parse_address
from hall.server.cluster.link import meanwhile
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.orders import Order
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from tests.benchmarks.cluster import until
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import save_stack, scanned
from tests.hall.paper.stacks.test_inbox import inbox_of, whole
from tests.hall.server.cluster.readers import examine, prepare


async def test_whatever_a_worker_does_the_scan_is_read_or_goes_to_a_judge(
    broker, tmp_path, monkeypatch
):
    monkeypatch.setattr(jobs, "examine", examine)
    monkeypatch.setattr(jobs, "prepare", prepare)
    server = dispatch.SharedWorkers(1, parse_address(broker.url("server")))

    async def read(picture, **order):
        (tmp_path / "picture").write_bytes(picture)
        whole = Order(str(tmp_path / "picture"), **order)
        return (await server.examine(whole, Priority.PHOTO)).refused

    helper = worker.Worker(parse_address(broker.url("worker")), 2)
    try:
        async with meanwhile(server.keep_linked(), helper.run()):
            assert await read(b"before any worker") == "here"
            await until(lambda: server.counts["workers"], "the worker")
            with monkeypatch.context() as patient:
                for name in ("SLOW_S", "UNCLAIMED_S", "GONE_S"):
                    patient.setattr(dispatch, name, 60)
                assert await read(bytes(32 << 20)) == f"there {32 << 20}"
                assert await read(b"1", specimen=b"23") == "there 3"
            assert await read(b"nonsense") == "here"
            assert await read(b"crash there") == "here"
            monkeypatch.setattr(dispatch, "SLOW_S", 0.2)
            assert await read(b"hang there") == "here"
            with pytest.raises(WorkerFailure):
                await read(b"crash")
            broker.stop()
            await until(lambda: not server.counts["nats_connected"], "the loss")
    finally:
        server.close()


async def test_a_stack_is_shared_and_is_filed_as_it_would_be_here(broker, tmp_path, monkeypatch):
    for name in ("SLOW_S", "UNCLAIMED_S", "GONE_S"):
        monkeypatch.setattr(dispatch, name, 60)
    event = Booklets(tmp_path / "event")
    sheets = [event.booklet.sheets(number)[0] for number in (1, 2, 3)]
    save_stack(tmp_path / "stack.pdf", [scanned(event.solved(sheet)) for sheet in sheets])

    async def filed(folder, workers):
        with open_event(folder) as ledger:
            inbox = inbox_of(ledger, workers)
            await inbox.receive("stack.pdf", whole((tmp_path / "stack.pdf").read_bytes()))
            await until(lambda: inbox.deliveries[0].done, "the stack")
            await inbox.close()
            scans = ledger.state.scans.values()
            return [(it.picture, readings.load(ledger.pictures, it)) for it in scans]

    here = await filed(shutil.copytree(event.folder, tmp_path / "copy"), Workers(0))
    helper = worker.Worker(parse_address(broker.url("worker")), 1)
    with closing(dispatch.SharedWorkers(1, parse_address(broker.url("server")))) as server:
        async with meanwhile(server.keep_linked(), helper.run()):
            await until(lambda: server.counts["workers"], "the worker")
            assert await filed(event.folder, server) == here and len(here) == 3
    assert server.counts["pages_by_workers"] and not server.counts["worker_failures"]


async def test_a_worker_of_another_version_is_not_used(broker, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(jobs, "prepare", prepare)
    monkeypatch.setattr(worker, "reader_version", lambda: "0.0.1+00000000")
    server = dispatch.SharedWorkers(1, parse_address(broker.url("server")))
    helper = worker.Worker(parse_address(broker.url("worker")), 1)
    try:
        async with meanwhile(server.keep_linked(), helper.run()):
            await until(lambda: "Install the same version" in caplog.text, "the warning")
            assert "A worker is not used" in caplog.text and not server.counts["workers"]
    finally:
        server.close()
