import pytest

from hall.bundled import example_path
from judge.puzzles.formats import dumps, load, parse
from judge.puzzles.formats.pzpr.layouts import LAYOUTS
from judge.puzzles.genres import find_genre, genre_ids
from judge.puzzles.geometries.grid import SIDES
from judge.puzzles.puzzle import Board
from judge.refusal import Refusal

HELD = [genre for genre in genre_ids() if any(it.holds(genre) for it in LAYOUTS.values())]


def held_example(genre):
    """The example, less what the format has no place for."""
    board = load(example_path(genre))
    puzzle = board.puzzle
    clues = {name: getattr(puzzle, name) for name in puzzle.declared() if name != "total"}
    for side in SIDES if genre == "easy-as-abc-numbers" else ():
        clues[side] = {at: clue for at, clue in clues[side].items() if clue[1] == 1}
    return Board(puzzle.build(puzzle.rows, puzzle.columns, **clues), board.answer)


@pytest.mark.parametrize("genre", HELD)
def test_examples_come_back_from_a_file_and_from_a_link(genre):
    board = held_example(genre)
    from_file, from_link = (parse(dumps(board, form)) for form in ("pzprv3", "url"))
    assert from_file.puzzle.fingerprint == from_link.puzzle.fingerprint == board.puzzle.fingerprint
    assert from_file.puzzle.understand(from_file.answer) == board.puzzle.understand(board.answer)
    assert from_link.answer == {}


@pytest.mark.parametrize("genre", HELD)
def test_every_notation_is_written_as_a_right_answer(genre):
    board = held_example(genre)
    for answer in board.puzzle.notations(board.puzzle.understand(board.answer)[0]):
        back = parse(dumps(Board(board.puzzle, answer), "pzprv3"))
        assert back.puzzle.check(back.answer) == []


@pytest.mark.parametrize("form", ["pzprv3", "url"])
def test_other_genres_are_refused(form):
    for genre in sorted(set(genre_ids()) - set(HELD)):
        with pytest.raises(Refusal, match=f"cannot hold the genre {genre}"):
            dumps(load(example_path(genre)), form)


@pytest.mark.parametrize("form", ["pzprv3", "url"])
@pytest.mark.parametrize(
    ("genre", "clues", "lost"),
    [
        ("minesweeper", {"total": 3}, "total"),
        ("numberlink", {"fills_all_cells": True}, "fills_all_cells"),
        ("yajilin", {"loop_alone": True}, "loop_alone"),
        ("compass", {"clue_in_region": False, "cells": {(0, 0): (0, 1, 0, 1)}}, "clue_in_region"),
        ("sudoku", {"box": "3x2"}, "box"),
        ("easy-as-abc-numbers", {"letters": 3, "top": {0: ("A", 2)}}, "top"),
    ],
)
def test_what_the_format_has_no_place_for_is_refused(genre, clues, lost, form):
    with pytest.raises(Refusal, match=f"cannot hold this puzzle's {lost}"):
        dumps(Board(find_genre(genre).build(6, 6, **clues)), form)


def test_a_wrong_mark_is_not_written_away():
    puzzle = find_genre("nurikabe").build(1, 2, cells={(0, 0): 2})
    with pytest.raises(Refusal, match="the marks of this answer"):
        dumps(Board(puzzle, {"shade": {(0, 0): 1}}), "pzprv3")


def test_a_file_is_written_as_pzprjs_writes_it():
    text = "pzprv3\nkakuro\n2\n2\n0 3 4 \n4 . . \n3 . . \n1 3 \n2 1 \n"
    board = parse(text)
    assert board.puzzle.check(board.answer) == []
    assert dumps(board, "pzprv3") == text
    assert dumps(board, "url") == "https://puzz.link/p?kakuro/2/2/n3443"
