import pytest
from playwright.sync_api import expect

from tests.display.pages.sudokus import easy

NAMES = [
    "Competitor 10",
    "Women's Champion 2",
    "COMPETITOR NO 3",
    "Участник финала 4",
    "決勝進出者決勝 5",
    "Competitor with more names 6",
]
_CUT = """() => [...document.querySelectorAll(".lane .name")]
    .filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"""


@pytest.mark.parametrize("puzzles", [2, 10])
def test_names_of_a_usual_length_are_whole_on_the_race(venue, puzzles):
    screen = venue([easy(f"Sudoku {n}") for n in range(puzzles)], NAMES).screen()
    expect(screen.locator(".lane")).to_have_count(len(NAMES))
    assert screen.evaluate(_CUT) == []
