import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from hall.folder.audit import audit
from hall.log.clock import Clock, TimeSource
from hall.log.ledger import LOG_FILE, Ledger, read_state
from hall.log.store import InUse
from judge.engine.actors import SERVER
from judge.engine.clock import Start
from judge.playoff.decisions import DecideSheet, OpenPuzzles
from judge.playoff.hands import RaiseHand
from judge.playoff.scans import MarkScan, SubmitScan
from judge.refusal import Refusal
from judge.verdicts.findings import Finding
from tests.judge.race import DIRECTOR, JUDGE, PROCTOR, plan

HAND = RaiseHand(heat="final", competitor=1)


class Time:
    def __init__(self):
        self.monotonic, self.wall = 0, 1_700_000_000
        self.asleep, self.boot = 0, "first"
        self.source = TimeSource(
            lambda: self.monotonic * 10**9,
            lambda: self.wall * 10**9,
            lambda: self.asleep * 10**9,
            lambda: self.boot,
        )

    def passes(self, seconds):
        self.monotonic += seconds
        self.wall += seconds


@pytest.fixture
def time():
    return Time()


@pytest.fixture
def ledger(tmp_path, time):
    ledger = Ledger(tmp_path, source=time.source)
    ledger.execute(plan(), SERVER)
    ledger.execute(OpenPuzzles(heat="final"), DIRECTOR)
    ledger.execute(Start(heat="final"), DIRECTOR)
    yield ledger
    ledger.log.close()


def judged(ledger):
    ledger.execute(HAND, PROCTOR, "tap")
    ledger.execute(DecideSheet(attempt=1, correct=True), JUDGE)


@pytest.mark.parametrize(("asleep_s", "asked"), [(40, False), (90, True)])
def test_time_asleep_is_time_down(ledger, time, asleep_s, asked):
    before = ledger.clock.now()
    time.asleep += asleep_s
    ledger.tick()
    ledger.tick()
    assert ledger.clock.now() == before + asleep_s * 1000
    assert (ledger.state.heats["final"].outage is not None) == asked


def test_a_program_that_was_stopped_while_its_clock_ran_on_asks_too(ledger, time):
    judged(ledger)
    ledger.log.close()
    with Ledger(ledger.folder, source=replace(time.source, real=True)) as stopped:
        time.passes(90)
        stopped.tick()
        assert stopped.state.heats["final"].outage and stopped.state.attempts[1].open


def crash(ledger, time, down_s, **options):
    ledger.log.close()
    time.passes(down_s)
    return Ledger(ledger.folder, source=time.source, **options)


def tamper(folder, *statements):
    with closing(sqlite3.connect(folder / LOG_FILE)) as db, db:
        for statement in statements:
            db.execute(statement)


def test_a_retry_has_no_second_effect_even_after_a_restart(ledger, time):
    (first,) = ledger.execute(HAND, PROCTOR, "tap")
    with crash(ledger, time, 2) as again:
        assert again.execute(HAND, PROCTOR, "tap") == []
        assert again.first_event(PROCTOR, "tap") == first.seq
        with pytest.raises(Refusal, match="another command"):
            again.execute(RaiseHand(heat="final", competitor=2), PROCTOR, "tap")
        again.execute(RaiseHand(heat="final", competitor=2), DIRECTOR, "tap")
        assert len(again.state.attempts) == 2
        assert read_state(again.folder) == again.state


@pytest.mark.parametrize(
    ("down_s", "counts", "left_s"),
    [(20, True, 10), (45, True, 0), (900, False, 30)],
)
def test_a_restart_keeps_the_deadline(ledger, time, down_s, counts, left_s):
    judged(ledger)
    time.passes(30)
    ledger.tick()
    with crash(ledger, time, down_s, count_down_time=counts) as again:
        time.passes(max(0, left_s - 1))
        again.tick()
        assert again.state.attempts[1].open == (left_s > 0)
        time.passes(1)
        again.tick()
        kinds = [record.event.kind for record in again.log.records()]
        assert (kinds.count("verdict_released"), kinds.count("outage_noticed")) == (1, 0)


def test_a_long_time_down_asks_the_director_before_anything_is_released(ledger, time):
    judged(ledger)
    with crash(ledger, time, 61) as again:
        again.tick()
        assert again.state.heats["final"].outage
        assert again.state.attempts[1].open


def test_a_quiet_spell_is_not_taken_for_time_down(ledger, time):
    for _ in range(60):
        time.passes(round(ledger.seconds_to_tick()))
        ledger.tick()
    with crash(ledger, time, 3) as again:
        heat = again.state.heats["final"]
        assert (heat.outage, heat.played_ms(again.clock.now())) == (None, 303_000)


@pytest.mark.parametrize("step_s", [3600, -3600])
def test_a_stepped_wall_clock_leaves_the_minute_its_length(ledger, time, step_s):
    judged(ledger)
    time.wall += step_s
    time.passes(59)
    ledger.tick()
    assert (ledger.state.attempts[1].open, ledger.seconds_to_tick()) == (True, 1)
    time.passes(1)
    ledger.tick()
    assert ledger.recent[-1].event.kind == "verdict_released"


def test_the_clock_runs_at_its_speed_and_stands_while_held(time):
    clock = Clock(0, 20, time.source)
    time.passes(1)
    with clock.held():
        with clock.held():
            time.passes(5)
        time.passes(5)
    time.passes(1)
    assert (clock.now(), clock.real_seconds_until(100_000)) == (40_000, 3)


def test_a_full_disk_refuses_the_write_and_leaves_nothing_half_recorded(ledger):
    ledger.execute(HAND, PROCTOR)
    ledger.execute(SubmitScan(heat="final", competitor=1, picture="0" * 64), PROCTOR)
    marking = MarkScan(scan=1, finding=Finding(verdict="review", reading="x" * 100_000))
    ledger.log._db.execute("pragma max_page_count = 1")
    with pytest.raises(Refusal, match="disk is full") as refused:
        ledger.execute(marking, SERVER, "key")
    assert refused.value.source
    assert ledger.state.unread and read_state(ledger.folder) == ledger.state
    ledger.log._db.execute("pragma max_page_count = 10000")
    assert ledger.execute(marking, SERVER, "key")
    assert read_state(ledger.folder) == ledger.state


def test_what_was_acknowledged_outlives_a_process_that_dies(ledger):
    ledger.close()
    script = (
        "import os, sys, pathlib; from hall.log.ledger import Ledger\n"
        "from judge.engine.actors import Actor, Role\n"
        "from judge.playoff.hands import RaiseHand\n"
        "ledger = Ledger(pathlib.Path(sys.argv[1]), count_down_time=False)\n"
        "ledger.execute(RaiseHand(heat='final', competitor=3), Actor(Role.PROCTOR)); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, ledger.folder]).returncode == 9
    assert not audit(ledger.folder).problems
    with Ledger(ledger.folder) as again:
        assert again.state.attempts[1].competitor == 3


def test_there_is_one_writer(ledger):
    with pytest.raises(InUse):
        Ledger(ledger.folder)


@pytest.mark.parametrize("statement", ["delete from events", "update events set at = 0"])
def test_the_log_is_append_only(ledger, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        tamper(ledger.folder, statement)


@pytest.mark.parametrize(
    ("statements", "problem"),
    [
        (["update events set data = replace(data, 'list 2', 'list X')"], "event 1 was altered"),
        (["update events set at = at + 1 where seq = 3"], "event 3 was altered"),
        (["delete from events where seq = 4"], "event 4 is missing"),
        (
            [f"update events set seq = {b} where seq = {a}" for a, b in [(2, 0), (3, 2), (0, 3)]],
            "event 2 was altered or moved",
        ),
        (["pragma user_version = 2"], "has format 2"),
        (["pragma application_id = 5"], "not a Puzzle Hall log"),
    ],
)
def test_a_changed_or_newer_log_is_found_and_refused(ledger, statements, problem):
    ledger.close()
    tamper(ledger.folder, "drop trigger no_update", "drop trigger no_delete", *statements)
    assert problem in audit(ledger.folder).problems[0]
    for _ in range(2):  # A refusal must let go of the lock.
        with pytest.raises(Refusal, match=problem):
            Ledger(ledger.folder)


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / LOG_FILE).write_bytes(b"not a database, but long enough to look at" * 9)
    with pytest.raises(Refusal, match="not a database"):
        Ledger(tmp_path)


def test_pictures_are_checked_and_mended_by_their_content(ledger):
    ledger.execute(HAND, PROCTOR)
    name = ledger.pictures.put(b"photo")
    ledger.execute(SubmitScan(heat="final", competitor=1, picture=name), PROCTOR)
    ledger.pictures.path(name).write_bytes(b"phoTo")
    assert "is damaged" in audit(ledger.folder).problems[0]
    ledger.pictures.path(name).unlink()
    assert "is missing" in audit(ledger.folder).problems[0]
    assert ledger.pictures.get(ledger.pictures.put(b"photo")) == b"photo"
    assert audit(ledger.folder).problems == []
    with pytest.raises(Refusal, match="not the name"):
        ledger.pictures.get("../" + LOG_FILE)
