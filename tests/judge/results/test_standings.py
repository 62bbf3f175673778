import random
from decimal import Decimal
from fractions import Fraction

import pytest

from display.views.standings import standings_view
from judge.engine.actors import Actor, Forbidden, Role
from judge.refusal import Refusal
from judge.results.freeze import published
from judge.results.round_score import round_score
from judge.results.standings import results
from judge.rounds.booklet import RIGHT, Booklet, Conduct, Mark, Note, Outcome
from judge.rounds.round import Ruling
from judge.state import fold
from tests.judge.contest import TEAMS, Contest
from tests.judge.playoff import test_playoff as playoff
from tests.judge.rounds import test_team_final as team_final

WORDS = {"r": "right", "w": "wrong"}


def mark(contest, key, entrant, marks):
    marks = {item: WORDS[letter] for item, letter in enumerate(marks, 1)}
    contest.send("enter_marks", round=key, entrant=entrant, marks=marks)


def play(contest, key, marks):
    contest.send("start", round=key)
    contest.wait(61 * 60_000)
    for entrant, letters in marks.items():
        mark(contest, key, entrant, letters)


def played(contest):
    """9 is unofficial, with 200. Then 1 has 100 + 0, 5 has 50 + 50, and 2 has 20 + 10."""
    play(contest, "1", {9: "rrr", 1: "rrr", 5: "wwr", 2: "rww"})
    play(contest, "2", {9: "rrrr", 5: "wrrw", 2: "rwww"})
    return contest


def top(rows, count=4):
    return [(it.entrant, it.total, it.rank, it.official_rank) for it in rows[:count]]


def test_ties_share_a_rank_and_the_unofficial_are_ranked_overall_only():
    rows = results(played(Contest()).state).competitors
    assert top(rows) == [(9, 200, 1, None), (1, 100, 2, 1), (5, 100, 2, 1), (2, 30, 4, 3)]
    assert rows[2].rounds == {"1": 50, "2": 50}


@pytest.mark.parametrize(
    ("tie_breaks", "ranks"),
    [
        (["best_round"], {1: 2, 5: 3}),
        (["last_round"], {1: 3, 5: 2}),
        (["round:1", "last_round"], {1: 2, 5: 3}),
        (["without_bonus"], {1: 2, 5: 2}),
        (["without_bonus", "round:2"], {1: 3, 5: 2}),
    ],
)
def test_tie_breaks_are_tried_in_order(tie_breaks, ranks):
    contest = played(Contest())
    contest.send("set_tie_breaks", tie_breaks=tie_breaks)
    assert {it.entrant: it.rank for it in results(contest.state).competitors[1:3]} == ranks
    with pytest.raises(Refusal, match="'round:9' is no tie-break"):
        contest.send("set_tie_breaks", tie_breaks=["round:9"])


def test_a_quarter_point_separates_and_bonuses_can_break_a_tie():
    contest = Contest()
    play(contest, "1", {})
    play(contest, "2", {2: "wwrw"})
    right = dict.fromkeys((1, 2, 3), RIGHT)
    contest.state.rounds["1"].booklets.update(
        {
            1: Booklet(1, right, finished_ms=28 * 60_000),
            2: Booklet(2, right),
            3: Booklet(3, right | {1: Mark(Outcome.MINOR)}, finished_ms=25 * 60_000),
        }
    )
    contest.send("set_tie_breaks", tie_breaks=["without_bonus"])
    expected = [(3, Fraction("136.25"), 1, 1), (2, 130, 2, 2), (1, 130, 3, 3)]
    assert top(results(contest.state).competitors, 3) == expected


def test_a_team_has_its_members_totals_and_its_own_rounds():
    contest = played(Contest())
    play(contest, "3", {TEAMS[1]: "rww"})
    rows = results(contest.state).teams
    assert top(rows) == [(TEAMS[1], 200, 1, 1), (TEAMS[2], 200, 1, None), (TEAMS[0], 130, 3, 2)]
    assert rows[0].rounds == {"1": 50, "2": 50, "3": 100}


def test_the_disqualified_are_unranked_and_bring_their_team_nothing():
    contest = played(Contest())
    contest.send("disqualify", entrant=1)
    contest.send("disqualify", entrant=TEAMS[1])
    rows = results(contest.state).competitors
    assert top(rows, 3) == [(9, 200, 1, None), (5, 100, 2, 1), (2, 30, 3, 2)]
    assert top(rows[-1:]) == [(1, 100, None, None)]
    teams = top(results(contest.state).teams)
    assert teams == [(TEAMS[2], 200, 1, None), (TEAMS[0], 30, 2, 1), (TEAMS[1], 100, None, None)]


def test_a_running_round_is_not_published():
    contest = played(Contest())
    contest.send("start", round="3")
    contest.state.rounds["3"].booklets[TEAMS[0]] = Booklet(TEAMS[0], {1: RIGHT})
    shown = published(contest.state)
    assert [(it.id, it.provisional) for it in shown.rounds] == [("1", True), ("2", True)]
    assert shown.teams[1].total == 130


def test_a_freeze_holds_through_changes_and_a_restart_until_the_reveal():
    contest = played(Contest())
    before = published(contest.state)
    with pytest.raises(Forbidden):
        contest.send("freeze_standings", Actor(Role.JUDGE, "Judge"))
    contest.send("freeze_standings")
    mark(contest, "2", 1, "rrrr")
    contest.send("disqualify", entrant=9)
    contest.send("set_tie_breaks", tie_breaks=["last_round"])
    assert contest.send("freeze_standings") == []
    assert published(contest.state) == published(fold(contest.log)) == before
    contest.send("reveal_standings")
    assert published(contest.state) == results(contest.state)
    assert top(published(contest.state).competitors, 1) == [(1, 200, 1, 1)]


@pytest.mark.parametrize("seed", range(20))
def test_the_standings_agree_with_each_round_score(seed):
    chance, contest = random.Random(seed), Contest()
    play(contest, "2", {})
    state, round_ = contest.state, contest.state.rounds["2"]
    round_.rulings.update(chance.choice([{}, {}, {1: Ruling.VOID}, {2: Ruling.CREDITED}]))
    marks = [*map(Mark, Outcome), *[RIGHT] * 4, Mark(Outcome.WRONG, Decimal("2.5"))]
    for entrant in state.competitors:
        items = chance.sample(range(1, 5), chance.choice([0, 3, 4, 4]))
        round_.booklets[entrant] = Booklet(
            entrant,
            marks={it: chance.choice(marks) for it in items},
            finished_ms=chance.choice([None, None, 0, 1_234_567]),
            notes={1: Note(Conduct.ZERO, "", "Director", 0)} if chance.random() < 0.1 else {},
        )
    for row in results(state).competitors:
        assert row.total == round_score(round_, row.entrant).total


def test_the_team_final_adds_its_bonus_to_a_team():
    hall = team_final.qualified()
    winner = team_final.A[5]
    hall.say("draw_floor_final")
    hall.say("start_floor_session", session=1)
    team_final.run(hall, winner)
    hall.say("end_floor_session", session=1)
    hall.say("start_floor_session", session=2)
    hall.say("end_floor_session", session=2)
    assert top(published(hall.state).teams, 1) == [(winner, 600 + 22 * 60 + 2800, 1, 1)]


def test_the_final_ranking_follows_the_play_off_and_waits_for_the_reveal():
    contest = playoff.drawn()
    playoff.play(contest, "first", 10)
    playoff.play(contest, "second", 10)
    contest.send("freeze_standings")
    playoff.play(contest, "final", 2, 10, 1)
    assert standings_view("", published(contest.state), True, "final")["table"]["key"] == "overall"
    contest.send("reveal_standings")
    table = standings_view("", published(contest.state), False, "")["table"]
    order = (2, 10, 1, 3, 4, 5, 6, 7, 8, 9, 11)
    expected = [(place, f"Competitor {n}") for place, n in enumerate(order, 1)]
    assert [(row[0], row[2]) for row in table["rows"][:11]] == expected
