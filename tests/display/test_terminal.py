from display.terminal import board_text
from hall.bundled import example_path
from judge.puzzles.formats import load
from judge.puzzles.genres import find_genre


def test_regions_are_outlined():
    puzzle = find_genre("suguru").typed(2, 2, {"regions": "a a\nb b"})
    assert board_text(puzzle, {"number": {(0, 0): 1}}).splitlines()[:3] == [
        "┼┄┄┄┼┄┄┄┼",
        "┆ 1   · ┆",
        "┼┄┄┄┼┄┄┄┼",
    ]


def test_long_clues_stand_apart():
    puzzle = find_genre("kakuro")(1, 2)
    puzzle.cells = {(0, 0): (12, 13), (0, 1): (14, 15)}
    assert board_text(puzzle, {}).split() == ["13\\12", "15\\14"]


def test_every_row_of_a_kakuro_has_all_its_cells():
    board = load(example_path("kakuro"))
    rows = board_text(board.puzzle, board.answer).splitlines()[::2]
    assert {len(row.split()) for row in rows} == {board.puzzle.columns}
