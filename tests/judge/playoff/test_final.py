"""A place is final only when no answer to an open question could change it."""

import random

import pytest

from display.views.questions import questions
from judge.catalogue import parse_command
from judge.engine import fold
from judge.engine.actors import SERVER
from judge.engine.clock import End
from judge.engine.referrals import refer
from judge.people.access import GrantAccess
from judge.playoff.hands import RaiseHand
from judge.playoff.lanes import CreditTime
from judge.playoff.ranking import settled, standings
from judge.playoff.silence import NoteSilence, StopWaiting, silences
from judge.refusal import Refusal
from tests.judge.race import DIRECTOR, MINUTE, PROCTOR, ZERO, Race, digest


def asked(race):
    return list(questions(race.state, race.heat, DIRECTOR, race.now))


def answer(race, label):
    (found,) = (it for each in asked(race) for it in each["answers"] if it["label"] == label)
    race.do(parse_command(found["command"]))


def one_second_behind_after_a_late_verdict():
    race = Race(starts=(0, 0), finishers=2)
    race.decide(race.hand(1))
    late = race.hand(2)
    race.wait(MINUTE + 8000)
    race.decide(late)
    race.decide(race.hand(1, tapped_at=race.now - 1000))
    race.solve(2)
    assert race.places() == [(1, 1), (2, 2)] and race.heat.phase == "ended"
    return race


@pytest.mark.parametrize(("label", "winner"), [("Credit it", 2), ("No credit", 1)])
def test_places_wait_for_a_credit_to_be_given_or_refused(label, winner):
    race = one_second_behind_after_a_late_verdict()
    assert race.row(1).provisional and race.row(2).provisional
    answer(race, label)
    assert settled(race.heat, race.now) and not asked(race)
    assert race.row(winner).place == 1
    race.undo("time_credited")
    assert not settled(race.heat, race.now)


def test_a_credit_that_could_change_no_place_holds_none_up():
    race = Race(starts=(0, 0), finishers=2)
    race.decide(race.hand(1))
    late = race.hand(2)
    race.wait(MINUTE + 8000)
    race.decide(late)
    race.solve(1)
    race.solve(2)
    assert asked(race) and settled(race.heat, race.now)


def test_more_time_lost_after_a_refused_credit_is_asked_about_again():
    race = Race(puzzles=3)
    for _ in range(2):
        late = race.hand(1)
        race.wait(MINUTE + 8000)
        race.decide(late)
        assert race.heat.lanes[1].owed_ms
        race.direct(CreditTime, competitor=1, credit_ms=0)
        assert not race.heat.lanes[1].owed_ms


def test_a_silent_phone_holds_up_only_the_places_that_its_desk_could_take():
    race = Race(puzzles=1, finishers=2)
    race.solve(1)
    race.do(NoteSilence(heat="final", competitor=4, since=race.now), SERVER)
    race.wait(1000)
    race.solve(2)
    assert race.heat.phase == "ended"
    assert [race.row(it).provisional for it in (1, 2, 3, 4)] == [False, True, True, True]
    assert "Finalist 4 has been silent since 1:00" in asked(race)[0]["text"]
    race.direct(StopWaiting)
    assert settled(race.heat, race.now)


def lose_the_phone(race, desk, heard_at):
    """Gives what the server would note now, each time it is called."""
    race.do(GrantAccess(role="proctor", label="Phone", desks=[desk], token_hash=digest(desk)))

    def notice():
        for note in [*silences(race.state, {max(race.state.grants): heard_at}, {})]:
            race.do(note, SERVER)

    return notice


def test_a_silence_that_tells_only_after_the_end_is_waited_for_once():
    race = Race(puzzles=1, finishers=1)
    race.solve(1)
    notice = lose_the_phone(race, 14, race.now - 3000)
    race.wait(2000)
    notice()
    assert race.row(2).provisional and not race.row(1).provisional
    answer(race, "No hand is missing")
    notice()
    assert settled(race.heat, race.now)


def test_a_phone_that_is_lost_in_the_countdown_is_waited_for():
    race = Race(puzzles=1, finishers=1, countdown_ms=10_000)
    lose_the_phone(race, 14, race.now + 1000)()
    race.wait(30_000)
    race.solve(1)
    assert race.row(1).provisional
    assert "Finalist 4 has been silent since 0:00" in asked(race)[0]["text"]


def test_a_silent_phone_may_have_tapped_before_the_director_recorded_the_hand():
    race = Race(starts=(0, 0), puzzles=1, finishers=2)
    lose_the_phone(race, 12, race.now)()
    race.wait(30_000)
    race.decide(race.hand(1))
    race.wait(10_000)
    race.decide(race.hand(2, DIRECTOR))
    race.wait(MINUTE)
    assert race.row(1).provisional and race.row(2).provisional
    answer(race, "No hand is missing")
    assert settled(race.heat, race.now)


def test_three_who_tie_can_be_put_in_any_order():
    race = Race(starts=(0, 0, 0), puzzles=1)
    for competitor in 1, 2, 3:
        race.decide(race.hand(competitor))
    race.wait(MINUTE)
    answer(race, "Finalist 3, then Finalist 2, then Finalist 1")
    assert [race.row(it).place for it in (3, 2, 1)] == [1, 2, 3]


def test_an_earlier_tap_for_a_hand_that_the_director_recorded_is_put_to_them():
    race = Race(puzzles=1, finishers=1)
    race.wait(30_000)
    hand = race.decide(race.hand(1, DIRECTOR))
    race.wait(2 * MINUTE)
    race.do(RaiseHand(heat="final", competitor=1, puzzle=1, tapped_at=ZERO + 10_000), PROCTOR)
    answer(race, "The tap")
    assert hand.hand_at == ZERO + 10_000 and race.row(1).finish_ms == 70_000


def a_muddled_race(seed):
    """Late verdicts, taps that are held up, and an end that may come early."""
    rng, race, held = random.Random(seed), Race(finishers=2, puzzles=1 + seed % 2), []
    while race.heat.phase != "ended" or race.heat.open_attempts():
        race.wait(rng.choice([1000, 4000, 25_000]))
        lane = race.heat.lanes[rng.randint(1, 4)]
        if hand := lane.open_attempt:
            if not hand.decision:
                race.decide(hand, rng.random() < 0.85)
        elif race.heat.status(lane, race.now) == "solving":
            tap = RaiseHand(heat="final", competitor=lane.competitor, tapped_at=race.now)
            if rng.random() < 0.1:
                held.append(tap)
            else:
                race.do(tap, PROCTOR)
        if race.heat.phase == "running" and rng.random() < 0.02:
            race.direct(End)
    for tap in held:
        try:
            race.do(tap, PROCTOR)
        except Refusal as refusal:
            if referred := refer(race.state, tap, PROCTOR, refusal):
                fold.enact(race.state, [referred], PROCTOR, race.now)
    return rng, race


def test_no_run_of_answers_changes_a_final_place():
    answered = moved = 0
    for seed in range(300):
        rng, race = a_muddled_race(seed)
        before = standings(race.heat, race.now)
        while True:
            for hand in race.heat.open_attempts():
                race.decide(hand)
            race.wait(MINUTE)
            if not (open_ := [it for each in asked(race) for it in each["answers"]]):
                break
            race.do(parse_command(rng.choice(open_)["command"]))
            answered += 1
        for row in before:
            changed = race.row(row.competitor).place != row.place
            assert row.provisional or not changed, (seed, row)
            moved += changed
        assert settled(race.heat, race.now) or race.heat.phase != "ended"
    assert answered > 100 and moved > 20
