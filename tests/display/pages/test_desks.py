"""The proctor's and the station's phones."""

import re

from PIL import Image
from playwright.sync_api import expect

from hall.printing import heat_sheets
from scanner.sheets import print_sheets
from tests.display.pages.venue import button, lane, region, upload

# As the second half of a double tap would, since Undo takes the big button's place.
TAP_UNDO_AS_IT_APPEARS = """() => new MutationObserver((_, watcher) => {
    const undo = document.querySelector(".actions .quiet");
    if (undo) { watcher.disconnect(); undo.click(); }
}).observe(document.body, {subtree: true, childList: true})"""


def test_a_proctor_starts_a_desk_raises_a_hand_and_takes_it_back(venue, tmp_path):
    hall = venue(spread_s=30)
    proctor, station = hall.sign_in("proctor", desks=[3]), hall.sign_in("station")
    expect(proctor.get_by_role("heading", level=2)).to_have_text("Finalist 3")
    assert proctor.evaluate("[isSecureContext, location.hash]") == [False, ""]
    proctor.reload()

    hall.start_heat()
    expect(proctor.locator(".call")).to_have_text("Starts in0:30")
    expect(button(proctor, "Hand raised")).to_be_disabled()
    hall.skip(30_000)
    expect(proctor.locator(".call")).to_have_text("StartPuzzle 1: First")
    expect(button(proctor, "Hand raised")).to_be_in_viewport(ratio=1)
    proctor.evaluate(TAP_UNDO_AS_IT_APPEARS)
    button(proctor, "Hand raised").dblclick()
    expect(proctor.locator(".call")).to_have_text("Verdict in1:00")

    Image.new("L", (900, 1200), 255).save(tmp_path / "white.png")
    upload(proctor, tmp_path / "white.png")
    for page in (proctor, station):
        expect(region(page, "Finalist 3")).to_contain_text(re.compile(r"Take it again\. \w+ \w+"))
    hall.skip(10_000)
    expect(proctor.locator(".call")).to_have_text("Verdict in0:50")

    button(proctor, "Undo: no hand was raised").click()
    expect(button(proctor, "Hand raised")).to_be_enabled()
    expect(station.get_by_text("No hand is raised")).to_be_visible()
    assert [attempt.void for attempt in hall.state.attempts.values()] == [True]


def test_a_tap_outlasts_the_wifi_and_keeps_its_time(venue):
    hall = venue()
    hall.devices.expect_errors("WebSocket", "net::ERR_")
    director = hall.sign_in("director")
    proctor = hall.sign_in("proctor", desks=[1], by_wifi=True)
    screen = hall.screen(by_wifi=True)
    hall.start_heat()
    hall.skip(20_000)
    hall.caught_up(proctor, screen)

    hall.run(hall.wifi.fail())
    tapped_at = hall.now
    button(proctor, "Hand raised").click()
    expect(button(proctor, "Hand noted. Sending…")).to_be_disabled()
    expect(screen.get_by_role("alert")).to_contain_text("This is not live")
    hall.skip(12_000)
    hall.hand_in(2)

    # The phone's browser is closed and opened again, too.
    address = proctor.url
    proctor.goto("about:blank")
    hall.run(hall.wifi.mend())
    proctor.goto(address)
    expect(proctor.locator(".call")).to_have_text("Verdict in1:00")
    expect(lane(screen, "Finalist 2")).to_contain_text("Judging")
    expect(screen.get_by_role("alert")).to_have_count(0)

    expect(region(director, "Waiting for you")).to_contain_text("12 s late")
    button(director, "The tap").click()
    expect(proctor.locator(".call")).to_have_text("Verdict in0:48")
    assert hall.state.lane("final", 1).open_attempt.hand_at == tapped_at


def test_a_tap_whose_answer_is_lost_counts_once(venue):
    hall = venue()
    hall.devices.expect_errors("net::ERR_")
    proctor = hall.sign_in("proctor", desks=[1])
    hall.start_heat()

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
        route.abort()

    proctor.route("**/api/commands", lose_the_answer, times=1)
    with proctor.expect_response("**/api/commands") as repeated:
        button(proctor, "Hand raised").click()
    assert repeated.value.ok
    assert len(hall.state.attempts) == 1


def test_a_printed_sheet_finds_its_desk_by_its_code(venue, tmp_path):
    hall = venue()
    sheets = heat_sheets(hall.state, hall.heat)
    sheet = next(it for it in sheets if (it.code.competitor, it.code.puzzle) == (2, 1))
    (tmp_path / "sheet.pdf").write_bytes(print_sheets([sheet]))
    hall.start_heat()
    card = region(hall.sign_in("station"), "Any sheet")

    hall.skip(30_000)
    with card.page.expect_request("**/api/scans?age_ms=*"):
        upload(card, tmp_path / "sheet.pdf")
    hall.hand_in(2)
    expect(card).to_contain_text("Photo received for Finalist 2")
