import pytest

from judge.engine.actors import SERVER
from judge.engine.clock import End, Pause, Reopen, Resume, SettleOutage, Start
from judge.engine.fold import preview
from judge.playoff.decisions import Overrule
from judge.playoff.hands import SettleTap
from judge.playoff.lanes import CreditTime, DecideTie, Withdraw
from judge.playoff.ranking import settled
from judge.refusal import Refusal
from tests.judge.race import DIRECTOR, MINUTE, ZERO, Race, plan


def test_the_heat_ends_with_the_third_finisher():
    race = Race(puzzles=1)
    for competitor in (3, 1, 4):
        assert race.heat.phase == "running"
        race.solve(competitor)
    assert (race.heat.ending, race.heat.ended_at) == ("finishers", ZERO + 3 * MINUTE)
    assert race.places() == [(3, 1), (1, 2), (4, 3), (2, 4)]
    assert settled(race.heat, race.now)
    with pytest.raises(Refusal, match="has ended"):
        race.hand(2)


def test_places_follow_the_hands_and_not_the_verdicts():
    race = Race(puzzles=1, finishers=1)
    earlier = race.hand(2)
    race.wait(1000)
    race.solve(1)
    assert (race.row(1).place, race.row(1).provisional) == (1, True)
    assert not settled(race.heat, race.now)
    race.decide(earlier)
    assert race.places()[:2] == [(2, 1), (1, 2)]
    assert settled(race.heat, race.now)


def test_a_place_is_provisional_while_a_late_tap_could_take_it():
    race = Race(puzzles=1)
    race.wait(10_000)
    race.decide(race.hand(1))
    race.wait(10_000)
    late = race.decide(race.hand(2, tapped_at=ZERO + 9000))
    race.wait(MINUTE)
    assert race.row(1).provisional and race.row(2).provisional
    race.do(SettleTap(attempt=late.number, accept=True))
    assert (race.row(2).place, race.row(2).provisional) == (1, False)


def test_a_tie_is_shown_until_the_director_decides():
    race = Race(puzzles=1)
    race.decide(race.hand(1))
    race.solve(2)
    assert race.places()[:3] == [(1, 1), (2, 1), (3, 3)]
    assert race.row(1).tied and race.row(2).provisional
    for order in [(2, 3), (2, 2), (2, 1, 3), (3, 4)]:
        with pytest.raises(Refusal, match="exactly those"):
            race.direct(DecideTie, order=order)
    race.direct(DecideTie, order=(2, 1))
    assert race.places()[:2] == [(2, 1), (1, 2)]
    assert not race.row(1).tied


def test_the_rest_rank_by_puzzles_then_last_correct_hand_then_seed():
    race = Race(starts=(0,) * 7, puzzles=3)
    for competitor in (1, 1, 6, 4, 7, 7):
        race.solve(competitor)
    race.solve(6, False)
    race.direct(Withdraw, competitor=1)
    race.direct(End)
    assert [competitor for competitor, _ in race.places()] == [7, 6, 4, 2, 3, 5, 1]


def test_a_hand_before_the_time_limit_still_gets_its_minute():
    race = Race(puzzles=1, time_limit_ms=100_000)
    race.wait(99_999)
    race.decide(race.hand(4))
    race.wait(2001)
    assert (race.heat.ending, race.heat.ended_at) == ("time_limit", ZERO + 100_000)
    with pytest.raises(Refusal, match="has ended"):
        race.hand(1)
    race.decide(race.hand(2, tapped_at=ZERO + 99_000))
    assert not settled(race.heat, race.now)
    race.wait(MINUTE)
    assert race.places()[:2] == [(2, 1), (4, 2)]
    assert settled(race.heat, race.now)


def test_a_large_credit_keeps_the_heat_open_while_it_could_win():
    race = Race(puzzles=1, finishers=1)
    race.wait(200_000)
    race.direct(CreditTime, competitor=2, credit_ms=90_000)
    race.solve(1)
    race.wait(29_000)
    assert race.row(1).provisional
    race.solve(2)
    assert race.heat.ended_at == ZERO + 290_000
    assert race.places()[:2] == [(2, 1), (1, 2)]


def test_the_heat_ends_when_nobody_is_left_and_reopens_paused_if_someone_returns():
    race = Race(starts=(0, 0), puzzles=1)
    race.solve(1)
    race.direct(Withdraw, competitor=2)
    assert race.heat.ending == "nobody_left"
    race.wait(50_000)
    race.undo("withdraw")
    assert (race.heat.phase, race.heat.played_ms(race.now)) == ("paused", MINUTE)


def test_a_correction_can_be_previewed_and_reopens_the_heat():
    race = Race(puzzles=1, finishers=1)
    correction = Overrule(attempt=race.solve(1).number, correct=False)
    assert (
        preview(race.state, correction, DIRECTOR, race.now, lambda _: race.heat.phase).after
        == "paused"
    )
    assert race.heat.phase == "ended"
    race.do(correction)
    race.direct(Resume)
    race.solve(2)
    assert race.places()[0] == (2, 1)


def test_an_early_end_in_a_pause_lets_the_last_minutes_run_and_can_be_undone():
    race = Race()
    attempt = race.decide(race.hand(1))
    race.direct(Pause)
    race.wait(5000)
    race.direct(End)
    race.wait(MINUTE)
    assert attempt.released_at == ZERO + 5000 + MINUTE
    race.direct(Reopen)
    assert race.heat.phase == "paused"


def test_a_start_can_be_undone_until_the_first_hand():
    race = Race(countdown_ms=10_000)
    race.undo("started")
    race.wait(3000)
    race.direct(Start)
    assert race.heat.started_at == ZERO + 13_000
    race.wait(10_000)
    race.hand(1)
    with pytest.raises(Refusal, match="no longer"):
        race.undo("started")


@pytest.mark.parametrize("played_on", [True, False])
def test_after_a_long_outage_the_director_says_whether_the_hall_played_on(played_on):
    race = Race()
    attempt = race.decide(race.hand(1))
    race.now += 100_000
    race.restart(down_since=ZERO + 10_000)
    meanwhile = race.hand(2)
    with pytest.raises(Refusal, match="first say whether"):
        race.direct(End)
    race.direct(SettleOutage, played_on=played_on)
    if played_on:
        assert (attempt.correct, attempt.lost_ms) == (True, 40_000)
        assert race.heat.played_ms(meanwhile.hand_at) == 100_000
    else:
        assert race.heat.played_ms(meanwhile.hand_at) == 10_000


def test_setting_up_again_keeps_a_withdrawal():
    race = Race(start=False)
    race.direct(Withdraw, competitor=2)
    race.do(plan(finishers=1), SERVER)
    assert (race.heat.settings.finishers, race.heat.lanes[2].withdrawn) == (1, True)


def test_an_overdue_sheet_in_a_reopened_heat_is_due_only_once_it_is_decided():
    race = Race()
    hand = race.hand(1)
    race.wait(10_000)
    race.direct(End)
    race.wait(MINUTE)
    race.direct(Reopen)
    race.direct(Resume)
    assert hand.overdue and race.state.next_due() is None
    race.decide(hand)
    assert race.state.next_due() == race.now + 50_000
