import json

from click.testing import CliRunner
from PIL import Image

from hall.cli import main
from tests.scanner.reading.test_sudoku_photo import GRID, page


def read(*arguments):
    return CliRunner().invoke(main, ["read", *map(str, arguments)], catch_exceptions=False)


def test_each_input_is_answered_in_order_and_bad_ones_are_named(tmp_path):
    names = ("cut.jpg", "good.jpg", "missing.jpg", "white.png")
    cut, good, _, white = paths = [tmp_path / name for name in names]
    page(GRID).save(good)
    cut.write_bytes(good.read_bytes()[:300])
    Image.new("L", (600, 600), 255).save(white)
    result = read("--genre", "sudoku", "--json", *paths)
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [row["source"] for row in rows] == list(map(str, paths))
    assert ["error" in row for row in rows] == [True, False, True, True]
    assert (rows[1]["grid"], rows[1]["doubts"], result.exit_code) == (GRID, [], 1)


def test_a_blank_page_does_not_stop_the_pages_after_it(tmp_path):
    path = tmp_path / "stack.tiff"
    Image.new("L", (600, 600), 255).save(path, save_all=True, append_images=[page(GRID)])
    blank, filled = map(json.loads, read("--json", path).stdout.splitlines())
    assert "page 1" in blank["error"]
    assert (filled["page"], filled["grid"]) == (2, GRID)


def test_people_see_the_grid_and_its_doubts(tmp_path):
    page([[1, "W", 0, 0, 0, 6, 0, 0, 0], *GRID[1:]]).save(tmp_path / "a.png")
    result = read("--genre", "Sudoku", tmp_path / "a.png")
    assert "| . . 6 | . . ." in result.stdout
    assert "Look again at r1c2." in result.stdout


def test_another_genre_is_wrong_usage():
    assert read("--genre", "kakuro", "a.jpg").exit_code == 2
