import copy

import pytest

from display.views.preview import preview_view
from display.views.queries import queries_view
from display.views.trace import trace_view
from judge.engine.actors import SERVER, Actor, Role
from judge.engine.fold import preview
from judge.engine.undo import Undo
from judge.marking.corrections import CorrectPuzzle
from judge.marking.queries import open_queries
from judge.refusal import Refusal
from judge.results.round_score import round_score
from judge.results.standings import results
from judge.state import fold
from tests.judge.contest import TEAMS, Contest
from tests.judge.race import DIRECTOR, MINUTE

JUDGE = Actor(Role.JUDGE, "Judge")


class Desk(Contest):
    """Round 1 is finalised. 1 finished with ten minutes left, and only 2 has the last one right."""

    def __init__(self, returned=True):
        super().__init__()
        self.send("start", round="1")
        self.wait(20 * MINUTE)
        self.send("declare_finished", round="1", entrant=1)
        self.wait(10 * MINUTE)
        for n in self.state.competitors:
            marks = {1: "right", 2: "right", 3: "right" if n == 2 else "wrong"}
            self.send("enter_marks", round="1", entrant=n, marks=marks)
        self.send("finalise_round", round="1")
        for n, team in enumerate(TEAMS):
            self.send("grant_access", role="captain", label="C", team=team, token_hash=f"{n}" * 64)
        self.captain, self.rival = self.state.grants[1].actor, self.state.grants[2].actor
        if returned:
            self.send("return_booklets", JUDGE, round="1")

    def ask(self, actor=None, entrant=1, item=3):
        fields = {"round": "1", "entrant": entrant, "item": item, "text": "It is right"}
        self.send("raise_query", actor or self.captain, **fields)

    def correct(self, remedy, **fields):
        self.send("correct_puzzle", round="1", item=3, remedy=remedy, reason="Why", **fields)

    def totals(self):
        return [round_score(self.state.rounds["1"], n).total for n in (1, 2, 3)]


def test_returning_the_booklets_starts_the_time_for_queries():
    desk = Desk(returned=False)
    with pytest.raises(Refusal, match="has not gone back"):
        desk.ask()
    with pytest.raises(Refusal, match="finalise it first"):
        desk.send("return_booklets", round="2")
    desk.wait(500 * MINUTE)
    desk.send("return_booklets", round="1")
    desk.wait(60 * MINUTE)
    desk.ask()
    desk.wait(1)
    for actor in (desk.captain, JUDGE):
        with pytest.raises(Refusal, match="time for that is over"):
            desk.ask(actor, entrant=3)
    desk.ask(DIRECTOR, entrant=3)
    assert [query.entrant for query in open_queries(desk.state)] == [1, 3]


def test_a_finalised_round_is_provisional_while_a_query_or_a_late_page_is_open():
    desk = Desk()

    def provisional():
        return results(desk.state).rounds[0].provisional

    assert not provisional()
    desk.ask()
    assert provisional()
    desk.send("decide_query", query=1, uphold=False, text="It is wrong")
    assert not provisional()
    desk.send("file_page", SERVER, picture="a" * 64, found=[("", 1, 1, ["correct"])])
    assert provisional()
    desk.send("set_page_aside", scan=1)
    assert not provisional()


def test_a_captain_acts_for_one_team():
    desk = Desk()
    with pytest.raises(Refusal, match="not yours"):
        desk.ask(desk.rival)
    desk.ask()
    with pytest.raises(Refusal, match="you have no query 1"):
        desk.send("withdraw_query", desk.rival, query=1)
    with pytest.raises(Refusal, match="already about that puzzle"):
        desk.ask()
    desk.send("withdraw_query", desk.captain, query=1)
    assert not open_queries(desk.state)
    with pytest.raises(Refusal, match="must name one of the teams"):
        desk.send("grant_access", role="captain", label="C", token_hash="f" * 64)


def test_the_directors_decision_is_final():
    desk = Desk()
    desk.ask()
    desk.wait(90 * MINUTE)  # A slow answer leaves the captain time to appeal.
    desk.send("answer_query", JUDGE, query=1, agree=False, text="A cell is wrong")
    assert not open_queries(desk.state)
    with pytest.raises(Refusal, match="rejected by Judge"):
        desk.send("answer_query", Actor(Role.JUDGE, "Other"), query=1, agree=True, text="Yes")
    desk.send("appeal_query", desk.captain, query=1, text="Look again")
    assert open_queries(desk.state)
    desk.send("decide_query", query=1, uphold=False, text="No")
    for again in (
        lambda: desk.send("appeal_query", desk.captain, query=1, text="Again"),
        lambda: desk.send("decide_query", query=1, uphold=True, text="Yes"),
        lambda: desk.ask(DIRECTOR),
    ):
        with pytest.raises(Refusal, match="that is final"):
            again()


def test_a_query_stays_open_until_its_mark_is_corrected():
    desk = Desk()
    desk.ask()
    desk.send("answer_query", JUDGE, query=1, agree=True, text="It is right")
    with pytest.raises(Refusal, match="correct it first"):
        desk.send("decide_query", query=1, uphold=True, text="Yes")
    assert open_queries(desk.state)
    desk.correct("rejudge", marks={1: "right"})
    desk.send("decide_query", query=1, uphold=True, text="Yes")
    assert not open_queries(desk.state)
    assert fold(desk.log) == desk.state


@pytest.mark.parametrize(
    ("remedy", "marks", "totals"),
    [
        ("rejudge", {1: "right"}, [250, 100, 50]),
        ("rejudge", {1: "minor"}, [162.5, 100, 50]),
        ("void", {}, [200, 50, 50]),
        ("credit", {}, [250, 100, 100]),
    ],
)
def test_a_correction_is_previewed_then_applied_and_undone(remedy, marks, totals):
    desk = Desk()
    command = CorrectPuzzle(round="1", item=3, remedy=remedy, marks=marks, reason="Why")
    for step, expected in ((command, totals), (Undo(step="puzzle_corrected-1"), [50, 100, 50])):
        before = copy.deepcopy(desk.state)
        assert (
            preview(desk.state, step, DIRECTOR, desk.now, lambda _: desk.totals()).after == expected
        )
        assert desk.state == before
        desk.do(step)
        assert desk.totals() == expected


def test_corrections_that_overlap_are_undone_newest_first():
    desk = Desk()
    desk.correct("void")
    desk.correct("credit")
    desk.correct("rejudge", marks={3: "right"})
    with pytest.raises(Refusal, match="undo the later change first"):
        desk.send("undo", step="puzzle_corrected-1")
    desk.send("undo", step="puzzle_corrected-2")
    assert desk.totals() == [200, 50, 50]
    desk.send("undo", step="puzzle_corrected-1")
    assert desk.totals() == [50, 100, 100]


def test_a_query_about_the_time_is_upheld_only_once_that_has_changed():
    desk = Desk()
    desk.ask(item=None)
    with pytest.raises(Refusal, match="the time and marks are as they were"):
        desk.send("decide_query", query=1, uphold=True, text="Yes")
    desk.send("enter_finish_time", round="1", entrant=1, time="18:00")
    desk.send("decide_query", query=1, uphold=True, text="Yes")
    assert not open_queries(desk.state)
    desk.undo("finish_recorded")
    assert [it.number for it in open_queries(desk.state)] == [1]
    traced = trace_view(desk.state, desk.captain, desk.state.rounds["1"], 1)["steps"]
    assert [it["text"].replace("Competitor 1, Round 1: ", "") for it in traced] == [
        "finished at 20:00",
        "finished at 18:00",
        "Undone: finished at 18:00",
    ]


def test_an_upheld_query_follows_its_correction():
    desk = Desk()
    desk.ask()
    stage = lambda: queries_view(desk.state, desk.captain)["queries"][0]["stage"]  # noqa: E731
    desk.correct("rejudge", marks={1: "right"})
    desk.send("decide_query", query=1, uphold=True, text="Yes")
    shown, _ = preview_view(desk.state, Undo(step="puzzle_corrected-1"), DIRECTOR, desk.now)
    assert "Query 1: reopened (was upheld)." in shown["changes"]
    desk.undo("puzzle_corrected")
    assert stage() == "reopened"
    desk.correct("credit")
    assert stage() == "upheld"
    desk.undo("puzzle_corrected")
    desk.send("decide_query", query=1, uphold=False, text="It was wrong after all")
    assert (stage(), open_queries(desk.state)) == ("dismissed", [])
