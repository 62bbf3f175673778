import pytest

from tests.hall.server.hall import make_event, running


@pytest.fixture
def folder(tmp_path):
    return make_event(tmp_path / "event")


@pytest.fixture
async def hall(folder):
    async with running(folder) as hall:
        yield hall
