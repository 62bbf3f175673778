"""A round is not final while a phone that is out of touch may hold a finish."""

import pytest

from display.views.questions import questions
from judge.catalogue import parse_command
from judge.engine.actors import SERVER
from judge.people.access import GrantAccess
from judge.refusal import Refusal
from judge.results.silence import silent_phones
from tests.judge.contest import Contest
from tests.judge.race import DIRECTOR, MINUTE, ZERO, digest


class Hall(Contest):
    """Of the phone's three desks, the first has a time and the last a wrong answer."""

    def __init__(self):
        super().__init__()
        self.do(GrantAccess(role="proctor", label="Phone", desks=[1, 2, 3], token_hash=digest(1)))
        self.phone = max(self.state.grants)
        self.send("start", round="1")
        self.wait(10 * MINUTE)
        self.send("declare_finished", round="1", entrant=1)
        self.wait(21 * MINUTE)
        for number in self.state.competitors:
            marks = {1: "right", 2: "right", 3: "wrong" if number == 3 else "right"}
            self.send("enter_marks", round="1", entrant=number, marks=marks)

    def notice(self, lost_ms=None, sent_all=None):
        lost = {} if lost_ms is None else {self.phone: ZERO + lost_ms}
        clear = {} if sent_all is None else {self.phone: sent_all}
        for note in [*silent_phones(self.state, lost, clear)]:
            self.do(note, SERVER)

    def asked(self):
        return [*questions(self.state, None, DIRECTOR, self.now)]

    def final(self):
        return self.state.is_final(self.state.rounds["1"])


def test_the_director_is_asked_before_finalising():
    hall = Hall()
    hall.notice(lost_ms=15 * MINUTE)
    with pytest.raises(Refusal, match="Phone may hold a finish"):
        hall.send("finalise_round", round="1")
    [question] = hall.asked()
    assert "since 15:00 in Round 1. It may hold a finish for Competitor 2, so" in question["text"]
    hall.do(parse_command(question["answers"][0]["command"]))
    hall.notice(lost_ms=15 * MINUTE)
    hall.send("finalise_round", round="1")
    assert hall.final() and not hall.asked()
    hall.undo("give_up_on_phone")
    assert not hall.final() and hall.asked()


def test_the_wait_ends_when_the_phone_has_sent_all_or_the_time_is_typed():
    hall = Hall()
    hall.notice(lost_ms=15 * MINUTE)
    hall.notice(sent_all=False)
    assert hall.asked()
    hall.send("enter_finish_time", round="1", entrant=2, time="20:00")
    assert not hall.asked()
    hall.undo("finish_recorded")
    assert hall.asked()
    hall.notice(sent_all=True)
    assert not hall.asked()


@pytest.mark.parametrize("lost_ms", [-1, 29 * MINUTE + 1, 31 * MINUTE])
def test_a_phone_that_could_hold_no_bonus_holds_nothing_up(lost_ms):
    hall = Hall()
    hall.notice(lost_ms)
    hall.send("finalise_round", round="1")
    assert hall.final()
