import io
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from hall.server import presence
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import button, region


def confirm(page, label):
    button(page.get_by_role("dialog"), label).click()


def test_the_director_runs_a_heat_and_settles_what_comes_up(venue):
    hall = venue([easy("Only")], finishers=3)
    director, screen = hall.sign_in("director"), hall.screen()
    heat, waiting = region(director, "The heat"), region(director, "Waiting for you")
    button(heat, "Open the puzzles").click()
    confirm(director, "Open the puzzles")
    button(heat, "Start").click()
    expect(director.get_by_role("dialog")).to_contain_text("No judge is connected")
    confirm(director, "Start anyway")
    button(heat, "Pause").click()
    expect(heat).to_contain_text("is paused")
    button(heat, "Resume").click()
    expect(heat).to_contain_text("is running")

    button(director, "Ruling on Finalist 3").click()
    director.get_by_label("Withdraw").check()
    confirm(director, "Apply")
    confirm(director, "Confirm")
    expect(director.get_by_role("row", name="Finalist 3")).to_contain_text("Withdrawn")
    button(director.get_by_role("listitem").filter(has_text="withdrew"), "Undo").click()
    expect(director.get_by_role("dialog")).to_contain_text("withdrawn).")
    audit(director, "director-undo")
    confirm(director, "Undo")
    expect(director.get_by_role("row", name="Finalist 3")).to_contain_text("Solving")

    hall.skip(30_000)
    hall.caught_up(director)
    for number in (1, 2, 3):
        button(director, f"Hand raised: Finalist {number}").click()
        expect(director.get_by_role("row", name=f"Finalist {number}")).to_contain_text("Judging")
    for attempt in (1, 2):
        hall.command("decide_sheet", attempt=attempt, correct=True)
    hall.skip(69_000)
    expect(waiting).to_contain_text("Verdict overdue: Finalist 3")
    audit(director, "director-busy")
    hall.command("decide_sheet", attempt=3, correct=False)
    expect(waiting).to_contain_text("Finalist 3 lost 9 s")
    button(waiting, "Credit it").click()
    confirm(director, "Confirm")
    expect(director.get_by_role("row", name="Finalist 3")).to_contain_text("9 s credited")

    button(heat, "End early").click()
    confirm(director, "End early")
    expect(screen.locator("header")).to_contain_text("Places to be confirmed")
    button(heat, "Reopen").click()
    confirm(director, "Reopen")
    expect(heat).to_contain_text("is paused")
    button(heat, "End early").click()
    confirm(director, "End early")
    expect(heat).to_contain_text("has ended")
    audit(director, "director-finished")
    button(waiting, "Finalist 2, then Finalist 1").click()
    confirm(director, "Confirm")
    expect(screen.locator(".podium .name")).to_have_text([f"Finalist {n}" for n in (2, 1, 3)])


def test_a_link_is_handed_out_as_a_code_and_replaced(venue):
    hall = venue()
    hall.devices.expect_errors("WebSocket", "401")
    director = hall.sign_in("director")

    def scan_the_code():
        picture = director.get_by_alt_text("The link as a QR code").screenshot()
        link = urlsplit(zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text)
        confirm(director, "Done")
        return hall.visit(f"{link.path}#{link.fragment}", PHONE)

    expect(hall.visit("/proctor", PHONE).get_by_text("This page needs a link")).to_be_visible()
    button(director, "Add a proctor").click()
    director.get_by_role("checkbox", name="Finalist 2").check()
    confirm(director, "Make the link")
    lost = scan_the_code()
    expect(lost.get_by_role("heading", level=2)).to_have_text("Finalist 2")
    expect(region(director, "Devices")).to_contain_text("Proctor 1 connected")

    button(director, "New link for Proctor 1").click()
    confirm(director, "Replace")
    spare = scan_the_code()
    expect(spare.get_by_role("heading", level=2)).to_have_text("Finalist 2")
    expect(lost.get_by_text("This link no longer works")).to_be_visible()

    button(director, "Remove Proctor 1").click()
    confirm(director, "Remove")
    expect(spare.get_by_text("This link no longer works")).to_be_visible()


def test_a_ruling_overrules_a_verdict_and_credits_time(venue):
    hall = venue([easy("Only")], finishers=2)
    hall.start()
    hall.skip(30_000)
    hall.hand_in(1, correct=False)
    hall.skip(60_000)
    director = hall.sign_in("director")
    row = director.get_by_role("row", name="Finalist 1")
    expect(row).to_contain_text("Returned")

    button(row, "Ruling on Finalist 1").click()
    director.get_by_label("Only at 0:30 was right").check()
    confirm(director, "Apply")
    expect(director.get_by_role("dialog")).to_contain_text("place 1, finished at 1:30")
    confirm(director, "Confirm")
    expect(row).to_contain_text("Finished 1:30")

    button(row, "Ruling on Finalist 1").click()
    director.get_by_role("radio", name="Set the time credit").check()
    director.get_by_role("spinbutton").fill("4")
    confirm(director, "Apply")
    confirm(director, "Confirm")
    expect(row).to_contain_text("Finished 1:26")


def test_the_check_and_the_devices_follow_a_network_that_fails(venue, monkeypatch):
    hall = venue(names=("Finalist 1", "Финалист 2 с очень длинным именем", "決勝進出者 3"))
    hall.devices.expect_errors("WebSocket", "net::ERR")
    director = hall.sign_in("director")
    check, devices = region(director, "Before Final"), region(director, "Devices")
    expect(check).to_contain_text("No screen is connected")
    proctor = hall.sign_in("proctor", [1, 2], by_wifi=True)
    wall = hall.visit("/screen?name=Left", by_wifi=True)
    expect(check).to_contain_text("No proctor is connected for desk 3")
    expect(check).to_contain_text("Connected: Left")
    left = devices.get_by_role("listitem").filter(has_text="Left")
    expect(left).to_contain_text("round trip")
    button(director, "Add an audience screen").click()
    confirm(director, "Make the link")
    confirm(director, "Done")
    audit(director, "director-before")

    monkeypatch.setattr(presence, "QUIET_S", 2)
    hall.run(hall.wifi.fail())
    expect(left).to_contain_text("lost")
    hall.skip(65_000)
    expect(left).to_contain_text("last heard 1:05 ago")
    expect(check).to_contain_text("Lost: Left")
    director.set_viewport_size(PHONE["viewport"])
    button(director, "Switch between light and dark").click()
    audit(director, "director-phone-dark")
    hall.start()
    waiting = region(director, "Waiting for you")
    expect(waiting).to_contain_text("No word from proctor, the screen Left")
    proctor.close()
    wall.close()
    button(left, "Forget Left").click()
    expect(left).to_have_count(0)

    director.close()
    hall.run(hall.wifi.mend())
    away = hall.sign_in("director", by_wifi=True)
    expect(button(away, "Pause")).to_be_enabled()
    hall.run(hall.wifi.fail())
    expect(away.get_by_text("Connection lost")).to_be_visible()
    expect(button(away, "Pause")).to_be_disabled()
    expect(region(away, "Devices")).not_to_contain_text("connected")
    audit(away, "director-offline")
