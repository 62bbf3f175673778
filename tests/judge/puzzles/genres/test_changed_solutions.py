import random

import pytest

from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre
from judge.puzzles.solver import search
from tests.published import PUBLISHED, SOLVED, solved_boards


def changed(board, rng):
    """The answer with one mark added, taken away or altered, so that it means something else."""
    puzzle = board.puzzle
    meant = puzzle.understand(board.answer)
    while True:
        layer = puzzle.layers[rng.choice(sorted(board.answer))]
        site, marks = rng.choice(layer.sites), dict(board.answer[layer.name])
        marks[site] = rng.choice([v for v in (None, *layer.values) if v != marks.get(site)])
        answer = board.answer | {layer.name: {at: v for at, v in marks.items() if v is not None}}
        if puzzle.understand(answer) != meant:
            return answer, site


def test_no_file_of_published_puzzles_has_gone(shared_data):
    assert len(PUBLISHED) >= 35


@pytest.mark.parametrize("genre", PUBLISHED)
def test_a_published_solution_is_rejected_after_one_change(genre):
    for name, board in solved_boards(SOLVED / f"{genre}.jsonl"):
        answer, site = changed(board, random.Random(name))
        assert board.puzzle.check(answer), (name, site)


@pytest.mark.parametrize("genre", ["crazy-paving", "hashi", "numberlink"])
def test_a_blank_board_without_clues_is_not_right(genre):
    puzzle = parse(f"pzprv3/{find_genre(genre).pzpr}/3/3").puzzle
    assert [fault.rule for fault in puzzle.check({})] == ["something"]
    assert all(not puzzle.check(answer) for answer in search(puzzle, puzzle.rules, 3)[0])
