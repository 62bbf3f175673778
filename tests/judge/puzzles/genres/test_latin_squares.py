"""The Latin squares, Suguru and Kakuro: the booklet's own examples, and impossible clues."""

import pytest

from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue
from judge.puzzles.solver import solve


def test_the_booklets_fuzuli():
    board = parse('''
        genre = "fuzuli"
        [clues]
        cells = """
            4 . . 2 . .
            . 2 . . . .
            3 1 . . 4 .
            . . . . 2 .
            . . . . . 4
            . . 4 . . 1
        """
        [answer]
        number = """
            4 3 . 2 1 .
            . 2 1 4 . 3
            3 1 . . 4 2
            . 4 3 1 2 .
            1 . 2 . 3 4
            2 . 4 3 . 1
        """
    ''')
    assert solve(board.puzzle).solutions == (board.puzzle.understand(board.answer)[0],)


@pytest.mark.parametrize("dot", "o@")
def test_one_beside_two_takes_either_dot_but_needs_one(dot):
    answer = {"number": {(0, 0): 1, (0, 1): 2, (1, 0): 2, (1, 1): 1}}
    for last, faults in (dot, []), (".", ["no-dot"]):
        clues = {"dots_right": f"{dot}\n{dot}", "dots_below": f"{dot} {last}"}
        assert [f.rule for f in find_genre("kropki").typed(2, 2, clues).check(answer)] == faults


def test_a_kakuro_clue_is_typed_as_it_is_printed():
    puzzle = find_genre("kakuro").typed(3, 3, {"cells": "# 4\\ 6\\\n\\3 . .\n\\7 . ."})
    assert solve(puzzle).solutions == ({"number": {(1, 1): 1, (1, 2): 2, (2, 1): 3, (2, 2): 4}},)


@pytest.mark.parametrize(
    ("genre", "size", "clues", "message"),
    [
        ("skyscrapers", (3, 4), {}, "is square, not 3x4"),
        ("skyscrapers", (3, 3), {"left": ". 4 ."}, "left: entry 2: 4 is above 3"),
        ("fuzuli", (3, 3), {"highest": 4}, "3 cells cannot hold 4 numbers"),
        ("fuzuli", (2, 2), {"highest": 1, "cells": ". 2\n. ."}, "2 is above 1"),
        ("mathrax", (2, 2), {"corners": "3+ . .\n. . .\n. . ."}, "on the frame"),
        ("mathrax", (2, 2), {"corners": ". . .\n. 3× .\n. . ."}, r"no two numbers .* make 3\*"),
        ("double-block", (2, 2), {}, "from 3 to"),
        ("double-block", (4, 4), {"top": "4 . . ."}, "top: entry 1: 4 is above 3"),
        ("easy-as-abc-numbers", (3, 3), {"letters": 2, "top": "C . ."}, "from A to B"),
        ("easy-as-abc-numbers", (3, 3), {"letters": 2, "top": "A3 . ."}, "2 letters, not 3"),
        ("jigsaw-sudoku", (2, 2), {"regions": "a a\na b"}, "has 3 cells, not 2"),
        ("suguru", (1, 3), {"regions": "a a b", "cells": ". . 2"}, "size of its region"),
        ("kakuro", (1, 3), {"cells": "\\2 . ."}, "no 2 different digits make 2"),
        ("kakuro", (1, 3), {"cells": "3\\ . ."}, "no white cell after it"),
        ("kakuro", (1, 10), {}, "no 10 different digits"),
    ],
)
def test_an_impossible_clue_is_refused(genre, size, clues, message):
    with pytest.raises(BadClue, match=message):
        find_genre(genre).typed(*size, clues)
