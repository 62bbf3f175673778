from copy import deepcopy

import pytest

from judge.engine.actors import Actor, Role
from judge.engine.clock import Pause, Resume
from judge.playoff.deadlines import scanner_verdict
from judge.playoff.decisions import OpenPuzzles, Overrule
from judge.playoff.hands import SettleTap
from judge.playoff.lanes import CreditTime, IssueCopy, Withdraw
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from tests.judge.race import CODE, DIRECTOR, JUDGE, MINUTE, PROCTOR, ZERO, Race


@pytest.mark.parametrize("correct", [True, False])
def test_a_verdict_takes_the_full_minute_right_or_wrong(correct):
    race = Race()
    attempt = race.decide(race.hand(1), correct)
    race.wait(MINUTE - 1)
    assert attempt.correct is None
    race.wait(1)
    assert (attempt.correct, attempt.lost_ms) == (correct, 0)
    assert race.hand(1).puzzle == (2 if correct else 1)


def test_hands_in_the_wrong_state_are_refused_and_change_nothing():
    with pytest.raises(Refusal, match="has not started"):
        Race(start=False).hand(1)
    race = Race(starts=(0, 5000, 0, 0))
    race.hand(1)
    race.direct(Withdraw, competitor=3)
    before = deepcopy(race.state)
    for competitor, fields, cause in [
        (1, {}, "already up"),
        (2, {}, "Finalist 2 has not started"),
        (3, {}, "withdrawn"),
        (4, {"puzzle": 2}, "is on puzzle 1"),
        (9, {}, "not in this heat"),
    ]:
        with pytest.raises(Refusal, match=cause):
            race.hand(competitor, **fields)
    assert race.state == before


@pytest.mark.parametrize(
    ("scans", "confirm", "released"),
    [
        (["correct"], False, True),
        (["correct"], True, None),
        (["incorrect"], False, None),
        (["review"], False, None),
        (["unreadable"], False, None),
        ([], False, None),
        (["unreadable", "correct"], False, True),
        (["correct", "correct"], False, True),
        (["incorrect", "correct"], False, None),
        (["correct", "review"], False, None),
        (["correct", None], False, None),
    ],
)
def test_only_a_plain_correct_goes_out_without_a_judge(scans, confirm, released):
    race = Race(confirm_correct=confirm)
    attempt = race.hand(1)
    for verdict in scans:
        race.wait(1000)
        race.scan(1, verdict)
    race.wait(MINUTE - 1000 * len(scans))
    assert (attempt.correct, attempt.overdue) == (released, released is None)
    assert race.heat.lanes[1].attempts == [attempt]


def test_a_judge_overrules_the_scanner():
    race = Race()
    attempt = race.hand(1)
    race.scan(1, "correct")
    race.decide(attempt, False)
    race.wait(MINUTE)
    assert attempt.correct is False


@pytest.mark.parametrize(
    ("code", "flag"),
    [
        (SheetCode(CODE + 1, 1, 1, 1, 1), "another event"),
        (SheetCode(CODE, 2, 1, 1, 1), "printed for Finalist 2"),
        (SheetCode(CODE, 1, 2, 1, 1), "another puzzle"),
        (SheetCode(CODE, 1, 1, 2, 1), "revision 2"),
    ],
)
@pytest.mark.parametrize("decided_first", [False, True])
def test_a_strange_sheet_never_passes_unseen(code, flag, decided_first):
    race = Race()
    attempt = race.hand(1)
    if decided_first:
        race.decide(attempt)
    assert flag in race.scan(1, "correct", code).flags[0]
    race.wait(MINUTE)
    assert (attempt.correct, scanner_verdict(attempt)) == (None, "review")
    assert race.decide(attempt).correct


@pytest.mark.parametrize(("correct", "scanned"), [(True, "incorrect"), (False, "correct")])
def test_a_judge_who_decided_before_the_photo_is_asked_once_more_if_it_disagrees(correct, scanned):
    race = Race()
    attempt = race.decide(race.hand(1), correct)
    race.scan(1, scanned)
    race.wait(MINUTE)
    assert (attempt.decision, attempt.correct) == (None, None)
    assert race.decide(attempt, correct).correct is correct
    attempt = race.hand(2)
    race.scan(2, scanned)
    race.decide(attempt, correct)
    race.scan(2, scanned)
    assert attempt.decision.correct is correct


def test_a_clean_copy_has_its_own_number_and_is_the_same_puzzle():
    race = Race()
    assert [race.direct(IssueCopy, competitor=1)[0].event.copy_number for _ in "ab"] == [2, 3]
    attempt = race.hand(1)
    race.scan(1, "correct", race.state.sheet_code(1, 1, copy=3))
    race.wait(MINUTE)
    assert attempt.correct


def test_the_same_picture_changes_nothing_and_is_flagged_for_someone_else():
    race = Race()
    attempt = race.hand(1)
    race.scan(1, "incorrect", picture="a")
    assert race.scan(1, "correct", picture="a") is None
    race.decide(attempt, False)
    race.wait(MINUTE)
    assert race.scan(1, "correct", picture="a") is None
    race.hand(1)
    assert race.scan(1, "correct", picture="a") is None
    race.hand(2)
    assert race.scan(2, "correct", picture="a").flags == (
        "the same picture was sent for Finalist 1",
    )


def test_a_picture_that_was_held_up_goes_to_its_own_hand():
    race = Race()
    with pytest.raises(Refusal, match="no hand up"):
        race.scan(1, "correct")
    first = race.solve(1, False)
    second = race.hand(1)
    assert race.scan(1, "correct", taken_at=ZERO + 3000).attempt == first.number
    assert (first.correct, second.scans) == (False, ())


def test_an_overdue_verdict_costs_seconds_that_the_director_can_credit():
    race = Race()
    attempt = race.hand(1)
    race.wait(MINUTE + 7000)
    race.decide(attempt)
    assert (attempt.released_at, attempt.lost_ms) == (race.now, 7000)
    last = race.hand(1)
    race.wait(MINUTE + 9000)
    race.decide(last)
    assert (race.row(1).finish_ms, last.lost_ms) == (127_000, 0)
    race.direct(CreditTime, competitor=1)
    assert race.row(1).finish_ms == 120_000
    with pytest.raises(Refusal, match="more time than"):
        race.direct(CreditTime, competitor=1, credit_ms=7_000_000)


def test_a_pause_moves_every_deadline_together():
    race = Race(starts=(0, 0, 30_000))
    attempt = race.decide(race.hand(1))
    race.wait(20_000)
    race.direct(Pause)
    race.wait(2000)
    assert race.hand(2, tapped_at=race.now - 3000).hand_at == ZERO + 19_000
    race.wait(498_000)
    assert (attempt.correct, race.heat.due_at(attempt)) == (None, None)
    with pytest.raises(Refusal, match="is paused"):
        race.hand(3)
    race.direct(Resume)
    assert race.heat.clock_at(30_000) == race.now + 10_000
    race.wait(MINUTE)
    assert attempt.released_at == ZERO + 500_000 + MINUTE


@pytest.mark.parametrize(
    ("late", "accept", "hand_ms"),
    [(5000, None, 15_000), (5001, True, 14_999), (5001, False, 20_000)],
)
def test_a_late_tap(late, accept, hand_ms):
    race = Race()
    race.wait(20_000)
    attempt = race.decide(race.hand(1, tapped_at=race.now - late))
    assert (attempt.claimed_at is None, attempt.received_at) == (accept is None, race.now)
    if accept is not None:
        race.do(SettleTap(attempt=attempt.number, accept=accept))
    race.wait(MINUTE)
    assert attempt.released_at == ZERO + hand_ms + MINUTE


def test_a_tap_cannot_come_from_the_future_or_from_inside_the_last_minute():
    race = Race()
    assert race.decide(race.hand(1, tapped_at=race.now + 9000)).hand_at == race.now
    race.wait(MINUTE + 1000)
    with pytest.raises(Refusal, match="still being judged"):
        race.hand(1, tapped_at=race.now - 2000)


def test_the_director_enters_stopwatch_times_afterwards():
    race = Race()
    race.wait(900_000)
    for ms in (100_000, 300_000):
        race.decide(race.hand(1, DIRECTOR, tapped_at=ZERO + ms), actor=DIRECTOR)
    assert race.row(1).finish_ms == 360_000


def test_of_two_judges_the_first_stands_and_the_second_is_told():
    race = Race()
    other = Actor(Role.JUDGE, "Judge 2")
    attempt = race.decide(race.hand(1), False)
    with pytest.raises(Refusal, match="Judge 1 has already marked this sheet incorrect"):
        race.decide(attempt, True, other)
    with pytest.raises(Refusal, match="only Judge 1 or the director"):
        race.undo("sheet_decided", other)
    race.undo("sheet_decided", JUDGE)
    race.decide(attempt, True, other)
    race.wait(MINUTE)
    assert attempt.correct
    with pytest.raises(Refusal, match="already out"):
        race.undo("sheet_decided", other)


def test_judges_wait_until_the_puzzles_are_opened():
    race = Race(opened=False)
    attempt = race.hand(1)
    with pytest.raises(Refusal, match="sealed"):
        race.decide(attempt)
    race.direct(OpenPuzzles)
    assert race.decide(attempt).decision.correct


def test_a_wrong_tap_is_undone_in_one_step_and_the_log_keeps_both():
    race = Race()
    attempt = race.decide(race.hand(1))
    race.undo("hand_raised", PROCTOR)
    race.wait(MINUTE)
    assert (attempt.correct, race.heat.lanes[1].attempts) == (None, [])
    assert {"hand_raised", "undone"} <= {record.event.kind for record in race.log}
    race.solve(1)
    with pytest.raises(Refusal, match="only the director"):
        race.undo("hand_raised", PROCTOR)


def test_an_earlier_attempt_found_right_voids_the_later_ones():
    race = Race(puzzles=1)
    first, second = race.solve(1, False), race.solve(1)
    race.do(Overrule(attempt=first.number, correct=True))
    assert second.void
    assert race.row(1).finish_ms == MINUTE


def test_a_pass_cannot_be_taken_back_from_under_a_later_hand():
    race = Race()
    first, second = race.solve(1), race.hand(1)
    with pytest.raises(Refusal, match="choose a remedy"):
        race.do(Overrule(attempt=first.number, correct=False))
    race.undo("hand_raised")
    assert second.void
    race.do(Overrule(attempt=first.number, correct=False))
    assert race.hand(1).puzzle == 1


def test_a_picture_that_is_sent_again_with_another_age_counts_once():
    race = Race()
    race.solve(1)
    race.wait(MINUTE)
    hand = race.hand(1)
    race.scan(1, None, picture="sent twice", taken_at=race.now)
    race.scan(1, None, picture="sent twice", taken_at=race.now - 90_000)
    assert [it.attempt for it in race.state.scans.values()] == [hand.number]
