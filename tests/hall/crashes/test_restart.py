from dataclasses import replace

import pytest

from hall.folder.event import open_event
from hall.log.clock import SYSTEM_TIME
from hall.log.ledger import Ledger
from hall.log.store import Log
from hall.log.uptime import UPTIME_FILE
from judge.engine.clock import Start
from judge.playoff.decisions import DecideSheet, OpenPuzzles
from judge.playoff.hands import RaiseHand
from judge.refusal import Refusal
from tests.hall.log.test_ledger import Time
from tests.hall.server.hall import HEAT, make_event
from tests.judge.race import DIRECTOR


class Computer(Time):
    def __init__(self):
        super().__init__()
        self.boot = "first"
        self.source = replace(self.source, boot=lambda: self.boot)


@pytest.fixture
def computer():
    return Computer()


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


def test_after_a_reboot_the_wall_clock_counts_once(folder, computer):
    computer.passes(40)
    computer.boot, computer.monotonic = "second", 500
    assert seconds_left(folder, computer) == 20
    computer.wall += 15
    assert seconds_left(folder, computer) == 20


@pytest.mark.parametrize("note", [b"", b"\xff", b"[]", b'{"format": 1, "boot": "first"}'])
def test_a_spoilt_note_of_uptime_leaves_the_wall_clock(folder, computer, note):
    (folder / UPTIME_FILE).write_bytes(note)
    computer.passes(10)
    assert seconds_left(folder, computer) == 50


def test_this_computer_knows_its_boot():
    assert SYSTEM_TIME.boot() == SYSTEM_TIME.boot() != ""


def test_a_server_starts_on_a_full_disk_and_logs_its_time_down_first(folder, computer, monkeypatch):
    def full(self, *_):
        raise Refusal("database or disk is full", str(self.path))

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
