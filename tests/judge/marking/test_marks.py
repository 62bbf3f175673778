import hashlib

import pytest

from display.views.history import history
from display.views.preview import preview_view
from hall.paper.export.publication import Publication
from judge.engine.actors import SERVER, Actor, Forbidden, Role
from judge.engine.fold import enact
from judge.marking.finalising import FinaliseRound, obstacles
from judge.marking.marks import MarksEntered
from judge.marking.pages import FilePage, Found
from judge.marking.settling import standing
from judge.playoff.qualifying import qualifying_table
from judge.refusal import Refusal
from judge.results.freeze import published
from judge.results.standings import results
from judge.state import fold
from tests.judge.contest import Contest
from tests.judge.playoff.test_playoff import set_up
from tests.judge.race import DIRECTOR, JUDGE

OTHER = Actor(Role.JUDGE, "Judge 2")
ANSWER = {"round": "1", "entrant": 1, "item": 1}
RIGHT = {1: "right", 2: "right", 3: "right"}


class Desk(Contest):
    def scan(self, *verdicts, puzzle=1, entrant=1, **more):
        picture = hashlib.sha256(str(self.state.seq).encode()).hexdigest()
        found = Found("", puzzle, entrant, verdicts, **more)
        self.do(FilePage(picture=picture, found=(found,)), SERVER)

    def enter(self, marks, actor=JUDGE, entrant=1, **more):
        self.send("enter_marks", actor, round="1", entrant=entrant, marks=marks, **more)

    def stands(self, entrant=1):
        round_ = self.state.rounds["1"]
        booklet = round_.booklets[entrant]
        found = standing(round_, booklet, 1)
        assert 1 not in booklet.marks or booklet.marks[1].outcome == found
        assert (1 in booklet.marks) == (found in ("right", "wrong", "minor", "minor_proposed"))
        assert fold(self.log).rounds["1"].booklets[entrant] == booklet
        return found

    def enter_all(self, but=()):
        for entrant in set(self.state.competitors) - set(but):
            self.enter(RIGHT, entrant=entrant)


@pytest.fixture
def desk():
    return Desk()


@pytest.mark.parametrize(
    ("first", "again", "same_sheet", "stands"),
    [
        ("correct", "correct", True, "right"),
        ("incorrect", "correct", True, "doubtful"),
        ("review", "correct", True, "doubtful"),
        ("correct", "correct", False, "doubled"),
        ("unreadable", "incorrect", False, "wrong"),
        ("unreadable", "unreadable", False, "doubtful"),
    ],
)
def test_two_scans_under_one_code(desk, first, again, same_sheet, stands):
    desk.scan(first)
    desk.scan(again, rescan_of=int(same_sheet))
    assert desk.stands() == stands


def test_one_decision_stands_and_the_other_judge_is_told(desk):
    desk.scan("review")
    desk.send("decide_mark", JUDGE, **ANSWER, mark="right")
    with pytest.raises(Refusal, match="Judge 1 has already judged puzzle 1 right"):
        desk.send("decide_mark", OTHER, **ANSWER, mark="wrong")
    with pytest.raises(Refusal, match="Judge 1 has already"):
        desk.enter({1: "wrong"}, OTHER)
    with pytest.raises(Refusal, match="only Judge 1 or the director"):
        desk.undo("mark_decided", OTHER)
    assert desk.stands() == "right"
    desk.undo("mark_decided", JUDGE)
    assert desk.stands() == "doubtful"


def test_a_sheet_that_the_judge_never_saw_reopens_a_decision(desk):
    desk.scan("review")
    desk.send("decide_mark", JUDGE, **ANSWER, mark="wrong")
    desk.scan("review", rescan_of=1)
    assert desk.stands() == "wrong"
    desk.scan("correct")
    assert desk.stands() == "doubled"
    desk.send("decide_mark", OTHER, **ANSWER, mark="right")
    assert desk.stands() == "right"


def test_doubles_are_settled_by_setting_one_aside_or_refiling_it(desk):
    desk.scan("incorrect")
    desk.scan("correct")
    desk.send("set_page_aside", JUDGE, scan=1)
    assert desk.stands() == "right"
    desk.send("identify_page", JUDGE, scan=1, entrant=2, puzzle=1, was=1)
    assert (desk.stands(), desk.stands(2)) == ("right", "wrong")


def test_a_minor_mistake_is_proposed_and_the_director_confirms_it(desk):
    with pytest.raises(Refusal, match="proposed first"):
        desk.enter({1: "minor"})
    with pytest.raises(Refusal, match="allows no minor"):
        desk.send(
            "enter_marks", round="3", entrant=min(desk.state.teams), marks={1: "minor_proposed"}
        )
    desk.send("decide_mark", JUDGE, **ANSWER, mark="minor_proposed")
    with pytest.raises(Forbidden):
        desk.send("settle_minor", JUDGE, **ANSWER, confirm=True)
    desk.send("settle_minor", DIRECTOR, **ANSWER, confirm=True)
    assert desk.stands() == "minor"
    desk.undo("mark_decided", DIRECTOR)
    assert desk.stands() == "minor_proposed"
    desk.send("settle_minor", DIRECTOR, **ANSWER, confirm=False)
    assert desk.stands() == "wrong"


def test_an_entry_is_corrected_by_its_typist_and_checked_by_anyone_else(desk):
    desk.enter({1: "wrong"})
    desk.enter({1: "right"})
    assert desk.stands() == "right"
    desk.enter({1: "wrong"}, OTHER)
    assert desk.stands() == "doubtful"


def test_second_entry():
    desk = Desk(second_entry=True)
    desk.enter(RIGHT)
    desk.enter(RIGHT)
    assert desk.stands() == "entered_once"
    desk.enter(RIGHT, second=True)
    assert desk.stands() == "right"


@pytest.mark.parametrize(
    ("verdict", "stands"), [("review", "right"), ("correct", "right"), ("incorrect", "doubtful")]
)
def test_scans_and_entries_mix(desk, verdict, stands):
    desk.enter({1: "right"})
    desk.scan(verdict)
    assert desk.stands() == stands


def test_a_spare_counts_for_its_owner_though_it_was_scanned_first(desk):
    desk.scan("correct", entrant=0, spare=4)
    desk.send("give_spare", spare=4, competitor=1)
    assert desk.stands() == "right"
    assert not desk.state.strays


def test_a_missing_page_blocks_finalising_and_absence_must_be_said(desk):
    desk.send("start", round="1"), desk.send("end", round="1")
    desk.enter_all(but=[5])
    with pytest.raises(Refusal, match=r"3 missing \(first Competitor 5, puzzle 1\)"):
        desk.send("finalise_round", round="1")
    with pytest.raises(Refusal, match="has a right answer"):
        desk.send("note_conduct", JUDGE, round="1", entrant=4, conduct="absent")
    desk.send("note_conduct", JUDGE, round="1", entrant=5, conduct="absent")
    desk.send("finalise_round", round="1")
    with pytest.raises(Refusal, match="is finalised"):
        desk.enter({1: "wrong"})
    with pytest.raises(Refusal, match="without Competitor 5's marks; reopen it first"):
        desk.undo("note_conduct")
    with pytest.raises(Refusal, match="without Competitor 5's marks; reopen it first"):
        desk.send("note_conduct", round="1", entrant=5, conduct="late")
    desk.send("note_conduct", round="1", entrant=4, conduct="zero")
    desk.undo("note_conduct")
    assert not desk.state.rounds["1"].booklets[4].zeroed


def test_a_disqualification_that_excused_a_booklet_is_undone_only_after_reopening(desk):
    desk.enter_all(but=[5])
    desk.send("disqualify", entrant=5, reason="A phone")
    desk.send("finalise_round", round="1")
    with pytest.raises(Refusal, match="without Competitor 5's marks; reopen it first"):
        desk.undo("disqualify")
    desk.send("reopen_marking", round="1")
    desk.undo("disqualify")
    assert not desk.state.disqualified


def test_an_unused_booklets_wrong_marks_do_not_rule_out_an_absence(desk):
    desk.scan("incorrect")
    desk.send("note_conduct", JUDGE, round="1", entrant=1, conduct="absent")
    booklet = desk.state.rounds["1"].booklets[1]
    assert booklet.absent
    desk.undo("note_conduct", OTHER)
    assert (booklet.absent, desk.stands()) == (False, "wrong")


def test_an_unknown_page_blocks_finalising_until_one_person_identifies_it(desk):
    desk.enter_all()
    desk.scan(puzzle=0, entrant=0)
    round_ = desk.state.rounds["1"]
    assert obstacles(desk.state, round_) == ["1 unknown page"]
    desk.send("identify_page", JUDGE, scan=1, entrant=1, puzzle=1)
    with pytest.raises(Refusal, match="Judge 1 has already filed it as Competitor 1's"):
        desk.send("identify_page", OTHER, scan=1, entrant=2, puzzle=1)
    assert obstacles(desk.state, round_) == []


def test_a_page_that_comes_after_finalising_changes_no_mark(desk):
    desk.enter_all()
    desk.send("finalise_round", round="1")
    desk.scan("incorrect")
    assert desk.stands() == "right"
    desk.send("reopen_marking", round="1")
    assert obstacles(desk.state, desk.state.rounds["1"]) == ["1 unknown page"]


def test_a_mark_may_carry_points_up_to_the_puzzles_worth(desk):
    desk.send("start", round="1"), desk.send("end", round="1")
    with pytest.raises(Refusal, match="worth 20 points"):
        desk.enter({1: "wrong"}, points={1: 21})
    desk.enter({1: "wrong", 2: "right", 3: "right"}, points={1: "7.5"})
    desk.send("decide_mark", round="1", entrant=2, item=3, mark="wrong", points=12)
    totals = [row.total for row in results(fold(desk.log)).competitors[:3]]
    assert totals == [87.5, 12, 0]


def test_two_links_with_one_name_are_two_typists(desk):
    one, other = (Actor(Role.JUDGE, "Judge", grant=number) for number in (1, 2))
    desk.enter({1: "right"}, one)
    desk.enter({1: "wrong"}, other)
    assert desk.stands() == "doubtful"
    desk.enter({1: "right"}, other)
    assert desk.stands() == "right"


def test_entries_that_were_logged_without_their_link_keep_their_result(desk):
    for number, mark in enumerate(("right", "wrong"), 1):
        entered = MarksEntered(round="1", entrant=1, marks={1: [mark]})
        desk.log += enact(desk.state, [entered], Actor(Role.JUDGE, "Judge", grant=number), desk.now)
    assert desk.stands() == "wrong"


def test_a_credit_pays_no_absentee_whose_blank_booklet_was_scanned(desk):
    desk.send("start", round="1"), desk.send("end", round="1")
    for entrant in (1, 2):
        desk.scan("incorrect", entrant=entrant)
    desk.send("note_conduct", JUDGE, round="1", entrant=1, conduct="absent")
    desk.send("correct_puzzle", round="1", item=3, remedy="credit", reason="Misprinted")
    totals = {it.entrant: it.total for it in results(desk.state).competitors}
    assert (totals[1], totals[2]) == (0, 50)


def test_a_round_that_another_clock_timed_is_in_every_table():
    desk = Desk(set_up(scores=None))
    desk.enter_all()
    desk.send("enter_finish_time", JUDGE, round="1", entrant=1, time="10:00", left=True)
    shown, _ = preview_view(desk.state, FinaliseRound(round="1"), DIRECTOR, desk.now)
    desk.send("finalise_round", round="1")
    exported = Publication.of(desk.state).tables["overall"]
    assert shown["moves"][0]["total"] == ["0", "250"]
    assert published(desk.state).competitors[0].total == 250
    assert next(iter(exported.rows()))[exported.headings.index("Total")] == 250
    assert qualifying_table(desk.state)[0].points == 250


def test_history_reaches_every_step_of_rounds_marking_and_conduct(desk):
    desk.send("start", round="1")
    desk.send("disqualify", entrant=5)
    desk.send("end", round="1")
    for _ in range(6):
        desk.enter_all()
    desk.send("finalise_round", round="1")
    latest = history(desk.state, DIRECTOR, desk.now)
    earlier = history(desk.state, DIRECTOR, desk.now, before=latest[-1]["step"])
    told = [it["text"] for it in latest + earlier]
    assert told == [it.told for it in desk.state.journal.latest()]
    assert told[0] == "Round 1 was finalised"
    assert sum("marks were entered" in it for it in told) == 72
    [found] = history(desk.state, DIRECTOR, desk.now, sought="DISQUAL competitor")
    assert (found["text"], found["why_not"]) == ("Competitor 5 was disqualified", "")
