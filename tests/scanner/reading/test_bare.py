import csv
from contextlib import suppress

import cv2
import numpy as np
import pytest

from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.reading.bare import BareGrid, find_grid, lattice, without_lines
from tests.scanner.reading.newsprint import STYLES, error, page, photo


@pytest.fixture(scope="module")
def level():
    return photo(page(1), 1, harsh=0.3, turn=0.1, fill=0.7)


def by_cell(ink, cell):
    return ink.reshape(len(ink) // cell, cell, -1, cell).swapaxes(1, 2)


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES, 8)))
def test_every_point_is_found_among_text_and_other_puzzles(seed, style):
    shape = (6, 8) if seed % 3 == 2 else (9, 9)
    shot = photo(page(seed, *shape, style), seed, harsh=0.6)
    grid = find_grid(shot.picture, *shape)
    assert lattice.size(grid.points) == shape
    assert error(grid, shot.points) < 0.15


@pytest.mark.parametrize(("seed", "style"), [(6, "shaded"), (134, "shaded"), (44, "broken")])
def test_a_grid_that_merges_with_its_title_bar_may_be_refused_but_is_not_misplaced(seed, style):
    shot = photo(page(seed, style=style), seed)
    with suppress(Refusal):
        assert error(find_grid(shot.picture, 9, 9), shot.points) < 0.25


def test_curl_is_followed_where_four_corners_would_miss():
    shot = photo(page(0), 2, harsh=1)
    cells = lattice.flat(9, 9)
    plane = lattice.plane(lattice.outline(cells), lattice.outline(shot.points))
    assert error(BareGrid(shot.picture, lattice.projected(cells, plane), 1), shot.points) > 0.2
    assert error(find_grid(shot.picture, 9, 9), shot.points) < 0.1


def test_a_large_grid_is_found():
    shot = photo(page(2, 14, 24, neighbours=False), 2, (1200, 900), harsh=0.2)
    assert error(find_grid(shot.picture, 14, 24), shot.points) < 0.15


def test_a_grid_need_not_be_in_the_middle():
    printed = page(3, neighbours=False)
    sheet = np.pad(printed.picture[400:1100, 400:1100], ((0, 1200), (0, 600)), constant_values=255)
    assert error(find_grid(sheet, 9, 9), printed.points - 400) < 0.05


def test_a_grid_may_fill_the_picture(level):
    (left, top), (right, bottom) = level.points.min((0, 1)), level.points.max((0, 1))
    close = level.picture[int(top) : int(bottom), int(left) : int(right)]
    assert error(find_grid(close, 9, 9), level.points - (int(left), int(top))) < 0.15


@pytest.mark.parametrize("shape", [(8, 8), (8, 9), (9, 10), (10, 10), (3, 3), (18, 18)])
def test_a_grid_of_another_size_is_refused(level, shape):
    with pytest.raises(Refusal, match=f"{shape[0]} by {shape[1]}"):
        find_grid(level.picture, *shape)


def test_a_cut_off_grid_is_refused(level):
    with pytest.raises(Refusal, match="cut off"):
        find_grid(level.picture[:, : int(level.points[4, 8, 0])], 9, 9)


def test_a_blurred_grid_is_refused(level):
    with pytest.raises(Refusal, match=r"blur|sharp"):
        find_grid(cv2.GaussianBlur(level.picture, (0, 0), 5), 9, 9)


def test_glare_is_refused_and_the_small_grid_below_is_not_taken_instead():
    picture = cv2.circle(page(1).picture, (750, 750), 80, 255, -1)
    with pytest.raises(Refusal, match="glare"):
        find_grid(picture, 9, 9)


@pytest.mark.parametrize(
    "picture",
    [
        np.full((480, 640), 255, np.uint8),
        np.zeros((480, 640), np.uint8),
        np.zeros((1, 1), np.uint8),
        np.zeros((30, 4000), np.uint8),
        np.random.default_rng(0).integers(0, 255, (480, 640), np.uint8),
        page(0, neighbours=False).picture[:380, :600],
    ],
    ids=["white", "black", "pixel", "strip", "noise", "text"],
)
def test_a_picture_with_no_grid_is_refused(picture):
    with pytest.raises(Refusal, match="no grid of 9 by 9"):
        find_grid(picture, 9, 9)


def test_the_size_has_a_limit(level):
    with pytest.raises(Refusal, match="2 to 50"):
        find_grid(level.picture, 9, 51)


def test_turning_the_grid_turns_its_image(level):
    grid = find_grid(level.picture, 9, 9)
    assert grid.ink(40, 6).shape == (372, 372)
    assert np.abs(grid.turned(1).ink(40, 6) - np.rot90(grid.ink(40, 6))).mean() < 0.002


@pytest.mark.parametrize("style", ["plain", "dashed", "tinted"])
def test_without_its_lines_only_the_clues_have_ink(style):
    shot = photo(page(4, style=style, neighbours=False), 4, (960, 720), harsh=0.4, turn=0)
    ink = without_lines(find_grid(shot.picture, 9, 9).ink(48, shading=False), 48)
    inked = np.argwhere((by_cell(ink, 48) > 0.3).sum(axis=(2, 3)) > 40)
    assert set(map(tuple, inked.tolist())) == set(shot.clues)


def test_shading_is_ink_and_shadow_is_not():
    printed = page(5, style="shaded", neighbours=False)
    shaded = by_cell(printed.picture[435:1065, 435:1065], 70)[..., 8, 8] < 128
    shot = photo(printed, 5, harsh=0.6, turn=0)
    assert ((by_cell(find_grid(shot.picture, 9, 9).ink(48), 48)[..., 7, 7] > 0.3) == shaded).all()


def test_a_stroke_across_a_line_stays_whole():
    ink = np.zeros((144, 144), np.float32)
    ink[46:50] = 0.9
    ink[25:70, 70:74] = 0.6
    rest = without_lines(ink, 48)
    assert rest[25:70, 70:74].min() > 0.5
    assert rest[:, :60].max() == 0


def test_real_photos_agree_with_their_published_corners(shared_data):
    folder = shared_data / "photos" / "hand-filled"
    with (folder / "corners.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.reader(file) if row[0].startswith("train")][::5]
    assert rows
    for name, _, _, *corners in rows:
        grid = find_grid(load_picture(folder / name), 9, 9)
        published = np.array(corners, float).reshape(4, 2)
        misses = (
            np.abs(lattice.outline(grid.turned(k).points) - published).max() for k in range(4)
        )
        assert min(misses) < 0.1 * lattice.pitch(grid.points), name
