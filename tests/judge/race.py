"""A heat played in memory, with the time in the test's hands."""

import hashlib

from judge.engine import fold
from judge.engine.actors import SERVER, Actor, Role
from judge.engine.clock import Start, after_time_down
from judge.engine.undo import Undo
from judge.people.entrants import Competitor
from judge.playoff.decisions import DecideSheet, OpenPuzzles
from judge.playoff.hands import RaiseHand
from judge.playoff.plan import Entrant, HeatSettings
from judge.playoff.ranking import standings
from judge.playoff.scans import MarkScan, SubmitScan
from judge.setup.lining_up import HeatPlan
from judge.setup.programme import SetPuzzle
from judge.state import State
from judge.verdicts.findings import Finding
from tests.judge.setting_up import SetUp

DIRECTOR = Actor(Role.DIRECTOR, "Director")
PROCTOR = Actor(Role.PROCTOR, "Proctor")
JUDGE = Actor(Role.JUDGE, "Judge 1")
MINUTE = 60_000
ZERO = 1_000_000
CODE = 77
OWN = object()


def digest(text):
    return hashlib.sha256(str(text).encode()).hexdigest()


def latest(state, kind):
    return next(it for it in state.journal.latest() if it.event.kind == kind and not it.undone)


def plan(starts=(0, 0, 0, 0), puzzles=2, **settings):
    numbers = range(1, puzzles + 1)
    settings = {"finishers": 3, "minute_ms": MINUTE, "countdown_ms": 0} | settings
    heat = HeatPlan(
        id="final",
        name="The final",
        settings=HeatSettings(late_tap_ms=5000, outage_ms=60_000, **settings),
        puzzles=tuple(numbers),
        entrants=tuple(
            Entrant(competitor=n, seed=n, desk=10 + n, start_ms=ms)
            for n, ms in enumerate(starts, 1)
        ),
    )
    return SetUp(
        name="Test",
        code=CODE,
        competitors=[
            Competitor(number=n + 1, name=f"Finalist {n + 1}") for n in range(len(starts))
        ],
        puzzles=[
            SetPuzzle(
                number=n, file=f"{n}.toml", genre="tapa", title="Tapa", fingerprint="a", text=""
            )
            for n in numbers
        ],
        heats=(heat,),
    )


class Race:
    def __init__(self, *, start=True, opened=True, **options):
        self.state, self.now, self.log = State(), ZERO, []
        self.do(plan(**options), SERVER)
        if opened:
            self.direct(OpenPuzzles)
        if start:
            self.direct(Start)

    @property
    def heat(self):
        return self.state.heats["final"]

    def do(self, command, actor=DIRECTOR):
        records = fold.play(self.state, command, actor, self.now)
        self.log += records
        return records

    def direct(self, kind, **fields):
        return self.do(kind(heat="final", **fields))

    def undo(self, kind, actor=DIRECTOR):
        """Take back the latest event of this kind that still stands."""
        return self.do(Undo(step=latest(self.state, kind).id), actor)

    def wait(self, ms):
        """Let time pass as a server does: it wakes only when it is told that something is due."""
        until = self.now + ms
        while (due := self.state.next_due()) is not None and due <= until:
            assert due > self.now
            self.now = due
            records = fold.advance(self.state, due)
            assert records
            self.log += records
        self.now = until

    def restart(self, down_since):
        events = after_time_down(self.state, down_since, self.now)
        self.log += fold.enact(self.state, events, SERVER, self.now)
        self.log += fold.advance(self.state, self.now)

    def hand(self, competitor, actor=PROCTOR, **fields):
        raised = self.do(RaiseHand(heat="final", competitor=competitor, **fields), actor)
        return self.state.attempts[raised[0].event.attempt]

    def decide(self, attempt, correct=True, actor=JUDGE):
        self.do(DecideSheet(attempt=attempt.number, correct=correct), actor)
        return attempt

    def scan(self, competitor, verdict, code=OWN, picture=None, **fields):
        picture = digest(picture or self.state.seq)
        command = SubmitScan(heat="final", competitor=competitor, picture=picture, **fields)
        records = self.do(command, PROCTOR)
        if records and verdict:
            own = self.state.sheet_code(competitor, self.state.scans[records[0].event.scan].puzzle)
            finding = Finding(verdict=verdict, code=own if code is OWN else code)
            self.do(MarkScan(scan=records[0].event.scan, finding=finding), SERVER)
        return self.state.scans[records[0].event.scan] if records else None

    def solve(self, competitor, correct=True):
        attempt = self.decide(self.hand(competitor), correct)
        self.wait(MINUTE)
        return attempt

    def places(self):
        return [(row.competitor, row.place) for row in standings(self.heat, self.now)]

    def row(self, competitor):
        return next(it for it in standings(self.heat, self.now) if it.competitor == competitor)
