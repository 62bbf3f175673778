"""The worked examples of the WPC 2014 booklet, and clues that must be refused."""

import pytest

from judge.puzzles.formats.toml_file import from_table
from judge.puzzles.puzzle import BadClue
from judge.puzzles.solver import solve

GREY = "#..###/#..###/#.####/#..#../..#.../..###."
OPEN = "+ +-+/|   |/+ + +/|   |/+-+-+"


def board(genre, size, answer=None, **clues):
    answer = {name: rows.replace("/", "\n") for name, rows in (answer or {}).items()}
    clues = {k: v.replace("/", "\n") if isinstance(v, str) else v for k, v in clues.items()}
    return from_table({"genre": genre, "size": size, "clues": clues, "answer": answer})


def broken(it):
    return {fault.rule for fault in it.puzzle.check(it.answer)}


BOOKLET = [
    board(
        "magic-summer",
        "6",
        {"number": ".2014./40..12/.420.1/1.4.20/21.40./0.12.4"},
        right="2014 52 421 25 61 16",
        bottom="124 205 25 43 61 214",
    ),
    board(
        "easy-as-abc-4-grid",
        "4",
        {"letter": "AB.CC.BA/CAB..BAC/B.CAAC.B/.CABBAC./AC.BBC.A/.BACCAB./CAB..BAC/B.CAA.CB"},
        letters=3,
        middle_column="B2 A2 ?3 C3 B1 ?2 C3 A1",
        middle_row="C2 C1 A? B1 B1 B? A2 C2",
    ),
    board("cross-math", "3", {"number": "617/985/342"}, right="14 85 9", bottom="57 12 70"),
]


@pytest.mark.parametrize("example", BOOKLET, ids=lambda it: it.puzzle.id)
def test_a_booklet_example_has_just_its_printed_solution(example):
    assert not broken(example)
    assert solve(example.puzzle, 20).solutions == (example.answer,)


def test_the_neighbours_example_is_right_once_its_grey_cells_are_worked_out():
    answer = {"number": "133212/211323/313212/122133/221331/332121"}
    assert not broken(board("neighbours", "6", answer, grey=GREY))
    assert broken(board("neighbours", "6", answer, grey="." + GREY[1:])) == {"white"}


def test_cross_math_may_pass_through_a_fraction_unless_told_otherwise():
    answer = {"number": "326/145"}
    assert not broken(board("cross-math", "2x3", answer, right="9 ."))
    assert broken(board("cross-math", "2x3", answer, right="9 .", whole=True)) == {"rows"}


def test_a_shaded_kropki_blank_may_show_its_missing_number():
    dots = {"dots_right": ".o/../o.", "dots_below": "..o/..."}
    puzzle = board("kropki-with-blanks", "3", **dots).puzzle
    written = {"number": {(0, 0): 1, (0, 1): 2}, "shade": {(0, 0): 1}}
    assert puzzle.understand(written)[0]["number"] == {(0, 1): 2}


@pytest.mark.parametrize(
    ("genre", "size", "clues", "cause"),
    [
        ("magic-summer", "6", {"digits": "1123"}, "different digits"),
        ("magic-summer", "6", {"right": "8 . . . . ."}, "entry 1: no numbers"),
        ("killer-skyscrapers", "2", {"cages": "aa../..../..../...."}, "a corner"),
        ("killer-skyscrapers", "2", {"totals": "..../.3../..../...."}, "r2c2.*in no cage"),
        ("easy-as-scattered-abc", "2", {"letters": 1, "regions": "aa/bb"}, "0 cells are grey"),
        ("easy-as-toroidal-abc", "3", {"letters": 1, "regions": "aaa/aab/bbb"}, "has 5 cells"),
        ("easy-as-abc-4-grid", "2", {"letters": 1, "middle_row": ". . B? ."}, "entry 3"),
        ("easy-as-magicmaze", "5", {}, "cannot hold 3 letters"),
        ("easy-as-magicmaze", "2", {"letters": 1, "highest": 1, "walls": OPEN}, "forks"),
        ("neighbours", "7", {}, "not a multiple"),
        ("cross-math", "3", {"right": "999 . ."}, "no digits make 999"),
        ("t-for-times-tables", "2", {"regions": "aa/aa"}, "not a T"),
    ],
)
def test_impossible_clues_are_refused(genre, size, clues, cause):
    with pytest.raises(BadClue, match=cause):
        board(genre, size, **clues)


def test_the_chaos_example_is_right():
    assert not broken(board("chaos", "6", {"number": "442131/331244/332141/441232/242141/131244"}))
