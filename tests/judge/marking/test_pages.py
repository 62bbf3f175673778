"""A page of several puzzles is handled whole."""

import pytest

from display.views.evidence import may_see_scan
from judge.engine.actors import SERVER
from judge.marking.finalising import obstacles
from judge.marking.pages import FilePage, Found
from judge.refusal import Refusal
from judge.state import fold
from tests.judge.contest import Contest
from tests.judge.race import JUDGE, digest
from tests.judge.test_late_changes import with_points

RIGHT, WRONG = ("correct",), ("incorrect",)


def scan(contest, *found):
    contest.do(FilePage(picture=digest(contest.state.seq), found=found), SERVER)


def three(entrant):
    return [Found("", n, entrant, WRONG if n == 2 else RIGHT) for n in (1, 2, 3)]


def marks(contest, entrant, key="1"):
    assert fold(contest.log) == contest.state
    booklet = contest.state.rounds[key].booklet(entrant)
    return {item: str(mark) for item, mark in booklet.marks.items()}


def test_a_page_of_three_is_identified_refiled_and_set_aside_whole():
    contest, all_three = Contest(), {1: "right", 2: "wrong", 3: "right"}
    scan(contest, *three(0))
    assert "1 unknown page" in obstacles(contest.state, contest.state.rounds["1"])
    contest.send("identify_page", JUDGE, scan=2, entrant=1, puzzle=2)
    assert (marks(contest, 1), contest.state.strays) == (all_three, {})
    contest.send("identify_page", JUDGE, scan=3, entrant=2, puzzle=3, was=1)
    assert (marks(contest, 1), marks(contest, 2)) == ({}, all_three)
    contest.send("set_page_aside", JUDGE, scan=1)
    assert marks(contest, 2) == {}
    contest.undo("set_page_aside", JUDGE)
    contest.undo("identify_page", JUDGE)
    assert (marks(contest, 1), marks(contest, 2)) == (all_three, {})


def test_a_page_with_no_code_is_filed_under_every_puzzle_on_it():
    contest = Contest()
    scan(contest, Found(""))
    booklet = lambda n: contest.state.rounds["1"].booklet(n)  # noqa: E731
    contest.send("identify_page", JUDGE, scan=1, entrant=1, puzzle=1, others=[1, 2, 3])
    assert [it.puzzle for it in booklet(1).scans.values()] == [1, 2, 3]
    contest.undo("identify_page", JUDGE)
    assert (booklet(1).scans, [*contest.state.strays]) == ({}, [1])
    contest.send("identify_page", JUDGE, scan=1, entrant=2, puzzle=3, others=[2])
    assert sorted(it.puzzle for it in booklet(2).scans.values()) == [2, 3]
    assert fold(contest.log) == contest.state


def test_the_unread_part_of_a_page_cannot_be_another_persons():
    contest = Contest()
    scan(contest, *three(1)[:2], Found(""))
    with pytest.raises(Refusal, match="already filed it as Competitor 1's"):
        contest.send("identify_page", JUDGE, scan=3, entrant=2, puzzle=3)
    contest.send("identify_page", JUDGE, scan=3, entrant=1, puzzle=3)
    assert len(contest.state.rounds["1"].booklet(1).scans) == 3


def test_a_judge_sees_what_a_judge_set_aside_but_no_stranger():
    contest = Contest()
    scan(contest, Found(""))
    scan(contest, Found("", stranger=True))
    contest.send("set_page_aside", JUDGE, scan=1)
    seen = [may_see_scan(contest.state, JUDGE, it) for it in contest.state.scans.values()]
    assert seen == [True, False]


def refiled_to_another_round():
    contest = with_points()
    scan(contest, Found("", 1, 1, RIGHT))
    contest.send("identify_page", JUDGE, scan=1, entrant=1, puzzle=4, was=1)
    return contest


def test_an_undone_refiling_marks_the_puzzle_where_it_now_stands():
    contest = refiled_to_another_round()
    contest.send("move_puzzle", at="rounds.1", puzzle=1, place=2)
    contest.send("move_list", at="rounds.1", place=1)
    contest.undo("identify_page")
    assert marks(contest, 1) == {3: "right"}


def test_a_refiling_stays_once_its_earlier_puzzle_is_in_another_round():
    contest = refiled_to_another_round()
    contest.send("move_puzzle", at="rounds.1", puzzle=1)
    contest.send("put_puzzle", at="rounds.3", puzzle=contest.state.puzzles[1])
    with pytest.raises(Refusal, match="has been moved or changed"):
        contest.undo("identify_page")
