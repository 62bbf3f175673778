import json

import pytest

from display.views.bulletin import bulletin, latest_bulletin, paced_bulletin
from display.views.roles import Running, view_for
from judge.catalogue import EVENTS
from judge.engine.actors import PUBLIC
from judge.refusal import Refusal
from judge.state import fold
from tests.judge.contest import TEAMS, Contest
from tests.judge.playoff.test_playoff import SCORES, drawn, play, set_up
from tests.judge.race import DIRECTOR, MINUTE


def score(contest, key, entrant, *right):
    marks = dict.fromkeys(right, "right")
    contest.send("enter_marks", round=key, entrant=entrant, marks=marks)


def frozen(**options):
    """Competitors 1 to 4 have 100, 80, 70 and 50. Round 2 has ended since the freeze."""
    contest = Contest(**options)
    for key in "12":
        contest.send("start", round=key)
        contest.wait(60 * MINUTE)
        if key == "1":
            for entrant, right in enumerate([(1, 2, 3), (2, 3), (1, 3), (3,)], 1):
                score(contest, "1", entrant, *right)
            contest.send("freeze_standings")
    return contest


def public(contest):
    view = view_for(contest.state, PUBLIC, contest.now, Running())
    assert latest_bulletin(contest.state) == bulletin(contest.state)
    return view, bulletin(contest.state).body


def steps(contest, key="overall"):
    table = next(it for it in public(contest)[0]["show"]["tables"] if it["key"] == key)
    return [(it["place"], [winner["id"] for winner in it["winners"]]) for it in table["steps"]]


def test_nothing_public_tells_an_unrevealed_place():
    one, other = frozen(), frozen()
    score(one, "2", 2, 4)
    score(other, "2", 1, 1, 2)
    for contest in (one, other):
        contest.send("reveal_place", table="overall", place=3)
    assert steps(one) == [(3, [3])]
    assert public(one) == public(other)
    for contest in (one, other):
        contest.send("reveal_place", table="overall", place=2)
    assert (steps(one)[-1], steps(other)[-1]) == ((2, [1]), (2, [2]))
    for contest in (one, other):
        contest.undo("place_revealed")
    assert public(one) == public(other)


def test_places_come_in_order_once_each_and_a_tie_comes_together():
    contest = frozen()
    score(contest, "2", 3, 1)
    contest.send("reveal_place", table="overall", place=4)
    assert contest.send("reveal_place", table="overall", place=4) == []
    with pytest.raises(Refusal, match="place 3 is the next"):
        contest.send("reveal_place", table="overall", place=1)
    contest.send("reveal_place", table="overall", place=3)
    assert steps(contest) == [(4, [4]), (2, [2, 3])]
    assert contest.send("reveal_place", table="overall", place=2) == []
    with pytest.raises(Refusal, match="undo the later change first"):
        contest.send("undo", step="place_revealed-1")
    told = view_for(contest.state, DIRECTOR, contest.now, Running())["history"]
    assert [bool(it["why_not"]) for it in told[:2]] == [False, True]
    stored = [
        it._replace(event=EVENTS[it.event.kind].model_validate_json(it.event.model_dump_json()))
        for it in contest.log
    ]
    assert fold(stored).show == contest.state.show


def test_a_correction_in_the_ceremony_stops_it_and_shows_nothing():
    contest = frozen()
    contest.send("reveal_place", table="overall", place=3)
    before = public(contest)
    score(contest, "2", 3, 4)
    assert public(contest) == before
    with pytest.raises(Refusal, match="place 3 has changed"):
        contest.send("reveal_place", table="overall", place=2)


def test_each_award_has_its_own_field():
    contest = frozen()
    for entrant in (9, 10, 11, 12):  # The B-team
        score(contest, "2", entrant, 1, 2, 3, 4)
    score(contest, "1", 9, 1)
    expected = {"overall": 9, "official": 1, "teams": TEAMS[0], "category:over 50": 2}
    for key, winner in expected.items():
        contest.send("reveal_place", table=key, place=1)
        assert steps(contest, key) == [(1, [winner])]


def test_a_podium_needs_results_and_the_individual_one_its_play_off():
    for contest, table, place, cause in [
        (Contest(), "overall", 1, "no results yet"),
        (frozen(), "overall", 10, "8 share that place"),
        (frozen(), "category:tall", 1, "no table"),
        (drawn(), "official", 1, "not decided"),
    ]:
        with pytest.raises(Refusal, match=cause):
            contest.send("reveal_place", table=table, place=place)
    contest = drawn()
    for heat, *finishers in (("first", 9), ("second", 9), ("final", 9, 3, 1)):
        play(contest, heat, *finishers)
    for place in (3, 2, 1):
        contest.send("reveal_place", table="official", place=place)
    assert steps(contest, "official") == [(3, [1]), (2, [3]), (1, [9])]


def test_a_frozen_ladder_shows_only_the_heats_that_the_stage_has_had():
    swapped = (SCORES[1], SCORES[0], *SCORES[2:])
    one, other = Contest(set_up()), Contest(set_up(swapped))
    for contest in (one, other):
        contest.send("freeze_standings")
        undrawn = public(contest)[1]
        contest.send("draw_playoff", despite_warnings=True)
        assert public(contest)[1] == undrawn
        contest.send("open_puzzles", heat="first")
        contest.send("open_puzzles", heat="final")
    assert public(one) == public(other)
    stages = json.loads(public(one)[1])["ladder"]["stages"]
    assert [len(it["heats"][0]["seats"]) for it in stages] == [4, 0, 0]
    for contest in (one, other):
        contest.send("reveal_standings")
    assert public(one)[0]["show"]["edition"] != public(other)[0]["show"]["edition"]


def test_large_standings_are_worked_out_once_a_tick():
    contest = frozen(kinds="A" * 30)
    contest.send("reveal_standings")
    before = paced_bulletin(contest.state, 1)
    score(contest, "2", 5, 1)
    assert latest_bulletin(contest.state) != before
    assert paced_bulletin(contest.state, 1) is before
    assert paced_bulletin(contest.state, 2) == bulletin(contest.state)


def test_bad_cues_and_announcements_are_refused_with_the_cause():
    contest = Contest()
    for kind, fields, cause in [
        ("announce", {"text": " \n"}, "some words"),
        ("announce", {"text": "x" * 201}, "200"),
        ("announce", {"text": "Lunch", "for_ms": 0}, "at least 1 s"),
        ("cue_scene", {"scene": "podium", "table": "tall"}, "no table"),
    ]:
        with pytest.raises(Refusal, match=cause):
            contest.send(kind, **fields)
