import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.catalogue import EVENTS
from judge.engine.clock import Pause, Phase
from judge.playoff.lanes import CreditTime
from judge.playoff.ranking import settled, standings
from judge.playoff.stopwatch import EnterStopwatch
from judge.refusal import Refusal
from judge.state import fold
from tests.judge.race import MINUTE, ZERO, Race

CARDS = {
    1: [(100, True), (300, False), (500, True)],
    2: [(90, False), (200, True), (420, True)],
    3: [(250, True)],
    4: [(240, True), (530, False)],
}
PLACES = [(2, 480_000), (1, 560_000), (4, None), (3, None)]


def enter(race, cards, **fields):
    typed = [
        {"competitor": who, "hands": [{"hand_ms": s * 1000, "correct": ok} for s, ok in hands]}
        for who, hands in cards.items()
    ]
    return race.direct(EnterStopwatch, cards=typed, **fields)


def result(race):
    return [(it.competitor, it.finish_ms) for it in standings(race.heat, race.now)]


def play_live(race, cards, until_s):
    hands = sorted((s, who, ok) for who, card in cards.items() for s, ok in card if s < until_s)
    for s, who, ok in hands:
        race.wait(ZERO + s * 1000 - race.now)
        if race.heat.phase is Phase.ENDED:
            break
        race.decide(race.hand(who), ok)
    race.wait(ZERO + until_s * 1000 - race.now)


@pytest.mark.parametrize("server", ["never started", "ran on", "paused", "down", "time limit"])
def test_the_cards_give_the_same_places_whatever_became_of_the_server(server):
    limit = 900_000 if server == "time limit" else None
    race = Race(start=server != "never started", finishers=2, time_limit_ms=limit)
    if server != "never started":
        play_live(race, CARDS, 110)
        race.wait(92_000)
        race.hand(2)  # Tapped 2 s after the stopwatch's time, and never judged.
        race.scan(2, None)
    if server == "paused":
        race.direct(Pause)
    if server == "down":
        race.now += 600_000
        race.restart(down_since=race.now - 600_000)
    race.wait(1_000_000)
    enter(race, CARDS)
    race.wait(MINUTE)
    assert result(race) == PLACES and settled(race.heat, race.now)
    assert race.heat.played_ms(race.heat.ended_at) == 560_000 and not race.heat.outage
    assert not any(lane.lost_ms for lane in race.heat.lanes.values())
    assert len(race.heat.lanes[2].attempts[1].scans) == (server != "never started")
    assert enter(race, CARDS) == []
    stored = [
        it._replace(event=EVENTS[it.event.kind].model_validate_json(it.event.model_dump_json()))
        for it in race.log
    ]
    assert fold(stored) == race.state


def test_cards_come_in_any_order_and_a_slip_is_mended():
    race = Race(start=False, finishers=2)
    enter(race, {1: [(100, True), (300, True)]})
    for who in (4, 3, 1, 2):
        enter(race, {who: CARDS[who]})
    assert result(race) == PLACES and settled(race.heat, race.now)


def test_a_race_goes_on_once_the_network_is_back():
    race = Race(finishers=2)
    race.wait(260_000)
    enter(race, {1: [(100, True)], 3: [(250, True)], 4: [(240, None)]}, over=False)
    assert [race.heat.lanes[who].solved for who in (1, 3, 4)] == [1, 0, 0]
    race.wait(50_000)
    assert race.heat.lanes[3].solved == 1 and race.heat.lanes[4].open_attempt.overdue
    assert race.hand(1).puzzle == 2
    with pytest.raises(Refusal, match="still to come"):
        enter(race, {2: [(400, True)]}, over=False)


def test_a_credit_keeps_the_heat_open_for_its_bearer():
    race = Race(finishers=1, puzzles=1)
    race.wait(900_000)
    race.direct(CreditTime, competitor=2, credit_ms=100_000)
    enter(race, {1: [(200, True)], 2: [(290, True)]})
    assert result(race)[:2] == [(2, 250_000), (1, 260_000)]


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ([(20, True)], "Finalist 3's hand at 0:20 is before their start, at 0:30"),
        ([(250, True), (300, True)], "5:00 is before the verdict on their hand at 4:10"),
        ([(250, None)], "needs its verdict"),
        ([(100, True), (200, True), (300, True)], "solved every puzzle before 5:00"),
        ([(560, True)], "9:20 came after the heat was over, at 9:20"),
        ([(900, True)], "after the time limit"),
    ],
)
def test_a_line_that_cannot_be_is_named_and_nothing_is_entered(card, cause):
    race = Race(start=False, starts=(0, 0, 30_000, 0), finishers=2, time_limit_ms=900_000)
    with pytest.raises(Refusal, match=cause):
        enter(race, CARDS | {3: card})
    assert race.heat.phase is Phase.READY and not race.state.attempts


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.tuples(st.integers(61, 200), st.booleans()), max_size=4), min_size=4, max_size=4
    ),
    st.integers(0, 900),
)
def test_a_race_by_stopwatch_ends_as_it_would_have_live(steps, failed_s):
    cards = {}
    for who, lane in enumerate(steps, 1):
        cards[who] = card = []
        for gap, ok in lane:
            if sum(right for _, right in card) < 2:
                card.append(((card[-1][0] if card else 0) + gap, ok))
    live, timed = (Race(finishers=2, time_limit_ms=850_000) for _ in range(2))
    play_live(live, cards, 1000)
    play_live(timed, cards, failed_s)
    timed.wait(1_000_000)
    enter(timed, {who: card[: len(live.heat.lanes[who].attempts)] for who, card in cards.items()})
    assert standings(timed.heat, timed.now) == standings(live.heat, live.now)
    assert timed.heat.played_ms(timed.heat.ended_at) == live.heat.played_ms(live.heat.ended_at)
