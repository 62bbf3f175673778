"""The stage screen, the overlay and the results page through a whole championship."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from display.views.roles import Running, view_for
from judge.engine.actors import PUBLIC
from judge.results.show import Scene
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, PROJECTOR, Devices
from tests.display.pages.championship import (
    BRACKET,
    mark_first_round,
    name,
    write_championship,
)
from tests.display.pages.projection import SPILT, look
from tests.display.pages.venue import Venue, button, region


@pytest.fixture
def championship(browser, tmp_path):
    devices = Devices(browser)
    with ExitStack() as stack:

        def start(**options):
            write_championship(tmp_path, **options)
            running = stack.enter_context(Venue(tmp_path, devices))
            stack.enter_context(closing(devices))
            return running

        yield start
        errors = devices.errors
    assert errors == []


def win(hall, heat, *finishers):
    hall.command("start", heat=heat)
    hall.skip(200_000)
    for number in finishers:
        hall.command("raise_hand", heat=heat, competitor=number)
        hall.command("decide_sheet", attempt=len(hall.state.attempts), correct=True)
        hall.skip(60_000)


def test_from_the_schedule_to_standings_that_every_screen_pages_alike(championship):
    hall = championship()
    screen = hall.screen()
    expect(screen.locator(".timetable li").first).to_have_text("Wed 1409:10Welcome30 minNext")
    look(screen, "schedule")
    phone = hall.visit("/results", PHONE)
    expect(phone.get_by_text("No round has ended yet")).to_be_visible()
    audit(phone, "results-empty")
    hall.command("cue_scene", scene="standings")
    expect(screen.get_by_text("Standings appear when")).to_be_visible()
    look(screen, "standings-empty", ["dark"])

    hall.command("cue_scene", scene="auto")
    hall.command("start", round="1")
    hall.skip(7 * 60_000)
    expect(screen.get_by_role("timer")).to_have_text("23:00")
    look(screen, "clock", ["light"])
    hall.command("announce", text="<i>Puzzle 3</i> has a misprint. " * 6, for_ms=23 * 60_000)
    hall.skip(22 * 60_000 + 30_000)
    expect(screen.get_by_text("Last minute")).to_be_visible()
    expect(screen.get_by_role("status")).to_contain_text("<i>Puzzle 3</i>")
    expect(phone.locator(".announcement")).to_be_visible()
    look(screen, "clock-announcing", ["dark"])
    hall.skip(30_000)
    expect(screen.get_by_text("Stop solving")).to_be_visible()
    expect(screen.locator(".announcement")).to_have_count(0)
    look(screen, "clock-ended", ["light"])

    hall.skip(11 * 60_000)
    expect(screen.locator("h1")).to_have_text("Schedule")

    mark_first_round(hall)
    hall.command("cue_scene", scene="standings")
    hall.skip(130_000 - hall.now % 130_000)
    expect(screen.locator(".ranking .name")).to_have_text([name(n) for n in range(1, 21)])
    look(screen, "standings")
    late = hall.visit("/screen?name=Left", {"viewport": {"width": 3840, "height": 2160}})
    seen = []
    for page in range(1, 14):
        for each in (screen, late) if page in (1, 13) else (screen,):
            expect(each.locator(".pager")).to_have_text(f"Page {page} of 13")
        seen += screen.locator(".ranking .name").all_text_contents()
        hall.skip(10_000)
    assert seen == [name(n) for n in range(1, 251)]
    assert late.evaluate(SPILT) == []
    late.close()
    hall.command("cue_scene", screen="Stage", scene="teams")
    hall.skip(40_000 - hall.now % 40_000)
    expect(screen.locator(".ranking li").first).to_have_text("1Team 1Country 11014")

    entries = phone.locator(".entries .name")
    expect(phone.locator(".entries li").last).to_have_text("250Competitor 250Country 636")
    phone.get_by_label("Search").fill("OL competitrice")
    expect(entries).to_have_text([name(5)])
    phone.get_by_label("Search").fill("country 63")
    expect(entries).to_have_text([name(n) for n in (63, 163, 249, 250)])
    phone.get_by_label("Search").fill("")
    phone.get_by_label("Table").select_option(label="Under 18")
    expect(phone.locator(".entries li").nth(1)).to_have_text("2Competitor 10Country 3246")
    entries.nth(1).click()
    expect(phone.locator("tbody tr")).to_have_text(["Welcome provisional24610th"])
    audit(phone, "results-standings")
    phone.get_by_role("link", name="Schedule").click()
    expect(phone.locator(".timetable li").first).to_contain_text("Done")
    audit(phone, "results-schedule")


def test_the_director_reveals_the_podium_from_frozen_standings(championship):
    hall = championship(people=16)
    hall.command("start", round="1")
    hall.skip(30 * 60_000)
    mark_first_round(hall)
    hall.command("freeze_standings")
    hall.command("start", round="2")
    hall.skip(30 * 60_000)
    hall.command("enter_marks", round="2", entrant=9, marks={1: "right"})
    screen, overlay = hall.screen(), hall.visit("/overlay", PROJECTOR)
    card = region(hall.sign_in("director"), "Screens")

    button(card, "Standings").click()
    expect(screen.locator("header")).to_contain_text("Frozen")
    expect(screen.locator(".ranking .name").first).to_have_text(name(1))
    expect(overlay.locator(".tower .name").first).to_have_text(name(1))
    look(overlay, "overlay-standings", ["dark"])
    card.get_by_label("Scene for Stage").select_option("Schedule")
    card.get_by_label("Show on Stage").press("Enter")
    expect(screen.locator("h1")).to_have_text("Schedule")
    expect(overlay.get_by_role("heading")).to_have_text("Overall")
    card.get_by_label("Announcement").fill("Prizes in five minutes")
    card.get_by_label("Announcement").press("Enter")
    expect(screen.get_by_role("status")).to_have_text("Prizes in five minutes")
    button(card, "Clear").click()
    expect(screen.get_by_role("status")).to_have_count(0)

    card.get_by_label("Award").select_option(label="Overall")
    card.get_by_label("Places").select_option(label="Top 5")
    expect(button(card, "Reveal 5th")).to_be_disabled()
    button(card, "Put on every screen").click()
    expect(screen.get_by_label("Not yet revealed")).to_have_count(3)
    button(card, "Reveal 5th").click()
    button(card.page.get_by_role("dialog"), "Reveal").click()
    for place in ("4th", "3rd", "2nd"):
        button(card, f"Reveal {place}").click()
    expect(screen.locator(".podium .name")).to_have_text([name(1), name(2)])
    look(screen, "ceremony", ["dark"])
    audit(card.page, "director-screens")
    button(card, "Take back 2nd").click()
    expect(screen.locator(".podium .name")).to_have_text([name(2)])
    button(card, "Reveal 2nd").click()
    button(card, "Reveal 1st").click()
    expect(screen.locator(".podium li").first).to_have_text(
        "Competitor 9Country 3from 9th1st747 points"
    )
    expect(overlay.locator(".flash")).to_have_text("Competitor 9Overall: 1st · 747 points")
    look(screen, "ceremony-won", ["light"])

    hall.command("cue_scene", scene="ladder")
    hall.command("draw_playoff", despite_warnings=True)
    hall.command("open_puzzles", heat="heat1")
    expect(screen.locator(".match").first).to_contain_text(name(6))
    expect(screen.locator(".match").last).to_have_text(
        "FinalSeed 1Seed 2Seed 3Winner of Second heat"
    )
    hall.command("reveal_standings")
    win(hall, "heat1", 8)
    hall.command("start", heat="heat2")
    expect(screen.locator(".match").nth(1)).to_contain_text("Second heatNow")
    look(screen, "ladder", ["dark"])


def test_a_bracket_is_shown_in_halves_until_it_fits(championship):
    hall = championship(people=16, playoff=BRACKET)
    hall.command("start", round="1")
    hall.skip(30 * 60_000)
    mark_first_round(hall)
    hall.command("draw_playoff", despite_warnings=True)
    hall.command("cue_scene", scene="ladder")
    win(hall, "heat1-2", 9)
    hall.skip(20_000 - hall.now % 20_000)
    screen, phone = hall.screen(), hall.visit("/results#play-off", PHONE)
    expect(screen.locator(".pager")).to_have_text("Page 1 of 2")
    expect(screen.locator(".match .won .name")).to_have_text([name(1), name(9)])
    look(screen, "bracket", ["light"])
    expect(phone.locator(".match")).to_have_count(15)
    audit(phone, "results-bracket")
    hall.skip(10_000)
    expect(screen.locator(".match .won .name")).to_have_text([name(2)])


def test_no_scene_looks_live_when_the_network_has_gone(championship):
    hall = championship(people=16)
    hall.command("start", round="1")
    hall.skip(30 * 60_000)
    mark_first_round(hall)
    hall.command("draw_playoff", despite_warnings=True)
    hall.devices.expect_errors("net::ERR_", "WebSocket")
    # Notes how long after the feed's last message the page owns up.
    watch = """
        const parse = JSON.parse;
        JSON.parse = (text) => { window.heard = performance.now(); return parse(text); };
        new MutationObserver(() => {
            if (document.querySelector(".offline")) window.silence ??= performance.now() - heard;
        }).observe(document, { childList: true, subtree: true });
    """
    screen = hall.screen(by_wifi=True, script=watch)
    overlay = hall.visit("/overlay", PROJECTOR, by_wifi=True)
    phone = hall.visit("/results", PHONE, by_wifi=True)
    hall.command("cue_scene", scene="standings")
    for page in (screen, overlay, phone):
        expect(page.get_by_text(name(3))).to_be_visible()
    screen.evaluate("() => delete window.silence")

    hall.run(hall.wifi.fail())
    for page in (screen, overlay, phone):
        expect(page.get_by_role("alert")).to_contain_text("This is not live")
        expect(page.locator("main")).to_have_attribute("data-stale", "")
    assert screen.evaluate("silence") < 5000
    look(screen, "offline", ["dark"])
    audit(overlay, "overlay-offline")
    audit(phone, "results-offline")
    assert screen.evaluate(
        """async ({ view, names }) => {
        const { scene } = await import("/pages/screen/scenes.js");
        const feed = { view, clock: { rate: 0, now: () => 0 }, live: false };
        return names.every((it) => scene(feed, { scene: it, table: "" }).props["data-stale"]);
    }""",
        {"view": view_for(hall.state, PUBLIC, hall.now, Running()), "names": list(Scene)},
    )

    hall.command("cue_scene", scene="race")
    hall.run(hall.wifi.mend())
    expect(screen.locator(".lane")).to_have_count(4)
    for page in (screen, overlay, phone):
        expect(page.get_by_role("alert")).to_have_count(0)


def test_standings_that_cannot_be_fetched_are_not_passed_off_as_current(championship):
    hall = championship(people=16)
    hall.command("start", round="1")
    hall.skip(30 * 60_000)
    hall.command("cue_scene", scene="standings")
    screen = hall.screen()
    expect(screen.locator(".ranking li")).to_have_count(16)
    hall.devices.expect_errors("net::ERR_")
    screen.route("**/api/bulletin*", lambda route: route.abort())
    hall.command("enter_marks", round="1", entrant=7, marks={1: "right"})
    expect(screen.get_by_role("alert")).to_contain_text("not up to date")
    screen.unroute("**/api/bulletin*")
    expect(screen.locator(".ranking .name").first).to_have_text(name(7))
    expect(screen.get_by_role("alert")).to_have_count(0)
