"""Totals under each kind of rule, worked out by hand."""

from decimal import Decimal
from fractions import Fraction

import pytest

from display.views.bulletin import bulletin
from display.views.examples import examples_view
from display.views.preview import preview_view
from display.views.standings import standings_view, tables
from hall.paper.export.formats import FORMATS
from hall.paper.export.publication import Publication
from hall.paper.printing.slips import score_slips
from hall.paper.printing.wording import seated
from judge.catalogue import parse_command
from judge.engine.actors import SERVER
from judge.marking.finalising import expected
from judge.playoff.qualifying import qualifying_table, workings
from judge.refusal import Refusal
from judge.results.freeze import published
from judge.results.standings import results
from judge.results.working import working
from judge.rounds.plan import Item, RoundPlan
from judge.setup.programme import SetPuzzle
from judge.setup.puzzles import ListPuzzles, Slot
from judge.state import fold
from tests.judge.contest import TEAMS, Contest, plan
from tests.judge.race import DIRECTOR, MINUTE

WORTH = (10, 20, 40, 80)


def season(rounds=3, points=None, **rules):
    """Any multiple of ten up to 150 can be scored in each round."""
    whole, size = plan(), len(WORTH)
    plans = [
        RoundPlan(
            id=str(n + 1),
            name=f"Round {n + 1}",
            length_ms=MINUTE,
            items=[Item(puzzle=n * size + k, points=it) for k, it in enumerate(WORTH, 1)],
        )
        for n in range(rounds)
    ]
    puzzles = [
        SetPuzzle(number=n, file=f"{n}.toml", genre="tapa", title="Tapa", fingerprint="a", text="")
        for n in range(1, rounds * size + 2)
    ]
    people = [
        it.model_copy(update={"points": (points or {}).get(it.number)}) for it in whole.competitors
    ]
    changes = {"rounds": plans, "puzzles": puzzles, "competitors": people}
    contest = Contest(whole.model_copy(update=changes))
    contest.send("set_totals", settings=rules)
    return contest


def score(contest, key, entrant, points):
    marks = {n: "right" if points // it % 2 else "wrong" for n, it in enumerate(WORTH, 1)}
    contest.send("enter_marks", round=str(key), entrant=entrant, marks=marks)


def play(contest, key, scores):
    contest.send("start", round=str(key))
    contest.wait(2 * MINUTE)
    for entrant, points in scores.items():
        score(contest, key, entrant, points)


def top(contest, count=3, teams=False):
    table = results(contest.state)
    rows = table.teams if teams else table.competitors
    return [(it.entrant, it.total) for it in rows[:count]]


def how(contest, entrant):
    table = results(contest.state)
    rows = (*table.competitors, *table.teams)
    return working(table, next(it for it in rows if it.entrant == entrant))


def cut(contest, key):
    contest.send("make_cut", round=str(key), despite_warnings=True)


def playing(contest, key):
    return [it.number for it in seated(contest.state, contest.state.rounds[str(key)])]


def add_playoff(contest, **settings):
    contest.send("set_playoff", settings={"format": "heat", "qualifiers": 2, **settings})
    slots = [Slot(puzzle=len(contest.state.puzzles))]
    contest.do(ListPuzzles(at="playoff.heats.final", slots=slots), SERVER)


def test_points_are_carried_in_from_qualifying():
    contest = season(points={1: Decimal(45), 2: Decimal(200)}, carried_in="0.5")
    play(contest, 1, {1: 100, 2: 10, 3: 120})
    assert top(contest) == [(1, Fraction("122.5")), (3, 120), (2, 110)]
    assert how(contest, 1) == "22.5 carried in + R1 100 = 122.5."
    assert top(contest, 1, teams=True) == [(TEAMS[0], Fraction("352.5"))]


def test_some_are_compensated_at_once_and_it_is_previewed_and_undone():
    contest = season()
    play(contest, 1, {1: 100, 2: 90, 5: 80})
    wish = {"entrants": [2, 5], "points": "12.5", "reason": "A faint print"}
    command = parse_command({"kind": "adjust_totals", **wish})
    shown, _ = preview_view(contest.state, command, DIRECTOR, contest.now)
    assert command.is_ruling(contest.state) and shown["decisive"]
    assert shown["moves"][0]["total"] == ["90", "102.5"]
    contest.do(command)
    contest.send("adjust_totals", entrants=[TEAMS[0]], points=-20, reason="Late")
    assert top(contest) == [(2, Fraction("102.5")), (1, 100), (5, Fraction("92.5"))]
    assert how(contest, TEAMS[0]) == (
        "R1 190 - 20 (Late) + 12.5 (Competitor 2: A faint print) = 182.5."
    )
    contest.undo("adjust_totals")
    contest.undo("adjust_totals")
    assert top(contest) == [(1, 100), (2, 90), (5, 80)] and results(contest.state).plain
    for fault, cause in (
        ({"reason": " "}, "needs a reason"),
        ({"entrants": [2, 2]}, "twice"),
        ({"entrants": [99]}, "no competitor or team 99"),
    ):
        with pytest.raises(Refusal, match=cause):
            contest.send("adjust_totals", **wish | fault)


def test_the_best_six_of_eight_rounds():
    contest = season(8, best_rounds=6)
    for key, points in enumerate((80, 30, 100, 60, 90, 20, 70, 50), 1):
        play(contest, key, {1: points, 2: 70} | ({3: 150} if key < 3 else {}))
    assert top(contest) == [(1, 450), (2, 420), (3, 300)]
    assert how(contest, 1).endswith("R8 50 = 450. Not counted: R2 30, R6 20.")
    assert top(contest, 1, teams=True) == [(TEAMS[0], 1170)]


def test_rounds_are_scaled_to_the_best_who_is_not_disqualified_and_then_weighted():
    contest = season(scale_to=100, weights={"2": "1.5"})
    play(contest, 1, {1: 30, 2: 20, 3: 10, 4: 150})
    play(contest, 2, {1: 10, 2: 80})
    contest.send("disqualify", entrant=4)
    assert top(contest) == [
        (2, Fraction("216.67")),
        (1, Fraction("118.75")),
        (3, Fraction("33.33")),
    ]
    assert how(contest, 2) == "R1 66.67 (scored 20) + R2 150 (scored 80) = 216.67."
    contest.send("set_totals", settings={"decimals": 0})
    assert top(contest, 2) == [(2, 217), (1, Fraction("119.5"))]  # 12.5 goes up to 13.
    play(contest, 3, {1: 0})
    assert top(contest, 1) == [(2, 217)]


def test_a_team_counts_its_best_members():
    contest = season(best_members=2)
    play(contest, 1, {1: 10, 2: 50, 3: 40, 4: 30, 5: 100})
    play(contest, 2, {1: 60})
    assert top(contest, 2, teams=True) == [(TEAMS[0], 120), (TEAMS[1], 100)]
    assert how(contest, TEAMS[0]).endswith("= 120. Not counted: Competitor 3, Competitor 4.")


def test_only_the_best_play_on_and_the_rest_rank_below_them():
    contest = season(cuts={"2": 3, "3": 2})
    with pytest.raises(Refusal, match="Round 1 has not ended"):
        cut(contest, 2)
    play(contest, 1, {9: 150, 1: 100, 2: 90, 3: 80, 4: 80, 5: 70, 10: 60})
    with pytest.raises(Refusal, match="make the cut before Round 2 first"):
        contest.send("start", round="2")
    with pytest.raises(Refusal, match="still provisional: Round 1"):
        contest.send("make_cut", round="2")
    cut(contest, 2)
    # 3 and 4 tie for the last place, and 9 is unofficial.
    assert playing(contest, 2) == playing(contest, 3) == [1, 2, 3, 4, 9]
    assert {it[0] for it in expected(contest.state, contest.state.rounds["2"])} == {1, 2, 3, 4, 9}
    play(contest, 2, {3: 50, 1: 10})
    with pytest.raises(Refusal, match="no competitor 5"):
        score(contest, 2, 5, 10)
    cut(contest, 3)
    assert playing(contest, 3) == [1, 3, 9]
    contest.send("adjust_totals", entrants=[5], points=500, reason="An error")
    assert [it for it, _ in top(contest, 7)] == [9, 3, 1, 2, 4, 5, 10]
    assert how(contest, 5).endswith("= 570. Cut before Round 2.")
    add_playoff(contest)
    assert [it.competitor for it in qualifying_table(contest.state)] == [3, 1]
    assert results(fold(contest.log)) == results(contest.state)


def test_a_cut_follows_corrections_until_play_goes_on_and_then_stands():
    contest = season(cuts={"2": 2})
    play(contest, 1, {1: 100, 2: 90, 3: 80})
    cut(contest, 2)
    score(contest, 1, 3, 120)
    with pytest.raises(Refusal, match="changed since the cut"):
        contest.send("start", round="2")
    cut(contest, 2)
    contest.send("start", round="2")
    score(contest, 1, 2, 150)
    assert playing(contest, 2) == [1, 3]
    for attempt in (
        lambda: cut(contest, 2),
        lambda: contest.undo("cut_made"),
        lambda: contest.undo("revised"),
        lambda: contest.send("set_totals", settings={"cuts": {"2": 3}}),
        lambda: contest.send("move_list", at="rounds.1", place=2),
    ):
        with pytest.raises(Refusal, match="cut"):
            attempt()
    assert [it for it, _ in top(contest)] == [3, 1, 2]


def test_a_tie_break_parts_a_tie_at_the_cut():
    contest = season(cuts={"3": 1})
    contest.send("set_tie_breaks", tie_breaks=["last_round"])
    play(contest, 1, {1: 100, 2: 90})
    play(contest, 2, {1: 10, 2: 20})
    cut(contest, 3)
    assert playing(contest, 3) == [2]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"cuts": {"2": 13}}, "there are only 12"),
        ({"cuts": {"1": 4}}, "no round comes before it"),
        ({"cuts": {"2": 4, "3": 4}}, "an earlier one has left only 4"),
        ({"cuts": {"2": 1}}, "the play-off needs 2"),
        ({"weights": {"9": 2}}, "names a round '9'"),
        ({"best_rounds": 4}, "play only 3"),
        ({"best_members": 5}, "the largest team has 4"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(settings, cause):
    contest = season()
    add_playoff(contest)
    with pytest.raises(Refusal, match=cause):
        contest.send("set_totals", settings=settings)


def test_a_rule_has_an_example_and_a_change_after_marking_is_previewed():
    contest = season()
    play(contest, 1, {1: 50})
    command = parse_command({"kind": "set_totals", "settings": {"scale_to": 100, "best_rounds": 2}})
    examples = examples_view(contest.state, command)["examples"]
    assert examples["totals.scale_to"].endswith("Where the best is 700, 450 counts 64.29.")
    assert examples["totals.best_rounds"].endswith("Rounds with 80, 30, 100, 60 give 180.")
    shown, _ = preview_view(contest.state, command, DIRECTOR, contest.now)
    assert shown["decisive"] and shown["moves"][0]["total"] == ["50", "100"]
    with pytest.raises(Refusal, match="on the Setup page"):
        contest.do(command, SERVER)


def test_standings_exports_slips_and_seeding_show_the_same_working():
    contest = season(points={1: Decimal(5)}, carried_in=1, weights={"2": 2}, best_rounds=2)
    for key, points in enumerate((30, 20, 10), 1):
        play(contest, key, {1: points, 2: 10})
    contest.send("adjust_totals", entrants=[1], points=-1, reason="Late")
    add_playoff(contest)
    state = contest.state
    said = "5 carried in + R1 30 + R2 40 (scored 20) - 1 (Late) = 74. Not counted: R3 10."
    by_key = {it.key: it for it in tables(results(state))}
    assert by_key["overall"].headings[-3:] == ["Not counted", "Carried in", "Adjusted"]
    assert by_key["overall"].rows()[0][5:] == [74, 30, 40, 10, -10, 5, -1]
    assert by_key["working"].rows()[0][-1] == workings(state, [1])[1] == said
    assert score_slips(state, state.rounds["3"], 1)[0][0].heading.note.endswith(said)
    files = {k: v for make in FORMATS.values() for k, v in make(Publication.of(state)).items()}
    for name in ("csv/working.csv", "standings.json", "site/working.html"):
        assert said.encode() in files[name]
    contest.send("set_playoff", settings={"best_rounds": 1})
    assert qualifying_table(state)[0].points == 44


def test_a_freeze_hides_later_rules_adjustments_cuts_and_best_scores():
    contest = season(scale_to=100, cuts={"2": 2})
    play(contest, 1, {1: 100, 2: 50})
    contest.send("freeze_standings")

    def public():
        shown = published(contest.state)
        views = [standings_view("", shown, True, it.key) for it in tables(shown)]
        slip = score_slips(contest.state, contest.state.rounds["1"], 2)[0][0]
        return views, bulletin(contest.state).body, slip, Publication.of(contest.state).rules

    before = public()
    score(contest, 1, 3, 150)
    contest.send("adjust_totals", entrants=[2], points=5, reason="A faint print")
    contest.send("set_totals", settings={"weights": {"1": 2}})
    cut(contest, 2)
    assert public() == before
    contest.send("reveal_standings")
    assert public() != before
