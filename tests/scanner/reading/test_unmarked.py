from dataclasses import replace

import numpy as np
import pytest

from judge.refusal import Refusal
from scanner.reading.bare import find_dots
from tests.scanner.reading.foreign import reprinted, snapped
from tests.scanner.reading.newsprint import column_of_text, error, page, photo


@pytest.mark.parametrize(
    ("genre", "ruling"),
    [("slitherlink", "fine"), ("slitherlink", "heavy"), ("walls-sight", "solid")],
)
def test_borders_on_another_publishers_grid(genre, ruling):
    example = reprinted(genre, ruling)
    assert example.mark(snapped(example, example.filled(), 1)).verdict == "correct"
    less = {"border": dict(list(example.board.answer["border"].items())[1:])}
    assert example.mark(snapped(example, example.filled(less), 2)).verdict != "correct"


def test_lines_that_may_hide_pencil_go_to_review():
    example = reprinted("walls-sight", "heavy")
    assert example.mark(snapped(example, example.filled(), 1)).verdict == "review"


def test_bolder_printed_lines_do_not_make_a_right_sheet_incorrect():
    example = reprinted("walls-sight", "solid")
    filled = example.filled()
    down, across = example.pixels(example.sheet.placement.box(example.sheet.template.drawing.grid))
    image = filled.image.copy()
    y, x = (down.start + down.stop) // 2, (across.start + across.stop) // 2
    image[y - 2 : y + 2, across] = image[down, x - 2 : x + 2] = 60
    assert example.mark(snapped(example, replace(filled, image=image), 1)).verdict == "review"


def dotted(seed):
    """A grid of 6 by 8 cells in dots, amid a page of text."""
    printed = page(seed, 6, 8, neighbours=False)
    (left, top), (right, bottom) = printed.points[[0, -1], [0, -1]].astype(int)
    printed.picture[top - 45 : bottom + 45, left - 45 : right + 45] = 255
    for x, y in (printed.points + 0.5).astype(int).reshape(-1, 2):
        printed.picture[y - 4 : y + 4, x - 4 : x + 4] = 20
    return photo(printed, seed, (1000, 750), harsh=0.5, fill=0.75)


@pytest.mark.parametrize("seed", range(4))
def test_dots_are_found_amid_text(seed):
    shot = dotted(seed)
    assert error(find_dots(shot.picture, 6, 8), shot.points) < 0.1


@pytest.mark.parametrize("size", [(5, 8), (6, 9), (3, 4)])
def test_dots_of_another_size_are_refused(size):
    with pytest.raises(Refusal, match="no grid of dots"):
        find_dots(dotted(0).picture, *size)


def test_what_has_no_dots_is_refused():
    noise = np.random.default_rng(0).integers(0, 256, (500, 600), np.uint8)
    for picture in (np.array(column_of_text()), noise, noise[:1], np.zeros((300, 300), np.uint8)):
        with pytest.raises(Refusal, match="no grid of dots"):
            find_dots(picture, 6, 8)
