import random

import pytest

from judge.puzzles.genres.keyed.answer_key import AnswerKey
from judge.verdicts.consensus import shared_answers

CELLS = [(row, column) for row in range(9) for column in range(9)]
TRUE = {(r, c): (3 * r + r // 3 + c) % 9 + 1 for r, c in CELLS}
OTHER = {cell: {1: 2, 2: 1}.get(it, it) for cell, it in TRUE.items()}
BEGUN = {cell: it for cell, it in TRUE.items() if it < 6}


def misread(marks, seed, count):
    cells = random.Random(seed).sample(sorted(marks), count)
    return marks | {cell: marks[cell] % 9 + 1 for cell in cells}


def found(key, sheets, passed=0, kind="number"):
    solutions = ({kind: key},) if key else ()
    puzzle = AnswerKey.build(9, 9, printed="a", marks=kind, solution=solutions)
    numbered = {number: {kind: it} for number, it in enumerate(sheets)}
    shared = shared_answers(puzzle, solutions, numbered, passed)
    return [(it.answer[kind], sorted(it.sheets)) for it in shared]


@pytest.mark.parametrize("key", [None, OTHER, TRUE | {(4, 4): 1}])
def test_an_answer_is_found_although_no_sheet_is_read_without_a_fault(key):
    sheets = [misread(TRUE, seed, 2) for seed in range(6)]
    assert found(key, [*sheets, *[BEGUN] * 8]) == [(TRUE, [*range(6)])]


def test_misreadings_of_the_key_agree_on_nothing_and_hide_nothing():
    noise = [misread(TRUE, seed, 1 + seed % 3) for seed in range(30)]
    assert found(TRUE, noise, passed=100) == []
    slip = TRUE | {(0, 0): 5}
    assert found(TRUE, [slip] * 12 + noise, passed=100) == [(slip, [*range(12)])]
    assert found(TRUE, [slip] * 3 + noise, passed=100) == []
    assert found(TRUE, [OTHER] * 3 + noise, passed=100) == [(OTHER, [0, 1, 2])]
    assert found(TRUE, [OTHER] * 2) == []


def test_unfinished_sheets_that_agree_are_no_answer():
    shading = {cell: 1 for cell, it in TRUE.items() if it < 5}
    top = {cell: 1 for cell in shading if cell[0] < 3}
    most = dict([*shading.items()][:-6])
    assert found(None, [BEGUN] * 4) == found(None, [top] * 9, kind="shade") == []
    assert found(None, [most] * 4 + [shading], kind="shade") == []
    assert found(shading, [most] * 9, passed=1, kind="shade") == []
    assert found(None, [most] + [shading] * 3, kind="shade") == [(shading, [1, 2, 3])]
