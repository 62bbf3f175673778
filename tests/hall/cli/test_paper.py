"""`hall sheet`, `hall mark` and `hall print`, as a user runs them."""

import json

import pytest
from click.testing import CliRunner
from PIL import Image

from hall.bundled import example_path
from hall.cli import main
from hall.folder.new import create
from judge.puzzles.formats import load
from scanner.pictures import Scan, load_picture
from scanner.simulation import Page, Writer, fill
from tests.scanner.pictures import read_code

TAPA = example_path("tapa")


def hall(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(("paper", "size"), [("a4", [210, 297]), ("Letter", [215.9, 279.4])])
def test_marks_drawn_where_sheet_says_are_marked(tmp_path, paper, size):
    pdf, stack = tmp_path / "sheet.pdf", tmp_path / "stack.tiff"
    status, [row] = hall("sheet", TAPA, "-o", pdf, "--paper", paper)
    assert (status, row["page_mm"]) == (0, size)

    board, image = load(TAPA), load_picture(pdf)
    left, top, right, _ = (mm * len(image) / size[1] for mm in row["grid_mm"])
    page = Page(image, (left, top), (right - left) / board.puzzle.columns)
    solved = fill(page, board.puzzle.template(), board.answer, Writer(), 1).image
    pages = [Image.fromarray(pixels) for pixels in (solved, image, image * 0 + 255)]
    pages[0].save(stack, save_all=True, append_images=pages[1:])

    status, rows = hall("mark", TAPA, tmp_path / "absent.jpg", stack)
    assert status == 1
    assert "cannot be opened" in rows[0]["error"]
    verdicts = [(row["page"], row["verdict"]) for row in rows[1:]]
    assert verdicts == [(1, "correct"), (2, "incorrect"), (3, "unreadable")]
    assert "another puzzle" in hall("mark", example_path("masyu"), pdf)[1][0]["reason"]


def test_sheet_does_not_write_over_a_puzzle(tmp_path):
    puzzle = tmp_path / "tapa.toml"
    puzzle.write_bytes(TAPA.read_bytes())
    status, [row] = hall("sheet", puzzle, "-o", puzzle)
    assert (status, puzzle.read_bytes()) == (1, TAPA.read_bytes())
    assert "not a PDF" in row["error"]


def test_print_gives_each_finalist_each_puzzle(tmp_path):
    create(tmp_path)
    _, [row] = hall("print", tmp_path)
    with Scan(row["file"]) as scan:
        assert len(scan) == row["sheets"] == 80

    hall("print", tmp_path, "--competitor", 4, "--puzzle", 2, "--copy", 3)
    code = read_code((tmp_path / "sheets-competitor-4-puzzle-2-copy-3.pdf").read_bytes())
    assert (code.competitor, code.puzzle, code.revision, code.copy) == (4, 2, 1, 3)
    assert hall("print", tmp_path, "--competitor", 99)[0] == 1


def test_several_puzzles_share_pages_and_a_bad_one_stops_nothing(tmp_path):
    pdf, sources = tmp_path / "set.pdf", [TAPA, "absent.toml", example_path("masyu"), TAPA]
    status, rows = hall("sheet", *sources, "-o", pdf, "--per-page", 2)
    assert (status, [row.get("page") for row in rows]) == (1, [1, None, 1, 2])
    _, rows = hall("mark", example_path("masyu"), pdf)
    assert [row["reason"] for row in rows] == [
        "the sheet is untouched",
        "this is another puzzle's sheet; mark it against the puzzle that it is for",
    ]
