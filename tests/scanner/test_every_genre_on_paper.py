"""Every genre's example is printed, filled in by the simulated pen, photographed and marked."""

import pytest

from judge.puzzles.genres import genre_ids
from scanner.simulation import Camera, photograph, slip
from tests.scanner.sheets.examples import printed

CAMERA = Camera(megapixels=2)


@pytest.fixture(scope="module", params=genre_ids())
def example(request):
    return printed(request.param)


def notations(example):
    puzzle = example.board.puzzle
    return puzzle.notations(puzzle.understand(example.board.answer)[0])


def test_each_notation_is_read_back_and_correct(example):
    puzzle = example.board.puzzle
    for written in notations(example):
        marking = example.mark(photograph(example.filled(written), 1, CAMERA).pixels)
        if puzzle.id == "sky-anglers" and marking.verdict == "review":
            # A line from the middle of a 4 hides its bar. Those cells, and no others, need a judge.
            anglers = {("number", cell) for cell, n in written["number"].items() if n == 4}
            assert set(marking.doubts) <= anglers
            assert marking.answer["line"] == written["line"]
            continue
        assert (marking.verdict, marking.doubts) == ("correct", ()), marking.reason
        assert puzzle.understand(marking.answer) == puzzle.understand(written)


def test_one_mistake_goes_to_a_judge(example):
    slips = (slip(example.sheet.template, notations(example)[0], seed) for seed in range(100))
    wrong = next(it for it in slips if example.board.puzzle.check(it.answer))
    marking = example.mark(photograph(example.filled(wrong.answer), 2, CAMERA).pixels)
    assert marking.verdict == "review"
    assert wrong.place in marking.doubts


def test_an_untouched_sheet_shows_no_marks(example):
    camera = Camera(megapixels=2, noise=8, shadow=0.5, show_through=0.08)
    marking = example.mark(photograph(example.page, 3, camera).pixels)
    assert marking.verdict == "incorrect"
    assert marking.answer == {name: it.givens for name, it in example.board.puzzle.layers.items()}
