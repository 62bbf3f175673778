import asyncio

import aiohttp
import pytest
from click.testing import CliRunner

from display.views.roles import Running, view_for
from hall.cli import main
from hall.log.store import Log
from hall.server.replay.hosting import replaying
from hall.server.replay.playback import BREAK_S, Playback
from judge.engine.actors import PUBLIC
from judge.results.show import Announce
from tests.display.test_race_chart import finished
from tests.hall.server.hall import Time
from tests.judge.race import ZERO

HOUR = 3_600_000


@pytest.fixture
def race(tmp_path):
    race = finished()
    race.wait(5 * HOUR)
    race.do(Announce(text="Thank you"))
    with Log(tmp_path / "events.db", write=True) as log:
        log.append(race.log, 0)
    return race


def test_events_come_at_their_time_and_a_break_is_cut(race, tmp_path):
    time = Time()
    playback = Playback(tmp_path, 10, None, time.source)
    seen = {}
    while not playback.over:
        playback.tick()
        seen.setdefault(playback.state.seq, time.ms - BREAK_S * 1000)
        time.ms += 100
    hand = next(it for it in race.log if it.event.kind == "sheet_decided")
    assert (hand.at - ZERO, seen[hand.seq]) == (30_000, 3000)
    end = race.log[-2]
    assert seen[end.seq] == (end.at - ZERO) // 10
    assert seen[race.log[-1].seq] - seen[end.seq] == pytest.approx(BREAK_S * 1000, abs=200)


async def test_a_screen_sees_the_race_from_before_its_start_to_its_end(race, tmp_path):
    before = (tmp_path / "events.db").read_bytes()
    playback = Playback(tmp_path, 10_000, "final", break_s=0.01)
    async with (
        replaying(playback, "127.0.0.1", 0) as replay,
        aiohttp.ClientSession(replay.url) as session,
    ):
        async with session.ws_connect("/feed") as socket, asyncio.timeout(60):
            assert (await socket.receive_json())["view"]["heat"]["phase"] == "ready"
            await replay.played
            async with session.ws_connect("/feed") as late:
                last = await late.receive_json()
        assert last["view"] == view_for(race.state, PUBLIC, last["now"], Running())
        statuses = [(await session.get(it)).status for it in ("/", "/api/bulletin", "/api/me")]
        assert statuses == [200, 200, 404]
    assert (tmp_path / "events.db").read_bytes() == before


def test_what_cannot_be_replayed_is_named(race, tmp_path):
    run = CliRunner().invoke(main, ["replay", str(tmp_path), "--from", "semi"])
    assert run.exit_code == 1 and "these were: final" in run.stderr
    run = CliRunner().invoke(main, ["replay", str(tmp_path / "nowhere")])
    assert run.exit_code == 1 and "nothing to replay" in run.stderr
