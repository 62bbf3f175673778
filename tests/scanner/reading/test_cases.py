"""Pictures from faulty feeders and cameras, each of a right answer."""

import pytest

from judge.formats import load
from judge.marking import mark
from scanner.reading import quality, read_picture
from tests.scanner.sheets.examples import FOLDER

FEEDER = [
    *(f"feeder-masyu--{it}" for it in ("crease", "slip6mm", "streak-mid")),
    *(f"feeder-slitherlink--{it}" for it in ("bleed", "mirrored", "streak-edge", "two-up")),
]


@pytest.fixture
def read(shared_data):
    folder = shared_data.parent / "cases" / "paper"
    if not folder.is_dir():
        pytest.skip(f"{folder} is absent")

    def reading_and_verdict(name):
        puzzle = name.partition("--")[0]
        board = load(folder / f"{puzzle}.txt" if name in FEEDER else FOLDER / f"{puzzle}.toml")
        reading = read_picture((folder / f"{name}.jpg").read_bytes(), board.puzzle.template())
        return reading, mark(board.puzzle, reading, board.answer).verdict

    return reading_and_verdict


@pytest.mark.parametrize("name", FEEDER)
def test_it_is_read_as_usual(read, name):
    reading, verdict = read(name)
    assert verdict == "correct"
    assert reading.advice == (quality.CLEAN_THE_GLASS if "streak" in name else "")


@pytest.mark.parametrize("name", ["masyu--whitened", "numberlink--whitened"])
def test_whitened_pencil_is_read_or_goes_to_a_judge(read, name):
    reading, verdict = read(name)
    assert reading.faint
    assert verdict in ("correct", "review")
