"""A list of heats in plain words."""

import pytest

from judge.playoff.plan import matches
from judge.playoff.written import write
from judge.refusal import Refusal
from tests.judge.playoff.test_lists import SEMIS, Playing, swiss

TYPED = """\
Semi 1:  Seeds 1, 4, 5 and 8\r
Semi 2: 2,3, 6 to 7\r

Final: winner of Semi 1, the winner of Semi 2, 2nd in SEMI 1, 2nd of Semi 2.
"""


def routes(game):
    every = matches(game.state.programme.playoff)
    return [(it.id, it.entries, it.outcomes, it.pairing.rematch) for it in every]


def test_words_give_the_same_list_as_settings_and_keep_the_puzzles():
    game = Playing({"semi": {}, "final": {}}, format="bracket", qualifiers=4, draw=False)
    game.send("set_playoff", settings={"format": "list", "qualifiers": 8}, written=TYPED)
    assert routes(game) == routes(Playing(SEMIS, qualifiers=8, draw=False))
    stages = game.state.playoff.plan.stages
    assert [(it.puzzles, it.settings.finishers) for it in stages] == [((1,), 2), ((1,), 3)]


def test_a_format_that_is_written_out_is_read_back_the_same():
    game = swiss(10, draw=False)
    before = routes(game)
    game.send("set_playoff", settings={"format": "list"}, written=write(game.state.playoff.plan))
    assert routes(game) == before


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "list from 1 to 64 rounds"),
        ("Final 1 to 4", "line 1: write a name, a colon"),
        ("A: 1, winner of B\nB: 2, 3", "line 1: no earlier line has a heat called “b”"),
        ("A: 1, 2\n\nB: 3, 4, 3rd of A", "line 3: A has no place 3"),
        ("A: 1, 2\na: 3, 4", "line 2: two heats are called a"),
        ("A: 1, two", "line 1: “two” is not like"),
        ("A: 1 to 999", "line 1: a heat has at most 64"),
        ("A: 1 to 4; for places 1, 2", "line 1: 4 go out in A"),
        ("A: 1 to 3", "seed 4 enters no heat"),
    ],
)
def test_a_slip_is_named_with_its_line(text, why):
    game = Playing({"final": {}}, format="heat", qualifiers=4, draw=False)
    with pytest.raises(Refusal, match=why):
        game.send("set_playoff", settings={"format": "list"}, written=text)
