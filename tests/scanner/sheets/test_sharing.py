"""Several puzzles to a page, and frames on pages of any size."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.reading import quality
from scanner.reading.canvas import project
from scanner.reading.corner_marks import find_pages
from scanner.reading.sheet import NO_BOOKLET, SPOILT_CODE
from scanner.sheets import Placement, SharedPage, print_sheets, share_pages
from scanner.sheets.code import Slot, Stamp, parse_stamp
from scanner.sheets.layout import frame_for
from scanner.sheets.stamping import stamp_frame
from scanner.simulation import Page, Printer, Writer, fill, photograph
from tests.scanner.sheets.examples import CODE, printed

GENRES = ("tapa", "masyu", "sudoku", "slitherlink")
SCALE = 8  # Pixels to a millimetre.


@cache
def solved_page():
    [page] = share_pages(printed(genre).sheet for genre in GENRES)
    image = load_picture(print_sheets([page]), side=297 * SCALE)
    for genre, panel in zip(GENRES, page.panels, strict=True):
        (x, y), cell = panel.placement.origin, panel.placement.cell
        clean = Page(image, (x * SCALE, y * SCALE), cell * SCALE)
        image = fill(clean, panel.sheet.template, printed(genre).board.answer, Writer(), 1).image
    return page, image


def seen(image, device="office-grey"):
    return load_picture(photograph(Page(image, (0, 0), 1), 1, device).encoded())


def framed(size, count, edition=2):
    pdf, frame = io.BytesIO(), frame_for(*size, edition)
    canvas = Canvas(pdf, pagesize=(size[0] * mm, size[1] * mm))
    canvas.transform(mm, 0, 0, -mm, 0, size[1] * mm)
    puzzle = CODE, printed("tapa").sheet.template.fingerprint, Placement(size, (20, 30), 8)
    stamps = stamp_frame(canvas, frame, [puzzle] * count, theirs=True)
    canvas.save()
    return tuple(stamps), load_picture(pdf.getvalue())


def test_the_printed_format_never_changes():
    stamp = Stamp(CODE, "0123abcd", Placement((210.0, 297.0), (33.0, 89.3), 16.0), Slot(2, 3, True))
    assert parse_stamp("PH232W353YAA4AAGAACAAAQCI5LZUEDIC42AFFAG7IGIBJA") == replace(
        stamp, edition=1
    )
    assert parse_stamp("PH432W353YAA4AAGAACAAAQCI5LZUEDIC42AFFAG7IGIBJA") == stamp
    assert stamp.paper.marks[38] == (192, 264, 202, 274)
    assert stamp.paper.code_box(2, 3) == (117.5, 257, 134.5, 274)
    frame = frame_for(209.9, 297.0, 1)
    assert (frame.marks[10], frame.code_box(2, 3)) == (
        (194, 281, 204, 291),
        (117.5, 274, 134.5, 291),
    )
    sizes = (215.9, 279.4), (148, 210)
    assert [min(frame_for(*it, n).marks) for n in (1, 2) for it in sizes] == [12, 16, 40, 44]


@pytest.mark.parametrize("device", ["office-grey", "phone"])
def test_each_puzzle_of_a_shared_page_is_read(device):
    picture = seen(solved_page()[1], device)
    assert [printed(genre).mark(picture).verdict for genre in GENRES] == ["correct"] * 4
    assert printed("nurikabe").read(picture).reason == quality.OTHER_PUZZLE


def test_a_spoilt_code_costs_only_its_puzzle():
    page, image = solved_page()
    left, top, right, bottom = (round(at * SCALE) for at in page.frame.code_box(1, 4))
    image = image.copy()
    image[top:bottom, left:right] = 70
    picture = seen(image)
    assert find_pages(picture)[0].spoilt_codes == 1
    assert printed("masyu").read(picture).reason == SPOILT_CODE
    assert printed("sudoku").mark(picture).verdict == "correct"


def test_a_page_is_never_shared_by_two_competitors_or_by_twins():
    tapa, masyu = printed("tapa").sheet, printed("masyu").sheet
    another = replace(masyu, code=replace(CODE, competitor=8))
    assert list(share_pages([tapa, tapa, another])) == [tapa, tapa, another]
    assert list(share_pages([tapa, masyu], most=1)) == [tapa, masyu]
    with pytest.raises(Refusal, match="cannot share a page"):
        print_sheets([SharedPage((tapa, another))])


@pytest.mark.parametrize(
    ("size", "count"), [((148, 210), 5), ((297, 210), 8), ((297, 420), 2), ((215.9, 279.4), 1)]
)
@pytest.mark.parametrize("edition", [1, 2])
def test_a_frame_of_any_size_is_found(size, count, edition):
    stamps, image = framed(size, count, edition)
    [landmarks] = find_pages(np.ascontiguousarray(image[::-1, ::-1]))
    assert landmarks.stamps == stamps
    corner = project(np.array([size]), landmarks.homography())
    assert np.abs(corner).max() < 4
    assert printed("tapa").read(image).reason == NO_BOOKLET


@pytest.mark.parametrize("printer", [Printer(unprinted=15), Printer(unprinted=4.5, length=279.4)])
def test_marks_and_codes_are_clear_of_a_printers_margins(printer):
    pages = printed("tapa").page.image, solved_page()[1], framed((210, 297), 3)[1]
    for image, codes in zip(pages, (1, 4, 3), strict=True):
        [found] = find_pages(seen(printer.take(Page(image, (0, 0), 1), None).image))
        assert (len(found.stamps), len(found.on_page)) == (codes, 4 + codes)


def test_a_sheet_survives_losing_its_whole_foot():
    example = printed("tapa")
    picture = seen(Printer(unprinted=15, length=279.4).take(example.filled(), None).image)
    assert (example.read(picture).code, example.mark(picture).verdict) == (CODE, "correct")


def test_two_frames_of_any_size_side_by_side():
    stamps, image = framed((148, 210), 2)
    assert [page.stamps for page in find_pages(np.hstack([image, image]))] == [stamps] * 2
