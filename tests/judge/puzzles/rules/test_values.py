"""Each rule about values, alone and with or without empty cells, as variants will use it."""

import itertools
import random

import pytest

from judge.puzzles.boards.layers import Kind, writing
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.pairs import Pairs
from judge.puzzles.rules.sums import Cages, Sums
from judge.puzzles.rules.values import Distinct, EachOnce
from judge.puzzles.rules.views import NthMet, Skyline
from judge.puzzles.solver import search

CELLS = [(0, c) for c in range(4)]
NUMBERS = (1, 2, 3, 4)


def some(rng):
    return rng.sample(CELLS, rng.randint(1, 4))


RULES = {
    "distinct": lambda layer, rng: Distinct(layer, [some(rng), some(rng)]),
    "each-once": lambda layer, rng: EachOnce(layer, [some(rng)]),
    "pairs": lambda layer, rng: Pairs(
        layer, [(*rng.sample(CELLS, 2), f) for f in (lambda a, b: a < b, lambda a, b: a != 2 * b)]
    ),
    "sums": lambda layer, rng: Sums(layer, [(some(rng) + CELLS[:1], rng.randint(0, 9))]),
    "cages": lambda layer, rng: Cages(layer, [(g := some(rng), len(g) * 2 + rng.randint(0, 2))]),
    "skyline": lambda layer, rng: Skyline(layer, [(some(rng), rng.randint(1, 3))]),
    "nth-met": lambda layer, rng: NthMet(layer, [(some(rng), (2, rng.randint(1, 3)))]),
}


class Strip(Puzzle):
    def make_layers(self):
        yield self.layer

    def make_rules(self):
        return ()


@pytest.mark.parametrize("full", [True, False])
@pytest.mark.parametrize("name", RULES)
def test_checker_and_solver_agree(name, full):
    rng, right = random.Random(name), 0
    for _ in range(25):
        givens = {cell: rng.choice(NUMBERS) for cell in CELLS if rng.random() < 0.3}
        puzzle = Strip(1, 4)
        puzzle.layer = writing(Kind.NUMBER, CELLS, NUMBERS, givens, full=full)
        rule = RULES[name](puzzle.layer, rng)
        free = NUMBERS if full else (None, *NUMBERS)
        checked = {
            filling
            for filling in itertools.product(*([givens[c]] if c in givens else free for c in CELLS))
            if not any(
                rule.faults({"number": {c: n for c, n in zip(CELLS, filling, strict=True) if n}})
            )
        }
        found, _ = search(puzzle, (rule,), 1000)
        assert {tuple(map(answer["number"].get, CELLS)) for answer in found} == checked
        right += len(checked)
    assert right
