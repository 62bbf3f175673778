"""What happens to paper between the printer and the scanner."""

from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import Candidate, Place, Unreadable
from scanner.reading import quality, turning
from scanner.sheets import LETTER
from scanner.simulation import Camera, Page, photograph
from tests.scanner.pictures import read_code, read_page, read_picture
from tests.scanner.sheets.examples import CODE, printed


def covered(example, page, *boxes, shade=255):
    image = page.image.copy()
    for box in boxes:
        image[example.pixels(box)] = shade
    return replace(page, image=image)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_any_way_up(quarters):
    example = printed("masyu")
    photo = photograph(example.filled(), quarters, Camera(quarter_turns=quarters))
    assert example.mark(photo.pixels).verdict == "correct"
    assert read_code(photo.encoded()) == CODE


@pytest.mark.parametrize("lost", [*combinations(range(4), 1), *combinations(range(4), 2)])
def test_missing_corners(lost):
    example = printed("slitherlink")
    marks = list(example.sheet.paper.marks.values())
    page = covered(example, example.filled(), *(marks[n].grown(4) for n in lost), shade=150)
    assert example.mark(photograph(page, sum(lost)).pixels).verdict == "correct"


@pytest.mark.parametrize(
    "device", ["curled", "hurried", "dim", "webcam", "office-bilevel", "office-grey"]
)
def test_devices(device):
    example = printed("tapa")
    assert example.mark(photograph(example.filled(), 3, device).pixels).verdict == "correct"


def test_letter_paper_with_a_spoilt_code_is_read_but_never_named():
    example = printed("tapa", LETTER)
    page = covered(example, example.filled(), LETTER.code_area.grown(-3), shade=60)
    photo = photograph(page, 1).pixels
    assert example.mark(photo).verdict == "correct"
    assert example.read(photo).code is None


def test_a_faint_code_is_read():
    example = printed("tapa")
    image = example.page.image.copy()
    area = example.pixels(example.sheet.paper.code_area.grown(2))
    image[area] = 205 + image[area] // 5 - 1
    assert example.read(image).code == CODE


def test_a_page_shrunk_by_the_printer():
    example = printed("masyu")
    small = cv2.resize(example.filled().image, None, fx=0.8, fy=0.77, interpolation=cv2.INTER_AREA)
    page = np.pad(small, ((40, 300), (200, 90), (0, 0)), constant_values=255)
    assert example.mark(page).verdict == "correct"


def test_another_puzzles_sheet_is_named():
    scanned = printed("masyu").read(printed("tapa").filled().image)
    assert scanned == Unreadable(quality.OTHER_PUZZLE, CODE)


def test_one_other_clue_gives_away_a_sheet_with_no_code():
    example = printed("sudoku")
    drawing = example.sheet.template.drawing
    empty = next(
        s
        for s in example.board.answer["number"]
        if s not in example.board.puzzle.layers["number"].givens
    )
    clue = next(shape for shape in drawing.shapes if hasattr(shape, "text"))
    more = replace(
        drawing, shapes=(*drawing.shapes, replace(clue, at=(empty[1] + 0.5, empty[0] + 0.5)))
    )
    page = covered(example, example.page, example.sheet.paper.code_area)
    scanned = read_page(page.image, replace(example.sheet.template, drawing=more))
    assert scanned == Unreadable(quality.MISMATCH)


@pytest.mark.parametrize("other", ["masyu", "sudoku", "slitherlink", "letter-weights"])
def test_another_puzzle_with_no_code(other):
    example = printed("tapa")
    page = covered(example, example.filled(), example.sheet.paper.code_area)
    assert printed(other).read(page.image) == Unreadable(quality.MISMATCH)


@pytest.mark.parametrize("sigma", [8, 14, 30])
def test_blur(sigma):
    example = printed("sudoku")
    photo = cv2.GaussianBlur(photograph(example.filled(), 1).pixels, (0, 0), sigma)
    assert example.read(photo).reason == quality.BLURRED


@pytest.mark.parametrize("genre", ["masyu", "sudoku", "slitherlink"])
def test_glare(genre):
    example = printed(genre)
    photo = photograph(example.filled(), 1).pixels
    spot = np.zeros_like(photo)
    cv2.circle(spot, (700, 1000), 150, (255, 255, 255), -1)
    assert example.read(cv2.add(photo, cv2.blur(spot, (60, 60)))).reason == quality.GLARE


def test_cut_off():
    example = printed("tapa")
    image = example.filled().image
    assert example.read(image[: len(image) * 2 // 3]).reason == quality.CUT_OFF


def test_two_sheets_in_view():
    example = printed("tapa")
    assert example.read(np.hstack([example.page.image] * 2)).reason == quality.SEVERAL


def test_the_corner_of_another_sheet_does_no_harm():
    example = printed("tapa")
    image = example.filled().image
    desk = np.pad(image, ((0, 0), (0, 300), (0, 0)), constant_values=120)
    desk[700:900, -200:] = image[:200, :200]
    assert example.mark(desk).verdict == "correct"


def test_blank_pages():
    example = printed("sudoku")
    white = np.full_like(example.page.image, 255)
    assert example.read(white).reason == quality.BLANK
    assert example.read(photograph(Page(white, (0, 0), 1), 1).pixels).reason == quality.BLANK


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (900, 700)])
def test_noise(shape):
    noise = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    assert isinstance(printed("sudoku").read(noise), Unreadable)


def test_a_file_that_is_no_picture():
    assert "not a picture" in read_picture(b"hello", printed("tapa").sheet.template).reason
    assert read_code(b"hello") is None


def test_the_judge_is_shown_the_drawings_bounds():
    example = printed("letter-weights")
    jpeg = example.read(example.page.image).straightened
    height, width = cv2.imdecode(np.frombuffer(jpeg, np.uint8), 0).shape
    bounds = example.sheet.template.drawing.bounds
    assert width / height == pytest.approx(bounds.width / bounds.height, rel=0.01)


def bare(example, page):
    grid = example.sheet.placement.box(example.sheet.template.drawing.grid)
    return page.image[example.pixels(Box(*grid).grown(12))]


@pytest.mark.parametrize("quarters", [0, 1])
@pytest.mark.parametrize("genre", ["sudoku", "tapa", "masyu"])
def test_a_grid_with_no_corner_marks(genre, quarters):
    example = printed(genre)
    picture = np.ascontiguousarray(np.rot90(bare(example, example.filled()), quarters))
    marking = example.mark(picture)
    assert (marking.verdict, marking.faults) in (("correct", ()), ("review", ()))
    assert len(marking.doubts) <= 1


def test_a_bare_grid_of_another_puzzle():
    example = printed("tapa")
    assert printed("masyu").read(bare(example, example.page)).reason == quality.OTHER_CLUES


def test_tesseract_settles_a_clue_that_the_network_is_unsure_of(program, monkeypatch):
    program("tesseract")
    example = printed("sudoku")
    site, value = list(example.board.puzzle.layers["number"].givens.items())[1]
    read_written = turning.read_written

    def hesitating(*arguments):
        written = read_written(*arguments)
        written.reads[1] = Candidate(value % 9 + 1, 0.6), Candidate(value, 0.4)
        return written

    monkeypatch.setattr(turning, "read_written", hesitating)
    reading = example.read(bare(example, example.page))
    assert reading.candidates[Place("number", site)][0].value == value
