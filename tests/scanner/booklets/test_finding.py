import io

import pytest
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import Box
from scanner.booklets import proofreading
from scanner.booklets.document import Spot
from scanner.booklets.finding import find_grids, snap
from scanner.booklets.proofreading import proofread
from tests.scanner.booklets.setter import LAYOUT, board, booklet, draw, grid_box

OTHERS = {
    "fillomino": (0, 20, 40, 7, 7),
    "tapa": (0, 110, 40, 8.5, 8.5),
    "pyramid-climbers": (0, 105, 150, 10, 10),
    "antidomino-snaky-loop": (1, 45, 55, 9, 9),
    "letter-weights": (1, 60, 200, 11, 11),
}


def template(genre):
    return board(genre).puzzle.template()


@pytest.mark.parametrize("layout", [LAYOUT, OTHERS])
def test_each_grid_is_found_and_no_absent_puzzle_is(opened, layout):
    found = find_grids(opened(booklet(layout=layout)), {it: template(it) for it in LAYOUT | OTHERS})
    assert found.keys() == layout.keys()
    for genre, spot in found.items():
        assert spot.page == layout[genre][0]
        assert spot.box == pytest.approx(grid_box(genre, layout), abs=0.4)


def test_a_title_close_above_a_dashed_grid_is_no_part_of_it(opened):
    pdf = io.BytesIO()
    canvas = Canvas(pdf)
    canvas.drawString(20 * mm, 258.5 * mm, "1. Fillomino, with its title right above it")
    canvas.setDash(2, 2)
    draw(canvas, "fillomino", OTHERS["fillomino"], 297, "Helvetica-Oblique", {})
    canvas.save()
    (spot,) = find_grids(opened(pdf.getvalue()), {1: template("fillomino")}).values()
    assert spot.box == pytest.approx(grid_box("fillomino", OTHERS), abs=0.4)


def test_a_rough_place_snaps_to_its_grid_and_a_wrong_one_does_not(opened):
    pdf, true = opened(booklet()), grid_box("sudoku")
    rough = Box(true.left + 3, true.top - 2, true.right - 3, true.bottom + 3)
    assert snap(pdf, template("sudoku"), Spot(1, rough)).box == pytest.approx(true, abs=0.3)
    assert snap(pdf, template("sudoku"), Spot(0, true)) is None


def differences(pdf, genre):
    spot = Spot(LAYOUT[genre][0], grid_box(genre))
    return [
        (it.where, it.printed, it.expected)
        for it in proofread(pdf, template(genre), spot).differences
    ]


def test_misprinted_missing_and_extra_clues_are_all_that_is_reported(opened, program):
    program("tesseract")
    changes = {
        "sudoku": {(1.5, 0.5): "3", (8.5, 0.5): "-", (4.5, 8.5): "5"},
        "masyu": {(1.5, 0.5): "@"},
    }
    pdf = opened(booklet(changes))
    assert {genre: differences(pdf, genre) for genre in LAYOUT} == {
        "sudoku": [("r1c2", "3", "8"), ("r1c9", "nothing", "9"), ("r9c5", "a sign", "nothing")],
        "masyu": [("r1c2", "a solid shape", "a ring")],
        "slitherlink": [],
        "nurikabe": [],
        "trid": [],
    }


def test_a_misprint_off_the_square_grid_is_reported(opened, program):
    program("tesseract")
    clue = next(it for it in template("trid").drawing.shapes if getattr(it, "text", "") == "17")
    ((_, printed, expected),) = differences(opened(booklet({"trid": {clue.at: "71"}})), "trid")
    assert (printed, expected) == ("71", "17")


def test_a_missing_wall_is_reported_even_without_tesseract(opened, monkeypatch):
    monkeypatch.setattr(proofreading, "has_tesseract", lambda: False)
    pdf = opened(booklet({"sudoku": {(3, 0): "thin"}}))
    assert differences(pdf, "sudoku") == [("r1c3-r1c4", "a plain line", "a wall")]
    proof = proofread(pdf, template("sudoku"), Spot(1, grid_box("sudoku")))
    assert (proof.compared, proof.passed_over) == (0, 27)
