"""Keys that change while a round is marked."""

import pytest

from display.views.waiting import waiting
from judge.engine.actors import SERVER, Actor, Forbidden, Role
from judge.marking.agreement import voices
from judge.marking.finalising import obstacles
from judge.marking.pages import FilePage, Found
from judge.marking.remarking import stale_scans
from judge.refusal import Refusal
from judge.setup.puzzles import PutPuzzle
from judge.verdicts.triage import Ask, Triage
from tests.judge.contest import plan
from tests.judge.marking.test_screenfuls import DOUBT, SUSPECT, Room
from tests.judge.race import DIRECTOR, JUDGE, digest

KEY = (
    'genre = "answer-key"\nsize = "1x3"\noptions.marks = "shade"\nsolution = [{ shade = "# . ." }]'
)
SECOND = {"shade": {"r1c2": 1}}
UPSET = [(False, True)]


class Keyed(Room):
    def __init__(self):
        whole = plan()
        first = whole.puzzles[0].model_copy(update={"genre": "answer-key", "text": KEY})
        priced = zip((first, *whole.puzzles[1:3]), (20, 30, 50), strict=True)
        puzzles = [it.model_copy(update={"points": (points,)}) for it, points in priced]
        super().__init__(whole.model_copy(update={"puzzles": [*puzzles, *whole.puzzles[3:]]}))
        self.finish()

    def put(self, **fields):
        self.do(PutPuzzle(puzzle=self.state.puzzles[1].model_copy(update=fields)), SERVER)

    @property
    def on(self):
        return {"round": "1", "puzzle": 1, "digest": self.state.puzzles[1].text_digest}

    def again(self, verdict, *asks, scan=1, **more):
        said = {"verdicts": [verdict], "triage": [Triage(asks=asks)], "key": self.on["digest"]}
        self.send("mark_again", SERVER, scan=scan, reading=digest(0), **said, **more)

    def solutions(self):
        return len(self.state.puzzles[1].stated["solution"])


@pytest.fixture
def room():
    return Keyed()


def test_a_key_mended_after_the_start_holds_up_finalising_until_its_scans_follow(room):
    room.cropped(SUSPECT)
    room.put(text=KEY.replace("# . .", ". . #"))
    assert "1 scan to be marked again by a changed key" in obstacles(room.state, room.round)
    assert room.open() == []
    room.again("correct")
    assert room.stands() == "right" and not stale_scans(room.state, room.round)
    room.undo("revised", DIRECTOR)
    assert len(stale_scans(room.state, room.round)) == 1
    with pytest.raises(Refusal, match="has started"):
        room.put(fingerprint="another")


@pytest.mark.parametrize("by", ["decision", "crop", "entry"])
def test_what_a_person_said_under_another_key_is_questioned_and_stands_again_after_an_undo(
    room, by
):
    room.cropped(SUSPECT)
    if by == "crop":
        room.reply((1, 1, "wrong"))
    elif by == "entry":
        room.enter({1: "wrong"})
    else:
        room.send("decide_mark", JUDGE, round="1", entrant=1, item=1, mark="wrong")
    room.send("add_answer", JUDGE, **room.on, answer=SECOND)
    room.again("correct", DOUBT, upsets=UPSET)
    assert (room.stands(), room.open()) == ("doubtful", [])
    room.undo("key_ruled", DIRECTOR)
    room.again("review", SUSPECT, carried=[(0, 1, 0, 1)])
    assert room.stands() == "wrong"


def test_a_reply_counts_only_for_the_question_that_it_was_given_to(room):
    room.cropped(SUSPECT, DOUBT)
    room.reply((1, 1, "right"))
    room.send("confirm_key", puzzle=1, digest=room.on["digest"])
    room.again("review", Ask("shade", 1), SUSPECT, carried=[(0, 2, 0, 1)])
    assert room.open() == [(1, 1)]
    with pytest.raises(Refusal, match="marked again"):
        room.reply((1, 1, "right"))
    room.undo("screenful_judged", JUDGE)
    assert room.open() == [(1, 1), (1, 2)]


def test_no_zero_stands_for_sheets_that_agree_until_the_director_upholds_the_key(room):
    for entrant in range(1, 6):
        found = Found(digest(entrant), 1, entrant, ["incorrect"], copy_of=4 * (entrant == 5))
        room.do(FilePage(picture=digest(entrant), found=[found]), SERVER)
    assert [it.entrant for it in voices(room.round)[1]] == [1, 2, 3]
    assert "still being compared" in obstacles(room.state, room.round)[0]
    room.send("decide_mark", JUDGE, round="1", entrant=2, item=1, mark="wrong")
    agreed = [{"id": "a", "answer": SECOND, "scans": [1, 2, 3]}]
    room.send("note_agreement", SERVER, round="1", puzzle=1, basis="", agreed=agreed, stops=True)
    assert {room.stands(it) for it in (1, 2, 3)} == {"doubtful"}
    assert "3 sheets agree against the key of puzzle 1" in obstacles(room.state, room.round)
    assert "3 of 3 sheets agree against the key" in waiting(room.state, room.state.at)[0]["text"]
    room.send("rule_on_agreement", **room.on, agreement="a", ruling="uphold")
    assert {room.stands(it) for it in (1, 2, 3)} == {"wrong"}
    room.undo("key_ruled", DIRECTOR)
    assert room.stands() == "doubtful"


def test_only_a_real_second_answer_is_added_and_only_by_a_judge_of_all_desks(room):
    with pytest.raises(Forbidden):
        room.send("add_answer", Actor(Role.JUDGE, desks=(1,)), **room.on, answer=SECOND)
    for answer in ({}, {"shade": {"r1c1": 1}}, {"shade": {"r9c9": 1}}, {"shade": {"x": 1}}):
        with pytest.raises(Refusal):
            room.send("add_answer", **room.on, answer=answer)
    assert room.solutions() == 1


@pytest.mark.parametrize("keyed", [True, False])
def test_an_answer_that_a_correction_accepts_reaches_later_sheets(room, keyed):
    room.enter_all(but=[1])
    room.enter({1: "wrong", 2: "wrong", 3: "right"})
    room.send("finalise_round", round="1")
    item, marks = 1 if keyed else 2, {1: "right"}
    wish = {"item": item, "remedy": "answer", "reason": "It is valid", "answer": SECOND}
    room.send("correct_puzzle", round="1", marks=marks, **wish)
    assert (room.solutions(), [*room.round.accepted]) == ((2, []) if keyed else (1, [2]))
    room.send("reopen_marking", round="1")
    room.send("change_people", competitors=[{"number": 77, "name": "Late"}])
    room.scan("incorrect", puzzle=2, entrant=77)
    assert room.round.booklet(77).outcome(2) == ("wrong" if keyed else None)
