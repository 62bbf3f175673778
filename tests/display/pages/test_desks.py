"""The proctor's and the station's phones."""

import re

from PIL import Image
from playwright.sync_api import expect

from hall.paper.printing.sheets import heat_sheets
from hall.server import limits
from scanner.sheets import print_sheets
from tests.display.pages.browser import PHONE
from tests.display.pages.phones import MOTOR, NAMES, audit_phone, touch, until
from tests.display.pages.venue import button, lane, region, upload

# As the second half of a double tap would, since Undo takes the big button's place.
TAP_UNDO_AS_IT_APPEARS = """() => new MutationObserver((_, watcher) => {
    const undo = document.querySelector(".actions .quiet");
    if (undo) { watcher.disconnect(); undo.click(); }
}).observe(document.body, {subtree: true, childList: true})"""
FILMING = re.compile(r"^/camera#\S{20,}$")
RUN_THE_CLOCK = """async () => {
    const { Clock } = await import("/pages/wire/clock.js");
    const set = Clock.prototype.set;
    window.eventClock = await new Promise((done) => {
        Clock.prototype.set = function (now, _, trip) {
            set.call(this, now, 1, trip);
            done(this);
        };
    });
}"""
# Stops the phone's time at each of these moments after its last tap, and counts the buzzes.
FELT_AT = """async (moments) => {
    const kept = Object.keys(localStorage).find((key) => key.includes("outbox"));
    const tapped = JSON.parse(localStorage[kept]).at(-1).command.tapped_at;
    const counts = [];
    for (const moment of moments) {
        eventClock.now = () => tapped + moment;
        await new Promise((done) => setTimeout(done, 150));
        counts.push(buzzes.length);
    }
    ahead += moments.at(-1);
    delete eventClock.now;
    return counts;
}"""
NOTHING_KEPT = """async () => {
    const { shelf } = await import("/pages/wire/shelf.js");
    return (await shelf.all("")).length === 0;
}"""


def white(folder, shade=255):
    Image.new("L", (900, 1200), shade).save(folder / f"{shade}.png")
    return folder / f"{shade}.png"


def test_a_proctor_starts_a_desk_raises_a_hand_and_takes_it_back(venue, tmp_path):
    hall = venue(spread_s=30)
    proctor, station = hall.sign_in("proctor", desks=[3]), hall.sign_in("station")
    expect(proctor.get_by_role("heading", level=2)).to_have_text("Finalist 3")
    assert proctor.evaluate("[isSecureContext, location.hash]") == [False, ""]
    proctor.reload()

    hall.start()
    expect(proctor.locator(".call")).to_have_text("Starts in0:30")
    expect(button(proctor, "Hand raised")).to_be_disabled()
    hall.skip(30_000)
    expect(proctor.locator(".call")).to_have_text("StartPuzzle 1: First")
    expect(button(proctor, "Hand raised")).to_be_in_viewport(ratio=1)
    proctor.evaluate(TAP_UNDO_AS_IT_APPEARS)
    button(proctor, "Hand raised").dblclick()
    expect(proctor.locator(".call")).to_have_text("Verdict in1:00")

    upload(proctor, white(tmp_path))
    for page in (proctor, station):
        expect(region(page, "Finalist 3")).to_contain_text(re.compile(r"Take it again\. \w+ \w+"))
    upload(proctor, white(tmp_path, shade=10))
    expect(proctor.locator(".news")).to_contain_text("too dark; take it again in more light")
    expect(proctor.locator(".news")).to_contain_text("carry the sheet to a judge")
    audit_phone(proctor, "proctor-bad-photo")
    hall.skip(10_000)
    expect(proctor.locator(".call")).to_have_text("Verdict in0:50")

    button(proctor, "Undo: no hand was raised").click()
    expect(button(proctor, "Hand raised")).to_be_enabled()
    expect(station.get_by_text("No hand is raised")).to_be_visible()
    assert [attempt.void for attempt in hall.state.attempts.values()] == [True]


def test_a_tap_and_its_photo_outlast_the_wifi_and_keep_their_time(venue, tmp_path):
    hall = venue()
    hall.devices.expect_errors("WebSocket", "net::ERR_")
    director = hall.sign_in("director")
    proctor = hall.sign_in("proctor", desks=[1], by_wifi=True)
    screen = hall.screen(by_wifi=True)
    hall.start()
    hall.skip(20_000)
    hall.caught_up(proctor, screen)

    hall.run(hall.wifi.fail())
    tapped_at = hall.now
    button(proctor, "Hand raised").click()
    expect(proctor.locator(".call")).to_have_text("Hand noted on this phone1:00")
    expect(screen.get_by_role("alert")).to_contain_text("This is not live")
    upload(proctor, white(tmp_path))
    expect(proctor.locator(".news")).to_contain_text("Photo kept on this phone")
    audit_phone(proctor, "proctor-offline")
    hall.skip(12_000)
    hall.hand_in(2)

    # The phone's browser is closed and opened again, too.
    address = proctor.url
    proctor.goto("about:blank")
    hall.run(hall.wifi.mend())
    with proctor.expect_request("**/api/scans?competitor=1&age_ms=12000"):
        proctor.goto(address)
    expect(proctor.locator(".news")).to_contain_text("Take it again")
    expect(proctor.locator(".call")).to_have_text("Verdict in1:00")
    expect(lane(screen, "Finalist 2")).to_contain_text("Judging")
    expect(screen.get_by_role("alert")).to_have_count(0)

    expect(region(director, "Waiting for you")).to_contain_text("12 s late")
    button(director, "The tap").click()
    button(director.get_by_role("dialog"), "Confirm").click()
    expect(proctor.locator(".call")).to_have_text("Verdict in0:48")
    assert hall.state.lane("final", 1).open_attempt.hand_at == tapped_at
    assert len(hall.state.lane("final", 1).open_attempt.scans) == 1
    until(proctor, NOTHING_KEPT)


def test_a_tap_whose_answer_is_lost_counts_once(venue):
    hall = venue()
    hall.devices.expect_errors("net::ERR_")
    proctor = hall.sign_in("proctor", desks=[1])
    hall.start()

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
    hall.start()
    card = region(hall.sign_in("station"), "Any sheet")

    hall.skip(30_000)
    with card.page.expect_request("**/api/scans?age_ms=*"):
        upload(card, tmp_path / "sheet.pdf")
    hall.hand_in(2)
    expect(card).to_contain_text("Photo received for Finalist 2")


def test_phones_buzz_at_the_start_and_the_minutes_end_alike_for_either_verdict(venue):
    hall = venue(names=NAMES, spread_s=30, finishers=3)
    passes = [hall.run(hall.server.grant("proctor", f"Desk {n}", [n])) for n in (2, 3)]
    right, wrong = (hall.visit(f"/proctor#{it.token}", PHONE, script=MOTOR) for it in passes)
    station = hall.sign_in("station", script=MOTOR)
    phones = right, wrong
    expect(right.get_by_role("link", name="film a desk")).to_have_attribute("href", FILMING)
    audit_phone(right, "proctor-before")
    for page in (*phones, station):
        touch(page)
    expect(right.get_by_text("stop the screen from locking")).to_be_visible()
    audit_phone(station, "station-empty")

    def felt():
        hall.caught_up(*phones)
        return [page.evaluate("buzzes.splice(0)") for page in phones]

    hall.start()
    assert felt() == [[], []]  # Not for another desk's start.
    hall.skip(30_000)
    [once], [same] = felt()
    audit_phone(right, "proctor-start")
    assert button(right, "Hand raised").bounding_box()["height"] > 150

    hall.caught_up(station)
    station.evaluate("buzzes.splice(0)")
    hall.hand_in(2, correct=True)
    until(station, "() => buzzes.length === 1")
    hall.hand_in(3, correct=False)
    hall.skip(59_000)
    assert felt() == [[], []]
    audit_phone(station, "station-busy")
    audit_phone(wrong, "proctor-minute")
    hall.skip(1_000)
    expect(right.locator(".call")).to_contain_text("Next puzzle")
    expect(wrong.locator(".call")).to_contain_text("Hand it back")
    assert felt() == [[once], [once]] == [[same], [same]]

    hall.hand_in(2, correct=True)
    hall.skip(60_000)
    expect(right.locator(".call")).to_contain_text("Finished")
    audit_phone(right, "proctor-finished")


def test_offline_a_wrong_tap_is_undone_and_the_right_ones_minute_buzzes_on_time(venue, tmp_path):
    hall = venue()
    hall.devices.expect_errors("WebSocket", "net::ERR_")
    proctor = hall.sign_in("proctor", desks=[1, 2], by_wifi=True, script=MOTOR)
    first, second = region(proctor, "Finalist 1"), region(proctor, "Finalist 2")
    touch(proctor)
    hall.start()
    expect(button(first, "Hand raised")).to_be_enabled()
    hall.skip(100_000)
    hall.caught_up(proctor)
    # The phone is last told that the clock runs, though the server's will not.
    proctor.evaluate(RUN_THE_CLOCK)
    hall.run(hall.wifi.fail())
    proctor.evaluate("ahead += 5000")
    expect(proctor.locator(".offline")).to_contain_text("do not reload")

    button(first, "Hand raised").tap()
    upload(first, white(tmp_path))
    button(first, "Undo: no hand was raised").tap()
    expect(first.locator(".call")).not_to_contain_text("Hand noted")
    button(second, "Hand raised").tap()
    proctor.evaluate("buzzes.splice(0)")
    assert proctor.evaluate(FELT_AT, [59_700, 60_000, 70_000]) == [0, 1, 1]
    expect(second.locator(".call")).to_contain_text("Ask a judge for the verdict")

    hall.skip(600_000)
    hall.run(hall.wifi.mend())
    expect(second.locator(".call")).to_contain_text("Verdict in")
    hands = [(it.competitor, it.void, len(it.scans)) for it in hall.state.attempts.values()]
    assert hands == [(1, True, 0), (2, False, 0)]
    until(proctor, NOTHING_KEPT)


def test_a_stations_photo_goes_on_waiting_for_a_tap_that_is_held_up(venue, tmp_path, monkeypatch):
    monkeypatch.setattr("hall.server.limits.HAND_WAIT_S", 0.5)
    hall = venue()
    hall.devices.expect_errors("425", "WebSocket", "net::ERR_")
    hall.start()
    card = region(hall.sign_in("station", desks=[1], by_wifi=True), "Any sheet")
    (tmp_path / "huge.jpg").write_bytes(bytes(limits.PICTURE_BYTES + 1))
    upload(card, tmp_path / "huge.jpg")
    expect(card).to_contain_text("set the camera to a smaller size")

    with card.page.expect_response(lambda answer: answer.status == 425):
        upload(card, white(tmp_path))
    hall.hand_in(1)
    expect(card).to_contain_text("Take it again. The page is blank")
    assert len(hall.state.scans) == 1
    hall.run(hall.wifi.fail())
    expect(card.page.locator(".offline")).to_be_visible()
    audit_phone(card.page, "station-offline")
