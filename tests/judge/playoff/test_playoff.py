from decimal import Decimal

import pytest

from display.views.playoffs import playoff_view
from display.views.race import current_heat
from display.views.roles import Running, view_for
from judge.engine.actors import PUBLIC, SERVER, Actor, Role
from judge.playoff.plan import HeatSettings, PlayoffPlan, Stage
from judge.playoff.qualifying import Result, ranked
from judge.refusal import Refusal
from judge.state import fold
from tests.judge.contest import Contest, plan
from tests.judge.race import MINUTE

SCORES = (4120, 4060, 3970, 3735, 3623, 3530, 3456, 3423, 3371, 3350, 3300, 3200)


def stage(key, best_seed=1, finishers=1):
    settings = HeatSettings(
        finishers=finishers, minute_ms=MINUTE, countdown_ms=0, late_tap_ms=5000, outage_ms=MINUTE
    )
    return Stage(id=key, name=key.title(), settings=settings, puzzles=(1,), best_seed=best_seed)


LADDER = PlayoffPlan(
    format="ladder",
    qualifiers=10,
    spread_s=600,
    stages=(stage("first", 7), stage("second", 4), stage("final", 1, 3)),
)


def set_up(scores=SCORES, kinds="AAA", **changes):
    if scores:
        rows = (Result(f"Competitor {n}", Decimal(it), n) for n, it in enumerate(scores, 1))
        changes["table"] = ranked(rows)
    return plan(kinds).model_copy(update={"playoff": LADDER.model_copy(update=changes)})


def drawn(*scores, **changes):
    contest = Contest(set_up(*scores, **changes))
    contest.send("draw_playoff", despite_warnings=True)
    return contest


def starts(contest, heat):
    return {n: lane.start_ms for n, lane in contest.state.heats[heat].lanes.items()}


def play(contest, heat, *finishers):
    contest.send("start", heat=heat)
    contest.wait(10 * MINUTE)
    for number in finishers:
        contest.send("raise_hand", heat=heat, competitor=number)
        contest.send("decide_sheet", attempt=len(contest.state.attempts), correct=True)
        contest.wait(MINUTE)


def view(contest):
    return playoff_view(contest.state, contest.now)


def test_the_ladder_of_2014_from_the_draw_to_the_final_ranking():
    contest = drawn()
    assert starts(contest, "first") == {7: 0, 8: 25_714, 9: 66_234, 10: 82_597}
    with pytest.raises(Refusal, match="waits for the winner of First"):
        contest.send("start", heat="second")
    play(contest, "first", 10)
    assert starts(contest, "second") == {4: 0, 5: 87_273, 6: 159_740, 10: 217_403}
    play(contest, "second", 10)
    assert starts(contest, "final") == {1: 0, 2: 46_753, 3: 116_883, 10: 300_000}
    assert contest.state.playoff.ranking(contest.state.heats) == {}
    play(contest, "final", 2, 10, 1)
    order = (2, 10, 1, 3, 4, 5, 6, 7, 8, 9)
    assert contest.state.playoff.ranking(contest.state.heats) == {
        n: place for place, n in enumerate(order, 1)
    }
    assert fold(contest.log) == contest.state


def test_an_overrule_changes_who_goes_up_until_the_next_heat_starts():
    contest = drawn()
    contest.send("start", heat="first")
    contest.wait(5 * MINUTE)
    for attempt, number, correct in ((1, 7, False), (2, 8, True)):
        contest.send("raise_hand", heat="first", competitor=number)
        contest.send("decide_sheet", attempt=attempt, correct=correct)
        contest.wait(MINUTE)
    assert 8 in starts(contest, "second")
    contest.send("overrule", attempt=1, correct=True)
    assert list(starts(contest, "second")) == [4, 5, 6, 7]
    contest.send("start", heat="second")
    contest.send("overrule", attempt=1, correct=False)
    assert list(starts(contest, "second")) == [4, 5, 6, 7]
    assert [it["upset"] for it in view(contest)["heats"]] == [False, True, False]
    with pytest.raises(Refusal, match="draw stands"):
        contest.send("draw_playoff")
    with pytest.raises(Refusal, match="has started"):
        contest.do(set_up(spread_s=300), SERVER)
    with pytest.raises(Refusal, match="each heat must keep a puzzle"):
        contest.do(set_up().model_copy(update={"playoff": None}), SERVER)


def marked():
    """Competitor n has 10 * (13 - n) points, in a round of twelve puzzles worth 10 each."""
    whole = set_up(None)
    item = whole.rounds[0].items[0]
    items = tuple(item.model_copy(update={"points": 10, "part": n}) for n in range(12))
    round_ = whole.rounds[0].model_copy(update={"items": items})
    contest = Contest(whole.model_copy(update={"rounds": (round_,)}))
    contest.send("start", round="1")
    contest.wait(31 * MINUTE)
    for n in range(1, 13):
        marks = {k: "right" if k <= 13 - n else "wrong" for k in range(1, 13)}
        contest.send("enter_marks", round="1", entrant=n, marks=marks)
    return contest


def test_the_draw_warns_of_provisional_rounds_and_open_queries():
    contest = marked()
    with pytest.raises(Refusal, match="Still provisional: Round 1"):
        contest.send("draw_playoff")
    contest.send("finalise_round", round="1")
    contest.send("return_booklets", round="1")
    contest.send("raise_query", round="1", entrant=11, item=3, text="It is right.")
    with pytest.raises(Refusal, match=r"1 query is still open\. There is still time"):
        contest.send("draw_playoff")


def test_an_appeal_that_changes_tenth_place_is_shown_and_must_be_drawn_again():
    contest = marked()
    contest.send("finalise_round", round="1")
    contest.send("draw_playoff")
    for item in (3, 4, 5):
        fields = {"item": item, "remedy": "rejudge", "marks": {11: "right"}}
        contest.send("correct_puzzle", round="1", reason="Appeal", **fields)
    changes = view(contest)["changes"]
    assert "Competitor 10 no longer plays." in changes
    assert "Competitor 2: Final, desk 2, at 1:15, in place of Final, desk 2, at 1:06.67." in changes
    with pytest.raises(Refusal, match="draw the play-off again"):
        contest.send("start", heat="first")
    contest.send("draw_playoff")
    assert starts(contest, "first") == {7: 0, 8: 75_000, 11: 75_000, 9: 150_000}


@pytest.mark.parametrize(
    ("rule", "final", "first"),
    [("move-up", [1, 3, 4], [8, 9, 10, 11]), ("none", [1, 3], [7, 8, 9, 10])],
)
def test_a_qualifier_who_withdraws_is_replaced_by_the_rule(rule, final, first):
    contest = drawn(replacement=rule)
    contest.send("withdraw_qualifier", competitor=2)
    contest.send("draw_playoff")
    assert (list(starts(contest, "final")), list(starts(contest, "first"))) == (final, first)


@pytest.mark.parametrize("above", [3, 6, 10])
def test_a_tie_across_the_cut_or_between_heats_needs_the_director(above):
    contest = Contest(set_up((*SCORES[:above], SCORES[above - 1], *SCORES[above + 1 :])))
    with pytest.raises(Refusal, match="are tied"):
        contest.send("draw_playoff")
    with pytest.raises(Refusal, match="exactly those"):
        contest.send("break_seeding_tie", order=[above, 12])
    contest.send("break_seeding_tie", order=[above + 1, above])
    contest.send("draw_playoff")
    assert contest.state.playoff.draw.seats[above - 1].competitor == above + 1


def test_first_equal_to_tenth_starts_everyone_together():
    contest = Contest(set_up((50,) * 10))
    contest.send("break_seeding_tie", order=list(range(10, 0, -1)))
    contest.send("draw_playoff", despite_warnings=True)
    assert starts(contest, "final") == {10: 0, 9: 0, 8: 0}


def test_the_unofficial_and_the_disqualified_do_not_qualify():
    contest = Contest(set_up(range(90, 74, -1), "BAAA"))
    contest.send("disqualify", entrant=5, reason="Rule 1.5")
    contest.send("draw_playoff")
    assert [it.competitor for it in contest.state.playoff.draw.seats] == list(range(6, 16))


def test_a_draw_does_not_give_frozen_standings_away():
    contest = drawn()
    contest.send("freeze_standings")
    for actor in (PUBLIC, Actor(Role.PROCTOR), Actor(Role.STATION)):
        assert view_for(contest.state, actor, contest.now, Running())["heat"] is None
    contest.send("open_puzzles", heat="first")
    assert view_for(contest.state, PUBLIC, contest.now, Running())["heat"]["id"] == "first"


def test_the_grand_prix_measures_from_tenth_place_whoever_plays():
    stages = (stage("final", 1, 3),)
    contest = Contest(set_up(format="heat", spread_s=120, reference_place=10, stages=stages))
    for absent in (1, 10):
        contest.send("withdraw_qualifier", competitor=absent)
    contest.send("draw_playoff")
    found = starts(contest, "final")
    assert (len(found), found[2], found[11], found[12]) == (10, 9000, 128_000, 143_000)


def test_a_bracket_gives_byes_and_walkovers_and_ranks_by_the_round_reached():
    stages = (stage("quarter"), stage("semi"), stage("final"))
    contest = drawn(format="bracket", qualifiers=6, spread_s=59, stages=stages)
    assert starts(contest, "quarter-2") == {4: 0, 5: 11_200}
    assert "quarter-1" not in contest.state.heats
    assert current_heat(contest.state).id == "quarter-2"
    play(contest, "quarter-2", 5)
    contest.send("withdraw", heat="quarter-4", competitor=3)
    assert starts(contest, "semi-2") == {2: 0, 6: 53_000}
    play(contest, "semi-1", 5)
    play(contest, "semi-2", 2)
    play(contest, "final", 5)
    assert list(contest.state.playoff.ranking(contest.state.heats)) == [5, 2, 1, 6, 3, 4]
