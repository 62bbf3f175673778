"""Work is spared only where it would change nothing."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scanner.handwriting import network as handwriting
from scanner.pictures import Scan, in_grey
from scanner.reading.canvas import quantile
from scanner.simulation import OfficeScanner, photograph
from tests.scanner.sheets.examples import printed

SUDOKU = printed("sudoku")


def scan(page):
    return in_grey(photograph(page, 1, OfficeScanner(show_through=0)).pixels)


def test_handwriting_is_looked_for_in_the_faintest_pencil_but_not_on_blank_paper(monkeypatch):
    crops, prepare = [], handwriting.prepare
    monkeypatch.setattr(handwriting, "prepare", lambda it: crops.append(it) or prepare(it))
    assert SUDOKU.mark(scan(SUDOKU.page)).reason == "the sheet is untouched"
    assert not crops
    filled = SUDOKU.filled(tool="faint-pencil")
    ghost = cv2.addWeighted(in_grey(filled.image), 0.2, in_grey(SUDOKU.page.image), 0.8, 0)
    assert SUDOKU.mark(scan(replace(filled, image=ghost))).verdict != "incorrect"
    assert crops


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
def test_a_page_is_in_colour_only_if_it_has_any(suffix):
    grey = np.arange(64, dtype=np.uint8).reshape(8, 8)
    tinted = np.dstack([grey, grey, grey + 1])
    for saved, wanted in ((grey, grey), (np.dstack([grey] * 3), grey), (tinted, tinted)):
        with Scan(cv2.imencode(suffix, saved)[1].tobytes()) as file:
            assert np.array_equal(file.page(colour=None), wanted)


@pytest.mark.parametrize("kind", [np.uint8, np.float32])
@pytest.mark.parametrize("share", [0, 0.35, 0.95, 1])
def test_the_quick_quantile_is_the_usual_one(kind, share):
    values = (np.random.default_rng(0).random((7, 9)) * 255).astype(kind)
    assert quantile(values, share) == pytest.approx(np.quantile(values, share))
