import pytest

from judge.catalogue import COMMANDS, EVENTS, parse_command
from judge.engine.actors import SERVER, Actor, Forbidden, Role
from judge.engine.messages import Command, Event
from judge.people.access import GrantAccess, ReplaceToken, RevokeAccess
from judge.playoff.hands import RaiseHand
from judge.refusal import Refusal
from tests.judge.race import Race, digest


def kinds(base):
    found = [it for child in base.__subclasses__() for it in kinds(child)]
    return [base, *found] if "kind" in vars(base) else found


def test_every_kind_is_in_the_catalogue_and_unique():
    assert sorted(it.kind for it in set(kinds(Command))) == sorted(COMMANDS)
    assert sorted(it.kind for it in set(kinds(Event))) == sorted(EVENTS)


HALL_STAFF = {"undo", "note_conduct", "record_hint"}
PROCTORING = HALL_STAFF | {"declare_finished", "hand_in_phase"}
TIMING = {"enter_finish_time", "settle_finish_time", "judge_floor_step"}
MARKING = {"enter_marks", "decide_mark", "judge_screenful", "add_answer", "type_score"}
PAPERS = {"identify_page", "set_page_aside"}
QUERYING = {"raise_query", "appeal_query"}
QUERY_DESK = QUERYING | {"return_booklets", "answer_query"}
ROUND_JUDGING = HALL_STAFF | TIMING | MARKING | PAPERS | QUERY_DESK


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        (Role.PUBLIC, set()),
        (Role.AUDIENCE, set()),
        (Role.CAPTAIN, QUERYING | {"withdraw_query"}),
        (Role.COMPETITOR, QUERYING | {"withdraw_query"}),
        (Role.STATION, {"submit_scan", "refer_picture"}),
        (Role.PROCTOR, {"submit_scan", "refer_picture", "raise_hand", "issue_copy"} | PROCTORING),
        (Role.JUDGE, {"decide_sheet"} | ROUND_JUDGING),
    ],
)
def test_a_role_is_refused_all_but_its_own_commands(role, allowed):
    race = Race()
    assert {kind for kind, command in COMMANDS.items() if role in command.roles} == allowed
    for kind in COMMANDS.keys() - allowed:
        with pytest.raises(Forbidden):
            race.do(COMMANDS[kind].model_construct(), Actor(role))


def test_a_proctor_is_limited_to_their_desks():
    race = Race()
    proctor = Actor(Role.PROCTOR, desks=(11,))
    race.hand(1, proctor)
    with pytest.raises(Forbidden, match="desk 12"):
        race.hand(2, proctor)
    race.hand(2)
    with pytest.raises(Forbidden, match="desk 12"):
        race.undo("hand_raised", proctor)


def test_tokens_are_granted_replaced_and_revoked():
    race = Race()
    race.do(GrantAccess(role="director", label="D", token_hash=digest("d")), SERVER)
    race.do(GrantAccess(role="proctor", label="P", desks=(11,), token_hash=digest("old")))
    race.do(ReplaceToken(grant=2, token_hash=digest("new")))
    assert set(race.state.tokens) == {digest("d"), digest("new")}
    proctor = race.state.tokens[digest("new")].actor
    race.do(RevokeAccess(grant=2))
    assert set(race.state.tokens) == {digest("d")}
    with pytest.raises(Forbidden, match="revoked"):
        race.hand(1, proctor)
    with pytest.raises(Refusal, match="only director"):
        race.do(RevokeAccess(grant=1))
    with pytest.raises(Refusal, match="no token has"):
        race.do(GrantAccess(role="server", label="S", token_hash=digest("s")))


def test_commands_are_parsed_or_refused_with_the_cause():
    good = {"kind": "raise_hand", "heat": "final", "competitor": 3}
    assert parse_command(good) == RaiseHand(heat="final", competitor=3)
    for data, cause in [
        ([], "object with a kind"),
        ({"kind": []}, "object with a kind"),
        ({"kind": "win"}, "no command"),
        (good | {"competitor": True}, "competitor"),
        (good | {"tapped_at": -1}, "the time of the tap must be at least 0"),
        (good | {"desk": 1}, "desk"),
        ({"kind": "decide_sheet", "attempt": 1, "correct": "no"}, "correct"),
    ]:
        with pytest.raises(Refusal, match=cause):
            parse_command(data)
