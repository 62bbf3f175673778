import random

import pytest

from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre, genre_ids
from judge.puzzles.solver import search
from tests.published import solved_boards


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


@pytest.mark.parametrize("genre", genre_ids())
def test_a_published_solution_is_rejected_after_one_change(shared_data, genre):
    path = shared_data / "puzzles" / "solved" / f"{genre}.jsonl"
    if not path.exists():
        pytest.skip("no published puzzles of this genre")
    for name, board in solved_boards(path):
        answer, site = changed(board, random.Random(name))
        assert board.puzzle.check(answer), (name, site)


@pytest.mark.parametrize("genre", ["crazy-paving", "hashi", "numberlink"])
def test_a_blank_board_without_clues_is_not_right(genre):
    puzzle = parse(f"pzprv3/{find_genre(genre).pzpr}/3/3").puzzle
    assert [fault.rule for fault in puzzle.check({})] == ["something"]
    assert all(not puzzle.check(answer) for answer in search(puzzle, puzzle.rules, 3)[0])
