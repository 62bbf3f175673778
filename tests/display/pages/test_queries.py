from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.states import LONG_NAME, by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.venue import Venue, button, region
from tests.hall.server.returned import file_readings, to_finalise, write_event


def answer(page, opener, text, yes="Send"):
    by_keyboard(button(page, opener))
    page.keyboard.insert_text(text)
    by_keyboard(button(page.locator("dialog"), yes))


def test_a_query_goes_from_the_captain_to_a_judge_and_the_director(browser, tmp_path):
    devices = Devices(browser)
    roster = write_event(tmp_path) / "roster.csv"
    roster.write_text(roster.read_text("utf-8").replace("North 1", LONG_NAME), "utf-8")
    with Venue(tmp_path, devices) as hall:
        director = on_wifi(hall, "/queries", "director")
        by_keyboard(button(director, "Link for a captain"))
        by_keyboard(button(director, "Make the link"))
        link = urlsplit(director.locator("a.link").inner_text())
        survey(director, "queries-link")
        button(director, "Done").click()
        survey(director, "queries-empty")
        captain = on_wifi(hall, f"{link.path}#{link.fragment}", device=PHONE)
        expect(captain.get_by_text("No booklets yet")).to_be_visible()
        survey(captain, "captain-empty")

        hall.command("start", round="1")
        hall.skip(31 * 60_000)
        hall.run(file_readings(hall.server, tmp_path))
        for kind, fields in to_finalise():
            hall.command(kind, **fields)
        button(director, "Return booklets").click()
        button(director.get_by_role("dialog"), "Return booklets").click()

        expect(button(captain, LONG_NAME)).to_be_visible()
        survey(captain, "captain-busy")
        by_keyboard(button(captain, LONG_NAME))
        by_keyboard(captain.get_by_role("button", name="1. Tapa"))
        answer(captain, "Query this puzzle", "A clue was <b>smudged</b>", "Raise the query")

        judge = on_wifi(hall, "/queries", "judge")
        region(judge, "Queries").get_by_role("button").click()
        expect(region(judge, "Query 1")).to_contain_text("A clue was <b>smudged</b>")
        expect(judge.get_by_alt_text("The original scan")).to_be_in_viewport(ratio=1)
        survey(judge, "queries-busy")
        devices.expect_errors("net::ERR_")
        judge.route("**/api/commands*", lambda route: route.abort())
        with judge.expect_event("requestfailed", lambda it: "/api/commands" in it.url):
            answer(judge, "Agree", "So it was")
        judge.goto("about:blank")  # What could not be sent outlives the page.
        judge.unroute_all()
        judge.go_back()
        expect(region(director, "Queries")).to_contain_text("Judge agrees")

        region(director, "Queries").get_by_role("button").click()
        button(director, "Accept this answer").click()
        expect(director.get_by_role("row", name="South 3")).to_contain_text("10 → 50")
        survey(director, "queries-preview")
        director.locator("dialog textarea").fill("A misprint")
        button(director, "Apply").click()
        expect(region(director, "Booklet")).to_contain_text("50 points")
        answer(director, "Uphold", "Corrected")
        expect(region(captain, "Query 1")).to_contain_text("Upheld, final")
        expect(region(captain, "Booklet")).to_contain_text("50 points")
        survey(captain, "captain-finished")
        survey(director, "queries-finished")

        button(director, "Undo correction 1").click()
        expect(director.get_by_role("row", name="South 3")).to_contain_text("50 → 10")
        button(director.get_by_role("dialog"), "Undo").click()
        expect(region(captain, "Booklet")).to_contain_text("10 points")
        expect(region(captain, "Query 1")).to_contain_text("Open again")
        expect(region(captain, "Query 1")).not_to_contain_text("final")

        button(director, "The whole booklet").click()
        button(director, "Correct the time").click()
        director.get_by_label("Minutes and seconds").fill("5:00")
        button(director, "Record").click()
        expect(director.get_by_role("dialog")).to_contain_text("Welcome: finished at 25:00.")
        assert hall.state.rounds["1"].booklet(1).finished_ms is None
        button(director, "Confirm").click()
        captain.go_back()
        expect(captain.get_by_role("list", name="Decisions")).to_contain_text("finished at 25:00")
        captain.go_back()
        expect(captain.get_by_text("Open a booklet")).to_be_visible()

        button(director, "Replace a competitor's link").click()
        director.locator("dialog select").select_option("4")
        button(director, "Make the link").click()
        link = urlsplit(director.locator("a.link").inner_text())
        button(director, "Done").click()
        solver = on_wifi(hall, f"{link.path}#{link.fragment}", device=PHONE)
        button(solver, "See your marks").click()
        solver.get_by_role("button", name="1. Tapa").click()
        expect(solver.get_by_alt_text("The original scan")).to_be_visible()
        answer(solver, "Query this puzzle", "It is right", "Raise the query")
        expect(region(solver, "Query 2")).to_contain_text("South 4")
        survey(solver, "competitor-busy")
        solver.close()
        lose_the_server(hall, queries=judge, captain=captain)
        devices.close()
    assert devices.errors == []
