"""A puzzle's number is on paper, so it must follow the puzzle through edits of the files."""

import shutil

import pytest

from hall.bundled import example_path
from hall.folder.event import open_event

A, B, C = (f"https://puzz.link/p?nurikabe/3/3/{it}" for it in ("2k1g1", "1g1k2", "1g1i1g1"))


@pytest.fixture
def take_up(tmp_path):
    """Gives each round's puzzles as (number, revision), and what the organiser is told."""
    (tmp_path / "roster.csv").write_text("name\nCompetitor 1\n", "utf-8")
    for name in ("tapa.toml", "renamed.toml"):
        shutil.copy(example_path("tapa"), tmp_path / name)

    def take_up(*rounds):
        text = 'format = 1\nname = "Open"\nroster = "roster.csv"\n'
        for key, sources in enumerate(rounds, 1):
            listed = ", ".join(f'{{ source = "{it}", points = 5 }}' for it in sources)
            text += f'[rounds.{key}]\nname = "R{key}"\nminutes = 9\npuzzles = [{listed}]\n'
        (tmp_path / "event.toml").write_text(text, "utf-8")
        with open_event(tmp_path) as ledger:
            state = ledger.state
            numbers = [
                [(it, state.puzzles[it].revision) for it in round_.plan.places]
                for round_ in state.rounds.values()
            ]
            return numbers, " ".join(ledger.notices)

    return take_up


def test_a_corrected_link_is_a_revision(take_up):
    take_up([A, B])
    numbers, told = take_up([B, C])
    assert numbers == [[(2, 1), (1, 2)]]
    assert "revision 2: print its sheets again" in told


def test_a_puzzle_under_another_name_keeps_its_sheets(take_up):
    take_up(["tapa.toml"], [A])
    assert take_up([A.replace("https", "http")], ["renamed.toml"]) == ([[(2, 1)], [(1, 1)]], "")


def test_a_link_is_new_when_it_is_not_clear_which_one_it_corrects(take_up):
    take_up([A, B])
    numbers, told = take_up([C])
    assert numbers == [[(3, 1)]]
    assert "is a new puzzle: print its sheets" in told


def test_a_link_in_another_round_corrects_nothing(take_up):
    take_up([A, "tapa.toml"], [B])
    assert take_up(["tapa.toml"], [B, C])[0] == [[(2, 1)], [(3, 1), (4, 1)]]


def test_a_correction_that_is_undone_is_a_third_revision(take_up):
    for link in (A, B):
        take_up([link])
    assert take_up([A])[0] == [[(1, 3)]]
