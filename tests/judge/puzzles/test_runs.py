from itertools import product

import pytest

from judge.puzzles.boards.layers import Kind, shading, writing
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.runs import Runs
from judge.puzzles.solver import search


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("values", [(1,), (1, 2, 3)])
@pytest.mark.parametrize("clue", [(0,), (2,), (1, 3), (2, -1), (-1, 1, -1), (9, 9)])
def test_the_solver_finds_just_the_lines_that_fit(clue, values, ordered):
    class Line(Puzzle):
        def make_layers(self):
            cells = self.grid.cells
            yield (
                shading(cells)
                if values == (1,)
                else writing(Kind.NUMBER, cells, values, full=False)
            )

        def make_rules(self):
            yield Runs(*self.layers.values(), [(self.grid.cells, clue)], ordered=ordered)

    puzzle = Line(1, 5)
    (name,), (rule,) = puzzle.layers, puzzle.rules
    fitting = {f for f in product((None, *values), repeat=5) if rule.fits(rule.lines[0][1], f)}
    found, _ = search(puzzle, puzzle.rules, 2000)
    assert {tuple(map(answer[name].get, puzzle.grid.cells)) for answer in found} == fitting
    assert bool(fitting) == (clue != (9, 9))
