"""Finding the pages of a picture: mirrored, side by side, on top of each other."""

from dataclasses import replace

import numpy as np
import pytest

from scanner.pictures import in_grey
from scanner.reading.corner_marks import find_pages
from scanner.reading.sheet import read_found
from scanner.simulation import Page, photograph, print_page
from tests.scanner.sheets.examples import CODE, printed


def seen(image, device="phone"):
    return in_grey(photograph(Page(np.ascontiguousarray(image), (0, 0), 1), 1, device).pixels)


def codes(picture):
    return [stamp.code for page in find_pages(picture) for stamp in page.stamps]


def another(genre):
    return print_page(replace(printed(genre).sheet, code=replace(CODE, competitor=8))).image


@pytest.mark.parametrize("device", ["webcam", "office-grey"])
def test_a_mirrored_picture_reads_as_usual(device):
    example = printed("slitherlink")
    picture = seen(example.filled().image[:, ::-1], device)
    assert codes(picture) == [CODE]
    assert example.mark(picture).verdict == "correct"


@pytest.mark.parametrize("margins", [slice(None), slice(170, -165)])
def test_the_back_of_a_page_names_nobody(margins):
    mirrored = np.ascontiguousarray(printed("tapa").page.image[:, margins][:, ::-1])
    assert codes(mirrored) == [CODE]
    assert find_pages(255 - (255 - mirrored) // 3) == ()


@pytest.mark.parametrize("turned", [0, 2])
@pytest.mark.parametrize("device", ["phone", "office-grey"])
def test_both_pages_of_an_open_booklet_are_read(device, turned):
    left, right = printed("tapa"), printed("masyu")
    pages = left.filled().image, np.rot90(right.filled().image, turned)
    picture = seen(np.hstack(pages), device)
    assert len(find_pages(picture)) == 2
    assert [it.mark(picture).verdict for it in (left, right)] == ["correct"] * 2


def test_two_competitors_sheets_keep_their_own_names():
    example = printed("tapa")
    picture = seen(np.hstack([in_grey(example.filled().image), another("tapa")]))
    readings = [read_found(picture, example.sheet.template, it) for it in find_pages(picture)]
    assert [it.code.competitor for it in readings] == [CODE.competitor, 8]


@pytest.mark.parametrize("shift", [(330, 0), (330, 160), (0, 170)])
def test_a_sheet_that_lies_underneath_is_no_page(shift):
    top, (down, across) = printed("tapa").page.image, shift
    desk = np.pad(another("tapa"), ((down, 0), (across, 0)), constant_values=120)
    desk[: top.shape[0], : top.shape[1]] = top
    assert codes(seen(desk)) == [CODE]
