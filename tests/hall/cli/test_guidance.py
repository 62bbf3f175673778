"""What the commands tell an organiser whose puzzles are links, and whose play-off is to come."""

import re
import shutil

import pytest

from tests.hall.paper.booklets.test_event import hall
from tests.scanner.booklets.setter import SIZES, booklet

EVENT = """
format = 1
name = "Open"
roster = "roster.csv"
[rounds.1]
name = "Mix"
minutes = 30
puzzles = [{ source = "https://puzz.link/p?nurikabe/3/3/2k1g1", title = "Warm-up", points = 10 }]
[playoff]
format = "heat"
qualifiers = 2
[playoff.heats.final]
name = "Final"
puzzles = [{ source = "https://puzz.link/p?nurikabe/3/3/1g1k2", title = "Decider" }]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("event")
    (folder / "event.toml").write_text(EVENT, "utf-8")
    (folder / "roster.csv").write_text("name\nCompetitor 1\nCompetitor 2\n", "utf-8")
    return folder


def test_validate_lists_a_play_off_that_is_not_drawn(folder):
    told = hall("validate", folder).output
    assert "2 qualifiers" in told and "Decider" in told


def test_printing_everything_says_that_the_heats_are_left_out(folder):
    assert "not drawn yet" in hall("print", folder).output
    assert "not drawn yet" not in hall("print", folder, "--round", 1).output


def test_a_link_is_named_with_its_title(folder):
    (folder / "cover.pdf").write_bytes(booklet(layout={}, sizes=SIZES[:1]))
    told = hall("booklet", "add", folder, folder / "cover.pdf", "--round", 1).output
    assert "(Warm-up): not found" in told


def test_a_heat_cannot_be_printed_before_the_draw(folder):
    assert "until the play-off is drawn" in hall("print", folder, "--heat", "final").output
    assert "no heat called" in hall("print", folder, "--heat", "semi").output


def test_a_corrected_link_asks_for_new_sheets_until_it_is_taken_up(folder, tmp_path):
    assert "revision" not in hall("print", folder).output
    edited = shutil.copytree(folder, tmp_path / "edited")
    (edited / "event.toml").write_text(EVENT.replace("2k1g1", "1g1i1g1"), "utf-8")
    for command in ("validate", "print"):
        assert "(Warm-up) changed and becomes revision 2" in hall(command, edited).output
    assert "revision" not in hall("validate", edited).output


def test_the_blank_presets_example_is_a_whole_event(tmp_path):
    hall("new", tmp_path, "--preset", "blank")
    text = (tmp_path / "event.toml").read_text("utf-8")
    text = re.sub(r"(?m)^# (?=\[|\w+ = )", "", text)
    (tmp_path / "event.toml").write_text(text, "utf-8")
    names = "".join(f"Competitor {it}\n" for it in range(1, 9))
    (tmp_path / "roster.csv").write_text(f"name\n{names}", "utf-8")
    result = hall("validate", tmp_path)
    assert (result.exit_code, "Classics" in result.output) == (0, True), result.output
