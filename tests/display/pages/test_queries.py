from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.venue import Venue, button, region
from tests.hall.server.returned import file_readings, to_finalise, write_event


def answer(page, opener, text, yes="Send"):
    button(page, opener).click()
    page.locator("dialog textarea").fill(text)
    button(page.locator("dialog"), yes).click()


def at_the_desk(hall, role):
    token = hall.run(hall.server.grant(role, role)).token
    return hall.visit(f"/queries#{token}")


def test_a_query_goes_from_the_captain_to_a_judge_and_the_director(browser, tmp_path):
    devices = Devices(browser)
    with Venue(write_event(tmp_path), devices) as hall:
        hall.command("start_round", round="1")
        hall.skip(31 * 60_000)
        hall.run(file_readings(hall.server, tmp_path))
        for kind, fields in to_finalise():
            hall.command(kind, **fields)
        director = at_the_desk(hall, "director")
        button(director, "Return booklets").click()
        button(director, "Return").click()
        button(director, "Link for a captain").click()
        button(director, "Make the link").click()
        link = urlsplit(director.locator("a.link").inner_text())
        button(director, "Done").click()

        captain = hall.visit(f"{link.path}#{link.fragment}", PHONE)
        button(captain, "North 1").click()
        captain.get_by_role("button", name="1. Tapa").click()
        answer(captain, "Query this puzzle", "A clue was <b>smudged</b>", "Raise the query")

        judge = at_the_desk(hall, "judge")
        region(judge, "Queries").get_by_role("button").click()
        expect(region(judge, "Query 1")).to_contain_text("A clue was <b>smudged</b>")
        expect(judge.get_by_alt_text("The original scan")).to_be_visible()
        answer(judge, "Agree", "So it was")

        region(director, "Queries").get_by_role("button").click()
        button(director, "Accept this answer").click()
        expect(director.get_by_role("row", name="South 3")).to_contain_text("10 → 50")
        director.locator("dialog textarea").fill("A misprint")
        button(director, "Apply").click()
        expect(region(director, "Booklet")).to_contain_text("50 points")
        answer(director, "Uphold", "Corrected")
        expect(region(captain, "Query 1")).to_contain_text("Upheld, final")
        expect(region(captain, "Booklet")).to_contain_text("50 points")

        button(director, "Undo correction 1").click()
        button(director, "Apply").click()
        expect(region(captain, "Booklet")).to_contain_text("10 points")
        devices.close()
    assert devices.errors == []
