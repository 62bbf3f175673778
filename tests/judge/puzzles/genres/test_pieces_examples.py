"""Readings of the rules of piece placement and its kin, on boards small enough to check by eye."""

import itertools
import random
from collections import Counter

import pytest

from hall.bundled import example_path
from judge.puzzles.formats import load, parse
from judge.puzzles.formats.toml_file import dumps
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue, Board
from judge.puzzles.solver import solve


def typed(genre, rows, columns, **clues):
    return find_genre(genre).typed(rows, columns, clues)


def broken(puzzle, **answer):
    return {fault.rule for fault in puzzle.check(answer)}


def marks(value, *cells):
    return dict.fromkeys(cells, value)


def test_a_circled_twin_is_marked_whatever_the_other_holds():
    board = load(example_path("star-battle-twins"))
    puzzle, (left, right) = board.puzzle, board.puzzle.boxes
    stars = {cell: "star" for cell in board.answer["symbol"] if cell[1] < puzzle.columns}
    stars |= marks("star", *puzzle.grid.cells_of(1)[:3])
    assert not broken(puzzle, symbol=stars, circled=marks("circle", left))
    assert "apart" in broken(puzzle, symbol=stars, circled=marks("circle", right))
    assert "twins" in broken(puzzle, symbol=stars, circled=marks("circle", left, right))
    assert "twins" in broken(puzzle, symbol=stars)
    written = {"symbol": stars, "circled": marks("circle", left)}
    assert parse(dumps(Board(puzzle, written))).answer == written


def test_swapped_halves_are_one_solution():
    puzzle = typed("pentominos-in-half", 1, 3, pieces="1 1", left="1")
    assert solve(puzzle).count == 1
    assert not broken(puzzle, shade=marks(1, (0, 0), (0, 5)))
    assert not broken(puzzle, shade=marks(1, (0, 1), (0, 4)))


@pytest.mark.parametrize(("empty_lines", "faults"), [(False, {"distance"}), (True, set())])
def test_an_empty_line_has_a_distance_only_if_the_setter_says_so(empty_lines, faults):
    puzzle = typed("pentominos-in-half", 2, 2, pieces="1 1", left="2 .", empty_lines=empty_lines)
    assert broken(puzzle, shade=marks(1, (0, 0), (1, 3))) == faults


def test_tetroscope_pieces_turn_but_do_not_flip():
    puzzle = typed("tetroscope", 3, 3, pieces=".##/##.")
    assert not broken(puzzle, shade=marks(1, (0, 0), (1, 0), (1, 1), (2, 1)))
    assert broken(puzzle, shade=marks(1, (0, 0), (0, 1), (1, 1), (1, 2))) == {"pieces"}


@pytest.mark.parametrize(("half", "count"), [("nw", 0), ("ne", 1), ("sw", 1), ("se", 1)])
def test_a_triangle_counts_if_it_touches_at_a_point(half, count):
    puzzle = typed("triangular-minesweeper", 2, 2, total=1, cells=f". .\n. {count}")
    assert not broken(puzzle, half={(0, 0): half})


def test_a_tie_is_not_a_crowd_and_diagonals_are_an_option():
    cells, dots = ". . .\n. > .\n. . .", marks("blob", (1, 2), (0, 0))
    assert not broken(typed("pointing-at-the-crowd", 3, 3, cells=cells), symbol=dots)
    assert broken(typed("pointing-at-the-crowd", 3, 3, cells=cells, diagonals=True), symbol=dots)


def test_anti_magnets_meet_with_like_poles():
    puzzle = typed("anti-magnets", 2, 2, regions="a a\nb b")
    assert not broken(puzzle, symbol=marks("plus", (0, 0), (1, 0)) | marks("minus", (0, 1), (1, 1)))
    crossed = marks("plus", (0, 0), (1, 1)) | marks("minus", (0, 1), (1, 0))
    assert broken(puzzle, symbol=crossed) == {"alike"}


def test_family_tents_agrees_with_trying_every_way_to_share_the_tents_out():
    rng, right = random.Random(1), 0
    for _ in range(40):
        trees = marks("tree", *rng.sample(list(itertools.product(range(4), repeat=2)), 3))
        puzzle = find_genre("family-tents").build(5, 5, cells=trees, largest=rng.randint(1, 3))
        near = puzzle.grid.neighbours
        pitches = sorted({cell for tree in trees for cell in near[tree]} - trees.keys())
        for _ in range(60):
            tents = rng.sample(pitches, min(len(pitches), rng.randint(3, 6)))
            touching = [(a, b) for a in tents for b in puzzle.grid.touching(a) if b in tents]
            ways = itertools.product(*(trees.keys() & near[tent] for tent in tents))
            fits = any(
                all(way[tents.index(a)] == way[tents.index(b)] for a, b in touching)
                and len(set(way)) == len(trees)
                and set(range(1, puzzle.largest + 1)) <= set(Counter(way).values())
                for way in ways
            )
            assert fits == (not broken(puzzle, symbol=marks("triangle", *tents)))
            right += fits
    assert right > 20


@pytest.mark.parametrize("pieces", ["0..1", "1-1, 1-0, 0-0", "00 01 11", ["0:0", "0|1", "1/1"]])
def test_a_set_of_dominoes_as_people_type_it(pieces):
    assert typed("blackout-dominoes", 1, 6, pieces=pieces).pieces == ((0, 0), (0, 1), (1, 1))


@pytest.mark.parametrize(
    ("genre", "clues", "cause"),
    [
        ("blackout-dominoes", {"pieces": "0-1 1-0"}, "0-1 twice"),
        ("blackout-dominoes", {"pieces": "0-12"}, "not a domino"),
        ("pentominos", {"pieces": "I"}, "does not fit"),
        ("pentominos", {"pieces": "X", "top": "3 . ."}, "column 1"),
        ("pentominos-in-half", {"pieces": "X"}, "even number"),
        ("tetromino-sums", {"pieces": "O4", "left": ". 1,2,3 ."}, "row 2"),
        ("pointing-at-the-crowd", {"cells": "^ . .\n. . .\n. . ."}, "r1c1"),
        ("star-battle-twins", {"stars": 1, "regions": "a b c d d d\n" * 3}, "right grid"),
    ],
)
def test_impossible_clues_are_refused(genre, clues, cause):
    with pytest.raises(BadClue, match=cause):
        typed(genre, 3, 3, **clues)
