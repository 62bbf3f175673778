"""Random play-offs, with every kind of intervention, held against the rules."""

import random
from collections import Counter

import pytest

from hall.log.rows import ORIGIN, to_record, to_row
from hall.log.upcasting import Upcaster
from judge.engine import clock
from judge.engine.fold import advance, apply
from judge.engine.undo import Undo
from judge.playoff import decisions, hands, lanes
from judge.playoff.ranking import standings
from judge.refusal import Refusal
from judge.state import State, fold
from tests.judge.race import DIRECTOR, JUDGE, MINUTE, PROCTOR, Race

CORRECTIONS = {"verdict_corrected", "undone", "withdraw", "time_credited"}


def step(race, rng):
    who, flip = rng.choice(list(race.heat.lanes)), rng.random() < 0.75
    latest = max(1, len(race.state.attempts) - rng.randrange(4))
    late = race.now - rng.choice([0, 0, 0, 1000, 5000, 20_000])

    def restart():
        since = race.now
        race.now += rng.choice([3000, 90_000])
        race.restart(down_since=since)

    def undo(kind):
        race.do(Undo(step=f"{kind}-{race.state.journal.counts.get(kind, 0) - rng.randrange(2)}"))

    def tie():
        tied = [row.competitor for row in standings(race.heat, race.now) if row.tied]
        race.direct(lanes.DecideTie, order=tied[::-1] or [1, 2])

    moves = [
        (30, lambda: race.wait(rng.choice([1, 1000, 20_000, MINUTE - 1, MINUTE]))),
        (25, lambda: race.hand(who, rng.choice([PROCTOR] * 9 + [DIRECTOR]), tapped_at=late)),
        (
            10,
            lambda: race.scan(who, "correct" if flip else rng.choice(["incorrect", "unreadable"])),
        ),
        (25, lambda: race.do(decisions.DecideSheet(attempt=latest, correct=flip), JUDGE)),
        (1, lambda: undo("sheet_decided")),
        (1, lambda: race.do(decisions.Overrule(attempt=latest, correct=flip))),
        (1, lambda: undo("hand_raised")),
        (4, lambda: race.do(hands.SettleTap(attempt=latest, accept=flip))),
        (1, lambda: race.direct(clock.Pause)),
        (6, lambda: race.direct(clock.Resume)),
        (0.3, lambda: race.direct(clock.End)),
        (3, lambda: race.direct(clock.Reopen)),
        (0.5, lambda: race.direct(lanes.Withdraw, competitor=who)),
        (2, lambda: undo("withdraw")),
        (1, lambda: race.direct(lanes.CreditTime, competitor=who)),
        (2, tie),
        (0.7, restart),
        (6, lambda: race.direct(clock.SettleOutage, played_on=flip)),
    ]
    rng.choices([move for _, move in moves], [weight for weight, _ in moves])[0]()


def played(seed):
    rng = random.Random(seed)
    race = Race(
        starts=sorted(rng.choice([0, 0, 20_000, 120_000]) for _ in range(rng.randint(2, 5))),
        puzzles=rng.randint(1, 3),
        finishers=rng.randint(1, 3),
        confirm_correct=rng.random() < 0.2,
        time_limit_ms=rng.choice([None, None, 600_000]),
    )
    for _ in range(250):
        try:
            step(race, rng)
        except Refusal:
            continue
        assert not race.state.due(race.now), "next_due slept through a deadline"
    return race


@pytest.fixture(scope="module")
def races():
    return [played(seed) for seed in range(150)]


def replayed(race):
    state = State()
    for record in race.log:
        apply(state, record)
        yield record, state


def test_the_random_play_offs_reach_every_kind_of_event_and_end(races):
    seen = Counter(record.event.kind for race in races for record in race.log)
    rare = {"reopen", "decide_tie", "tap_settled", "outage_settled", "verdict_overdue"}
    assert seen.keys() >= CORRECTIONS | rare
    assert seen["verdict_released"] > 500
    assert len({race.heat.ending for race in races} - {None}) == 4


def test_no_verdict_is_released_before_its_minute_is_up(races):
    for race in races:
        for record, state in replayed(race):
            if record.event.kind == "verdict_released":
                attempt = state.attempts[record.event.attempt]
                paused = sum(
                    max(0, pause.until_at - max(pause.from_at, attempt.hand_at))
                    for pause in state.heats["final"].pauses
                )
                assert record.at - attempt.hand_at - paused >= MINUTE


def test_only_a_judge_sends_a_sheet_back(races):
    for race in races:
        for record, state in replayed(race):
            if record.event.kind == "verdict_released" and not record.event.correct:
                assert state.attempts[record.event.attempt].decision.correct is False


def test_no_puzzle_is_taken_out_of_order(races):
    for race in races:
        for _, state in replayed(race):
            for lane in state.heats["final"].lanes.values() if state.heats else ():
                expected = 1
                for attempt in lane.attempts:
                    assert attempt.puzzle == expected
                    assert not attempt.open or attempt is lane.attempts[-1]
                    expected += attempt.correct is True


def test_places_are_in_order_of_finish(races):
    for race in races:
        heat, rows = race.heat, standings(race.heat, race.now)
        finishes = sorted(
            heat.played_ms(lane.attempts[-1].hand_at) + MINUTE - lane.credit_ms
            for lane in heat.lanes.values()
            if lane.solved == len(heat.puzzles) and not lane.withdrawn
        )
        assert [row.finish_ms for row in rows] == finishes + [None] * (len(rows) - len(finishes))
        assert sorted(row.competitor for row in rows) == sorted(heat.lanes)
        assert all(row.tied or row.place == place for place, row in enumerate(rows, 1))


def test_a_final_place_changes_only_by_the_directors_ruling(races):
    rulings = CORRECTIONS | {"reopen", "decide_tie"}
    for race in races:
        final = {}
        for record, state in replayed(race):
            backdated = record.event.kind == "hand_raised" and record.event.tapped_at < record.at
            if record.event.kind in rulings or backdated:
                final = {}
            rows = standings(state.heats["final"], record.at) if state.heats else []
            assert final.items() <= {row.competitor: row.place for row in rows}.items()
            final |= {row.competitor: row.place for row in rows if not row.provisional}


def test_an_unreleased_verdict_does_not_show_in_the_standings(races):
    secrets = {"sheet_decided", "scan_marked", "scan_received"}
    for race in races:
        state = State()
        for record in race.log:
            undone = record.event.kind == "undone" and state.journal.steps[record.event.seq]
            secret = (undone or record).event.kind in secrets
            before = secret and standings(state.heats["final"], record.at)
            apply(state, record)
            assert not secret or standings(state.heats["final"], record.at) == before


def test_a_replayed_log_gives_the_same_state(races):
    for race in races:
        stored = [to_row(record, 0, None, None, ORIGIN) for record in race.log]
        upcaster = Upcaster()
        state = fold(to_record(row, upcaster) for row in stored)
        assert state == race.state
        assert advance(state, race.now) == []
