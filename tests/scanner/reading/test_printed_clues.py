import shutil

import numpy as np
import pytest

from judge.refusal import Refusal
from scanner.reading.bare import BareGrid, find_grid
from scanner.reading.printed_clues import has_tesseract, read_clues
from tests.scanner.reading.newsprint import page, photo


@pytest.mark.parametrize(("style", "top_clue"), [("plain", 9), ("tinted", 9), ("dashed", 25)])
def test_printed_clues_are_read_from_a_photo(program, style, top_clue):
    program("tesseract")
    shot = photo(page(7, style=style, top_clue=top_clue), 7, (960, 720), harsh=0.3, turn=0.2)
    clues = read_clues(find_grid(shot.picture, 9, 9))
    assert set(clues) == set(shot.clues)
    sure = {cell: clue.text for cell, clue in clues.items() if clue.confidence > 0.5}
    assert sure.items() <= shot.clues.items()
    assert len(sure) >= 0.85 * len(shot.clues)


def test_an_empty_grid_has_no_clues(program):
    program("tesseract")
    assert read_clues(BareGrid(np.full((1500, 1500), 200, np.uint8), page(0).points, 1)) == {}


def test_without_the_program_it_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    grid = find_grid(page(0).picture, 9, 9)
    assert not has_tesseract()
    with pytest.raises(Refusal, match="apt install tesseract-ocr"):
        read_clues(grid)


def test_the_program_is_found_where_windows_installs_it(program, monkeypatch, tmp_path):
    program("tesseract")
    grid = find_grid(page(0).picture, 9, 9)
    on_the_path = read_clues(grid)
    home = tmp_path / "Program Files" / "Tesseract-OCR"
    home.mkdir(parents=True)
    (home / "tesseract").symlink_to(shutil.which("tesseract"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES", str(home.parent))
    assert read_clues(grid) == on_the_path != {}
