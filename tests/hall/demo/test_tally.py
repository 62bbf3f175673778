from hall.demo.script import Script
from hall.demo.tally import tally
from judge.people.entrants import Competitor
from judge.playoff.heat import Attempt, Heat, Lane
from judge.playoff.plan import HeatSettings
from judge.state import State
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict

SCRIPT = Script(1)


def counted(right, said, released):
    """The tally of one sheet, by a finalist whom the script has draw it right or wrong."""
    who = next(n for n in range(1, 999) if SCRIPT.turn(n, 1, 0).right == right)
    scans = [
        Scan(n, "", 0, 0, "", n, attempt=1, verdicts=(Verdict(verdict),))
        for n, verdict in enumerate(said)
    ]
    attempt = Attempt(
        1, "final", who, 1, 0, 0, 60_000, 1, void=False, scans=scans, correct=released
    )
    settings = HeatSettings(
        finishers=1, minute_ms=60_000, countdown_ms=0, late_tap_ms=0, outage_ms=0
    )
    heat = Heat("final", "Final", settings, (1, 2), {who: Lane(who, 1, 1, 0, [attempt])})
    state = State(competitors={who: Competitor(number=who, name="Finalist")}, attempts={1: attempt})
    counts = tally(state, heat, SCRIPT)
    return counts.sheets, counts.reviews, counts.scanner_wrong, counts.wrong_verdicts


def test_a_wrong_sheet_that_is_passed_counts_twice():
    assert counted(False, [Verdict.CORRECT], True) == (1, 0, 1, 1)


def test_a_judge_who_saves_a_right_sheet_does_not_clear_the_scanner():
    assert counted(True, [Verdict.INCORRECT], True) == (1, 0, 1, 0)


def test_a_judge_can_be_wrong():
    assert counted(True, [Verdict.REVIEW], False) == (1, 1, 0, 1)


def test_a_retake_is_the_same_sheet():
    assert counted(True, [Verdict.UNREADABLE, Verdict.CORRECT], True) == (1, 0, 0, 0)


def test_a_sheet_that_is_never_readable_is_a_review():
    assert counted(False, [Verdict.UNREADABLE] * 3, False) == (1, 1, 0, 0)
