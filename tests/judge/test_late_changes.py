"""Undoing a step, or changing the set-up, after other things have come to rest on it."""

import pytest

from display.views.queries import queries_view
from display.views.rounds import rounds_view
from judge.engine.actors import SERVER, Actor, Role
from judge.engine.clock import Phase, after_time_down
from judge.engine.fold import enact
from judge.refusal import Refusal
from judge.results.round_score import round_score
from judge.setup.puzzles import ListPuzzles, Slot
from judge.state import fold
from tests.judge.contest import Contest, plan
from tests.judge.race import DIRECTOR, JUDGE, MINUTE

ALL_RIGHT = {1: "right", 2: "right", 3: "right"}


def with_points(**options):
    """Its puzzles state their points, as they must before a list can change."""
    set_up = plan(**options)
    points = {it.puzzle: (it.points,) for round_ in set_up.rounds for it in round_.items}
    puzzles = [it.model_copy(update={"points": points.get(it.number, ())}) for it in set_up.puzzles]
    return Contest(set_up.model_copy(update={"puzzles": tuple(puzzles)}))


def mark_everyone(contest, marks=ALL_RIGHT):
    contest.send("start", round="1")
    contest.wait(30 * MINUTE)
    for number in contest.state.competitors:
        contest.send("enter_marks", JUDGE, round="1", entrant=number, marks=marks)


def query_desk(contest):
    contest.send("grant_access", role="director", label="Director", token_hash="0" * 64)
    return queries_view(contest.state, contest.state.grants[1].actor)


def time_down(contest, played_on):
    since, contest.now = contest.now, contest.now + 10 * MINUTE
    events = after_time_down(contest.state, since, contest.now)
    contest.log += enact(contest.state, events, SERVER, contest.now)
    contest.send("settle_outage", round="1", played_on=played_on)


def test_marks_entered_once_score_when_the_second_entry_is_called_off():
    contest = Contest(second_entry=True)
    mark_everyone(contest)
    contest.send("set_round", round="1", settings={"second_entry": False})
    contest.send("finalise_round", round="1")
    assert round_score(contest.state.rounds["1"], 1).total == 100
    assert fold(contest.log) == contest.state


def test_a_mistaken_start_is_undone_after_time_down_and_a_resumption():
    contest = Contest()
    contest.send("start", round="1")
    time_down(contest, played_on=False)
    contest.send("resume", round="1")
    contest.undo("started")
    assert contest.state.rounds["1"].phase is Phase.READY


def test_time_down_in_a_start_that_was_undone_does_not_come_back():
    contest = Contest()
    contest.send("start", round="1")
    time_down(contest, played_on=True)
    contest.undo("started")
    contest.send("start", round="1")
    with pytest.raises(Refusal, match="started again"):
        contest.undo("outage_settled")


def test_undoing_a_rejudge_cannot_leave_a_finalised_round_without_a_mark():
    contest = Contest()
    mark_everyone(contest)
    contest.send("finalise_round", round="1")
    rejudge = {"item": 3, "remedy": "rejudge", "reason": "Looked again", "marks": {1: "wrong"}}
    contest.send("correct_puzzle", round="1", **rejudge)
    contest.send("reopen_marking", round="1")
    contest.send(
        "enter_marks", Actor(Role.JUDGE, "Other"), round="1", entrant=1, marks={3: "wrong"}
    )
    contest.send("finalise_round", round="1")
    with pytest.raises(Refusal, match="Competitor 1 has no mark"):
        contest.undo("puzzle_corrected")
    contest.send("reopen_marking", round="1")
    contest.undo("puzzle_corrected")
    assert 3 not in contest.state.rounds["1"].booklet(1).marks


def test_a_credit_goes_back_to_a_void_but_no_further_where_nothing_was_marked():
    contest = Contest()
    contest.send("correct_puzzle", round="1", item=3, remedy="void", reason="Misprinted")
    mark_everyone(contest, {1: "right", 2: "right"})
    contest.send("finalise_round", round="1")
    contest.send("correct_puzzle", round="1", item=3, remedy="credit", reason="Fairer")
    contest.undo("puzzle_corrected")
    assert round_score(contest.state.rounds["1"], 1).total == 50
    with pytest.raises(Refusal, match="has no mark"):
        contest.undo("puzzle_corrected")


@pytest.mark.parametrize(
    ("kind", "fields"), [("move_list", {}), ("move_puzzle", {"puzzle": 3})], ids=["round", "puzzle"]
)
def test_the_query_desk_opens_when_the_subject_of_an_undone_correction_is_removed(kind, fields):
    contest = with_points()
    contest.send("correct_puzzle", round="1", item=3, remedy="void", reason="Misprinted")
    contest.undo("puzzle_corrected")
    contest.send(kind, at="rounds.1", **fields)
    assert query_desk(contest)["corrections"] == []


def test_a_round_that_was_queried_stays():
    contest = Contest()
    for number in contest.state.competitors:
        contest.send("note_conduct", round="1", entrant=number, conduct="absent")
    contest.send("finalise_round", round="1")
    contest.send("return_booklets", round="1")
    contest.send("raise_query", round="1", entrant=1, text="I was there")
    contest.undo("finalise_round")
    with pytest.raises(Refusal, match="cannot change"):
        contest.send("move_list", at="rounds.1")
    assert len(query_desk(contest)["queries"]) == 1


def test_a_puzzle_that_must_stay_in_a_started_round_joins_no_other():
    """A file that moves it is taken up a list at a time, and its pages would go to the first."""
    contest = with_points()
    contest.send("start", round="1")
    with pytest.raises(Refusal, match=r"Round 1 has started, so 3\.toml cannot go in Round 2"):
        contest.do(ListPuzzles(at="rounds.2", slots=(Slot(puzzle=3), Slot(puzzle=4))), SERVER)


def test_the_desk_can_take_a_finish_back_after_a_cover_disagreed_with_it():
    contest = Contest()
    contest.send("start", round="1")
    contest.wait(20 * MINUTE)
    contest.send("declare_finished", round="1", entrant=1)
    contest.send("enter_finish_time", round="1", entrant=1, time="15:00")
    contest.send("settle_finish_time", round="1", entrant=1, accept=False)
    for _ in range(3):
        desk = rounds_view(contest.state, DIRECTOR, "1")["round"]["desks"][0]
        contest.send("undo", step=desk["undo_finish"])
    assert not contest.state.rounds["1"].booklet(1).used
