import pytest

from tests.hall.server.cluster.broker import NAMES, Broker


@pytest.fixture
def broker(program, tmp_path):
    broker = Broker(program(*NAMES), tmp_path)
    broker.start()
    yield broker
    broker.stop()
