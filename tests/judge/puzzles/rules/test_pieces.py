import itertools

import pytest

from judge.puzzles.boards.layers import shading
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.where import Marked
from judge.puzzles.solver import search


class Blank(Puzzle):
    def make_layers(self):
        yield shading(self.grid.cells)

    def make_rules(self):
        return ()


@pytest.mark.parametrize(
    ("bank", "options", "ways"),
    [
        ("L4", {}, 28),
        ("L4", {"flip": False}, 14),
        ("L4", {"flip": False, "turn": False}, 3),
        ("1 1", {}, 37),
        ("1 1", {"corners": True}, 49),
        ("3 4", {"used": range(1, 2)}, 13),
        ("##/#. 2 1", {"corners": True}, None),
        ("##/#. 2 2 1", {"used": range(2, 4)}, None),
        ("###/#.#/##.", {}, 8),
    ],
)
def test_checker_and_solver_find_the_same_placings(bank, options, ways):
    puzzle = Blank(3, 4)
    shaded, cells = Marked(puzzle.layers["shade"]), puzzle.grid.cells
    rule = PlacedPieces(shaded, puzzle.grid, Bank().read(bank, puzzle), **options)
    subsets = (itertools.compress(cells, bits) for bits in itertools.product((0, 1), repeat=12))
    checked = {
        marked
        for marked in map(frozenset, subsets)
        if not any(rule.faults({"shade": dict.fromkeys(marked, 1)}))
    }
    assert checked == {frozenset(answer["shade"]) for answer in search(puzzle, (rule,), 5000)[0]}
    assert checked
    assert ways in (None, len(checked))
