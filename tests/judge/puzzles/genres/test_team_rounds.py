"""What the generic test cannot see in the puzzles for four pens and for stickers."""

import pytest

from hall.bundled import example_path
from judge.puzzles.boards.drawing import Text
from judge.puzzles.boards.layers import PENS
from judge.puzzles.formats import load
from judge.puzzles.genres import find_genre
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.geometries.lattice import squares_among
from judge.puzzles.puzzle import BadClue

COLOURED = [
    "snake-pit",
    "paint-it-black-tetrominos",
    "easy-as-pentomino",
    "four-colour-battleships",
]


def typed(genre, rows, columns, **clues):
    return find_genre(genre).typed(rows, columns, clues)


def broken(puzzle, *cells):
    return {fault.rule for fault in puzzle.check({"sticker": dict.fromkeys(cells, 1)})}


@pytest.mark.parametrize("genre", COLOURED)
def test_each_pen_fills_twenty_cells_and_its_clues_face_its_seat(genre):
    board = load(example_path(genre))
    assert len(board.puzzle.grid.cells) == 81
    assert sorted(board.answer["colour"].values()) == sorted([*PENS] * 20)
    texts = [shape for shape in board.puzzle.draw() if isinstance(shape, Text) and shape.bold]
    turns = {PENS["red"]: 0, PENS["green"]: 90, PENS["blue"]: 180, PENS["black"]: 270}
    assert {(text.colour, text.turn) for text in texts} == set(turns.items())
    seats = {text.text: text.at for text in texts}
    assert seats["RED PEN"][1] > 9 and seats["BLUE PEN"][1] < 0
    assert seats["BLACK PEN"][0] > 9 and seats["GREEN PEN"][0] < 0


@pytest.mark.parametrize("genre", COLOURED)
def test_swapping_two_pens_is_wrong(genre):
    board = load(example_path(genre))
    swap = {"red": "blue", "blue": "red"}
    swapped = {cell: swap.get(pen, pen) for cell, pen in board.answer["colour"].items()}
    assert board.puzzle.check({"colour": swapped})


def test_blocks_are_in_the_order_in_which_they_are_printed():
    puzzle = typed("paint-it-black-tetrominos", 2, 4, pens=2, pieces="1 2", green_right="2,1 .")
    texts = [s for s in puzzle.draw() if isinstance(s, Text) and s.text.isdigit()]
    assert [text.text for text in sorted(texts, key=lambda text: text.at)] == ["2", "1"]
    for green, right in (((0, 1, 3), True), ((0, 2, 3), False)):
        marks = {(0, c): "green" for c in green} | {(1, c): "red" for c in green}
        assert (not puzzle.check({"colour": marks})) == right


def test_tilted_squares_are_found():
    assert [len(squares_among(Grid(n, n).cells)) for n in (2, 3, 4, 5)] == [1, 6, 20, 50]


def test_each_colour_of_chess_piece_needs_a_square_of_its_own():
    empty = ". . . . . .\n"
    puzzle = typed("chess-squares", 4, 6, cells="wR wR . . bR bR\n" * 2 + empty * 2)
    block = [(r, c) for r in (0, 1) for c in (0, 1)]
    assert not broken(puzzle, *((r + 2, c + left) for r, c in block for left in (0, 4)))
    assert broken(puzzle, *((r, c + 2) for r, c in block)) == {"squares"}
    mixed = [(0, 2), (0, 3), (1, 2), (2, 0), (1, 3), (2, 4), (2, 5), (3, 4)]
    assert broken(puzzle, *mixed) == {"squares"}


@pytest.mark.parametrize(
    ("piece", "count"), [("K", 8), ("Q", 27), ("R", 14), ("B", 13), ("N", 8), ("P", 1)]
)
def test_chess_moves_pass_over_other_pieces(piece, count):
    cells = {(3, 3): f"w{piece}", (3, 4): "wK", (4, 3): "wK", (4, 4): "wK"}
    assert len(find_genre("chess-squares").build(8, 8, cells=cells).moves((3, 3))) == count


@pytest.fixture(scope="module")
def game():
    return load(example_path("counter-games")).puzzle


def test_a_game_is_checked_step_by_step(game):
    steps = [sorted(only) for (only,) in game.positions[1:]]
    assert all(game.check_step(steps[:n]) == [] for n in range(1, len(steps) + 1))
    assert not broken(game, *steps[-1])
    assert broken(game, *steps[-3]) == {"finish"}
    assert [fault.rule for fault in game.check_step([steps[2]])] == ["moves"]
    assert [fault.rule for fault in game.check_step([steps[0][:3]])] == ["four"]
    assert [fault.rule for fault in game.check_step([*steps, steps[0]])] == ["steps"]
    assert game.check_step([steps[2], steps[3]])[0].message.startswith("step 1:")


def test_each_condition_of_a_step_can_fail_alone():
    def rules(cells, *steps, total=10):
        puzzle = find_genre("counter-games")(8, 8)
        puzzle.cells, puzzle.starts, puzzle.totals = starts | cells, starts, (total,)
        return [fault.rule for fault in puzzle.check_step(steps)]

    starts = {(3, 4): 1, (2, 5): 2, (5, 1): 3, (1, 5): 4}
    square = [(4, 4), (4, 5), (5, 4), (5, 5)]
    ends = [(6, 3), (6, 6), (7, 3), (7, 6)]
    numbers = dict(zip(ends, (1, 2, 3, 4), strict=True))
    assert rules(numbers, square, ends) == []
    assert rules({(4, 4): 1}, square) == ["unnumbered"]
    assert rules({}, [(2, 4), *square[1:]]) == ["square"]
    assert rules(numbers, square, [(6, 5), *ends[1:]]) == ["numbered"]
    assert rules(numbers | {(6, 3): 2}, square, ends, total=11) == ["different"]
    assert rules(numbers, square, ends, total=11) == ["total"]


def test_the_floor_plan_gives_measurements_and_the_poster_the_totals(game):
    plan, poster = game.materials()
    assert "6.40 m across" in plan.note and "9.05 m" in plan.note and "116 m of tape" in plan.note
    assert {"0.80", "6.40"} <= {s.text for s in plan.drawing.shapes if isinstance(s, Text)}
    totals = [int(s.text) for s in poster.drawing.shapes if isinstance(s, Text) and s.bold]
    assert totals == [10, *game.totals]


@pytest.mark.parametrize(
    ("genre", "size", "clues", "cause"),
    [
        ("snake-pit", (8, 8), {}, "need 80 cells"),
        ("snake-pit", (9, 9), {}, "0 circles for 16"),
        ("easy-as-pentomino", (9, 9), {"red_top": "A........"}, "no piece is called A"),
        ("four-colour-battleships", (9, 9), {"pens": 1, "blue_right": "1........"}, "not play"),
        ("paint-it-black-tetrominos", (9, 9), {"red_top": "5,4" + " ." * 8}, "column 1 has no"),
        ("hidden-squares", (2, 3), {"squares": 1, "extra": 2, "cells": "@@@\n@@@"}, "share r1c2"),
        ("incomplete-squares", (2, 3), {"squares": 1, "cells": "@@@\n..."}, "hide 0 squares"),
        ("hamle-squares", (2, 3), {"cells": "11.\n15."}, "r1c1 cannot move"),
        ("chess-squares", (1, 4), {"cells": "bK bQ bR bN"}, "black pieces are not"),
        ("counter-games", (1, 4), {"cells": "1234", "starts": "oooo", "totals": "10"}, "step 1"),
    ],
)
def test_impossible_clues_are_refused(genre, size, clues, cause):
    with pytest.raises(BadClue, match=cause):
        typed(genre, *size, **clues)
