import pytest

from judge.engine.actors import SERVER, Forbidden
from judge.people.entering import ChangePeople, ReadRoster
from judge.refusal import Refusal
from judge.state import fold
from tests.judge import race
from tests.judge.contest import TEAMS, Contest, plan


def changed(contest, number, **fields):
    return ChangePeople(competitors=[contest.state.competitors[number].model_copy(update=fields)])


def with_person(number, /, **fields):
    people = plan().competitors
    people = [it.model_copy(update=fields) if it.number == number else it for it in people]
    return plan().model_copy(update={"competitors": tuple(people)})


def test_late_changes_outlast_the_files_and_merge_with_edits_to_them():
    contest = Contest()
    contest.send("change_people", competitors=[{"number": 40, "name": "Late"}], remove=[12])
    contest.do(changed(contest, 1, desk=30, team=TEAMS[1]))
    assert contest.do(ReadRoster(competitors=plan().competitors, teams=plan().teams), SERVER) == []
    contest.do(with_person(1, name="Corrected"), SERVER)
    first = contest.state.competitors[1]
    assert (first.name, first.desk, first.team) == ("Corrected", 30, TEAMS[1])
    assert set(contest.state.competitors) == {*range(1, 12), 40}
    assert fold(contest.log) == contest.state
    with pytest.raises(Refusal, match="which Late already has"):
        contest.do(with_person(2, number=40), SERVER)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"competitors": [{"number": 40, "name": "Late", "desk": 3}]}, "share desk 3"),
        ({"competitors": [{"number": 40, "name": "Late", "team": 60_009}]}, "does not exist"),
        ({"competitors": [{"number": 3, "name": "Late"}], "new": True}, "already has"),
        ({"competitors": [{"number": 40, "name": "Late"}] * 2}, "twice"),
        ({"competitors": [{"number": 60_002, "name": "Late"}]}, "less than"),
        ({"competitors": [{"number": 40, "name": " "}]}, "name"),
        ({"teams": [{"number": 60_009, "name": "team 1"}]}, "two teams"),
        ({"remove": [TEAMS[0]]}, "does not exist"),
        ({"remove": [99]}, "nobody"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(fields, cause):
    with pytest.raises(Refusal, match=cause):
        Contest().send("change_people", **fields)


def test_only_the_director_changes_people():
    with pytest.raises(Forbidden):
        Contest().send("change_people", race.JUDGE, remove=[1])


def test_a_row_taken_out_of_the_roster_goes_unless_it_has_results():
    shorter = plan().model_copy(update={"competitors": plan().competitors[:-1]})
    contest = Contest()
    contest.do(shorter, SERVER)
    assert 12 not in contest.state.competitors
    contest.do(plan(), SERVER)
    contest.send("start", round="1")
    contest.do(shorter, SERVER)
    assert 12 in contest.state.competitors
    with pytest.raises(Refusal, match="has results"):
        contest.send("change_people", remove=[1])


def test_a_started_round_is_fixed_and_the_others_are_not():
    contest = Contest()
    contest.send("start", round="1")
    first, second, third = plan().rounds
    puzzles = plan().puzzles
    for update in (
        {"rounds": (second, third)},
        {"rounds": (first.model_copy(update={"items": first.items[1:]}), second, third)},
        {"rounds": (first.model_copy(update={"bonus": second.bonus}), second, third)},
        {"puzzles": (puzzles[0].model_copy(update={"fingerprint": "b"}), *puzzles[1:])},
    ):
        with pytest.raises(Refusal, match="Round 1 has started"):
            contest.do(plan().model_copy(update=update), SERVER)
    renamed = first.model_copy(update={"name": "Welcome"})
    contest.do(plan().model_copy(update={"rounds": (third, renamed)}), SERVER)
    assert [it.plan.name for it in contest.state.rounds.values()] == ["Round 3", "Welcome"]
    assert contest.state.rounds["1"].started_at is not None


def test_a_heat_that_a_command_seeded_outlasts_the_files():
    contest = Contest()
    contest.do(plan().model_copy(update={"heats": race.plan().heats}), SERVER)
    contest.do(plan(), SERVER)
    assert list(contest.state.heats["final"].lanes) == [1, 2, 3, 4]


def test_the_roster_may_correct_a_name_with_results_but_not_hand_them_to_another():
    contest = Contest()
    contest.send("start", round="1")
    contest.send("note_conduct", round="1", entrant=1, conduct="warning", reason="Talking")
    for name in ("Competitor 2", "Someone Else"):
        with pytest.raises(Refusal, match="number and results"):
            contest.do(with_person(1, name=name), SERVER)
    contest.do(with_person(1, name="Compétitor 1"), SERVER)
    assert contest.state.name_of(1) == "Compétitor 1"
