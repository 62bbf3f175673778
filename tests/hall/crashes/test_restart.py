import pytest

from display.views.questions import questions
from hall.folder.event import open_event
from hall.log.clock import SYSTEM_TIME
from hall.log.ledger import Ledger
from hall.log.store import Log
from hall.log.uptime import UPTIME_FILE
from judge.engine.actors import SERVER
from judge.engine.clock import End, Phase, SettleOutage, Start
from judge.playoff.decisions import DecideSheet, OpenPuzzles
from judge.playoff.hands import RaiseHand
from judge.refusal import Refusal
from tests.hall.log.test_ledger import Time
from tests.hall.server.hall import HEAT, make_event
from tests.judge.contest import plan
from tests.judge.race import DIRECTOR


@pytest.fixture
def computer():
    return Time()


@pytest.fixture
def folder(tmp_path, computer):
    """Of a server that was killed as a minute began."""
    ledger = open_event(make_event(tmp_path / "event"), source=computer.source)
    ledger.execute(OpenPuzzles(heat=HEAT), DIRECTOR)
    ledger.execute(Start(heat=HEAT, countdown_ms=0), DIRECTOR)
    ledger.execute(RaiseHand(heat=HEAT, competitor=1), DIRECTOR)
    ledger.execute(DecideSheet(attempt=1, correct=True), DIRECTOR)
    ledger.log.close()
    return ledger.folder


def full(self, *_):
    raise Refusal("database or disk is full", str(self.path))


def seconds_left(folder, computer):
    with Ledger(folder, source=computer.source) as ledger:
        assert ledger.state.heats[HEAT].outage is None
        return (ledger.state.attempts[1].hand_at + 60_000 - ledger.clock.now()) / 1000


@pytest.mark.parametrize("step_s", [50, 3600, -3600])
def test_a_wall_clock_stepped_across_a_restart_leaves_the_minute_its_length(
    folder, computer, step_s
):
    for left_s in (50, 40):
        computer.passes(10)
        computer.wall += step_s
        assert seconds_left(folder, computer) == left_s


def rebooted(folder, computer, step_s):
    computer.boot, computer.monotonic = f"after {computer.boot}", 500
    computer.wall += step_s
    return Ledger(folder, source=computer.source)


def answers(ledger):
    (asked,) = questions(ledger.state, None, DIRECTOR, ledger.clock.now())
    assert "may be wrong" in asked["text"]
    fields = ({**it["command"]} for it in asked["answers"])
    return [SettleOutage(**it) for it in fields if it.pop("kind")]


@pytest.mark.parametrize("step_s", [30, 86_400, -3600])
@pytest.mark.parametrize("answer", [None, 0, 1])
@pytest.mark.parametrize("ended", [False, True])
def test_after_a_reboot_the_director_is_asked_and_no_minute_is_short(
    folder, computer, step_s, answer, ended
):
    if ended:
        with Ledger(folder, source=computer.source) as ledger:
            ledger.execute(End(heat=HEAT), DIRECTOR)
    with rebooted(folder, computer, step_s) as ledger:
        choices = answers(ledger)
        if answer is not None:
            ledger.execute(choices[answer], DIRECTOR)
        for seconds, still_open in ((59, True), (1, False)):
            computer.passes(seconds)
            ledger.tick()
            assert ledger.state.attempts[1].open == still_open


def test_play_between_two_reboots_counts_when_their_time_down_is_left_out(folder, computer):
    with rebooted(folder, computer, 3600) as ledger:
        heat = ledger.state.heats[HEAT]
        before_ms = heat.played_ms(heat.outage.from_at)
        computer.passes(100)
        ledger.tick()
    with rebooted(folder, computer, 3600) as ledger:
        ledger.execute(SettleOutage(heat=HEAT, played_on=True, counted=False), DIRECTOR)
        assert ledger.state.heats[HEAT].played_ms(ledger.clock.now()) == before_ms + 100_000


def test_a_clock_that_is_ahead_after_a_reboot_ends_no_round(tmp_path, computer):
    with Ledger(tmp_path, source=computer.source) as ledger:
        ledger.execute(plan(), SERVER)
        ledger.execute(Start(round="1"), DIRECTOR)
        computer.passes(30 * 60 - 20)
    with rebooted(tmp_path, computer, 30) as ledger:
        round_ = ledger.state.rounds["1"]
        ledger.execute(answers(ledger)[1], DIRECTOR)
        for seconds, phase in ((19, Phase.RUNNING), (1, Phase.ENDED)):
            computer.passes(seconds)
            ledger.tick()
            assert round_.phase is phase


def test_a_guess_that_could_not_be_logged_is_not_later_taken_as_measured(
    folder, computer, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", full)
        rebooted(folder, computer, 30).close()
    with Ledger(folder, source=computer.source) as ledger:
        assert answers(ledger)


@pytest.mark.parametrize("note", [b"", b"\xff", b"[]", b'{"format": 1, "boot": "first"}'])
def test_with_a_spoilt_note_of_uptime_the_director_is_asked(folder, computer, note):
    (folder / UPTIME_FILE).write_bytes(note)
    computer.passes(10)
    with Ledger(folder, source=computer.source) as ledger:
        assert answers(ledger)


def test_this_computer_knows_its_boot():
    assert SYSTEM_TIME.boot() == SYSTEM_TIME.boot() != ""


def test_a_server_starts_on_a_full_disk_and_logs_its_time_down_first(folder, computer, monkeypatch):
    computer.passes(90)
    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", full)
        ledger = open_event(folder, source=computer.source)
    with ledger:
        assert "disk is full" in ledger.notices[0]
        ledger.tick()
        assert ledger.state.heats[HEAT].outage and ledger.state.attempts[1].open


def test_half_written_files_are_cleared_and_the_organisers_are_kept(folder):
    (folder / "pictures").mkdir()
    for name in ("pictures/tmpab12.part", "tmpcd34.part", "roster.xlsx.part"):
        (folder / name).write_bytes(b"half")
    with Ledger(folder):
        assert [it.name for it in folder.rglob("*.part")] == ["roster.xlsx.part"]
