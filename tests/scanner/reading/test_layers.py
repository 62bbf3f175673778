"""Marks as solvers make them, on every genre's example."""

import pytest

from judge.marking import mark
from scanner.reading import read_picture
from scanner.simulation import Camera, Writer, half_finished, photograph, simulate, slip
from scanner.simulation.writer import LINES, SHADINGS, UNTUNED
from tests.scanner.sheets.examples import GENRES, printed


@pytest.mark.parametrize("genre", GENRES)
def test_a_right_sheet_is_read_as_drawn(genre):
    example = printed(genre)
    marking = example.mark(photograph(example.filled(), 1).pixels)
    assert marking.faults == ()
    assert len(marking.doubts) <= 1


@pytest.mark.parametrize("genre", GENRES)
def test_one_mistake_is_never_correct(genre):
    example = printed(genre)
    slips = (slip(example.sheet.template, example.board.answer, seed).answer for seed in range(20))
    wrong = next(answer for answer in slips if example.board.puzzle.check(answer))
    assert example.mark(photograph(example.filled(wrong), 2).pixels).verdict == "review"


@pytest.mark.parametrize("genre", GENRES)
def test_an_untouched_sheet_shows_no_marks(genre):
    example = printed(genre)
    photo = photograph(example.page, 3, Camera(noise=8, shadow=0.5, show_through=0.08))
    marking = example.mark(photo.pixels)
    assert (marking.verdict, marking.reason) == ("incorrect", "the sheet is untouched")


@pytest.mark.parametrize("genre", ["fillomino", "sudoku", "masyu"])
def test_a_half_finished_sheet_is_incorrect(genre):
    example = printed(genre)
    half = half_finished(example.sheet.template, example.board.answer, 1)
    assert example.mark(photograph(example.filled(half), 4).pixels).verdict == "incorrect"


@pytest.mark.parametrize("style", [style for style in SHADINGS if style not in UNTUNED])
def test_shading_beside_notes(style):
    example = printed("tapa")
    page = example.filled(shading=style, notes=("dots", "crosses", "circles", "erasures"))
    assert example.mark(photograph(page, 5).pixels).verdict == "correct"


@pytest.mark.parametrize("style", [style for style in LINES if style not in UNTUNED])
def test_borders_beside_notes(style):
    example = printed("slitherlink")
    page = example.filled(lines=style, notes=("dots", "crosses", "circles", "erasures"))
    assert example.mark(photograph(page, 6).pixels).verdict == "correct"


@pytest.mark.parametrize("note", ["pencil-marks", "erasures", "crossed-out"])
def test_a_final_digit_beside_others_is_read_or_doubted(note):
    example = printed("sudoku")
    marking = example.mark(photograph(example.filled(notes=(note,), note_rate=0.8), 8).pixels)
    read, written = marking.answer["number"], example.board.answer["number"]
    assert marking.verdict in ("correct", "review")
    assert {s for s in written if read.get(s) != written[s]} <= {p.site for p in marking.doubts}


def test_numbers_and_borders_share_a_sheet():
    example = printed("fillomino")
    for notation in example.board.puzzle.notations(example.board.answer):
        marking = example.mark(photograph(example.filled(notation), 7).pixels)
        assert marking.verdict != "incorrect"
        assert marking.answer["border"] == notation.get("border", {})


@pytest.mark.parametrize(
    ("genre", "seed"), [("pyramid-climbers", 1050), ("antidomino-snaky-loop", 105)]
)
def test_pencil_lost_by_a_black_and_white_scanner_goes_to_a_judge(genre, seed):
    example = printed(genre)
    template, answer = example.sheet.template, example.board.answer
    writer = Writer.random(seed, tool="faint-pencil")
    scan = simulate(example.page, template, answer, seed, writer, "office-bilevel")
    assert mark(example.board.puzzle, read_picture(scan, template), answer).verdict == "review"
