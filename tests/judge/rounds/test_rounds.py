"""The hall clock, finishing and conduct."""

import pytest

from display.views.roles import Running, view_for
from display.views.rounds import rounds_view
from judge.engine.actors import PUBLIC, Actor, Forbidden, Role
from judge.engine.clock import Phase
from judge.refusal import Refusal
from judge.results.round_score import round_score
from judge.rounds.finish_time import read_time
from judge.state import fold
from tests.judge.contest import TEAMS, Contest
from tests.judge.race import DIRECTOR, JUDGE, MINUTE, PROCTOR, ZERO


class Sitting(Contest):
    def __init__(self, key="1", **options):
        super().__init__(**options)
        self.key, self.round = key, self.state.rounds[key]
        self.say("start")

    def say(self, kind, actor=DIRECTOR, /, **fields):
        return self.send(kind, actor, round=self.key, **fields)

    def refuses(self, words, kind, actor=DIRECTOR, /, **fields):
        with pytest.raises(Refusal, match=words):
            self.say(kind, actor, **fields)

    def stands(self, words, kind, actor=DIRECTOR):
        with pytest.raises(Refusal, match=words):
            self.undo(kind, actor)

    def all_right(self, entrant):
        self.say("enter_marks", entrant=entrant, marks=dict.fromkeys((1, 2, 3), "right"))

    def bonus(self, entrant):
        return round_score(self.round, entrant).bonus


def test_a_round_ends_by_itself_after_its_pauses_and_extra_time():
    hall = Sitting()
    hall.wait(10 * MINUTE)
    hall.say("declare_finished", entrant=1)
    hall.say("pause")
    hall.wait(60 * MINUTE)
    hall.say("resume")
    hall.say("set_extra_time", extra_ms=2 * MINUTE)
    assert (
        view_for(hall.state, PUBLIC, hall.now, Running())["round"]["ends_at"] == ZERO + 92 * MINUTE
    )
    hall.wait(20 * MINUTE + 1)
    hall.say("declare_finished", entrant=2)
    hall.refuses("already been played", "set_extra_time", extra_ms=0)
    with pytest.raises(Refusal, match="Round 1 is running"):
        hall.send("start", round="2")
    hall.wait(10 * MINUTE)
    assert hall.round.ended_at == ZERO + 92 * MINUTE
    hall.refuses("has ended", "declare_finished", entrant=3)
    hall.all_right(1), hall.all_right(2)
    assert [hall.bonus(1), hall.bonus(2)] == [22 * 15, 15]
    hall.refuses("marking", "reopen")
    assert fold(hall.log) == hall.state


def test_a_start_and_an_end_can_be_taken_back():
    hall = Sitting()
    hall.wait(MINUTE)
    hall.undo("started")
    hall.say("start")
    hall.wait(5 * MINUTE)
    hall.say("end")
    hall.wait(40 * MINUTE)
    hall.say("reopen")
    assert (hall.round.phase, hall.round.played_ms(hall.now)) == (Phase.PAUSED, 5 * MINUTE)
    hall.say("resume")
    hall.say("declare_finished", entrant=1)
    hall.stands("handed in", "started")
    hall.wait(30 * MINUTE)
    hall.say("reopen")
    hall.refuses("no time is left", "resume")
    hall.say("set_extra_time", extra_ms=MINUTE)
    hall.say("resume")
    assert hall.round.deadline == hall.now + MINUTE


def test_only_those_with_more_than_five_minutes_left_may_leave():
    hall, proctor = Sitting(), Actor(Role.PROCTOR, "Front row", (1, 2))
    hall.wait(25 * MINUTE - 1)
    hall.say("declare_finished", proctor, entrant=1)
    hall.wait(1)
    hall.say("declare_finished", proctor, entrant=2)
    desks = rounds_view(hall.state, proctor, None)["round"]["desks"]
    assert [(it["entrant"], it["may_leave"]) for it in desks] == [(1, True), (2, False)]
    with pytest.raises(Forbidden):
        hall.say("declare_finished", proctor, entrant=3)


def test_a_tap_on_the_wrong_desk_or_twice_is_undone_in_one_step():
    hall = Sitting()
    hall.wait(20 * MINUTE)
    hall.say("declare_finished", PROCTOR, entrant=1)
    hall.refuses("already finished, at 20:00", "declare_finished", PROCTOR, entrant=1)
    hall.undo("finish_recorded", PROCTOR)
    assert hall.round.booklets[1].finished_ms is None


def test_a_held_up_tap_keeps_its_time_and_a_very_late_one_is_questioned():
    hall = Sitting()
    hall.wait(30 * MINUTE + 5000)
    hall.say("declare_finished", PROCTOR, entrant=1, tapped_at=hall.now - 15_000)
    hall.say("declare_finished", PROCTOR, entrant=2, tapped_at=ZERO + 20 * MINUTE)
    first, second = hall.round.booklets.values()
    assert first.finished_ms == 30 * MINUTE - 10_000
    assert (second.finished_ms, second.doubted.ms) == (None, 20 * MINUTE)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("41:30", 2490), (" 41 ", 2460), ("1:05:30", 3930), ("41m 30s", 2490), ("1h 5 MIN", 3900)],
)
def test_times_as_people_write_them(typed, seconds):
    assert read_time(typed) == seconds * 1000


@pytest.mark.parametrize(
    "typed", ["", "41.30", "41,5", "41:7", "41:75", "4 1", "2  1", "-3", "41s"]
)
def test_an_unclear_time_is_refused(typed):
    with pytest.raises(Refusal, match="minutes and seconds"):
        read_time(typed)


def test_seconds_typed_for_minutes_are_questioned_before_they_score():
    hall = Sitting()
    hall.wait(30 * MINUTE)
    for entrant in range(1, 13):
        hall.all_right(entrant)
    hall.refuses("impossible", "enter_finish_time", JUDGE, entrant=1, time="1440")
    hall.say("enter_finish_time", JUDGE, entrant=1, time="0:24")
    assert (hall.bonus(1), round_score(hall.round, 1).complete) == (0, False)
    hall.refuses("finish time", "finalise_round")
    hall.say("enter_finish_time", JUDGE, entrant=1, time="24")
    hall.say("enter_finish_time", JUDGE, entrant=2, time="6:30", left=True)
    hall.say("enter_finish_time", JUDGE, entrant=3, time="10:00")
    hall.say("settle_finish_time", JUDGE, entrant=3, accept=True)
    assert [hall.bonus(it) for it in (1, 2, 3)] == [90, 90, 300]
    hall.say("finalise_round")
    hall.stands("only the director", "finish_recorded", JUDGE)


def test_a_cover_that_disagrees_with_the_tap_or_gives_the_time_of_day_is_questioned():
    hall = Sitting(starts="2014-08-14 16:45")
    hall.wait(20 * MINUTE + 400)
    hall.say("declare_finished", entrant=1)
    hall.wait(10 * MINUTE)
    booklet = hall.round.booklets[1]
    hall.say("enter_finish_time", entrant=1, time="20:00")
    assert booklet.doubted is None
    hall.say("enter_finish_time", entrant=1, time="26:00")
    assert "20:00 was recorded" in booklet.doubted.why
    hall.say("settle_finish_time", entrant=1, accept=False)
    assert (booklet.finished_ms, booklet.doubted) == (20 * MINUTE + 400, None)
    hall.say("enter_finish_time", entrant=2, time="17:05")
    assert "time of day" in hall.round.booklets[2].doubted.why


def test_leaving_absence_and_lateness():
    hall = Sitting()
    hall.say("note_conduct", PROCTOR, entrant=1, conduct="left")
    hall.say("note_conduct", PROCTOR, entrant=2, conduct="absent")
    hall.wait(20 * MINUTE)
    hall.refuses("no further part", "declare_finished", entrant=1)
    hall.refuses("absent", "declare_finished", entrant=2)
    hall.say("note_conduct", PROCTOR, entrant=2, conduct="late")
    hall.say("declare_finished", entrant=2)
    hall.refuses("has a finish time", "note_conduct", entrant=2, conduct="absent")
    hall.wait(10 * MINUTE)
    hall.refuses("no further part", "enter_finish_time", entrant=1, time="20")
    hall.all_right(1), hall.all_right(2)
    assert [round_score(hall.round, it).total for it in (1, 2)] == [100, 250]


def test_warnings_a_zero_and_disqualification_are_each_undone():
    hall = Sitting()
    hall.send("disqualify", entrant=2, reason="A calculator")
    hall.refuses("disqualified", "declare_finished", entrant=2)
    hall.undo("disqualify")
    hall.say("declare_finished", entrant=2)
    hall.wait(30 * MINUTE)
    hall.all_right(1)
    hall.refuses("only the director", "note_conduct", JUDGE, entrant=1, conduct="zero")
    for conduct in ("warning", "warning", "zero"):
        hall.say("note_conduct", entrant=1, conduct=conduct)
    assert round_score(hall.round, 1).total == 0
    *warnings, _ = hall.round.booklets[1].notes
    hall.stands("only the director", "note_conduct", PROCTOR)
    hall.undo("note_conduct")
    hall.send("undo", PROCTOR, step="note_conduct-1")
    assert round_score(hall.round, 1).total == 100
    assert list(hall.round.booklets[1].notes) == warnings[1:]


def test_a_team_cannot_return_to_an_earlier_phase():
    hall, team = Sitting("3"), TEAMS[0]
    hall.refuses("no team 1", "declare_finished", entrant=1)
    hall.refuses("still on phase 1", "hand_in_phase", entrant=team, phase=2)
    hall.say("hand_in_phase", PROCTOR, entrant=team, phase=1)
    hall.undo("phase_handed_in", PROCTOR)
    hall.say("hand_in_phase", PROCTOR, entrant=team, phase=1)
    hall.wait(2 * MINUTE)
    hall.refuses("cannot return", "hand_in_phase", PROCTOR, entrant=team, phase=1)
    hall.stands("no return", "phase_handed_in", PROCTOR)
    hall.refuses("last phase", "hand_in_phase", PROCTOR, entrant=team, phase=2)
