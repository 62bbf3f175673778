import pytest

from display.views.trace import trace_view
from display.views.waiting import waiting
from hall.paper.stacks.filing import Filer
from hall.server.dealing import HOLD_S, Dealer, Work
from judge.engine.actors import SERVER, Actor, Forbidden, Role
from judge.marking.finalising import obstacles
from judge.marking.tiles import all_waiting, zeros
from judge.marking.trust import unreviewed
from judge.refusal import Refusal
from judge.verdicts.triage import Ask, Triage
from tests.judge.marking.test_marks import OTHER, Desk
from tests.judge.race import DIRECTOR, JUDGE, MINUTE

SUSPECT, DOUBT = Ask("number", 7, "", True, True), Ask("number", 3, "", False, True)


class Room(Desk):
    @property
    def round(self):
        return self.state.rounds["1"]

    def cropped(self, *asks, verdict="review", look="", shape="", key=None, **more):
        key = key or self.state.puzzles[more.get("puzzle", 1)].text_digest
        self.scan(verdict, triage=(Triage(look, shape, asks),), key=key, **more)

    def reply(self, *replies, actor=JUDGE):
        looked = [{"scan": n, "part": 0, "crop": crop, "reply": it} for n, crop, it in replies]
        self.send("judge_screenful", actor, round="1", replies=looked)

    def open(self):
        return [(it.scan.number, it.crop) for it in all_waiting(self.state, self.round)]

    def finish(self):
        self.send("start", round="1")
        self.wait(20 * MINUTE)
        self.send("declare_finished", round="1", entrant=1)
        self.send("end", round="1")


@pytest.fixture
def room():
    return Room()


def test_a_sheet_is_right_only_when_every_crop_is_and_an_undo_takes_that_back(room):
    room.cropped(SUSPECT, DOUBT, DOUBT)
    assert room.open() == [(1, 1)]
    room.reply((1, 1, "right"))
    assert (room.stands(), room.open()) == ("doubtful", [(1, 2), (1, 3)])
    room.reply((1, 2, "right"), (1, 3, "right"), actor=OTHER)
    assert (room.stands(), room.open()) == ("right", [])
    with pytest.raises(Refusal, match="only Judge 2"):
        room.undo("screenful_judged", JUDGE)
    room.undo("screenful_judged", OTHER)
    assert (room.stands(), room.open()) == ("doubtful", [(1, 2), (1, 3)])
    steps = trace_view(room.state, DIRECTOR, room.round, 1)["items"][0]["steps"]
    assert [it["text"] for it in steps[1:3]] == [
        "A crop that should all be 7: right",
        "A crop that should all be 3: right (undone)",
    ]


@pytest.mark.parametrize(
    ("ask", "reply", "stands"),
    [
        (SUSPECT, "wrong", "wrong"),
        (SUSPECT, "minor", "wrong"),  # No bonus is at stake.
        (SUSPECT, "unsure", "doubtful"),
        (SUSPECT._replace(decisive=False), "wrong", "doubtful"),
    ],
)
def test_one_exception_ends_the_crops(room, ask, reply, stands):
    room.cropped(ask, DOUBT)
    room.reply((1, 1, reply))
    assert (room.stands(), room.open()) == (stands, [])


def test_no_crop_gives_a_zero_while_the_answer_may_be_on_the_back(room):
    room.cropped(SUSPECT)
    room.reply((1, 1, "wrong"))
    room.send("put_page_beside", Actor(Role.SERVER), scan=1)
    assert (room.stands(), room.open()) == ("doubtful", [])


def test_copies_and_sheets_of_a_changed_key_need_the_whole_sheet(room):
    room.cropped(DOUBT, key="another")
    room.cropped(DOUBT, entrant=2)
    room.cropped(DOUBT, entrant=3, copy_of=2)
    assert room.open() == []
    room.reply((3, 1, "right"))
    assert room.stands(3) == "doubtful"


def test_judges_who_differ_send_the_sheet_to_a_third(room):
    room.cropped(DOUBT)
    room.reply((1, 1, "right"))
    room.reply((1, 1, "wrong"), actor=OTHER)
    assert (room.stands(), room.open()) == ("doubtful", [])


def test_a_missed_check_voids_the_screenful_and_the_second_tells_the_director(room):
    room.finish()
    room.cropped(SUSPECT)
    room.cropped(DOUBT, verdict="correct", entrant=2)
    for told in (False, True):
        room.reply((1, 1, "right"), (2, 1, "right"))
        assert room.stands() == "doubtful"
        assert any("2 of 2 crops" in it["text"] for it in waiting(room.state, 0)) == told
    room.reply((1, 1, "right"), (2, 1, "wrong"))
    assert (room.stands(), room.stands(2)) == ("right", "right")


def test_a_near_miss_is_shown_again_if_the_finish_time_comes_later(room):
    room.cropped(SUSPECT)
    room.reply((1, 1, "wrong"))
    room.send("enter_finish_time", round="1", entrant=1, time="10:00")
    assert room.open() == [(1, 1)]
    assert "1 near miss to look at again, for a bonus" in obstacles(room.state, room.round)
    room.reply((1, 1, "minor"))
    assert (room.stands(), room.open()) == ("minor_proposed", [])
    room.send("settle_minor", round="1", entrant=1, item=1, confirm=True)
    assert room.stands() == "minor"


def test_a_thumbnail_passes_only_what_is_marked_by_eye_and_blanks_are_never_shown(room):
    room.cropped(look="by_eye")
    room.cropped(look="far", verdict="incorrect", entrant=2)
    room.cropped(look="blank", verdict="incorrect", entrant=3)
    assert room.open() == [(1, 0)]
    assert [it.scan.number for it in zeros(room.round)] == [2]
    room.reply((1, 0, "right"), (2, 0, "right"))
    assert [room.stands(n) for n in (1, 2, 3)] == ["right", "doubtful", "wrong"]


def test_a_distrusted_puzzle_goes_to_judges_with_its_later_sheets(room):
    room.cropped(DOUBT, verdict="correct")
    room.cropped(look="blank", verdict="incorrect", entrant=2)
    room.send("distrust_scanner", round="1", puzzle=1)
    room.cropped(look="far", verdict="incorrect", entrant=3)
    assert [room.stands(n) for n in (1, 2, 3)] == ["doubtful", "wrong", "doubtful"]
    assert room.open() == [(3, 0)]
    room.undo("distrust_scanner", DIRECTOR)
    assert [room.stands(n) for n in (1, 2, 3)] == ["right", "wrong", "wrong"]


def test_the_sample_is_a_share_of_the_scanners_verdicts_and_counts_what_is_overturned(room):
    for entrant in room.state.competitors:
        for puzzle in (1, 2, 3):
            room.scan("correct", entrant=entrant, puzzle=puzzle)
    sample = [it for it in unreviewed(room.state, room.round) if it.sampled]
    assert 3 < len(sample) < 18
    room.send(
        "decide_mark", round="1", entrant=sample[0].entrant, item=sample[0].item, mark="wrong"
    )
    assert [it for it in unreviewed(room.state, room.round) if it.overturned] == [
        sample[0]._replace(overturned=True)
    ]


def test_no_two_seats_hold_one_crop_and_one_that_walks_away_loses_them(room):
    for entrant in range(1, 11):
        room.cropped(*[DOUBT] * 5, entrant=entrant)
    room.cropped(SUSPECT, verdict="correct", entrant=11)
    now = [0]
    dealer = Dealer(lambda: now[0])

    def deal(seat, actor=JUDGE):
        groups = dealer.deal(room.state, room.round, actor, seat, Work.CROPS)
        return {tile for group in groups for tile in group.tiles}

    first, second = deal("a"), deal("b")
    assert (len(first), len(second), deal("c")) == (39, 13, set())
    assert [it.known for it in first & second] == [True]
    now[0] += HOLD_S - 1
    assert dealer.keep("b")
    now[0] += 2
    assert (deal("c"), dealer.keep("a")) == (first, False)
    dealer.put_away("b")
    limited = Actor(Role.JUDGE, "At one desk", desks=(room.state.desk_of(10),))
    assert {it.scan.entrant for it in deal("d", limited)} == {10}
    with pytest.raises(Forbidden):
        room.reply((1, 1, "right"), actor=limited)


def test_like_answers_are_dealt_side_by_side(room):
    for entrant, shape in enumerate(("00", "f" * 16, "03", "ff00ff00ff00ff00", "f" * 15 + "e"), 1):
        room.cropped(look="by_eye", shape=shape, entrant=entrant)
    groups = Dealer().deal(room.state, room.round, JUDGE, "a", Work.WALL)
    found = [([tile.scan.entrant for tile in it.tiles], it.alike) for it in groups]
    assert found == [([1, 3], True), ([2, 5], True), ([4], False)]


def test_crops_that_could_hide_an_extra_mark_show_a_slip_but_pass_nothing(room):
    for entrant, reply in ((1, "wrong"), (2, "right")):
        room.cropped(SUSPECT._replace(enough=False), entrant=entrant)
        room.reply((entrant, 1, reply))
    assert (room.stands(1), room.stands(2), room.open()) == ("wrong", "doubtful", [])


@pytest.mark.parametrize(
    ("other", "reply", "stands"),
    [
        ("correct", "right", "right"),
        ("correct", "wrong", "doubtful"),
        ("correct", "unsure", "doubtful"),
        ("incorrect", "wrong", "wrong"),
        ("incorrect", "right", "doubtful"),
    ],
)
def test_a_sheet_scanned_twice_is_settled_by_crops_that_agree_with_its_other_scan(
    room, other, reply, stands
):
    room.cropped(SUSPECT)
    room.cropped(DOUBT, verdict=other, rescan_of=1)
    assert (room.stands(), room.open()) == ("doubtful", [(1, 1)])
    room.reply((1, 1, reply))
    assert (room.stands(), room.open()) == (stands, [])


def test_each_doubtful_scan_of_a_sheet_gives_its_crops_and_a_second_sheet_gives_none(room):
    room.cropped(DOUBT)
    room.cropped(DOUBT, rescan_of=1)
    room.cropped(DOUBT, entrant=2)
    room.cropped(DOUBT, entrant=2)
    room.cropped(DOUBT, entrant=3, verdict="correct")
    room.cropped(look="far", entrant=3, verdict="incorrect", rescan_of=5)
    for scan in (1, 2):
        assert (room.stands(), room.open()) == ("doubtful", [(scan, 1)])
        room.reply((scan, 1, "right"))
    assert [room.stands(n) for n in (1, 2, 3)] == ["right", "doubled", "doubtful"]


def test_a_near_miss_is_shown_again_if_the_finish_time_came_while_it_was_on_the_screen(room):
    room.cropped(SUSPECT)
    room.send("enter_finish_time", round="1", entrant=1, time="10:00")
    looked = {"scan": 1, "part": 0, "crop": 1, "reply": "wrong"}
    for offered, left in ((False, [(1, 1)]), (True, [])):
        replies = [looked | {"minor_offered": offered}]
        room.send("judge_screenful", JUDGE, round="1", replies=replies)
        assert (room.stands(), room.open()) == ("wrong", left)


@pytest.mark.parametrize("order", [("review", "unreadable"), ("unreadable", "review")])
def test_no_crop_gives_a_zero_while_an_unreadable_picture_may_be_of_a_clean_copy(room, order):
    filer = Filer(None, room.state, None, lambda it: room.do(it, SERVER), learning=False)
    for number, verdict in enumerate(order, 1):
        room.cropped(SUSPECT, verdict=verdict)
        filer._question_zeros(room.state.scans[number])
    room.reply((order.index("review") + 1, 1, "wrong"))
    assert (room.stands(), room.open()) == ("doubtful", [])


def test_a_sheet_whose_first_picture_was_unreadable_may_be_sampled(room):
    room.scan("unreadable")
    room.scan("correct")
    assert [it[:2] for it in unreviewed(room.state, room.round)] == [(1, 1)]
