from copy import copy, deepcopy

import pytest

from display.views.preview import preview_view
from display.views.race import heat_view
from judge.engine.actors import SERVER
from judge.engine.clock import Resume, Start
from judge.playoff.decisions import OpenPuzzles, Overrule, Remedy, UseReserve
from judge.refusal import Refusal
from judge.state import fold
from tests.judge.race import DIRECTOR, MINUTE, Race, plan


def told(race, ruling):
    before = deepcopy(race.state)
    seen, _ = preview_view(race.state, ruling, DIRECTOR, race.now)
    assert race.state == before
    return [*seen["changes"], *seen["told"][1:]]


def test_an_earlier_attempt_found_right_is_previewed_then_applied():
    race = Race(puzzles=1)
    first = race.solve(1, correct=False)
    race.solve(2)
    race.solve(1)
    ruling = Overrule(attempt=first.number, correct=True)
    assert told(race, ruling) == [
        "Finalist 1: place 1, finished at 1:00 (was place 2, finished at 3:00).",
        "Finalist 1's hands that count: 1 (was 2).",
        "Finalist 2: place 2, finished at 2:00 (was place 1, finished at 2:00).",
    ]
    race.do(ruling)
    assert race.places()[0] == (1, 1)


def test_solving_it_again_keeps_the_later_puzzles():
    race = Race(puzzles=3)
    first = race.solve(1)
    race.solve(1)
    race.decide(race.hand(1))
    race.do(Remedy(attempt=first.number, remedy="solve_again"))
    race.wait(MINUTE)
    lane = heat_view(race.state, race.heat, race.now)["lanes"][0]
    assert (lane["on"], lane["solved"], lane["splits"][0]) == (0, 2, None)
    assert race.solve(1).puzzle == 1
    assert race.row(1).finish_ms == 4 * MINUTE


def test_a_penalty_reopens_the_heat_for_as_long_as_another_could_win():
    race = Race(puzzles=1, finishers=1)
    ruling = Remedy(attempt=race.solve(1).number, remedy="penalty", penalty_ms=3 * MINUTE)
    assert told(race, ruling)[-1] == "The final was reopened, and is paused"
    race.do(ruling)
    race.direct(Resume)
    alone = copy(race)
    alone.state, alone.log = fold(race.log), []
    race.wait(MINUTE)
    race.solve(2)
    assert (race.heat.phase, race.places()[:2]) == ("ended", [(2, 1), (1, 2)])
    alone.wait(10 * MINUTE)
    assert alone.heat.played_ms(alone.heat.ended_at) == 3 * MINUTE
    assert alone.row(1).finish_ms == 4 * MINUTE


def test_letting_it_stand_is_recorded_and_takes_back_a_penalty():
    race = Race(puzzles=1)
    attempt = race.solve(1).number
    assert told(race, Remedy(attempt=attempt, remedy="let_stand")) == []
    race.do(Remedy(attempt=attempt, remedy="penalty", penalty_ms=5000))
    race.do(Remedy(attempt=attempt, remedy="let_stand"))
    assert race.row(1).finish_ms == MINUTE
    with pytest.raises(Refusal, match="was accepted"):
        race.do(Remedy(attempt=race.solve(2, correct=False).number, remedy="let_stand"))


@pytest.mark.parametrize(("keep_solved", "next_puzzle"), [(False, 3), (True, 2)])
def test_a_reserve_takes_the_place_of_a_broken_puzzle(keep_solved, next_puzzle):
    race, whole = Race(start=False), plan(puzzles=3)
    heat = whole.heats[0].model_copy(update={"puzzles": (1, 2), "reserves": (3,)})
    whole = whole.model_copy(update={"heats": (heat,)})
    race.do(whole, SERVER)
    race.direct(OpenPuzzles)
    race.direct(Start)
    race.solve(1)
    race.solve(2, correct=False)
    race.direct(UseReserve, puzzle=1, keep_solved=keep_solved)
    assert (race.hand(1).puzzle, race.hand(2).puzzle) == (next_puzzle, 3)
    assert heat_view(race.state, race.heat, race.now)["lanes"][1]["returns"] == [0, 0]
    assert fold(race.log).heats["final"].puzzles == (3, 2)
    with pytest.raises(Refusal, match="no reserve puzzle left"):
        race.direct(UseReserve, puzzle=2)
