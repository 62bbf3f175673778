from display.views.ladder import ladder_view
from display.views.roles import Running, view_for
from judge.engine.actors import Actor, Role
from tests.judge.playoff.test_lists import SEMIS, Playing


def test_a_best_of_three_is_one_card_with_its_score():
    game = Playing({"final": {"best_of": 3}}, format="bracket", qualifiers=2)

    def card():
        (heat,) = ladder_view(game.state)["stages"][0]["heats"]
        return heat["name"], heat["phase"], [(it["wins"], it["won"]) for it in heat["seats"]]

    game.finish("final", 2)
    assert card() == ("Final", "ready", [(0, False), (1, False)])
    game.finish("final-game-2", 1)
    game.finish("final-game-3", 1)
    assert card() == ("Final", "ended", [(2, True), (1, False)])


def test_a_phone_follows_the_match_at_its_own_desks():
    game = Playing(SEMIS, qualifiers=8)
    game.send("start", heat="semi-1")
    view = view_for(game.state, Actor(role=Role.PROCTOR, desks=(6,)), game.state.at, Running())
    assert (view["heat"]["id"], [it["competitor"] for it in view["heat"]["lanes"]]) == (
        "semi-2",
        [3],
    )
    assert [len(it["lanes"]) for it in view["side_by_side"]["heats"]] == [0, 1]
    final = ladder_view(game.state)["stages"][1]["heats"][0]
    assert final["open"][1:3] == ["winner of Semi 2", "2nd of Semi 1"]


def test_teams_are_named_in_their_lanes_and_seats():
    game = Playing({"final": {}}, draw=False, format="heat", teams=True, qualifiers=2)
    game.send("start", round="1")
    game.wait(31 * 60_000)
    for who, right in ((1, (1, 2, 3)), (5, (2, 3))):
        marks = {n: "right" if n in right else "wrong" for n in (1, 2, 3)}
        game.send("enter_marks", round="1", entrant=who, marks=marks)
    game.send("draw_playoff", despite_warnings=True)
    names = [it.name for it in game.state.teams.values()][:2]
    view = view_for(game.state, Actor(role=Role.DIRECTOR), game.state.at, Running())
    assert [it["name"] for it in view["heat"]["lanes"]] == names
    assert [it["name"] for it in ladder_view(game.state)["stages"][0]["heats"][0]["seats"]] == names
