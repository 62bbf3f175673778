"""Pictures and boards that were made with other pens than the simulator's."""

import pytest

from judge.puzzles.formats import load
from judge.puzzles.puzzle import Board
from judge.puzzles.solver import solve
from scanner.reading import quality
from tests.conftest import DATA
from tests.scanner.pictures import read_picture
from tests.scanner.sheets.examples import FOLDER, finding, key_of, on_paper

CASES = DATA.parent / "cases"
FEEDER = [
    *(f"feeder-masyu--{it}" for it in ("crease", "slip6mm", "streak-mid")),
    *(f"feeder-slitherlink--{it}" for it in ("bleed", "mirrored", "streak-edge", "two-up")),
]
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason=f"{CASES} is absent")


def board_of(path):
    puzzle = path.stem.partition("--")[0]
    return load(
        path.with_name(f"{puzzle}.txt") if path.stem in FEEDER else FOLDER / f"{puzzle}.toml"
    )


def judged(path):
    return finding(key_of(board_of(path)), path.read_bytes())


@pytest.mark.parametrize("path", sorted(CASES.glob("notations/*.jpg")), ids=lambda it: it.stem)
def test_a_right_answer_in_any_notation_is_correct(path):
    found = judged(path)
    assert found.verdict == "correct", found.reason


@pytest.mark.parametrize("name", FEEDER)
def test_a_sheet_from_a_faulty_feeder_is_read_as_usual(name):
    found = judged(CASES / "paper" / f"{name}.jpg")
    assert found.verdict == "correct"
    assert found.advice == (quality.CLEAN_THE_GLASS if "streak" in name else "")


@pytest.mark.parametrize("name", ["masyu--whitened", "numberlink--whitened"])
def test_whitened_pencil_is_read_or_goes_to_a_judge(name):
    path = CASES / "paper" / f"{name}.jpg"
    assert read_picture(path.read_bytes(), board_of(path).puzzle.template()).faint
    assert judged(path).verdict in ("correct", "review")


@pytest.mark.parametrize(
    "name", ["labyrinth-stray-wall", "spiral-city-scratch-number", "fillomino-blank-area"]
)
def test_an_answer_that_could_be_meant_two_ways_goes_to_a_judge(name):
    board = load(CASES / "boards" / f"{name}.toml")
    solved = Board(board.puzzle, solve(board.puzzle).solutions[0])
    assert finding(key_of(solved), on_paper(board).filled()).verdict == "review"


def test_a_long_search_never_makes_a_right_sheet_incorrect():
    example = on_paper(load(CASES / "boards" / "spiral-city-long-search.toml"))
    assert example.judged(example.filled()).verdict in ("correct", "review")
