"""Show-through, whitening and pale print: when bare paper proves something, and when not."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scanner.pictures import in_grey
from scanner.reading import quality
from scanner.simulation import Faults, OfficeScanner, half_finished, misprint, photograph
from scanner.simulation.faults import backed
from tests.scanner.sheets.examples import printed

MASYU = printed("masyu")


def seen(page, device, seed=1):
    return in_grey(photograph(page, seed, device).pixels)


def thin(page, seed=1):
    back = in_grey(printed("slitherlink").filled(tool="black-ink").image)
    back = cv2.GaussianBlur(back, (0, 0), 1.2)
    image = backed(page.image, back, 0.3, np.random.default_rng(seed))
    return seen(replace(page, image=image), "office-grey")


@pytest.mark.parametrize("device", ["office-grey", "office-colour", "phone"])
def test_an_ordinary_picture_is_not_faint(device):
    half = half_finished(MASYU.sheet.template, MASYU.board.answer, 1)
    for seed, page in enumerate((MASYU.page, MASYU.filled(half))):
        lifted = MASYU.lift(seen(page, device, seed))
        assert (lifted.faint, lifted.beside, lifted.advice) == (False, "nothing", "")


def test_the_back_of_the_page_is_no_ink():
    lifted = MASYU.lift(thin(MASYU.page))
    assert (lifted.ink.marks > 0.1).mean() < 0.0005
    assert (lifted.faint, lifted.beside) == (False, "nothing")
    assert MASYU.mark(thin(MASYU.filled())).verdict == "correct"


def test_light_pencil_is_not_taken_for_the_back():
    page = MASYU.filled(tool="faint-pencil")
    plain, through = (
        MASYU.lift(it).ink.marks > 0.12 for it in (seen(page, "office-grey"), thin(page))
    )
    assert (plain & cv2.dilate(through.astype(np.uint8), None)).sum() > 0.9 * plain.sum()


def test_a_scanner_that_whitens_may_have_lost_everything():
    white = np.minimum(seen(MASYU.page, "office-grey") * 1.45, 255).astype(np.uint8)
    assert MASYU.read(white).faint


def test_whitened_pencil_is_strengthened():
    page, device = MASYU.filled(tool="faint-pencil"), OfficeScanner(faults=Faults(whitening=0.3))
    plain, whitened = (MASYU.lift(seen(page, it)) for it in ("office-grey", device))
    assert whitened.faint
    assert whitened.ink.usual > plain.ink.usual


def test_light_pencil_in_black_and_white_is_faint():
    assert MASYU.read(seen(MASYU.filled(seed=3, tool="faint-pencil"), "office-bilevel", 3)).faint


def test_black_and_white_may_have_lost_everything_and_the_operator_is_told():
    reading = MASYU.read(seen(MASYU.page, "office-bilevel", 3))
    assert (reading.faint, reading.advice) == (True, quality.SCAN_IN_GREY)


def test_washed_out_printing_is_faint():
    assert MASYU.read(150 + (seen(MASYU.page, "office-grey") * 0.38).astype(np.uint8)).faint


@pytest.mark.parametrize("seed", [1, 2])
def test_pale_and_banded_toner(seed):
    example = replace(MASYU, page=misprint(MASYU.page, seed, "low-toner"))
    assert example.mark(seen(example.filled(), "low-toner")).verdict == "correct"


def test_a_pencil_that_a_photo_barely_holds_makes_it_faint():
    example = printed("masyu")
    page = example.filled(tool="faint-pencil", lines="light", uneven=0.4)
    assert example.read(photograph(page, 1).pixels).faint
