"""Booklet examples and single conditions of the loops on grid lines, and of divisions."""

import pytest

from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.figures import penned
from judge.puzzles.rules.outlines import outline_of
from judge.puzzles.solver import solve


def typed(genre, rows, columns, **clues):
    return find_genre(genre).typed(rows, columns, clues)


def outlined(puzzle, picture):
    """The borders round the cells of each letter."""
    rows = picture.split()
    letters = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "."}
    sides = {
        side
        for letter in letters.values()
        for side in outline_of(cell for cell in letters if letters[cell] == letter)
    }
    return {"border": dict.fromkeys(sides.intersection(puzzle.layers["border"].sites), 1)}


def broken(puzzle, picture):
    return {fault.rule for fault in puzzle.check(outlined(puzzle, picture))}


def test_the_booklets_t_sets_has_one_solution():
    cells = "12428648 45367874 24328956 72697574 96859583 54786356 67563544 36597632"
    assert solve(typed("t-sets", 8, 8, cells=cells.split())).count == 1


def test_the_booklets_t_rooms_has_one_solution():
    cells = "2...5 .3.2. ..4.. .4.3. 5...5"
    assert solve(typed("t-rooms", 5, 5, cells=cells.split())).count == 1


def test_an_outlined_t_must_be_closed():
    puzzle = typed("t-sets", 3, 3, high=5, cells=["123", "141", "252"])
    whole = outlined(puzzle, "aaa .a. .a.")["border"]
    assert not puzzle.check({"border": whole})
    assert all(puzzle.check({"border": dict.fromkeys(whole.keys() - {gap}, 1)}) for gap in whole)


@pytest.mark.parametrize(
    ("picture", "rules"),
    [
        ("iiiii ....l .llll", set()),
        ("iiiii llll. l....", {"contact"}),
        ("iiiii ..... .....", set()),
        ("iiiii ....i .iiii", {"pieces"}),
        ("iiiii ..... jjjjj", {"one-line", "stock"}),
    ],
)
def test_pentominoes_in_a_loop(picture, rules):
    assert broken(typed("pentomino-loop", 3, 5), picture) == rules


def test_lines_between_pentominoes_are_not_the_loop():
    def clued(count):
        return find_genre("pentomino-loop").build(3, 5, cells={(0, 4): count})

    assert not broken(clued(2), "iiiii ....l .llll")
    assert broken(clued(3), "iiiii ....l .llll") == {"sides"}


def test_three_pieces_may_not_meet_nor_shut_in_a_gap():
    assert broken(typed("pentomino-loop", 2, 2, pieces="1 1 2"), "aa bc") == {"three"}
    assert broken(typed("pentomino-loop", 3, 3, pieces="2 2 2 2"), "aab d.b dcc") == {"pieces"}


@pytest.mark.parametrize(
    ("picture", "rules"), [("abb abb", set()), ("aab abb", {"plots"}), ("aaa aaa", {"plots"})]
)
def test_a_plot_is_a_rectangle_with_one_letter(picture, rules):
    assert broken(typed("vegetable-plots", 2, 3, cells=["A..", "..B"]), picture) == rules


def test_an_inner_sum_counts_both_ends_of_its_group():
    assert not broken(typed("inner-sum-fences", 2, 3, left="3,3 6", top="5 2 5"), "a.a aaa")
    assert broken(typed("inner-sum-fences", 2, 3, left="3 ."), "a.a aaa") == {"sums"}


def test_a_digit_is_in_the_lines_that_it_crosses_and_is_never_flipped():
    puzzle = typed("digitile", 2, 2, left="1 1", right="2 2", top="1 0", bottom="2 0")
    assert not puzzle.check({"border": dict.fromkeys(penned("RDLDR"), 1)})
    assert "shapes" in {f.rule for f in puzzle.check({"border": dict.fromkeys(penned("LDRDL"), 1)})}


@pytest.mark.parametrize(
    ("cells", "picture", "cause"),
    [
        (["...", "...", "..."], "aaa aaa aaa", "digit 1"),
        (["t1.", "...", "..."], "a.. ... ...", "tents"),
    ],
)
def test_the_loop_must_leave_a_way_for_unwritten_tents_and_digits(cells, picture, cause):
    options = {"box_rows": 1, "box_columns": 3, "low": 1, "high": 2}
    puzzle = typed("tents-sudoku-slitherlink", 3, 3, cells=cells, **options)
    (fault,) = puzzle.check(outlined(puzzle, picture))
    assert cause in str(fault)


def test_tents_keep_apart_and_off_the_digits():
    options = {"box_rows": 1, "box_columns": 2, "low": 2, "high": 2}

    def causes(*cells):
        puzzle = typed("tents-sudoku-slitherlink", 2, 2, cells=list(cells), **options)
        return " ".join(map(str, puzzle.check(outlined(puzzle, "aa aa"))))

    assert not causes("..", "..")
    assert "no placing of the tents" in causes("t.", ".t")
    assert "the same cells" in causes("t.", "..")


@pytest.mark.parametrize(
    ("genre", "clues", "cause"),
    [
        ("inside-out", {"top": ". 2,2 ."}, "line 2"),
        ("in-the-loop", {"left": "2 . ."}, "two numbers"),
        ("inner-sum-fences", {"left": ". 2,2"}, "row 2"),
        ("area-51", {"cells": "(4) .\n. ."}, "can see 3"),
        ("digitile", {"digits": "6:LDDRUL 9:RUULDR"}, "look alike"),
        ("vegetable-plots", {"cells": "A A\n. ."}, "share a side"),
        ("pentomino-stars", {"cells": "* .\n. .", "pieces": "2 2"}, "1 stars"),
    ],
)
def test_impossible_clues_are_refused(genre, clues, cause):
    with pytest.raises(BadClue, match=cause):
        typed(genre, 2, 2, **clues)
