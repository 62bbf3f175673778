"""What the generic test cannot see in the variants of Tapa, LITS and snakes."""

import pytest

from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue
from judge.puzzles.solver import solve


def build(genre, rows, columns, /, **clues):
    typed = {k: v.replace("/", "\n") if isinstance(v, str) else v for k, v in clues.items()}
    return find_genre(genre).typed(rows, columns, typed)


def marks(picture):
    cells = {(r, c): x for r, row in enumerate(picture.split("/")) for c, x in enumerate(row)}
    return {
        "shade": {cell: 1 for cell, x in cells.items() if x == "#"},
        "letter": {cell: x for cell, x in cells.items() if x.isalpha()},
        "number": {cell: int(x) for cell, x in cells.items() if x.isdigit()},
    }


def broken(puzzle, picture):
    return {fault.rule for fault in puzzle.check(marks(picture))}


def test_a_twopa_is_one_solution_in_either_order():
    puzzle = build("twopa", 2, 2, cells="2 ./. .")
    assert solve(puzzle).count == 1
    assert not broken(puzzle, ".# ../.# ##") and not broken(puzzle, ".. .#/## .#")
    assert broken(puzzle, ".# .#/.# .#") == {"differ"}
    assert solve(build("twopa", 2, 2, cells="1 ./. .")).count == 2


def test_a_t_has_five_cells_and_shares_none():
    puzzle = build("t-for-tapa", 3, 6)
    assert not broken(puzzle, "######/.#..#./.#..#.")
    assert broken(puzzle, "#####./.#.#../.#.#..") == {"tees"}
    assert broken(puzzle, "###.../.#..../......") == {"tees"}


def test_like_pieces_may_not_share_a_side():
    inverted = build("inverted-lits", 3, 4, regions="aabb/aabb/aabb")
    assert broken(inverted, "..../..../####") == {"tetrominoes"}
    assert not broken(inverted, "..../..#./###.")
    plus = build("lits-plus", 2, 8, regions="aaaabbbb/cccccccc")
    assert broken(plus, "########/........") == {"tetrominoes"}


def test_mini_coral_counts_groups_and_not_cells():
    boxes, answer = "aabb/aabb", "..../####"
    assert not broken(build("mini-coral", 2, 4, regions=boxes, cells="2..2/...."), answer)
    assert broken(build("mini-coral", 2, 4, regions=boxes, cells="2..1/...."), answer) == {"groups"}


def test_coral_may_not_close_round_a_number():
    assert broken(build("japanese-coral", 3, 3), "###/#1#/###") == {"reaches-edge"}


def test_a_spiral_is_read_from_its_start():
    names = {"side": 2, "names": "CAT"}
    assert not broken(build("hitori-snails", 2, 2, **names), "CA/#T")
    turned = build("hitori-snails", 2, 2, starts="../>.", **names)
    assert not broken(turned, "#T/CA")
    assert broken(turned, "CA/#T") == {"names"}


def test_a_striped_snake_drawn_as_a_line_has_no_gap():
    puzzle = build("striped-snake", 1, 5, ends="#...#", left="3", top="0 1 0 1 0")
    line = dict.fromkeys(puzzle.grid.links, 1)
    assert not puzzle.check({"line": line})
    del line[(0, 1), (0, 2)]
    assert [fault.rule for fault in puzzle.check({"line": line})] == ["line"]


@pytest.mark.parametrize(
    ("genre", "clues", "cause"),
    [
        ("twopa", {"cells": "3 ./. ."}, "only one way"),
        ("striped-snake", {"ends": "##/.."}, "one would be grey"),
        ("sum-snake", {"ends": "o./.."}, "not 1"),
        ("sum-snake", {"ends": "o./.o", "left": "29 ."}, "row 1 cannot hold 29"),
        ("flowerbeds", {"top": ". 1,1"}, "column 2 cannot hold 1,1"),
        ("flowerbeds", {"cells": "R./.T"}, "touches another letter"),
        ("mini-coral", {"regions": "aa/bb"}, "has 2 cells"),
        ("hitori-snails", {"names": "CAT"}, "do not fill the grid"),
        ("hitori-snails", {"side": 2, "names": "CAT DOG"}, "not 2"),
        ("hitori-snails", {"side": 2, "names": "CAT", "starts": "<./.."}, "pointing along"),
    ],
)
def test_impossible_clues_are_refused(genre, clues, cause):
    with pytest.raises(BadClue, match=cause):
        build(genre, 2, 2, **clues)
