import numpy as np
import pytest

from hall.workers.examining import Shot
from judge.puzzles.reading import Place
from judge.verdicts.judging import mark
from scanner.reading import quality
from scanner.simulation import Camera, OfficeScanner, Writer, photograph
from scanner.simulation.colours import STICKERS, WHITE, stick
from scanner.simulation.pen import Pen
from scanner.simulation.writing import write_in
from tests.scanner.pictures import read_picture
from tests.scanner.sheets.examples import printed

CAMERA = Camera(megapixels=2)


def spots_of(example):
    """The outlines of the cells that the solver marks, and of those left empty."""
    (field,) = example.sheet.template.fields
    marks = example.board.answer[field.layer.name]
    free = {site: at for site, at in field.spots.items() if site not in field.layer.givens}
    return [{s: at for s, at in free.items() if (s in marks) == own} for own in (True, False)]


@pytest.mark.parametrize(("genre", "mode"), [("snake-pit", "grey"), ("hidden-squares", "bilevel")])
def test_a_scan_without_colour_is_refused(genre, mode):
    example = printed(genre)
    scan = photograph(example.filled(), 1, OfficeScanner(mode, dpi=150)).encoded()
    assert read_picture(scan, example.sheet.template).reason == quality.GREY


def test_a_file_is_read_in_colour_under_a_warm_lamp_alone_or_in_a_stack(tmp_path):
    example = printed("snake-pit")
    photo = photograph(example.filled(), 4, CAMERA)
    photo.pixels[:] = photo.pixels * (0.62, 0.85, 1)
    file, template = tmp_path / "photo.jpg", example.sheet.template
    file.write_bytes(photo.encoded())
    stacked = Shot(str(file))
    readings = (
        stacked.read(*stacked.pages, template, None),
        read_picture(file.read_bytes(), template),
    )
    for reading in readings:
        assert mark(example.board.puzzle, reading).verdict == "correct"


def test_a_second_colour_in_a_cell_is_a_doubt():
    example = printed("snake-pit")
    page, cells = example.filled(shading="hatch"), dict(list(spots_of(example)[0].items())[::5])
    for site, spot in cells.items():
        other = "blue-ink" if example.board.answer["colour"][site] == "red" else "red-ink"
        bounds = example.sheet.template.drawing.bounds
        pen = Pen(page, bounds, Writer(tool=other), np.random.default_rng(1))
        write_in(pen, spot, "cross")
        page = pen.lift()
    marking = example.mark(photograph(page, 1, CAMERA).pixels)
    assert marking.verdict == "review"
    assert {Place("colour", site) for site in cells} <= set(marking.doubts)


def test_a_sticker_of_any_colour_counts_until_a_white_one_covers_it():
    example, rng = printed("hidden-squares"), np.random.default_rng(1)
    bare = spots_of(example)[1]
    dots = [site for site in bare if site in example.board.puzzle.cells][: len(STICKERS)]
    page = example.filled()
    for site, colour in zip(dots, STICKERS.values(), strict=True):
        page = stick(page, [bare[site]], colour, 0.3, rng)
    marking = example.mark(photograph(page, 1, CAMERA).pixels)
    assert set(marking.answer["sticker"]) == {*dots, *example.board.answer["sticker"]}
    page = stick(page, [bare[site] for site in dots], WHITE, 0.34, rng)
    assert example.mark(photograph(page, 1, CAMERA).pixels).verdict == "correct"


def test_a_black_sticker_is_a_doubt():
    example = printed("hidden-squares")
    site, spot = next(
        it for it in spots_of(example)[1].items() if it[0] in example.board.puzzle.cells
    )
    page = stick(example.filled(), [spot], (30, 30, 30), 0.3, np.random.default_rng(1))
    marking = example.mark(photograph(page, 1, CAMERA).pixels)
    assert (marking.verdict, marking.doubts) == ("review", (Place("sticker", site),))
