from display.views.change_counts import ChangeCounts
from judge.engine.actors import Actor, Role
from judge.verdicts.verdict import Verdict
from tests.judge.contest import Contest
from tests.judge.marking.test_queries import Desk
from tests.judge.race import DIRECTOR, JUDGE, MINUTE, PROCTOR, Race


def moved(event, actors, act):
    """The actors whose count is moved by what `act` logs."""
    counts, before = ChangeCounts(), len(event.log)
    act()
    for record in event.log[before:]:
        counts.add(event.state, record.event)
    return [it for it in actors if counts.seen_by(event.state, it)]


def test_an_early_verdict_and_its_undo_are_counted_only_for_the_director():
    race = Race()
    hand, actors = race.hand(1), [DIRECTOR, JUDGE, PROCTOR, Actor(Role.CAPTAIN)]
    assert moved(race, actors, lambda: race.scan(1, Verdict.CORRECT)) == [DIRECTOR]
    assert moved(race, actors, lambda: race.decide(hand)) == [DIRECTOR]
    assert moved(race, actors, lambda: race.undo("sheet_decided")) == [DIRECTOR]


def test_a_proctor_hears_of_their_own_desks_and_of_no_marks():
    hall = Contest()
    hall.send("start", round="1")
    hall.wait(20 * MINUTE)
    own, other = (Actor(Role.PROCTOR, desks=(desk,)) for desk in (1, 2))
    actors, booklet = [own, other, PROCTOR, JUDGE], {"round": "1", "entrant": 1}
    told = [own, PROCTOR, JUDGE]
    assert moved(hall, actors, lambda: hall.send("declare_finished", **booklet)) == told
    assert moved(hall, actors, lambda: hall.undo("finish_recorded")) == told
    hall.wait(10 * MINUTE)
    marks = {1: "right"}
    assert moved(hall, actors, lambda: hall.send("enter_marks", marks=marks, **booklet)) == [JUDGE]


def test_a_captain_hears_of_their_own_teams_returned_booklets():
    desk = Desk(returned=False)
    both, own = [desk.captain, desk.rival], [desk.captain]
    assert moved(desk, both, lambda: desk.correct("rejudge", marks={3: "right"})) == []
    assert moved(desk, both, lambda: desk.send("return_booklets", round="1")) == both
    assert moved(desk, both, desk.ask) == own
    answer = {"query": 1, "text": "So it is", "agree": True}
    assert moved(desk, both, lambda: desk.send("answer_query", JUDGE, **answer)) == own
    assert moved(desk, both, lambda: desk.correct("rejudge", marks={1: "right"})) == own
    assert moved(desk, both, lambda: desk.correct("void")) == both
