"""The trails, their kindred loops and the cobwebs: booklet examples, credit and refusals."""

import pytest

from hall.bundled import example_path
from judge.puzzles.boards import tours
from judge.puzzles.formats import load
from judge.puzzles.genres import find_genre
from judge.puzzles.solver import solve
from judge.refusal import Refusal


def typed(genre, size, **clues):
    return find_genre(genre).typed(*size, {k: v.replace("/", "\n") for k, v in clues.items()})


def broken(puzzle, answer):
    return {fault.rule for fault in puzzle.check(answer)}


@pytest.mark.parametrize(
    ("genre", "side", "clues"),
    [
        ("ripple-loop", 6, {"cells": "632263/421512/35..52/24..63/164212/325354"}),
        (
            "straight-loop",
            8,
            {"cells": ".....2../.12...../...34.../6......./......2./...3..1./.4....../....7..."},
        ),
    ],
)
def test_the_booklets_examples_have_one_solution(genre, side, clues):
    puzzle = typed(genre, (side, side), **clues)
    proof = solve(puzzle, 30)
    assert proof.count == 1
    assert puzzle.check(proof.solutions[0]) == []


def test_a_city_earns_credit_by_either_half_but_not_by_parts_of_both():
    board = load(example_path("spiral-city-construction"))
    puzzle = board.puzzle
    both = puzzle.notations(board.answer)[0]
    some = {name: dict(list(marks.items())[:5]) for name, marks in both.items()}
    assert not broken(puzzle, both | {"line": some["line"]})
    assert not broken(puzzle, both | {"number": some["number"]})
    assert broken(puzzle, some)
    a, b = list(both["number"])[:2]
    swapped = both["number"] | {a: 2, b: 1}
    assert broken(puzzle, {"number": swapped}) == {"numbers"}
    assert broken(puzzle, both | {"number": swapped}) == {"numbers"}
    stray = next(link for link in puzzle.grid.links if link not in both["line"])
    assert broken(puzzle, both | {"line": {stray: 1}})


def test_a_citys_numbers_earn_nothing_if_they_leave_no_loop():
    puzzle = typed("spiral-city-construction", (3, 3), pieces="1")
    right = {cell for cell in puzzle.grid.cells if not puzzle.check({"number": {cell: 1}})}
    assert right == {(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)}


def test_a_city_whose_loop_is_hard_to_find_is_right_and_giving_up_is_no_verdict(monkeypatch):
    puzzle = typed("spiral-city-construction", (9, 9), pieces="1 2 2 2 2")
    built = [(0, 8), (1, 8), (8, 8), (8, 5), (7, 5), (2, 2), (6, 3), (3, 2), (5, 3)]
    numbers = {"number": {cell: n for n, cell in enumerate(built, 1)}}
    assert puzzle.check(numbers) == []
    monkeypatch.setattr(tours, "MOST_CONFLICTS", 0)
    with pytest.raises(Refusal, match="could not be worked out"):
        puzzle.check(numbers)


@pytest.mark.parametrize("genre", ["campsite-trail", "farm-trail"])
def test_the_trail_alone_earns_credit_only_if_the_setter_says_so(genre):
    board = load(example_path(genre))
    puzzle, trail = board.puzzle, {"line": board.answer["line"]}
    assert broken(puzzle, trail)
    lenient = puzzle.typed(puzzle.rows, puzzle.columns, puzzle.stated() | {"trail_alone": True})
    assert not broken(lenient, trail)
    assert broken(lenient, trail | {"symbol": {(0, 1): puzzle.symbol}})


NODES = "a 2,2/b 4,2/c 6,2/d 4,4"


@pytest.mark.parametrize(
    ("genre", "size", "clues", "cause"),
    [
        ("numbered-trail", (2, 3), {"numbers": ".1./..1"}, "r2c3: 1 is there twice"),
        ("numbered-trail", (2, 3), {"cells": "t../..."}, "for the flag"),
        ("running-trail", (2, 4), {"flags": "..f./..f."}, "3 flags cannot cut"),
        ("riverside-trail", (2, 3), {"bridges_across": "=./.."}, "no river"),
        ("mountain-trail", (2, 3), {"heights": ".11/.11"}, "a summit"),
        ("farm-trail", (2, 2), {"regions": "aa/aa", "numbers": ".1/1."}, "a number already"),
        ("hiking-path", (2, 3), {"cells": ".3./..."}, "room for 2"),
        ("spiral-city-construction", (4, 4), {"pieces": "3"}, "13 cells"),
        ("number-cobweb", (6, 8), {"nodes": NODES, "paths": "a c = 5"}, "runs through b"),
        ("number-cobweb", (6, 8), {"nodes": NODES, "paths": "a b d = 6"}, "not in line"),
        ("number-cobweb", (6, 8), {"nodes": NODES, "paths": "a b = 8"}, "from 3 to 7"),
        ("number-cobweb", (6, 8), {"nodes": NODES, "paths": "a e = 3"}, "no node 'e'"),
        ("number-cobweb", (6, 8), {"nodes": NODES, "paths": "a b around 1,1"}, "equally far"),
        ("number-cobweb", (6, 8), {"nodes": NODES, "paths": "a b around 2,2"}, "equally far"),
        ("number-cobweb", (3, 8), {"nodes": NODES}, "d does not fit"),
        ("word-cobweb", (6, 8), {"nodes": NODES, "paths": "a b", "words": "tree"}, "double"),
        ("word-cobweb", (6, 8), {"nodes": NODES, "paths": "a b", "words": "web"}, "3 letters"),
    ],
)
def test_impossible_clues_are_refused(genre, size, clues, cause):
    with pytest.raises(Refusal, match=cause):
        typed(genre, size, **clues)


def test_a_graph_may_be_typed_in_other_ways():
    plain = typed("number-cobweb", (6, 8), nodes=NODES, paths="a b c = 7/a d c around 4,2 = 8")
    nodes = "A: (2, 2)//B\t4\t2/c;6.0;2/D = 4,4"
    other = typed("number-cobweb", (6, 8), nodes=nodes, paths="A-B-C=7/a, d, c Around (4, 2) =8")
    assert other.fingerprint == plain.fingerprint
