"""What every genre gets from its example file alone. `[[trial]]` tables there are tiny boards."""

import itertools
import math
import random
import tomllib
from functools import cache

import pytest

from hall.bundled import example_path
from judge.puzzles.formats import load, parse
from judge.puzzles.formats.toml_file import dumps, from_table
from judge.puzzles.genres import find_genre, genre_ids
from judge.puzzles.rules.program import atom
from judge.puzzles.rules.rule import Rule
from judge.puzzles.solver import search, solve

MOST_FILLINGS = 5000

pytestmark = pytest.mark.parametrize("genre", genre_ids())


@cache
def example(genre):
    return load(example_path(genre))


@cache
def trials(genre):
    tables = tomllib.loads(example_path(genre).read_text(encoding="utf-8")).get("trial", [])
    return [from_table(table, find_genre(genre)) for table in tables]


@cache
def choices(puzzle):
    """Each site that the solver fills, with what it may hold."""
    return [
        (layer.name, site, layer.values if layer.full else (None, *layer.values))
        for layer in puzzle.layers.values()
        if not layer.notation
        for site in layer.sites
        if site not in layer.givens
    ]


def frozen(puzzle, answer):
    return tuple(answer.get(name, {}).get(site) for name, site, _ in choices(puzzle))


def thawed(sites, values):
    answer = {name: {} for name, _, _ in sites}
    for (name, site, _), value in zip(sites, values, strict=True):
        if value is not None:
            answer[name][site] = value
    return answer


def is_right(puzzle, sites, filling):
    """Right as it stands, rather than by a shorthand that the genre also accepts."""
    answer = thawed(sites, filling)
    return not puzzle.check(answer) and frozen(puzzle, puzzle.understand(answer)[0]) == filling


class OneOf(Rule):
    """Holds the solver to these fillings."""

    def __init__(self, puzzle, fillings):
        self.puzzle, self.fillings = puzzle, fillings

    def faults(self, answer):
        raise NotImplementedError

    def encode(self, program):
        program.add(f"{{ filling(0..{len(self.fillings) - 1}) }} = 1.")
        for place, (name, site, values) in enumerate(choices(self.puzzle)):
            for value in set(values) - {None}:
                mark = atom(self.puzzle.layers[name], site, value)
                having = [i for i, filling in enumerate(self.fillings) if filling[place] == value]
                program.add(f":- {mark}{''.join(f', not filling({i})' for i in having)}.")
                program.add(*(f":- not {mark}, filling({i})." for i in having))


def test_the_example_has_just_its_stored_solution(genre):
    board = example(genre)
    proof = solve(board.puzzle, 60)
    assert proof.count == 1
    assert frozen(board.puzzle, proof.solutions[0]) == frozen(board.puzzle, board.answer)
    assert board.puzzle.check({})


def test_every_notation_of_the_solution_is_right(genre):
    board = example(genre)
    for written in board.puzzle.notations(board.puzzle.understand(board.answer)[0]):
        assert board.puzzle.check(written) == []


def test_checker_and_solver_agree_on_mutated_solutions(genre):
    puzzle, rng = example(genre).puzzle, random.Random(genre)
    sites, solution = choices(puzzle), frozen(puzzle, example(genre).answer)
    fillings = {solution}
    for _ in range(30):
        filling = list(solution)
        for place in rng.sample(range(len(sites)), rng.choice((1, 1, 2, 3))):
            filling[place] = rng.choice([v for v in sites[place][2] if v != filling[place]])
        fillings.add(tuple(filling))
    found, _ = search(puzzle, (*puzzle.rules, OneOf(puzzle, list(fillings))), 100)
    checked = {filling for filling in fillings if is_right(puzzle, sites, filling)}
    assert checked == {frozen(puzzle, answer) for answer in found} == {solution}


def test_checker_and_solver_agree_on_every_filling_of_a_tiny_board(genre):
    right = 0
    for puzzle in (trial.puzzle for trial in trials(genre)):
        sites = choices(puzzle)
        if math.prod(len(values) for _, _, values in sites) <= MOST_FILLINGS:
            fillings = itertools.product(*(values for _, _, values in sites))
            checked = {f for f in fillings if is_right(puzzle, sites, f)}
            found, _ = search(puzzle, puzzle.rules, MOST_FILLINGS + 1)
            assert checked == {frozen(puzzle, answer) for answer in found}
            right += len(checked)
    assert right, f"needs a trial with a solution and at most {MOST_FILLINGS} fillings"


def test_each_rule_has_a_board_that_breaks_only_it(genre):
    """The solver looks for one with that rule left out; a trial's answer may also be one."""
    boards = [*trials(genre), example(genre)]
    unbroken = {rule.name for board in boards for rule in board.puzzle.rules}
    for board in boards:
        if board.answer and len(broken := {f.rule for f in board.puzzle.check(board.answer)}) == 1:
            unbroken -= broken
    for puzzle in (board.puzzle for board in boards):
        for name in unbroken & {rule.name for rule in puzzle.rules}:
            others = tuple(rule for rule in puzzle.rules if rule.name != name)
            for answer in search(puzzle, others, 12)[0]:
                broken = {fault.rule for fault in puzzle.check(answer)}
                assert broken <= {name}, f"without {name}, the solver lets {broken} be broken"
                unbroken -= broken
    assert not unbroken


def test_the_file_round_trips(genre):
    for board in [example(genre), *trials(genre)]:
        again = parse(dumps(board))
        assert again.answer == board.answer
        assert again.puzzle.drawing() == board.puzzle.drawing()
        assert again.puzzle.fingerprint == board.puzzle.fingerprint
        assert len(again.puzzle.instructions()) > 40
