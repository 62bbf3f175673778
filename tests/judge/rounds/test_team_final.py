from pathlib import Path

import pytest

from judge.people.entrants import FIRST_TEAM
from judge.puzzles import formats
from judge.puzzles.boards.sites import site_name
from judge.results.round_score import round_score
from judge.state import fold
from tests.judge.contest import FLOOR_BONUSES, plan
from tests.judge.race import JUDGE, MINUTE
from tests.judge.rounds.test_rounds import Sitting

GAME = (Path(__file__).parents[3] / "config/examples/counter-games.toml").read_text("utf-8")
B_TEAM, UN_TEAM, *A = range(FIRST_TEAM, FIRST_TEAM + 12)


def qualified(tie=False, unmarked=()):
    """Teams finish in the order of their numbers, but the first A-team has a mistake."""
    set_up = plan(("B", "UN", *"A" * 10))
    game = set_up.puzzles[-1].model_copy(update={"genre": "counter-games", "text": GAME})
    hall = Sitting("3", set_up=set_up.model_copy(update={"puzzles": (*set_up.puzzles[:-1], game)}))
    for team in hall.state.teams:
        hall.wait(0 if tie and team == A[9] else MINUTE)
        hall.say("declare_finished", entrant=team)
    hall.say("end")
    hall.say("enter_marks", entrant=A[0], marks={3: "wrong"})
    for team in set(hall.state.teams) - {A[0], *unmarked}:
        hall.all_right(team)
    return hall


def run(hall, team):
    hall.wait(MINUTE)
    for step in range(1, 8):
        hall.say("judge_floor_step", JUDGE, entrant=team, step=step, correct=True)


def bonuses(hall):
    return [round_score(hall.round, team).floor_bonus for team in A[1:9]]


def test_the_slower_four_play_first_and_times_are_compared_across_all_eight():
    hall = qualified()
    hall.say("draw_floor_final")
    drawn = [(team, it.session) for team, it in hall.round.floor.runs.items()]
    assert drawn == list(zip(A[1:9], [2, 2, 2, 2, 1, 1, 1, 1], strict=True))
    hall.refuses("play first", "start_floor_session", session=2)
    hall.say("start_floor_session", session=1)
    for team in A[5:9]:
        run(hall, team)
    assert bonuses(hall) == [0] * 8
    hall.say("start_floor_session", session=2)
    hall.wait(1000)
    for team in A[1:5]:
        run(hall, team)
    assert bonuses(hall) == [*FLOOR_BONUSES[1::2], *FLOOR_BONUSES[::2]]
    assert round_score(hall.round, A[5]).total == 600 + 22 * 60 + 2800
    assert fold(hall.log) == hall.state


def test_a_wrong_step_or_the_time_limit_earns_nothing_and_equal_times_share():
    hall = qualified()
    hall.say("draw_floor_final")
    hall.say("start_floor_session", session=1)
    hall.say("judge_floor_step", entrant=A[5], step=1, correct=False)
    hall.refuses("is over", "judge_floor_step", entrant=A[5], step=2, correct=True)
    hall.refuses("wrong step", "time_floor_run", entrant=A[5], time="1:00")
    hall.say("judge_floor_step", entrant=A[6], step=1, correct=False)
    hall.undo("floor_step_judged")
    run(hall, A[6])
    hall.wait(29 * MINUTE)
    hall.refuses("is over", "judge_floor_step", entrant=A[7], step=1, correct=True)
    hall.say("start_floor_session", session=2)
    run(hall, A[1])
    hall.say("time_floor_run", entrant=A[2], time="1:01")
    hall.say("end_floor_session", session=2)
    assert bonuses(hall) == [2800, 1400, 0, 0, 0, 2800, 0, 0]


@pytest.mark.parametrize("by_word", [False, True])
def test_steps_are_checked_from_where_the_players_stand(by_word):
    hall, game = qualified(), formats.parse(GAME).puzzle
    first, second = (" ".join(map(site_name, min(it))) for it in game.positions[1:3])
    hall.say("draw_floor_final")
    hall.say("start_floor_session", session=1)
    step = {"entrant": A[5], "step": 1}
    hall.refuses("four different", "judge_floor_step", **step, cells="r1c1 r1c2 r2c1")
    hall.refuses("outside", "judge_floor_step", **step, cells="r1c1 r1c2 r2c1 r22c2")
    hall.say("judge_floor_step", **step, **({"correct": True} if by_word else {"cells": first}))
    hall.refuses("on step 2", "judge_floor_step", **step, correct=True)
    hall.say("judge_floor_step", entrant=A[5], step=2, cells=second.upper())
    hall.say("judge_floor_step", entrant=A[5], step=3, cells=second)
    assert [it.correct for it in hall.round.floor.runs[A[5]].steps] == [True, True, False]


def test_the_draw_waits_only_for_teams_that_could_qualify():
    qualified(unmarked=[A[3]]).refuses("not fully marked: Team 6$", "draw_floor_final")
    assert qualified(unmarked=[A[9], B_TEAM]).say("draw_floor_final")


def test_a_tie_for_the_last_place_needs_the_director():
    hall = qualified(tie=True)
    hall.refuses("tie for the last place", "draw_floor_final")
    hall.say("draw_floor_final", tie_order=[A[9], A[8]])
    assert list(hall.round.floor.runs) == [*A[1:8], A[9]]


def test_drawing_again_keeps_the_runs_begun_and_lets_a_new_team_play():
    hall = qualified()
    hall.say("draw_floor_final")
    hall.say("start_floor_session", session=1)
    run(hall, A[5])
    hall.send("disqualify", entrant=A[1])
    hall.say("draw_floor_final")
    floor = hall.round.floor
    assert list(floor.runs) == A[2:]
    assert (floor.time_ms(floor.runs[A[5]]), floor.runs[A[9]].session) == (MINUTE, 2)
