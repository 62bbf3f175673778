import json

import pytest

from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre, genre_ids
from judge.refusal import Refusal
from tests.published import solved_boards


@pytest.mark.parametrize("name", ["verdicts", "edge-cases"])
def test_boards_get_their_stated_verdicts(shared_data, name):
    lines = (shared_data / "puzzles" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["genre"] in genre_ids()]
    assert rows
    for row in rows:
        try:
            board = parse(row["board"], genre=row["genre"])
        except Refusal:
            assert row.get("caveat"), row
            continue
        assert (not board.puzzle.check(board.answer)) == row["correct"], row


def test_published_solutions_are_accepted(shared_data):
    files = [p for p in (shared_data / "puzzles" / "solved").iterdir() if p.stem in genre_ids()]
    assert files
    for path in files:
        for name, board in solved_boards(path):
            assert board.puzzle.check(board.answer) == [], (path.stem, name)


def test_the_grand_prix_booklets_domino_loop():
    board = parse('''
        genre = "antidomino-snaky-loop"
        size = 6
        [clues]
        column_counts = "3 3 4 2 4 4"
        column_sums = ". 9 10 . 13 ."
        row_counts = "4 3 3 3 4 3"
        row_sums = ". 8 8 10 13 ."
        [answer]
        number = """
            . . 2 5 4 3
            . 4 3 . . 1
            1 2 . . . 5
            5 . . . 3 2
            4 3 1 . 5 .
            . . 4 2 1 .
        """
    ''')
    assert board.puzzle.check(board.answer) == []


def test_the_grand_prix_booklets_letter_weights():
    clues = {"letters": "A B C D E", "numbers": "1 2 3 4 5", "words": "CAB = 11\nBEE = 7\nABE = 8"}
    puzzle = find_genre("letter-weights").typed(1, 5, clues)
    assert puzzle.check({"number": {(0, i): n for i, n in enumerate((2, 5, 4, 3, 1))}}) == []
    assert puzzle.check({"number": {(0, i): n for i, n in enumerate((5, 2, 4, 3, 1))}})
