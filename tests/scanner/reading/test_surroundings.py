"""What the solver put beside the puzzle."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scanner.pictures import in_grey
from scanner.simulation import Page, photograph, print_page
from tests.scanner.sheets.examples import printed
from tests.scanner.sheets.test_sharing import GENRES, seen, solved_page


def pencilled(image, scale, corner, side):
    """A grid of ten by ten, drawn freehand. Lengths are in millimetres."""
    image, rng = image.copy(), np.random.default_rng(0)
    for n in range(11):
        line = np.c_[np.full(11, n), np.arange(11)]
        for points in (line, line[:, ::-1]):
            path = (corner + (points + rng.normal(0, 0.08, points.shape)) * side / 10) * scale
            cv2.polylines(image, [path.astype(np.int32)], False, (110,) * 3, 2, cv2.LINE_AA)
    return image


def beside(example, image, device):
    return example.lift(in_grey(photograph(Page(image, (0, 0), 1), 1, device).pixels)).beside


@pytest.mark.parametrize("device", ["office-bilevel", "hurried", "dim"])
def test_working_and_a_grid_drawn_again(device):
    example = printed("fuzuli")
    page, scale = example.filled().image, example.page.cell / example.sheet.placement.cell
    noted, script = page.copy(), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX
    cv2.putText(noted, "3+4=7 no", (300, round(252 * scale)), script, 1.3, (90,) * 3, 2)
    found = [
        beside(example, it, device) for it in (page, noted, pencilled(page, scale, (10, 120), 28))
    ]
    assert found == ["nothing", "notes", "drawing"]


def test_the_rules_are_not_the_solvers_however_long():
    example = printed("tapa")
    heading = replace(example.sheet.heading, rules="Some words. " * 120, name="A. Solver")
    page = print_page(replace(example.sheet, heading=heading))
    assert beside(example, page.image, "phone") == "nothing"


def test_the_other_puzzles_of_a_shared_page_are_not_beside_this_one():
    picture = seen(solved_page()[1])
    assert [printed(genre).read(picture).beside for genre in GENRES] == ["nothing"] * 4
