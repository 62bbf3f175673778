"""Marks as solvers make them."""

import pytest

from judge.verdicts.judging import mark
from scanner.simulation import Writer, half_finished, photograph, simulate
from scanner.simulation.writer import KEPT_OUT, LINES, SHADINGS
from tests.scanner.pictures import read_picture
from tests.scanner.sheets.examples import printed


@pytest.mark.parametrize("genre", ["fillomino", "sudoku", "masyu"])
def test_a_half_finished_sheet_is_incorrect(genre):
    example = printed(genre)
    half = half_finished(example.sheet.template, example.board.answer, 1)
    assert example.mark(photograph(example.filled(half), 4).pixels).verdict == "incorrect"


@pytest.mark.parametrize("style", [style for style in SHADINGS if style not in KEPT_OUT])
def test_shading_beside_notes(style):
    example = printed("tapa")
    page = example.filled(shading=style, notes=("dots", "crosses", "circles", "erasures"))
    marking = example.mark(photograph(page, 5).pixels)
    assert marking.faults == ()
    assert len(marking.doubts) <= 1  # A heavy dot may be a small blot.


@pytest.mark.parametrize("style", [style for style in LINES if style not in KEPT_OUT])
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


@pytest.mark.parametrize(
    ("genre", "seed"), [("pyramid-climbers", 1050), ("antidomino-snaky-loop", 105)]
)
def test_pencil_lost_by_a_black_and_white_scanner_is_never_a_zero(genre, seed):
    example = printed(genre)
    template, answer = example.sheet.template, example.board.answer
    writer = Writer.random(seed, tool="faint-pencil")
    scan = simulate(example.page, template, answer, seed, writer, "office-bilevel")
    assert mark(example.board.puzzle, read_picture(scan, template), answer).verdict != "incorrect"
