"""A tiny puzzle of each pairing in the 2014 booklet."""

import pytest

from judge.puzzles.boards.layers import Kind
from judge.puzzles.genres import find_genre
from judge.puzzles.solver import solve

PAIRINGS = [
    ("lits", "star-battle stars=1", "ffffaa effbba eebbba eebbca edddcc edddcc", "", 2),
    ("cave", "fillomino", "aaa aab abb", "4.. 3.. .2.", 1),
    ("minesweeper", "four-winds", "aaa abb bbb", ".1. 2.1 1..", 1),
    ("masyu", "yin-yang", "bbbb aaab aaab aaab", ".... .oo. .o.o ....", 2),
    ("nurikabe", "numberlink", "bbbb aabb aabb aaaa", "1... .2.. .... .2.1", 2),
    ("shikaku", "cave", "bbb aab aaa", "..3 ... 33.", 1),
    ("fillomino", "jigsaw-sudoku", "bddc bddc baac baac", "...3 4.3. .... 1...", 2),
]


def table(rows):
    return "\n".join(map(" ".join, rows.split()))


@pytest.fixture(scope="module", params=PAIRINGS, ids=lambda it: f"{it[0]}+{it[1]}")
def solved(request):
    first, second, regions, cells, count = request.param
    given = {"first": first, "second": second, "regions": table(regions)}
    given |= {"cells": table(cells)} if cells else {"turn": True}
    side = len(regions.split())
    puzzle = find_genre("doppelgangers").typed(side, side, given)
    proof = solve(puzzle, 30)
    assert proof.count == count
    return puzzle, proof.solutions[0]


def test_every_notation_is_right_and_a_blank_sheet_is_not(solved):
    puzzle, solution = solved
    for scored in (puzzle, *puzzle.parts()):
        assert scored.check({})
        for written in puzzle.notations(solution):
            assert scored.check(written) == []


def changes(half, written):
    """The marks at one site changed, or the lines round one cell."""
    for name, layer in half.puzzle.layers.items():
        marks = written.get(name, {})
        for site in (site for site in layer.sites if site not in half.clued):
            yield written | {name: {s: v for s, v in marks.items() if s != site}}
            for value in layer.values[:4]:
                yield written | {name: {**marks, site: value}}
        for r, c in half.puzzle.grid.cells if layer.kind is Kind.BORDER else ():
            corners = {(r + i, c + j) for i in (0, 1) for j in (0, 1)}
            sides = {site for site in layer.sites if corners.issuperset(site)}
            yield written | {name: dict.fromkeys(marks.keys() ^ sides, 1)}


def test_a_half_gets_the_verdict_of_its_own_genre(solved):
    puzzle, solution = solved
    for half, part in zip(puzzle.halves, puzzle.parts(), strict=True):
        own = half.puzzle
        for written in own.notations(own.understand(half.taken(solution))[0]):
            for changed in changes(half, half.taken(half.placed(written))):
                assert bool(part.check(half.placed(changed))) == bool(own.check(changed)), changed
