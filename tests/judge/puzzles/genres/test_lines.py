"""What the generic tests cannot know about the genres of loops, paths, bridges and strokes."""

import random
from collections import Counter

import pytest

from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import BadClue
from judge.puzzles.solver import search, solve


def typed(genre, rows, clue="cells", **more):
    rows = rows.split("/")
    frame = clue == "corners"
    size = len(rows) - frame, len(rows[0].split()) - frame
    tables = {k: v.split("/") if isinstance(v, str) else v for k, v in more.items()}
    return find_genre(genre).typed(*size, {clue: rows, **tables})


@pytest.mark.parametrize("fills", [False, True])
def test_taut_paths_count_numberlinks_as_a_plain_search_does(fills):
    rng, counts = random.Random(fills), Counter()
    for _ in range(300):
        rows, columns = rng.randint(1, 5), rng.randint(2, 5)
        cells = [(r, c) for r in range(rows) for c in range(columns)]
        ends = rng.sample(cells, 2 * rng.randint(1, min(3, len(cells) // 2)))
        puzzle = find_genre("numberlink").build(
            rows, columns, cells={c: n // 2 for n, c in enumerate(ends)}, fills_all_cells=fills
        )
        proof = solve(puzzle)
        assert proof.count == len(search(puzzle, puzzle.rules, 2)[0]), puzzle.stated()
        assert not any(map(puzzle.check, proof.solutions))
        assert len({frozenset(s["line"]) for s in proof.solutions}) == proof.count
        counts[proof.count] += 1
    assert min(counts[n] for n in (0, 1, 2)) > 10


@pytest.mark.parametrize(
    ("numbers", "count"), [("1<", 1), ("2v", 1), ("3>", 1), ("2<", 0), ("1v", 0)]
)
def test_gates_are_counted_in_either_direction(numbers, count):
    puzzle = typed("suraromu", "o . ./- # -/. | .", numbers=f". . ./. {numbers} ./. . .")
    assert solve(puzzle).count == count


def test_a_number_at_both_ends_of_a_gate_needs_no_arrow():
    puzzle = typed(
        "suraromu", "o . . ./# - # ./. . | ./. . # .", numbers=". . . ./2 . 2 ./. . . ./. . . ."
    )
    assert {n: puzzle.gates[i] for i, n in puzzle.places().items()} == {2: [(1, 1)]}


@pytest.mark.parametrize("alone", [False, True])
def test_the_yajilin_loop_alone_earns_credit_only_by_option(alone):
    puzzle = typed("yajilin", "1v . ./. . .", loop_alone=alone)
    (solution,) = solve(puzzle).solutions
    assert (puzzle.check({"line": solution["line"]}) == []) == alone
    assert puzzle.check({"line": solution["line"], "shade": {(1, 0): 1, (0, 1): 1}})


@pytest.mark.parametrize(
    ("genre", "rows", "more", "cause"),
    [
        ("yajilin", "1 . ./. . .", {}, "r1c1: 1 has no arrow"),
        ("yajilin", "2> . ./. . .", {}, "r1c1: there is no room for 2"),
        ("numberlink", "1 1 2", {}, "r1c3: 2 has no twin"),
        ("numberlink", "1 1 1", {}, "r1c1: 1 stands 3 times"),
        ("hashi", "9 . 1", {}, "not a number from 1 to 8"),
        ("slalom", "2 ./. .", {"clue": "corners"}, "r1c1: 2 is more than the 1"),
        ("walls-lines", "2 . #", {}, "r1c1: 2 is more than the 1"),
        ("four-winds", "3 . .", {}, "r1c1: 3 is more than the 2"),
        ("suraromu", ". . .", {}, "needs one start"),
        ("suraromu", "o . ./- # -", {"numbers": ". . ./. 1 ."}, "r2c2: 1 needs an arrow"),
        ("suraromu", "o . ./- # -", {"numbers": ". . ./. 1^ ."}, "r2c2: 1 has no single gate"),
        ("suraromu", "o . ./- # -", {"numbers": ". . ./. 3< ."}, "more than the 2 gates"),
        ("suraromu", "o . ./- # -", {"numbers": ". 1 ./. . ."}, "not on a black cell"),
    ],
)
def test_impossible_clues_are_refused_with_their_place(genre, rows, more, cause):
    with pytest.raises(BadClue, match=cause):
        typed(genre, rows, **more)
