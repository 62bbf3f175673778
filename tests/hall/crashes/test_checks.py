"""The harness's checks find what is planted in a real log."""

import json

import pytest

from display.views.roles import Running, view_for
from display.views.standings import standings_view
from hall.log import readings
from hall.log.ledger import Ledger
from judge.engine.actors import PUBLIC, SERVER
from judge.engine.clock import Start
from judge.engine.fold import enact
from judge.marking.pages import FilePage, Found
from judge.playoff.deadlines import VerdictReleased
from judge.playoff.decisions import DecideSheet, OpenPuzzles, SheetDecided
from judge.playoff.hands import RaiseHand
from judge.playoff.scans import ScanReceived, SubmitScan
from judge.results.standings import results
from tests.benchmarks.crashes import checks
from tests.hall.log.test_ledger import Time
from tests.judge.race import DIRECTOR, JUDGE, PROCTOR, plan


class Played:
    """One sheet, 59 s into its minute."""

    def __init__(self, ledger, time):
        self.ledger, self.time = ledger, time
        ledger.execute(plan(), SERVER)
        ledger.execute(OpenPuzzles(heat="final"), DIRECTOR)
        ledger.execute(Start(heat="final"), DIRECTOR)
        self.since = ledger.state.seq
        self.picture = ledger.pictures.put(b"photo")
        ledger.execute(RaiseHand(heat="final", competitor=1), PROCTOR, "tap")
        ledger.execute(SubmitScan(heat="final", competitor=1, picture=self.picture), PROCTOR)
        ledger.execute(DecideSheet(attempt=1, correct=True), JUDGE, "mark")
        self.file_page()
        self.told = checks.Told({"tap": 100, "mark": 101}, {"tap", "mark"}, {self.picture}, {"a"})
        time.passes(59)

    def plant(self, event, actor=SERVER, key=None):
        records = enact(self.ledger.state, [event], actor, self.ledger.clock.now())
        self.ledger.log.append(records, self.time.source.wall_ms(), key)

    def file_page(self):
        reading = readings.keep(self.ledger.pictures, readings.Stored(source="a"))
        self.plant(FilePage(picture=self.picture, found=(Found(reading),)))

    def release(self, heard_at=160, correct=True):
        self.time.passes(1)
        self.ledger.tick()
        self.told.verdicts[1] = heard_at, correct

    def problems(self):
        return list(checks.record(checks.Logged(self.ledger.folder), self.told, self.since))


@pytest.fixture
def played(tmp_path):
    time = Time()
    with Ledger(tmp_path, source=time.source) as ledger:
        yield Played(ledger, time)


MARK = SheetDecided(attempt=1, correct=True)
VERDICT = VerdictReleased(attempt=1, correct=True, lost_ms=0)
PLANTS = {
    "lost: command": lambda it: it.told.commands.add("other"),
    "lost: scan": lambda it: it.told.scans.add("0" * 64),
    "lost: stack": lambda it: it.told.stacks.add("b"),
    "lost: picture": lambda it: it.ledger.pictures.path(it.picture).write_bytes(b"pho"),
    "lost: verdict": lambda it: it.release(correct=False),
    "doubled: command": lambda it: it.plant(MARK, JUDGE, "judge/0/mark"),
    "doubled: event": lambda it: it.plant(MARK, JUDGE),
    "doubled: scan": lambda it: it.plant(ScanReceived(scan=3, attempt=1, picture=it.picture)),
    "doubled: stack": lambda it: it.file_page(),
    "doubled: verdict": lambda it: (it.release(), it.plant(VERDICT)),
    "early: verdict 1 was logged 1000 ms": lambda it: it.plant(VERDICT),
    "early: verdict 1 was heard 0.100 s": lambda it: it.release(heard_at=159.9),
}


def test_a_sound_log_has_no_problems(played):
    played.release()
    assert played.problems() == []


@pytest.mark.parametrize("problem", PLANTS)
def test_a_planted_fault_is_found(played, problem):
    PLANTS[problem](played)
    (found,) = played.problems()
    assert found.startswith(problem)


def test_a_stale_view_and_wrong_standings_are_found(played):
    state, now = played.ledger.state, played.ledger.clock.now()
    view = view_for(state, PUBLIC, now, Running())
    standings = standings_view(state.name, results(state), False, "")
    snapshot, standings = json.loads(json.dumps([{"now": now, "view": view}, standings]))
    fetched_at = state.seq
    played.release()
    records = list(played.ledger.log.records())
    assert checks.served(records, fetched_at, snapshot, standings) == []
    assert "public view" in checks.served(records, len(records), snapshot, standings)[0]
    assert "standings" in checks.served(records, fetched_at, snapshot, standings | {"table": 1})[0]
