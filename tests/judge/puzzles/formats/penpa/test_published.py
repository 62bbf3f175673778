"""Links that noqx and cspuz_core publish, with what they hold."""

import json

import pytest

from judge.puzzles.formats import load
from judge.puzzles.formats.penpa.page import read_page
from judge.puzzles.genres import find_genre
from judge.puzzles.solver import solve
from judge.refusal import Refusal
from tests.judge.puzzles.formats.penpa.packed import SITE

VARIANTS = {
    6: r"fill \(black\) at r9c9",
    8: "T is above E",
    11: "'0' .*at r6c3.*may keep the loop off",
    15: "'2' at r2c4",
    31: "'S' with blue type at r1c4",
    39: "a cage",
    40: "an arrow from a circle",
    41: "a thermometer",
    42: "circle_L:3",
    43: "sudokuetc",
    48: r"'\?' at",
    50: "arrow_fouredge_B",
}
UNSTATED_RULES = {5, 18, 21, 22, 32, 33, 37, 38}
"""Under the plain rules, which are all that their links tell, these have no single solution."""
SLOW = {25}
OTHER_GENRES = {34, 52, 53}


@pytest.fixture
def rows(shared_data):
    text = (shared_data / "puzzles" / "penpa-links.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def test_every_link_unpacks_to_its_stated_marks(rows):
    for row in rows:
        page, stated = read_page(row["params"]), row["problem_layer"]
        at = page.points.at
        assert page.solution == row["answer"]
        assert page.problem.surface == {at(k): v for k, v in stated.get("surface", {}).items()}
        texts = stated.get("number", {}) | stated.get("numberS", {})
        assert {k: it.text for k, it in page.problem.texts.items()} == {
            at(k): str(v[0]).strip() for k, v in texts.items()
        }
        assert page.problem.stamps.keys() == set(map(at, stated.get("symbol", {})))
        assert sum(it.kind == "lineE" for it in page.problem.figures) == len(
            stated.get("lineE", "")
        )


def test_every_link_is_a_unique_puzzle_or_a_variant_refused_by_name(rows):
    for number, row in enumerate(rows):
        url = SITE + row["params"]
        if number in VARIANTS:
            with pytest.raises(Refusal, match=VARIANTS[number]):
                load(url, row["genre"])
        elif number not in OTHER_GENRES:
            puzzle = load(url, row["genre"]).puzzle
            assert type(puzzle) is find_genre(row["genre"])
            if number not in SLOW:
                assert (solve(puzzle, 60).count == 1) == (number not in UNSTATED_RULES), number


def test_numbers_land_in_their_stated_cells(rows):
    for row in (rows[number] for number in (3, 9, 22, 25, 30, 36, 37, 38, 44)):
        stated = {
            divmod(int(key) - 2 * (row["nx"] + 4) - 2, row["nx"] + 4): int(entry[0])
            for key, entry in row["problem_layer"]["number"].items()
        }
        assert load(SITE + row["params"], row["genre"]).puzzle.cells == stated


def test_links_with_solutions_carry_them(rows):
    for row, genre in zip(rows[52:], (None, None, "pyramid_climbers"), strict=True):
        board = load(SITE + row["params"], genre)
        assert board.puzzle.id == ("pyramid-climbers" if genre else "answer-key")
        assert sum(map(len, board.answer.values())) == sum(map(len, row["answer"]))
        assert board.puzzle.check(board.answer) == []
