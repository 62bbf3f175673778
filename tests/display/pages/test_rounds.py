from pathlib import Path

import pytest
from playwright.sync_api import expect

from judge.people.team import FIRST_TEAM
from judge.scoring.round_score import round_score
from tests.display.pages.browser import Devices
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
    rows = [f"{n},{n},Competitor {n},NED,NED A\n" for n in range(1, 5)]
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
    page = hall.sign_in(role, desks)
    page.get_by_role("link", name="Rounds").click()
    return page


def row(page, name):
    return page.get_by_role("listitem", name=name)


def answer(page, name):
    button(page.get_by_role("dialog"), name).click()


def test_a_round_from_its_start_to_a_questioned_time(hall):
    director, proctor = console(hall, "director"), console(hall, "proctor", (1, 2))
    screen = hall.screen()
    button(director, "Start").click()
    answer(director, "Start")
    expect(screen.get_by_role("timer")).to_have_text("30:00")
    hall.skip(20 * MINUTE)
    for page in (screen, proctor):
        expect(page.get_by_role("timer")).to_have_text("10:00")
    button(row(proctor, "Competitor 1"), "Finished").click()
    expect(row(proctor, "Competitor 1")).to_contain_text("Finished 20:00 · may leave")
    expect(row(proctor, "Competitor 3")).to_have_count(0)
    button(row(director, "Competitor 4"), "Note").click()
    director.get_by_label("What happened").select_option("disqualify")
    answer(director, "Record")
    expect(row(director, "Competitor 4")).to_contain_text("Disqualified")

    hall.skip(10 * MINUTE)
    expect(screen.get_by_text("Stop solving")).to_be_visible()
    button(row(director, "Competitor 2"), "Type a time").click()
    director.get_by_label("Minutes and seconds").fill("29:36")  # The time left.
    answer(director, "Record")
    expect(row(director, "Competitor 2")).to_contain_text("Is 0:24 right?")
    button(director, "Discard it").click()
    expect(row(director, "Competitor 2")).not_to_contain_text("0:24")
    assert hall.state.rounds["1"].scripts[2].finished_ms is None


def test_phases_and_the_team_final(hall):
    hall.command("start_round", round="2")
    director = console(hall, "director")
    button(director, "Hand in phase 1").click()
    button(director, "Finished").click()
    expect(region(director, "Desks")).to_contain_text("1 of 1 finished")
    hall.command("end_round", round="2")
    hall.command("enter_marks", round="2", entrant=FIRST_TEAM, marks={1: "right", 2: "right"})
    button(director, "Draw the final").click()
    answer(director, "Draw")
    button(director, "Start session 2").click()
    for step in range(1, 8):
        button(director, f"Step {step} right").click()
    expect(region(director, "Team final")).to_contain_text("1st · 2800 points")
    assert round_score(hall.state.rounds["2"], FIRST_TEAM).total == 3100
