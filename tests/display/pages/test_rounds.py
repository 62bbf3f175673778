from pathlib import Path

import pytest
from playwright.sync_api import expect

from judge.people.entrants import FIRST_TEAM
from judge.results.round_score import round_score
from tests.display.pages.browser import LAPTOP, PHONE, Devices
from tests.display.pages.states import (
    LONG_NAME,
    RIGHT_TO_LEFT,
    by_keyboard,
    lose_the_server,
    on_wifi,
    survey,
)
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import Venue, button, region

MINUTE = 60_000
GAME = Path(__file__).parents[3] / "config/examples/counter-games.toml"
EVENT = """
format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "Welcome"
starts = 2014-08-14 09:10:00
minutes = 30
leave_minutes = 5
puzzles = [{ source = "1.toml", points = 20 }]
[rounds.2]
name = "Square Bashing"
minutes = 30
teams = true
puzzles = [{ source = "2.toml", points = 100 }, { source = "3.toml", points = 200, phase = 2 }]
floor_final = { puzzle = "game.toml", minutes = 30, bonuses = [2800, 2000], first_session = 1 }
"""


@pytest.fixture
def hall(browser, tmp_path):
    names = ["Competitor 1", LONG_NAME, "Competitor 3", RIGHT_TO_LEFT]
    rows = [f"{n},{n},{name},NED,NED A\n" for n, name in enumerate(names, 1)]
    files = {f"{n}.toml": easy(f"Puzzle {n}") for n in (1, 2, 3)}
    files["roster.csv"] = "number,desk,name,country,team\n" + "".join(rows)
    for name, text in {**files, "event.toml": EVENT, "game.toml": GAME.read_text("utf-8")}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    devices = Devices(browser)
    with Venue(tmp_path, devices) as venue:
        yield venue
        devices.close()
    assert devices.errors == []


def console(hall, role, desks=()):
    page = on_wifi(
        hall, "/proctor" if desks else "/people", role, PHONE if desks else LAPTOP, desks
    )
    page.get_by_role("link", name="Rounds").click()
    return page


def row(page, name):
    return page.get_by_role("listitem", name=name)


def answer(page, name):
    button(page.get_by_role("dialog"), name).click()


def test_a_round_from_its_start_to_a_questioned_time(hall):
    director, proctor = console(hall, "director"), console(hall, "proctor", (1, 2))
    screen = hall.screen()
    expect(button(director, "Start")).to_be_visible()
    survey(director, "rounds-empty")
    by_keyboard(button(director, "Start"))
    by_keyboard(button(director.get_by_role("dialog"), "Start anyway"))
    expect(screen.get_by_role("timer")).to_have_text("30:00")
    hall.skip(20 * MINUTE)
    for page in (screen, proctor):
        expect(page.get_by_role("timer")).to_have_text("10:00")
    first, second = (button(row(proctor, it), "Finished") for it in ("Competitor 1", LONG_NAME))
    first.scroll_into_view_if_needed()
    place = second.bounding_box()
    first.dblclick(delay=100)
    expect(row(proctor, "Competitor 1")).to_contain_text("Finished 20:00 · may leave")
    expect(button(row(proctor, "Competitor 1"), "Undo")).to_be_visible()
    assert second.bounding_box() == place
    expect(row(proctor, "Competitor 3")).to_have_count(0)
    survey(proctor, "rounds-proctor")
    button(row(director, RIGHT_TO_LEFT), "Note").click()
    director.get_by_label("What happened").select_option("disqualify")
    answer(director, "Record")
    answer(director, "Confirm")
    expect(row(director, RIGHT_TO_LEFT)).to_contain_text("Disqualified")
    survey(director, "rounds-busy")

    hall.skip(10 * MINUTE)
    expect(screen.get_by_text("Stop solving")).to_be_visible()
    button(row(director, LONG_NAME), "Type a time").click()
    director.get_by_label("Minutes and seconds").fill("29:36")  # The time left.
    survey(director, "rounds-dialog")
    answer(director, "Record")
    expect(row(director, LONG_NAME)).to_contain_text("Is 0:24 right?")
    survey(director, "rounds-finished")
    button(director, "Discard it").click()
    expect(row(director, LONG_NAME)).not_to_contain_text("0:24")
    assert hall.state.rounds["1"].booklets[2].finished_ms is None
    lose_the_server(hall, rounds=proctor)


def test_a_round_is_reopened_and_history_undoes_after_a_preview(hall):
    hall.command("start", round="1")
    director = console(hall, "director")
    history = region(director, "History").get_by_role("listitem")
    hall.skip(20 * MINUTE)
    hall.command("enter_marks", round="1", entrant=1, marks={1: "right"})
    button(director, "End early").click()
    answer(director, "End early")
    expect(history.first).to_contain_text("no undo: the hall has stopped; reopen it instead")

    button(history.filter(has_text="marks were entered"), "Undo").click()
    dialog = director.get_by_role("dialog")
    expect(dialog.get_by_role("row", name="Competitor 1")).to_contain_text("20 → 0")
    survey(director, "rounds-preview")
    hall.command("enter_marks", round="1", entrant=1, marks={1: "right"}, second=True)
    answer(director, "Undo")
    expect(dialog).to_contain_text("nothing was applied")
    assert len(hall.state.rounds["1"].booklets[1].entries) == 2
    answer(director, "Undo")
    expect(history.first).to_contain_text("Undone: ")
    button(history.filter(has_text="a second time"), "Undo").click()
    answer(director, "Undo")

    button(director, "Reopen").click()
    answer(director, "Reopen")
    expect(button(director, "Resume")).to_be_visible()
    expect(director.get_by_role("timer")).to_have_text("10:00")


def test_phases_and_the_team_final(hall):
    hall.command("start", round="2")
    director = console(hall, "director")
    button(director, "Hand in phase 1").click()
    button(director, "Finished").click()
    expect(region(director, "Desks")).to_contain_text("1 of 1 finished")
    hall.command("end", round="2")
    hall.command("enter_marks", round="2", entrant=FIRST_TEAM, marks={1: "right", 2: "right"})
    button(director, "Draw the final").click()
    answer(director, "Draw")
    button(director, "Start session 2").click()
    expect(button(director, "Step 1 right")).to_be_visible()
    survey(director, "rounds-floor")
    for step in range(1, 8):
        button(director, f"Step {step} right").click()
    expect(region(director, "Team final")).to_contain_text("1st · 2800 points")
    assert round_score(hall.state.rounds["2"], FIRST_TEAM).total == 3100
