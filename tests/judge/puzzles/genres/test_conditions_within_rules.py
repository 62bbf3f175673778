"""Where one named rule holds several conditions, a board that fails on each of them alone."""

from itertools import pairwise

import pytest

from judge.puzzles.genres import find_genre

PENS = {"r": "red", "g": "green"}
MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def puzzle(genre, rows, columns, **clues):
    typed = {k: v.replace(" / ", "\n") if isinstance(v, str) else v for k, v in clues.items()}
    return find_genre(genre).typed(rows, columns, typed)


def marks(picture, value=lambda _: 1):
    rows = enumerate(picture.split())
    return {(r, c): value(x) for r, row in rows for c, x in enumerate(row) if x != "."}


def size(picture):
    return len(picture.split()), len(picture.split()[0])


def drawn(moves, start=(0, 0)):
    points = [start]
    for down, right in map(MOVES.get, moves):
        points.append((points[-1][0] + down, points[-1][1] + right))
    return {tuple(sorted(pair)): 1 for pair in pairwise(points)}


def broken(board, **answer):
    return {fault.rule for fault in board.check(answer)}


def causes(board, **answer):
    return {fault.message for fault in board.check(answer)}


@pytest.mark.parametrize("genre", ["pentominos", "tetroscope", "paint-it-black-tetrominos"])
@pytest.mark.parametrize(
    ("picture", "faults"),
    [
        ("rr.r. ..... .....", set()),
        ("rr... ..... .....", {"a piece is missing"}),
        ("rr.r. ..... r....", {"a piece is used too often"}),
        ("rr.r. ..... rrr..", {"this is not one of the given pieces"}),
        ("rr... ..r.. .....", {"two pieces touch at a corner"}),
    ],
)
def test_each_piece_is_placed_once_and_apart(genre, picture, faults):
    pens = {"pens": 1} if genre.startswith("paint") else {}
    answer = {"colour": marks(picture, PENS.get)} if pens else {"shade": marks(picture)}
    assert causes(puzzle(genre, 3, 5, pieces="1 2", **pens), **answer) == faults


@pytest.mark.parametrize(
    ("picture", "faults"),
    [
        ("rrrrr. ...... rrrr.. r.....", set()),
        ("rrrrr. ...... ...... ......", {"the number of pieces is wrong"}),
        ("rrrrr. ...... rrrrr. ......", {"a piece is used too often"}),
        ("rrrrr. .....r ....rr ....rr", {"two pieces touch at a corner"}),
    ],
)
def test_a_pen_chooses_so_many_different_pentominoes(picture, faults):
    board = puzzle("easy-as-pentomino", 4, 6, pens=1, used=2)
    assert causes(board, colour=marks(picture, PENS.get)) == faults


@pytest.mark.parametrize(("left", "rules"), [(". L .", set()), (". I .", {"first-piece"})])
def test_a_letter_looks_past_other_colours(left, rules):
    board = puzzle("easy-as-pentomino", 3, 5, pens=2, used=1, red_left=left)
    assert broken(board, colour=marks("gggg. g...r .rrrr", PENS.get)) == rules


@pytest.mark.parametrize(
    ("cells", "picture", "faults"),
    [
        ("o . o . / . . . . / o . o .", "rrr. .... rrr.", set()),
        (
            "o o . . / . . . . / o . . o",
            "rr.. .... rrrr",
            {"this is not a snake of the right length"},
        ),
        (
            "o . o . / . . . . / o . o .",
            "rrr. .... ....",
            {"a colour has the wrong number of snakes"},
        ),
    ],
)
def test_a_pen_has_so_many_snakes_of_one_length(cells, picture, faults):
    board = puzzle("snake-pit", 3, 4, pens=1, length=3, cells=cells)
    assert causes(board, colour=marks(picture, PENS.get)) == faults


@pytest.mark.parametrize(
    ("cells", "picture", "rules"),
    [
        ("A . B / . . . / . . .", ".#. ### ...", {"labels"}),  # A bed with no letter.
        ("A . B / . . . / . . .", "... ... ###", {"labels"}),  # A bed with two.
        ("A . B / . . . / . . .", "#.. #.. #..", {"labels"}),  # A paved letter.
        ("A . B / . . . / . . .", ".#. .#. .#.", set()),
    ],
)
def test_beds_and_letters_pair_off(cells, picture, rules):
    assert broken(puzzle("flowerbeds", 3, 3, cells=cells), shade=marks(picture)) == rules


@pytest.mark.parametrize(
    ("cells", "rules"),
    [("2 . . / 2 . .", {"ripple"}), ("2 . 2 / . . .", {"ripple"}), ("2 . . / . . 2", set())],
)
def test_ripples_count_the_cells_between_both_ways_round(cells, rules):
    assert broken(puzzle("ripple-loop", 2, 3, cells=cells), line=drawn("RRDLLU")) == rules


@pytest.mark.parametrize(
    ("cells", "rules"),
    [
        (". 2 . / . . .", set()),
        (". 1 . / . . .", {"lengths"}),
        ("2 . . / . . .", {"lengths"}),
        ("1 . . / . . .", {"lengths"}),
    ],
)
def test_a_straight_loops_number_holds_for_every_stretch_at_it(cells, rules):
    assert broken(puzzle("straight-loop", 2, 3, cells=cells), line=drawn("RRDLLU")) == rules


@pytest.mark.parametrize(
    ("clue", "rules"), [("5,3", {"sums"}), ("3", {"sums"}), ("3,5,?", {"sums"}), ("3,5", set())]
)
def test_inner_sums_are_all_given_and_in_order(clue, rules):
    board = puzzle("inner-sum-fences", 2, 6, left=f"{clue} .")
    assert broken(board, border=drawn("RDRURRDLDLLLUU")) == rules


@pytest.mark.parametrize(
    ("clue", "rules"), [(0, set()), (2, set()), (1, {"false"}), (3, {"false"})]
)
def test_a_number_outside_is_one_off_either_way(clue, rules):
    board = puzzle("outside-false-slitherlink", 1, 2, cells=f"4 {clue}")
    assert broken(board, border=drawn("RDLU")) == rules


@pytest.mark.parametrize(
    ("colour", "point", "right"),
    [
        ("white", (0, 1), True),
        ("white", (1, 2), False),  # It turns.
        ("white", (0, 2), False),  # It turns on neither side.
        ("white", (2, 3), False),  # It is missed.
        ("black", (0, 0), True),
        ("black", (0, 2), False),  # It goes straight.
        ("black", (0, 4), False),  # It turns again at once.
        ("black", (2, 4), False),  # It is missed.
    ],
)
def test_the_circles_of_area_51(colour, point, right):
    board = find_genre("area-51").build(2, 4, corners={point: colour})
    rules = broken(board, border=drawn("RRRRDLLDLLUU"))
    assert rules == (set() if right else {f"{colour}-pearls"})


@pytest.mark.parametrize(
    ("clue", "rules"),
    [("??", set()), ("A?", {"order"}), ("?1", {"order"}), ("B?", {"order"}), ("C?", set())],
)
def test_what_a_shared_clue_lacks_is_the_same_for_both_grids(clue, rules):
    # From the first clue, the left grid reads A B C and the right one B A C.
    board = puzzle("easy-as-abc-4-grid", 3, 3, letters=3, middle_column=f"{clue} . . . . .")
    half = "CBA.BAC BAC.ACB ACB.CBA"
    assert broken(board, letter=marks(f"{half} ....... {half}", str)) == rules


@pytest.mark.parametrize(
    ("cage", "total", "rules"),
    [("a a . .", "3", set()), ("a . . .", "1", {"totals"}), (". . a a", ".", set())],
)
def test_a_cage_adds_the_unwritten_view_in_its_margin(cage, total, rules):
    cages, totals = (f". . . . / {row} / . . . . / . . . ." for row in (cage, f"{total} . . ."))
    board = puzzle("killer-skyscrapers", 2, 2, cages=cages, totals=totals)
    assert broken(board, number=marks("12 21", int)) == rules


def test_a_cage_may_not_repeat_the_unwritten_view_in_its_margin():
    board = puzzle("killer-skyscrapers", 3, 3, cages=". . . . . / a a . . ." + " / . . . . ." * 3)
    assert broken(board, number=marks("213 132 321", int)) == {"cages"}


@pytest.mark.parametrize(
    ("names", "rules"),
    [("ABC DEF", set()), ("DEF ABC", set()), ("CBA DEF", {"names"}), ("ABC DEFA", {"names"})],
)
def test_a_name_reads_inwards_and_is_whole(names, rules):
    board = puzzle("hitori-snails", 2, 4, side=2, names=names)
    assert broken(board, letter=marks("ABDE .CF.", str), shade=marks(".... #..#")) == rules


@pytest.mark.parametrize(
    ("words", "faults"),
    [("AB AB BA", {"BA is missing"}), ("AB", {"AB is repeated"}), ("AB AB", set())],
)
def test_each_word_is_written_as_often_as_it_is_listed(words, faults):
    board = puzzle("scramble-uk", 2, 2, words=words)
    assert causes(board, letter=marks("AB B.", str)) == faults


def test_kropki_with_blanks_says_how_a_missing_number_may_be_noted():
    board = puzzle("kropki-with-blanks", 2, 2)
    noted = marks("12 21", int)
    assert broken(board, number=noted, shade=marks("#. .#")) == {"different-missing"}
    assert "blanks" in broken(board, number=noted)
    assert "only if you shade it" in board.instructions()


@pytest.mark.parametrize(
    ("genre", "clues"),
    [
        ("pentomino-stars", {"cells": "* . #", "pieces": "2"}),
        ("vegetable-plots", {"cells": "A . B"}),
        ("shikaku", {"cells": "2 . 1"}),
        ("fillomino", {"cells": "2 . 1"}),
    ],
)
def test_a_division_may_trace_the_printed_outline(genre, clues):
    board, traced = puzzle(genre, 1, 3, **clues), drawn("RRRDLLLU") | drawn("D", (0, 2))
    assert broken(board, border=traced) == set()
    assert broken(board, border=traced | drawn("D", (0, 1)))
    assert broken(board, border=traced | drawn("D", (0, 4))) == {"allowed"}
