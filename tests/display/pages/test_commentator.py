from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.display.pages.browser import Devices
from tests.display.pages.states import by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.venue import Venue, button, region
from tests.display.pages.webcams import filming
from tests.hall.folder.championship import write_championship
from tests.hall.server.careers import NAMES, PAST, write_careers


@pytest.fixture
def hall(browser, tmp_path):
    devices = Devices(browser)
    with Venue(write_careers(tmp_path), devices) as running:
        for step in PAST:
            running.skip(step) if type(step) is int else running.command(step[0], **step[1])
        yield running
        errors = devices.errors
        devices.close()
    assert errors == []


def hand_in(hall, competitor, correct):
    hall.command("raise_hand", heat="final", competitor=competitor)
    hall.command("decide_sheet", attempt=len(hall.state.attempts), correct=correct)


def test_the_commentator_has_the_sheet_its_solution_the_splits_and_the_form(hall):
    page = on_wifi(hall, "/commentator", "commentator")
    close_up, form = region(page, "Sheet and solution"), region(page, "Earlier in this genre")
    expect(close_up).to_contain_text("Sealed until a finalist reaches it")
    expect(form.locator(".results li")).to_contain_text(
        [
            "Solved 20 of 20 points2 of 3 solved it · 1st in the round with 150",
            "Solved in 1:45, 1 returned sheet1 of 3 solved it",
        ]
    )
    survey(page, "commentator-ready")

    hall.command("start", heat="final")
    hall.skip(40_000)
    hand_in(hall, 2, correct=True)
    hand_in(hall, 3, correct=False)
    hall.skip(12_000)
    hand_in(hall, 1, correct=True)
    hall.skip(70_000)
    expect(close_up.get_by_role("article")).to_have_accessible_name(NAMES[1])  # The leader.
    expect(close_up.get_by_alt_text("The solution of Masyu")).to_be_visible()
    expect(form).to_contain_text("This genre has not come up")
    expect(region(page, "Split times").locator("tbody td:nth-child(3)")).to_have_text(
        ["0:40fastestfirst through", "0:52+0:12", "2:021so far"]
    )

    page.keyboard.press("ArrowRight")
    expect(close_up.get_by_alt_text("The solution of Tapa")).to_be_visible()
    with filming(hall, "final", desk=3, share=1, wrong=True):
        expect(close_up.get_by_role("img", name="The first mistake")).to_be_visible()
        sheet, solution = (it.bounding_box() for it in close_up.locator("img").all())
        assert sheet["height"] > 200
        assert solution["y"] + solution["height"] < page.viewport_size["height"]
        survey(page, "commentator-busy")
    page.keyboard.press("2")
    page.keyboard.press("p")
    expect(form.locator(".results li").first).to_contain_text("Not solved 0 of 20 points")
    by_keyboard(button(page, f"Desk 1: {NAMES[0]}"))
    expect(close_up.get_by_role("article")).to_have_accessible_name(NAMES[0])
    page.keyboard.press("l")
    expect(close_up.get_by_role("article")).to_have_accessible_name(NAMES[1])

    hand_in(hall, 2, correct=True)
    hall.skip(60_000)
    hall.command("freeze_standings")
    button(page, "1. Tapa").click()
    expect(form).to_contain_text("Hidden by the freeze")
    expect(close_up.locator(".stamp")).to_have_text("3:021st")
    survey(page, "commentator-finished")
    lose_the_server(hall, commentator=page)


def test_before_the_draw_the_page_says_what_it_waits_for(browser, tmp_path):
    devices = Devices(browser)
    with Venue(write_championship(tmp_path), devices) as hall, closing(devices):
        page = hall.sign_in("commentator")
        expect(page.get_by_role("heading", name="No heat yet")).to_be_visible()
        survey(page, "commentator-empty")
        assert devices.errors == []
