"""The solver's own statements, each against a count of all fillings, and its limits."""

import time
from itertools import combinations, product

import pytest

from judge.puzzles import solver
from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Kind, shading, writing
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unmarked


class Shading(Puzzle):
    def make_layers(self):
        yield shading(self.grid.cells)

    def make_rules(self):
        return ()


class Numbers(Shading):
    def make_layers(self):
        yield writing(Kind.NUMBER, self.grid.cells, (1, 2, 3))


class Stated(Rule):
    def __init__(self, encode=None, rule_out=None, cuts=None):
        vars(self).update({k: v for k, v in locals().items() if v and k != "self"})

    def faults(self, answer):
        return iter(())

    def encode(self, program):
        pass


def answers(puzzle, *rules):
    found, finished = solver.search(puzzle, rules, 10_000)
    assert finished
    return found


def shadings(puzzle, *rules):
    return sorted(sorted(answer["shade"]) for answer in answers(puzzle, *rules))


def fillings(puzzle, allowed):
    cells = puzzle.grid.cells
    every = (list(some) for n in range(len(cells) + 1) for some in combinations(cells, n))
    return sorted(filter(allowed, every))


def on_marks(puzzle, state):
    return Stated(lambda p: state(p, list(p.marks(puzzle.layers["shade"]).values())))


@pytest.mark.parametrize("size", range(1, 6))
def test_count_allows_just_its_range(size):
    puzzle = Shading(1, size)
    for low, high in product(range(size + 3), repeat=2):
        rule = on_marks(puzzle, lambda p, m, a=low, b=high: p.count([*m, TRUE, FALSE], a, b))
        wanted = fillings(puzzle, lambda cells, a=low, b=high: a <= len(cells) + 1 <= b)
        assert shadings(puzzle, rule) == wanted, (low, high)


@pytest.mark.parametrize("size", range(1, 7))
def test_none_or_two(size):
    puzzle = Shading(1, size)
    rule = on_marks(puzzle, lambda p, marks: p.none_or_two(marks))
    assert shadings(puzzle, rule) == fillings(puzzle, lambda cells: len(cells) in (0, 2))


def test_weights():
    puzzle = Shading(1, 4)
    rule = on_marks(
        puzzle, lambda p, m: p.either([p.at_least(4, list(zip(m, range(4), strict=True)))])
    )
    assert shadings(puzzle, rule) == fillings(puzzle, lambda cells: sum(c for _, c in cells) >= 4)


def test_several_rules_can_ask_reasons_of_the_same_marks():
    puzzle = Shading(3, 3)
    shade, grid = puzzle.layers["shade"], puzzle.grid
    diagonal = {cell: grid.touching(cell) for cell in reversed(grid.cells)}
    rules = [
        Connected(Marked(shade), diagonal),
        Connected(Marked(shade), grid.neighbours),
        Connected(Unmarked(shade), grid.neighbours),
    ]

    def both_connected(cells):
        parts = cells, set(grid.cells) - set(cells)
        return all(len(areas(part, grid.neighbours)) == 1 for part in parts)

    assert shadings(puzzle, *rules) == fillings(puzzle, both_connected)


def test_text_is_ground_for_every_mark_and_not_just_the_first():
    puzzle = Numbers(2, 3)
    rule = Stated(lambda p: p.add(":- R = 0..1, V = 1..3, 2 { number((R,C),V) }."))
    assert len(answers(puzzle, rule)) == 6 * 6


def test_text_and_numbers_speak_of_each_other():
    puzzle = Shading(1, 3)

    def state(program, marks):
        both = program.named("both", {0: program.all_of(marks[:2])})
        program.add(f"all :- {both}(0), shade((0,2)). {{ spare }}.")
        program.never([program.literal("all")])
        program.add(":- not shade((0,0)).")

    wanted = fillings(puzzle, lambda cells: (0, 0) in cells and len(cells) < 3)
    assert shadings(puzzle, on_marks(puzzle, state)) == wanted


@pytest.mark.parametrize("left", [(), (2,), (1, 3), (1, 2, 3)])
def test_a_site_holds_just_its_candidates(left):
    rule = Stated(rule_out=lambda candidates: candidates["number"].update({(0, 0): left}))
    assert sorted(a["number"][0, 0] for a in answers(Numbers(1, 1), rule)) == list(left)


@pytest.mark.parametrize("text", ["shade((0, 0))", "shade((0,0))"])
def test_cuts_work_in_a_program_with_no_text(text):
    rule = Stated(cuts=lambda answer: [] if (0, 0) in answer["shade"] else [[(text, False)]])
    assert shadings(Shading(1, 2), rule) == [[(0, 0)], [(0, 0), (0, 1)]]


def test_a_long_search_finds_each_solution_once(monkeypatch):
    monkeypatch.setattr(solver, "QUICK_CONFLICTS", 3)
    puzzle = find_genre("slitherlink").build(3, 3)
    found = answers(puzzle, *puzzle.rules)
    assert len(found) == len({frozenset(a["border"]) for a in found}) == 213  # OEIS A140517.


def test_a_search_that_runs_out_of_time_says_so():
    puzzle = Shading(15, 14)

    def pigeonholes(program):
        marks = program.marks(puzzle.layers["shade"])
        for row in puzzle.grid.rows:
            program.either(marks[cell] for cell in row)
        for column in puzzle.grid.columns:
            program.count([marks[cell] for cell in column], 0, 1)

    assert solver.search(puzzle, (Stated(pigeonholes),), 2, time.perf_counter() + 0.3) == (
        (),
        False,
    )
