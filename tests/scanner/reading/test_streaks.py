"""Streaks, creases and slips: lines that the feeder or the paper adds, and the solver does not."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scanner.pictures import in_grey
from scanner.reading import quality
from scanner.simulation import Faults, OfficeScanner, photograph
from scanner.simulation.faults import creased, slipped, streaked
from tests.scanner.sheets.examples import CODE, printed

LOOP = printed("slitherlink")
[FIELD] = LOOP.sheet.template.fields
[(NAME, ANSWER)] = LOOP.board.answer.items()
MM = LOOP.page.cell / LOOP.sheet.placement.cell


def step(upright):
    """A step of the loop that is well inside the grid."""
    for site in sorted(ANSWER):
        (x, y), (end_x, _) = FIELD.spots[site]
        if (x == end_x) == upright and 2 < x < 7 and 2 < y < 7:
            return site
    raise LookupError


def pixel(site):
    return np.mean(FIELD.spots[site], axis=0) * LOOP.page.cell + LOOP.page.origin - 0.5


def drawn(leaving_out=None):
    answer = {NAME: {site: value for site, value in ANSWER.items() if site != leaving_out}}
    return in_grey(LOOP.filled(answer, lines="neat").image)


def scanned(image):
    """Straight through the feeder, so that a streak stays exactly on a line of the grid."""
    noise = np.random.default_rng(0).normal(0, 2, image.shape)
    grey = (cv2.GaussianBlur(image, (3, 3), 0.5) * 0.95 + noise).clip(0, 255).astype(np.uint8)
    return cv2.imdecode(cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], 0)


def along(ink, site, image=None):
    """The darkest ink across the middle of a step, at the median of its length."""
    start, end = np.array(FIELD.spots[site])
    middle = start + np.linspace(0.25, 0.75, 15)[:, None, None] * (end - start)
    points = middle + np.linspace(-0.15, 0.15, 21)[:, None] * (end - start)[::-1]
    image = ink.seen if image is None else image.astype(np.float32)
    return float(np.median(ink.canvas.sample(image, points).max(axis=1)))


@pytest.mark.parametrize(
    ("width", "strength", "upright"),
    [(0.15, 1, True), (0.3, 0.7, False), (0.6, 0.4, True), (1, 0.2, False), (1, 1, True)],
)
def test_a_streak_never_fills_a_missing_step(width, strength, upright):
    site = step(upright)
    image, at = drawn(site) if upright else drawn(site).T, pixel(site)[0 if upright else 1]
    image = streaked(image, at, width * MM, strength)
    picture = scanned(np.ascontiguousarray(image if upright else image.T))
    lifted = LOOP.lift(picture)
    assert along(lifted.ink, site) < 0.08
    assert lifted.advice == quality.CLEAN_THE_GLASS
    assert LOOP.mark(picture).verdict != "correct"


@pytest.mark.parametrize(("width", "strength"), [(0.25, 1), (0.7, 0.4), (0.3, -1)])
def test_a_sheet_with_a_streak_is_read_as_usual(width, strength):
    picture = scanned(streaked(drawn(), pixel(step(True))[0], width * MM, strength))
    assert LOOP.lift(picture).ink.blind is None
    assert LOOP.read(picture).advice == quality.CLEAN_THE_GLASS
    assert LOOP.mark(picture).verdict == "correct"


@pytest.mark.parametrize("strength", [1, -1])
def test_a_streak_that_could_hide_a_stroke_is_blind(strength):
    site = step(True)
    ink = LOOP.lift(scanned(streaked(drawn(), pixel(site)[0], 1.1 * MM, strength))).ink
    assert along(ink, site, ink.blind) == 1
    assert ink.blind.mean() < 0.02


@pytest.mark.parametrize("strength", [1, -1])
def test_a_streak_through_the_code_costs_no_name(strength):
    at = (LOOP.sheet.paper.code_area.left + 2.8) * MM
    assert LOOP.read(scanned(streaked(drawn(), at, 0.7 * MM, strength))).code == CODE


def test_a_long_ruled_line_is_the_solvers():
    site, image = step(True), LOOP.page.image.copy()
    x = round(pixel(site)[0])
    image[round(20 * MM) : -round(20 * MM), x - 1 : x + 2] //= 3
    lifted = LOOP.lift(scanned(image))
    assert along(lifted.ink, site) > 0.4
    assert (lifted.advice, lifted.ink.blind) == ("", None)


@pytest.mark.parametrize(
    ("degrees", "device"), [(0, None), (90.7, "office-grey"), (0, "phone"), (38, "steady")]
)
def test_a_crease_neither_fills_a_step_nor_spoils_a_loop(degrees, device):
    site = step(degrees > 45)

    def picture(image):
        image = creased(image, pixel(site), degrees, 0.4, np.random.default_rng(1))
        if device is None:
            return scanned(image)
        return in_grey(photograph(replace(LOOP.page, image=image), 2, device).pixels)

    lifted = LOOP.lift(picture(drawn(site)))
    assert along(lifted.ink, site) < 0.1
    assert (lifted.advice, lifted.beside) == ("", "nothing")
    assert LOOP.mark(picture(drawn())).verdict == "correct"


@pytest.mark.parametrize(("genre", "sideways"), [("masyu", False), ("sudoku", True)])
def test_a_slip_of_six_millimetres(genre, sideways):
    example = printed(genre)
    image = example.page.image.T if sideways else example.page.image
    image = slipped(np.ascontiguousarray(image), 120 * MM, 10 * MM, 6 * MM)
    image = np.ascontiguousarray(image.T if sideways else image)
    ink = example.lift(photograph(replace(example.page, image=image), 1, "office-grey").pixels).ink
    assert (ink.marks > 0.3).mean() < 0.001


def test_a_slip_and_a_streak_in_black_and_white():
    device = OfficeScanner("bilevel", dpi=300, faults=Faults(streaks=1, slip=6))
    assert LOOP.mark(photograph(LOOP.filled(), 4, device).pixels).verdict == "correct"
