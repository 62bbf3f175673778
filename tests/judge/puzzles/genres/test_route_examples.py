"""The booklet's examples of route and word genres, and what earns credit in them."""

import random
from itertools import pairwise

import pytest

from judge.puzzles.boards.sites import edge, parse_cell
from judge.puzzles.formats import parse
from judge.puzzles.formats.toml_file import dumps
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue, Board
from judge.puzzles.solver import search, solve


def typed(genre, size, **clues):
    tables = {k: v.replace(" / ", "\n") if isinstance(v, str) else v for k, v in clues.items()}
    return find_genre(genre).typed(*map(int, size.split("x")), tables)


def path(*texts):
    steps = (step for text in texts for step in pairwise(map(parse_cell, text.split())))
    return {"line": {edge(*step): 1 for step in steps}}


def broken(puzzle, answer):
    return {fault.rule for fault in puzzle.check(answer)}


def letters(text):
    rows = enumerate(text.split())
    return {(r, c): sign for r, row in rows for c, sign in enumerate(row) if sign != "."}


def test_the_booklets_diagonal_numberlink():
    cells = "12...3 / .4...5 / ..34.. / 2..... / 6.1.76 / 7....5"
    assert solve(typed("diagonal-numberlink", "6x6", cells=cells), 10).count == 1


def test_the_booklets_toroidal_numberlink():
    cells = "..1.. / 21234 / 3.... / ..... / 4...."  # The text has lost the empty row.
    assert solve(typed("toroidal-numberlink", "5x5", cells=cells), 10).count == 1


def test_the_booklets_scramble_uk():
    answer = letters(
        "CYPRUS.... U...R.S... B..BURUNDI A...G.D... ...KUWAIT. "
        "..P.A.N.U. .KENYA..R. ..R.....K. ..UKRAINE. ........Y."
    )
    words = "BURUNDI CUBA CYPRUS KENYA KUWAIT PERU SUDAN TURKEY UKRAINE URUGUAY"
    shaded = {cell: "block" for cell, letter in answer.items() if letter in "UK"}
    puzzle = find_genre("scramble-uk").build(10, 10, words=tuple(words.split()), shaded=shaded)
    assert [found["letter"] for found in solve(puzzle, 10).solutions] == [answer]


def test_the_booklets_t_for_trees():
    answer = letters("..T..M CHERRY ..A..R OAK..T .S.SAL .H...E")
    puzzle = typed("t-for-trees", "6x6", words="CHERRY MYRTLE TEAK ASH OAK SAL")
    assert answer in [found["letter"] for found in search(puzzle, puzzle.rules, 9)[0]]
    assert not puzzle.check({"letter": answer, "shade": {(0, 0): 1}})
    assert puzzle.check({"letter": answer, "shade": {(0, 2): 1}})


def test_a_wrapping_line_needs_both_stubs_and_a_file_keeps_a_stray_one():
    puzzle = typed("toroidal-numberlink", "3x3", cells="1.1 / ... / ...")
    assert not puzzle.check(path("r1c3 r1c4 r1c1"))
    assert puzzle.check(path("r1c3 r1c4"))
    stray = path("r1c1 r1c2 r1c3", "r2c3 r2c4")
    assert parse(dumps(Board(puzzle, stray))).answer == stray


def test_a_labyrinth_needs_all_its_walls_or_all_its_path():
    puzzle = typed("labyrinth", "3x3", cells="s.. / ... / ..f", left="2 2")
    both = puzzle.notations(solve(puzzle, 10).solutions[0])[2]
    some = {name: dict(list(marks.items())[1:]) for name, marks in both.items()}
    assert not puzzle.check(both | {"line": some["line"]})
    assert not puzzle.check(both | {"border": some["border"]})
    assert puzzle.check(some)
    assert puzzle.check(both | {"border": {((0, 1), (1, 1)): 1}})


def drawings_of_walks(cells):
    """Every third one, the slow way: each walk, with the steps that it has drawn."""
    ways = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
    stack, seen, found = [(None, (0, 0), 0, frozenset())], set(), set()
    while stack:
        before, cell, count, drawn = state = stack.pop()
        if cells[cell] == "finish":
            found.add(drawn)
        elif state not in seen:
            seen.add(state)
            for name, (r, c) in ways.items():
                onto = cell[0] + r, cell[1] + c
                obeys = before is None or (name == cells[cell]) == (count == 3)
                if obeys and onto in cells and onto not in (before, (0, 0)):
                    stack.append((cell, onto, count % 3 + 1, drawn | {edge(cell, onto)}))
    return found


def test_every_third_one_accepts_just_the_drawings_of_single_walks():
    rng, total = random.Random(1), 0
    for _ in range(40):
        ways = ("up", "down", "left", "right")
        cells = {(r, c): rng.choice(ways) for r in range(4) for c in range(4)}
        cells |= {(0, 0): "start", (3, 3): "finish"}
        puzzle = find_genre("every-third-one").build(4, 4, cells=cells)
        found = {frozenset(it["line"]) for it in search(puzzle, puzzle.rules, 9999)[0]}
        assert found == drawings_of_walks(cells)
        total += len(found)
    assert total > 40


def test_a_ball_takes_targets_as_it_rolls_and_cannot_stop_short():
    puzzle = typed("tilt-maze", "1x4", cells="t@tt")
    assert not puzzle.check({"number": {(0, 2): 1, (0, 3): 2, (0, 0): 3}})
    assert broken(puzzle, {"number": {(0, 2): 1, (0, 0): 2, (0, 3): 3}}) == {"order"}


def test_a_beam_counts_a_cell_each_time_and_turns_the_other_way_in_the_second_grid():
    puzzle = typed("flip-mirror-sums", "3x3", cells="...\n..\\\n.\\/")
    assert puzzle.beam(0, "left", 1) == [(1, 0), (1, 1), (1, 1), (0, 1)]
    assert puzzle.beam(1, "left", 1) == [(1, 4), (1, 5), (0, 6)]


@pytest.mark.parametrize(("counts_fish", "right"), [(True, False), (False, True)])
def test_a_fishing_line_may_or_may_not_count_the_fish(counts_fish, right):
    fish = "... / ... / ..f"
    puzzle = typed("sky-anglers", "3x3", tallest=1, margin=1, fish=fish, counts_fish=counts_fish)
    answer = {"number": {(1, 1): 1}, **path("r2c2 r2c3 r3c3")}
    assert broken(puzzle, answer) == (set() if right else {"length"})


@pytest.mark.parametrize(
    ("genre", "clues", "cause"),
    [
        ("labyrinth", {"cells": "s.. / ... / ..."}, "no finish"),
        ("labyrinth", {"cells": "s.. / ... / ..f", "top": "2,1 ."}, "do not fit"),
        ("thats-not-right", {"cells": "..# / ... / ..."}, "r1c3"),
        ("tilt-maze", {"cells": "@.@ / .t. / ..."}, "r1c3 is a second ball"),
        ("scramble-uk", {"words": "UP LONG"}, "LONG is too long"),
        ("sky-anglers", {"tallest": 2}, "need a fish each"),
    ],
)
def test_impossible_clues_are_refused(genre, clues, cause):
    with pytest.raises(BadClue, match=cause):
        typed(genre, "3x3", **clues)
