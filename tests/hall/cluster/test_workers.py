import pytest

from hall.bundled import example_path
from hall.cluster import dispatch, worker
from hall.cluster.address import parse_address
from hall.cluster.link import meanwhile
from hall.workers import jobs
from judge.formats import parse
from judge.service import WorkerFailure
from tests.benchmarks.cluster import until
from tests.hall.cluster.readers import here, prepare, there

TEMPLATE = parse(example_path("tapa").read_text("utf-8")).puzzle.template()


async def test_whatever_a_worker_does_the_scan_is_read_or_goes_to_a_judge(
    broker, tmp_path, monkeypatch
):
    monkeypatch.setattr(worker, "read_packed", there)
    monkeypatch.setattr(jobs, "read", here)
    monkeypatch.setattr(jobs, "prepare", prepare)
    server = dispatch.SharedWorkers(1, tmp_path.joinpath, parse_address(broker.url("server")))

    async def read(picture):
        (tmp_path / "picture").write_bytes(picture)
        return (await server.read("picture", TEMPLATE)).reason

    helper = worker.Worker(parse_address(broker.url("worker")), 2)
    try:
        async with meanwhile(server.keep_linked(), helper.run()):
            assert await read(b"before any worker") == "here"
            await until(lambda: server.counts["workers"], "the worker")
            with monkeypatch.context() as patient:
                for name in ("SLOW_S", "UNCLAIMED_S", "GONE_S"):
                    patient.setattr(dispatch, name, 60)
                assert await read(bytes(32 << 20)) == f"there {32 << 20}"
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


async def test_a_worker_of_another_version_is_not_used(broker, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(jobs, "prepare", prepare)
    monkeypatch.setattr(worker, "reader_version", lambda: "0.0.1+00000000")
    server = dispatch.SharedWorkers(1, tmp_path.joinpath, parse_address(broker.url("server")))
    helper = worker.Worker(parse_address(broker.url("worker")), 1)
    try:
        async with meanwhile(server.keep_linked(), helper.run()):
            await until(lambda: "Install the same version" in caplog.text, "the warning")
            assert "A worker is not used" in caplog.text and not server.counts["workers"]
    finally:
        server.close()
