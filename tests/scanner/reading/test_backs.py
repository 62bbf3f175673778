"""A back with anything drawn on it is kept, and one that only the scanner has marked is not."""

import numpy as np
import pytest

from scanner.pictures import load_picture
from scanner.reading.backs import is_bare
from scanner.simulation import OfficeScanner, Page, Writer, fill, photograph
from scanner.simulation.faults import Faults
from tests.scanner.sheets.examples import printed

FAULTS = [Faults(), Faults(back=0.15), Faults(streaks=2), Faults(creases=1)]


def scanned_back(faults, tool=None):
    example = printed("masyu")
    back = Page(np.full_like(example.page.image, 255), (60, 60), example.page.cell / 2)
    if tool:
        back = fill(back, example.sheet.template, example.board.answer, Writer(tool=tool), 1)
    return load_picture(photograph(back, 7, OfficeScanner(dpi=150, faults=faults)).encoded())


@pytest.mark.parametrize("faults", FAULTS)
def test_a_bare_back_is_bare_whatever_the_scanner_adds(faults):
    assert is_bare(scanned_back(faults))


@pytest.mark.parametrize("faults", FAULTS)
def test_a_faint_answer_in_a_corner_is_not(faults):
    assert not is_bare(scanned_back(faults, "faint-pencil"))
