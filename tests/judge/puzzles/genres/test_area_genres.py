"""Notations, impossible clues and rare cases of the genres that shade or divide a grid."""

import itertools
import random

import pytest

from judge.puzzles.genres import find_genre
from judge.puzzles.geometries.grid import border_between
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.tetrominoes import Tetrominoes
from judge.puzzles.rules.where import Unmarked
from judge.puzzles.solver import search, solve


def typed(genre, rows, columns, **clues):
    return find_genre(genre).typed(rows, columns, clues)


def outlined(puzzle, picture):
    """The borders between the unlike letters of a picture whose rows are parted by `/`."""
    rows = picture.split("/")
    parted = puzzle.grid.inner_borders.items()
    return {border: 1 for border, (a, b) in parted if rows[a[0]][a[1]] != rows[b[0]][b[1]]}


def test_a_cave_may_be_partly_walled_and_partly_shaded():
    cave = typed("cave", 3, 3, cells=". 3 .\n3 . .\n. . .")
    corners = dict.fromkeys([(0, 0), (0, 2), (2, 0), (2, 2)], 1)
    wall = outlined(cave, "#.#/.../#.#")
    gap = dict(list(wall.items())[1:])
    assert not cave.check({"border": wall})
    assert not cave.check({"border": gap, "shade": corners})
    assert not cave.check(
        {"border": outlined(cave, "#.#/.../..."), "shade": {(2, 0): 1, (2, 2): 1}}
    )
    assert "wall" in {fault.rule for fault in cave.check({"border": gap})}
    assert cave.check({"border": wall, "shade": {(1, 1): 1}})
    assert cave.check({"border": {border_between((1, 1), (1, 2)): 1}, "shade": corners})


def test_dominoes_may_mix_lines_and_outlines_that_agree():
    puzzle = typed("dominoes", 2, 3, high=1, cells="0 0 0\n1 1 1")
    line = {((0, 2), (1, 2)): 1}
    assert not puzzle.check({"line": line, "border": outlined(puzzle, "aab/ccb")})
    assert not puzzle.check({"line": line | {((0, 0), (0, 1)): 1}})
    assert puzzle.check({"line": line})
    assert puzzle.check({"line": line, "border": outlined(puzzle, "aab/ccd")})


@pytest.mark.parametrize("inside", [True, False])
def test_a_compass_joins_its_region_only_if_it_is_in_it(inside):
    puzzle = typed("compass", 1, 3, clue_in_region=inside, cells=". ?,?,1,1 .")
    assert (not puzzle.check({})) == inside
    assert solve(puzzle).count == inside


@pytest.mark.parametrize("picture", ["aaa/bbb", "xaa/bby", "baa/bbb"])
def test_the_sides_of_a_compass_that_is_in_no_region_do_not_matter(picture):
    puzzle = typed("compass", 2, 3, cells="?,0,?,2 . .\n. . 0,?,2,?")
    assert not puzzle.check({"border": outlined(puzzle, picture)})
    assert puzzle.check({"border": outlined(puzzle, "xab/aby")})


@pytest.mark.parametrize(
    ("genre", "clues", "cause"),
    [
        ("cave", {"cells": ". . .\n. 5 ."}, "r2c2 can see 4"),
        ("shikaku", {"cells": ". 7 .\n. . ."}, "r1c2: 7"),
        ("compass", {"cells": "1,?,?,? . .\n. . ."}, "r1c1"),
        ("compass", {"cells": "1,2 . .\n. . ."}, "four counts"),
        ("crazy-paving", {"regions": "aab\nabb", "top": ". 3 ."}, "column 2"),
        ("lits", {"regions": "aab\naab"}, "r1c3"),
        ("dominoes", {"high": 1, "cells": "0 0 0\n1 1 2"}, "r2c3"),
        ("dominoes", {"high": 1, "cells": "0 0 0\n1 1 0"}, "0 is in 4 cells"),
    ],
)
def test_an_impossible_clue_is_refused_with_its_place(genre, clues, cause):
    with pytest.raises(BadClue, match=cause):
        typed(genre, 2, 3, **clues)


def assert_agreement(puzzle, rules):
    (layer,) = (layer for layer in puzzle.layers.values() if not layer.notation)
    fillings = (
        marks
        for n in range(len(layer.sites) + 1)
        for marks in itertools.combinations(layer.sites, n)
    )
    right = {
        frozenset(marks)
        for marks in fillings
        if not any(any(rule.faults({layer.name: dict.fromkeys(marks, 1)})) for rule in rules)
    }
    assert {frozenset(a[layer.name]) for a in search(puzzle, rules, 5000)[0]} == right
    return len(right)


@pytest.mark.parametrize("genre", ["shikaku", "fillomino", "nurikabe", "cave", "walls-sight"])
def test_checker_and_solver_agree_under_random_clues(genre):
    rng, solutions = random.Random(genre), 0
    for _ in range(25):
        cells = rng.sample(list(itertools.product(range(2), range(4))), rng.randint(1, 3))
        sizes = [1, 2, 3, 4, 4, 5] + [-1] * (genre != "walls-sight")
        puzzle = find_genre(genre).build(2, 4, cells={cell: rng.choice(sizes) for cell in cells})
        solutions += assert_agreement(puzzle, puzzle.rules)
    assert solutions


def test_tetrominoes_may_be_white_square_or_absent():
    puzzle = typed("lits", 2, 5, regions="aabbb\naabbb")
    white = Unmarked(puzzle.layers["shade"])
    rule = Tetrominoes(white, puzzle.grid, puzzle.regions, "LITSO", optional=True)
    # Region b has 4 Ls, 2 Ts, 2 Ss, 2 Os or nothing; one of its Os would touch region a's.
    assert assert_agreement(puzzle, (rule,)) == 2 * 11 - 1
