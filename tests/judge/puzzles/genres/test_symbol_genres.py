import pytest

from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue


@pytest.mark.parametrize(
    ("genre", "clues", "cause"),
    [
        ("akari", {"cells": "3..\n...\n..."}, "r1c1 has too few white neighbours for 3"),
        ("tents", {"top": ". 3 ."}, "column 2 has room for 2, not 3"),
        ("tents", {"cells": "tt.\nt..\n..."}, "r1c1 has no room for its tent"),
        ("magnets", {"regions": "aaa\nbbc\nddc"}, "r1c1 has more than two cells"),
        ("magnets", {"regions": "aab\nccb\ndde", "cells": "...\n...\n..+"}, "r3c3 is on no plate"),
        ("star-battle", {"regions": "aaa\naaa\nbbb"}, "has 2 where 3 are needed"),
        ("minesweeper", {"cells": "4..\n...\n..."}, "r1c1 touches too few empty cells for 4"),
        ("minesweeper", {"total": 10}, "more than there are empty cells"),
        ("yin-yang", {"cells": "oo.\noo.\n..."}, "has one colour .r1c1"),
        ("battleships", {}, "ship 1 is longer than the grid"),
        ("battleships", {"pieces": "2 ##/#."}, "ship 2 is not straight"),
        ("battleships", {"pieces": "2", "cells": "..<\n...\n..."}, "r1c3 leaves the grid"),
    ],
)
def test_an_impossible_clue_is_refused_with_its_place(genre, clues, cause):
    with pytest.raises(BadClue, match=cause):
        find_genre(genre).typed(3, 3, clues)


def test_a_bulb_may_be_filled():
    puzzle = find_genre("akari").build(2, 2)
    assert not puzzle.check({"symbol": {(0, 0): "blob", (1, 1): "circle"}})


def test_tents_must_pair_off_and_not_merely_stand_beside_trees():
    puzzle = find_genre("tents").typed(3, 7, {"cells": ".......\nt.t..t.\n......."})
    wrong = dict.fromkeys([(1, 1), (1, 4), (1, 6)], "triangle")
    assert {fault.rule for fault in puzzle.check({"symbol": wrong})} == {"pairs"}


def test_a_tree_gives_up_a_tent_that_another_needs():
    puzzle = find_genre("tents").typed(3, 4, {"cells": "..t.\n.t..\n...."})
    tents = dict.fromkeys([(0, 1), (0, 3)], "triangle")
    assert not puzzle.check({"symbol": tents})


def test_a_magnet_may_not_be_shaded():
    puzzle = find_genre("magnets").typed(1, 2, {"regions": "aa"})
    poles = {(0, 0): "plus", (0, 1): "minus"}
    assert not puzzle.check({"symbol": poles})
    assert puzzle.check({"symbol": poles, "shade": {(0, 0): 1}})
