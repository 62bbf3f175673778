import pytest

from hall.log.ledger import Ledger
from judge.engine.actors import SERVER
from judge.engine.clock import Start
from judge.playoff.decisions import OpenPuzzles
from tests.judge.race import DIRECTOR, plan


@pytest.fixture
def ledger(tmp_path):
    """A heat in play, whose log stays open as a server's would."""
    (folder := tmp_path / "event").mkdir()
    (folder / "event.toml").write_text('name = "Test"\n')
    with Ledger(folder) as ledger:
        ledger.execute(plan(starts=(0,) * 10), SERVER)
        ledger.execute(OpenPuzzles(heat="final"), DIRECTOR)
        ledger.execute(Start(heat="final"), DIRECTOR)
        yield ledger
