from tests.benchmarks.cluster import run
from tests.hall.server.cluster.broker import NAMES


async def test_killing_a_worker_a_relay_and_nats_loses_no_scan(program, tmp_path):
    """The run itself fails unless every screen is current again, and the workers are back."""
    faults = [("worker 1", False), ("relay 2", False), ("NATS", False)]
    figures = await run(program(*NAMES), tmp_path, faults, seed=1, down_s=(0.1, 0.4), desks=2)
    assert (figures["lost"], figures["doubled"], figures["misread"]) == (0, 0, 0)
