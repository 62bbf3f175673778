"""What the director is asked during a heat, and what a ruling tells the desk."""

import json

import pytest
from playwright.sync_api import expect

from hall.bundled import example_path
from hall.server import presence
from tests.display.pages.audit import audit
from tests.display.pages.phones import MOTOR, audit_phone, touch
from tests.display.pages.sudokus import easy
from tests.display.pages.test_desks import white
from tests.display.pages.test_judge import send_photo
from tests.display.pages.venue import button, lane, region, upload, write_event
from tests.display.pages.webcams import filming
from tests.judge.race import latest


def settle(director, answer):
    button(region(director, "Waiting for you"), answer).click()
    dialog = director.get_by_role("dialog")
    expect(dialog).to_be_visible()
    shown = dialog.inner_text()
    button(dialog, "Confirm").click()
    return shown


def test_a_phone_that_was_offline_at_the_finish_loses_no_place(venue, tmp_path, monkeypatch):
    monkeypatch.setattr(presence, "QUIET_S", 2)
    hall = venue([easy("Only")], finishers=2)
    hall.devices.expect_errors("WebSocket", "net::ERR_", "409")
    director, screen = hall.sign_in("director"), hall.screen()
    hall.start()
    hall.skip(20_000)
    proctor = hall.sign_in("proctor", desks=[3], by_wifi=True)
    hall.caught_up(proctor)
    expect(region(director, "Devices")).to_contain_text(" ms")

    hall.run(hall.wifi.fail())
    button(proctor, "Hand raised").click()
    upload(proctor, white(tmp_path))
    hall.run(hall.until(lambda: hall.state.lane("final", 3).silent_at))
    for competitor, ms in (1, 5000), (2, 300):
        hall.skip(ms)
        hall.hand_in(competitor, correct=True)
    hall.skip(59_700)
    hall.skip(300)
    expect(screen.locator("header")).to_contain_text("Places to be confirmed")
    expect(region(director, "Waiting for you")).to_contain_text("Finalist 3 has been silent")
    expect(lane(screen, "Finalist 1")).to_contain_text("1:25.0")
    expect(lane(screen, "Finalist 2")).to_contain_text("1:25.3")

    hall.skip(10_000)
    hall.run(hall.wifi.mend())
    expect(proctor.locator(".call")).to_contain_text("The director is asked about this hand")
    audit_phone(proctor, "proctor-referred")
    waiting = region(director, "Waiting for you")
    expect(waiting).to_contain_text("proctor sent a raised hand for Finalist 3 at 0:20")
    expect(waiting.get_by_role("link", name="See the photo")).to_be_visible()
    expect(waiting).not_to_contain_text("silent")
    audit(director, "director-referred")
    expect(screen.locator("header")).to_contain_text("Places to be confirmed")
    assert "Hand raised on Finalist 3's Only" in settle(director, "Count it")
    expect(waiting).not_to_contain_text("sent a photo")
    assert len(hall.state.lane("final", 3).open_attempt.scans) == 1
    hall.command("decide_sheet", attempt=3, correct=True)
    expect(screen.locator(".podium .name")).to_have_text(["Finalist 3", "Finalist 1"])


def test_a_new_link_delivers_what_the_old_one_could_not(venue):
    hall = venue()
    hall.devices.expect_errors("WebSocket", "net::ERR_", "401")
    proctor = hall.sign_in("proctor", desks=[1], by_wifi=True)
    hall.start()
    hall.caught_up(proctor)
    hall.run(hall.wifi.fail())
    button(proctor, "Hand raised").click()
    token = hall.run(hall.server.grant("proctor", "proctor", [1])).token
    hall.run(hall.wifi.mend())
    expect(proctor.get_by_role("heading", level=1)).to_have_text("This link no longer works")
    assert not hall.state.attempts
    proctor.goto(f"{proctor.url}#{token}")
    expect(proctor.locator(".call")).to_have_text("Verdict in1:00")


@pytest.fixture
def with_a_reserve(monkeypatch):
    def write(folder, puzzles, *more, **settings):
        write_event(folder, puzzles, *more, **settings)
        event = folder / "event.toml"
        listed = json.dumps(["0.toml", "1.toml", "2.toml"])
        apart = '["0.toml", "1.toml"]\nreserves = ["2.toml"]'
        event.write_text(event.read_text("utf-8").replace(listed, apart), "utf-8")

    monkeypatch.setattr("tests.display.pages.conftest.write_event", write)


@pytest.mark.usefixtures("with_a_reserve")
def test_each_ruling_buzzes_the_desk_with_one_order(venue):
    hall = venue([easy("First"), easy("Second"), easy("Spare")])
    proctor = hall.sign_in("proctor", desks=[1], script=MOTOR)
    touch(proctor)
    hall.start()
    call = proctor.locator(".call")

    def hand_in(correct, said):
        hall.hand_in(1, correct)
        expect(call).to_contain_text("Verdict in")
        hall.skip(60_000)
        expect(call).to_contain_text(said)

    def rule(order, kind, **fields):
        proctor.evaluate("buzzes.splice(0)")
        hall.command(kind, **fields)
        expect(call).to_contain_text(order)
        assert proctor.evaluate("buzzes.length") == 1

    hand_in(False, "Hand it back")
    rule(
        "Take First away, give out Spare.", "use_reserve", heat="final", puzzle=1, keep_solved=True
    )
    audit_phone(proctor, "proctor-order")
    proctor.reload()
    expect(call).to_contain_text("Take First away, give out Spare.")
    touch(proctor)
    hand_in(True, "Next puzzle")
    hand_in(False, "Hand it back")
    rule("Take Second away, give Spare back.", "remedy", attempt=2, remedy="solve_again")
    expect(call).not_to_have_class("right")
    rule(
        "Take Spare away, give Second back.",
        "undo",
        step=latest(hall.state, "verdict_corrected").id,
    )
    rule(
        'Say: "Your credit is now 8 s."', "credit_time", heat="final", competitor=1, credit_ms=8000
    )
    hall.hand_in(1)
    expect(call).to_contain_text("Verdict in")
    rule("does not count: give Second back", "undo", step=latest(hall.state, "hand_raised").id)
    rule("Take Second away.", "withdraw", heat="final", competitor=1)


@pytest.mark.usefixtures("with_a_reserve")
def test_a_filmed_desk_drops_the_old_sheet_when_a_reserve_comes(venue):
    hall = venue([example_path(it).read_text("utf-8") for it in ("tapa", "masyu", "fillomino")])
    hall.start()
    desk = hall.sign_in("audience").get_by_role("article", name="Finalist 1")
    with filming(hall, "final", desk=1, share=0.5):
        expect(desk.locator("img.frame")).to_be_visible()
        hall.command("use_reserve", heat="final", puzzle=1)
        expect(desk.get_by_alt_text("The clues of Fillomino")).to_be_visible()
        expect(desk.locator("img.frame")).to_have_count(0)


def test_the_judge_sees_two_pictures_that_differ_side_by_side(venue):
    hall = venue([example_path("tapa").read_text("utf-8")])
    hall.start()
    hall.hand_in(1)
    send_photo(hall, 1, left_out=12)
    hall.skip(45_000)
    send_photo(hall, 1)
    bench = hall.sign_in("judge").locator(".bench")
    expect(bench).to_contain_text("Pictures differ")
    expect(bench.locator(".plates > figure > figcaption")).to_have_text(
        [
            "The sheet 0 s after the hand: incorrect",
            "The sheet 45 s after the hand: correct",
            "The solution",
        ]
    )
    expect(bench.get_by_alt_text("The straightened sheet")).to_have_count(2)
    audit(bench.page, "judge-two-pictures")
