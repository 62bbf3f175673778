from display.views.waiting import waiting
from tests.judge.contest import Contest
from tests.judge.marking.test_queries import Desk
from tests.judge.race import JUDGE, MINUTE


def listed(contest):
    return [(it["text"], it["link"], it["overdue"]) for it in waiting(contest.state, contest.now)]


def test_a_round_waits_from_its_end_until_it_is_finalised():
    hall = Contest()
    hall.send("start", round="1")
    assert listed(hall) == []
    hall.wait(30 * MINUTE)
    assert "nothing is scanned" in listed(hall)[0][0]
    first, second, *others = hall.state.competitors
    right = {1: "right", 2: "right", 3: "right"}
    for entrant in others:
        hall.send("enter_marks", round="1", entrant=entrant, marks=right)
    hall.send("enter_marks", JUDGE, round="1", entrant=first, marks=right | {3: "minor_proposed"})
    hall.send("enter_finish_time", JUDGE, round="1", entrant=first, time="0:24")
    assert listed(hall) == [
        ("1 finish time in question", "/rounds?round=1", False),
        ("1 minor mistake for you to decide", "/marking?round=1", False),
        ("3 answers with no page yet", "/marking?round=1", False),
    ]
    hall.send("settle_finish_time", round="1", entrant=first, accept=False)
    hall.send("enter_marks", JUDGE, round="1", entrant=first, marks=right)
    hall.send("enter_marks", round="1", entrant=second, marks=right)
    assert listed(hall) == [("marked, and ready to be finalised", "/marking?round=1", False)]
    hall.send("finalise_round", round="1")
    assert listed(hall) == []


def test_a_query_is_overdue_once_the_time_for_queries_has_closed():
    desk = Desk()
    desk.ask()
    assert listed(desk) == [("1 query for a judge", "/queries?round=1", False)]
    desk.wait(61 * MINUTE)
    assert listed(desk) == [("1 query for a judge", "/queries?round=1", True)]
