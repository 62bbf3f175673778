from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from judge.puzzles.reading import Candidate
from scanner.reading import sudoku_photo
from scanner.reading.sudoku_photo import read_sudoku
from tests.benchmarks.real_photos import measure
from tests.scanner.reading.newsprint import soft_sudoku

GRID = [
    [(3 * r + r // 3 + c) % 9 + 1 if (r + 2 * c) % 5 < 2 else 0 for c in range(9)] for r in range(9)
]


def page(grid):
    image = Image.new("L", (800, 900), 235)
    draw = ImageDraw.Draw(image)
    for line in range(10):
        at, width = 130 + 60 * line, 2 if line % 3 else 4
        draw.line([(130, at), (670, at)], 30, width)
        draw.line([(at, 130), (at, 670)], 30, width)
    for (row, column), value in np.ndenumerate(np.array(grid, object)):
        if value:
            centre = (160 + 60 * column, 160 + 60 * row)
            draw.text(centre, str(value), 40, ImageFont.load_default(42), "mm")
    return image.rotate(4, Image.Resampling.BICUBIC, fillcolor=235)


@pytest.mark.parametrize("quarters", range(4))
def test_a_page_is_read_any_way_up(quarters):
    reading = read_sudoku(np.rot90(np.asarray(page(GRID)), quarters).copy())
    assert (reading.grid, reading.doubts) == (GRID, [])


def test_a_mistake_is_read_as_written():
    wrong = [[5] * 9, *GRID[1:]]
    assert read_sudoku(np.asarray(page(wrong))).grid == wrong


def test_what_is_no_sudoku_digit_is_a_doubt():
    odd = [[0, 23, 0, "0", 0, "W", 0, 0, 0], *GRID[1:]]
    assert read_sudoku(np.asarray(page(odd))).doubts == [(0, 1), (0, 3), (0, 5)]


def test_an_empty_grid_has_no_digits():
    reading = read_sudoku(np.asarray(page([[0] * 9] * 9)))
    assert (reading.grid, reading.doubts) == ([[0] * 9] * 9, [])


@pytest.mark.parametrize("seed", [7, 10, 12])
def test_small_print_out_of_focus_is_read_without_tesseract(seed, monkeypatch):
    monkeypatch.setenv("PATH", "")
    picture, digits = soft_sudoku(seed)
    assert read_sudoku(picture).grid == digits


def test_tesseract_settles_doubts_about_print(program, monkeypatch):
    program("tesseract")
    read_cells = sudoku_photo.read_cells

    def hesitating(*arguments):
        torn = (Candidate(3, 0.7), Candidate(8, 0.3))
        return [torn if cell[0].value == 3 else cell for cell in read_cells(*arguments)]

    monkeypatch.setattr(sudoku_photo, "read_cells", hesitating)
    picture = np.asarray(page(GRID))
    assert read_sudoku(picture, second_opinion=False).doubts
    reading = read_sudoku(picture)
    assert (reading.grid, reading.doubts) == (GRID, [])


def test_real_photos(shared_data):
    photos = sorted((shared_data / "photos/hand-filled/val").glob("*.jpg"))[::7]
    counts = sum((measure(photo)["without Tesseract"] for photo in photos), Counter())
    assert counts["cells"] > 900
    assert counts["right"] >= 0.99 * counts["cells"]
    assert counts["doubted"] <= 0.03 * counts["cells"]
