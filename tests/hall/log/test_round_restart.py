import pytest

from hall.log.clock import TimeSource
from hall.log.ledger import Ledger
from judge.engine.actors import SERVER
from judge.engine.clock import Phase, SettleOutage, Start
from tests.judge.contest import plan
from tests.judge.race import DIRECTOR, MINUTE, ZERO


@pytest.mark.parametrize(
    ("down_ms", "played_on", "phase", "played_ms"),
    [
        (20_000, None, Phase.RUNNING, 10 * MINUTE + 20_000),
        (5 * MINUTE, True, Phase.RUNNING, 15 * MINUTE),
        (40 * MINUTE, True, Phase.ENDED, 30 * MINUTE),
        (40 * MINUTE, False, Phase.PAUSED, 10 * MINUTE),
    ],
)
def test_the_hall_clock_survives_a_crash(tmp_path, down_ms, played_on, phase, played_ms):
    now = ZERO
    source = TimeSource(
        wall_ns=lambda: now * 10**6, monotonic_ns=lambda: now * 10**6, boot=lambda: "first"
    )
    crashed = Ledger(tmp_path, source=source)
    crashed.execute(plan(), SERVER)
    crashed.execute(Start(round="1"), DIRECTOR)
    now += 10 * MINUTE
    crashed.tick()
    crashed.log.close()
    now += down_ms
    with Ledger(tmp_path, source=source) as ledger:
        ledger.tick()
        round_ = ledger.state.rounds["1"]
        assert (round_.phase, round_.outage is None) == (Phase.RUNNING, played_on is None)
        if played_on is not None:
            ledger.execute(SettleOutage(round="1", played_on=played_on), DIRECTOR)
        assert (round_.phase, round_.round_ms(ledger.clock.now())) == (phase, played_ms)
