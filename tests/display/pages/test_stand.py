"""The station's page with a round's booklets: under the phone's camera, and in a stack."""

import base64
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from scanner.reading.film.shutter import Shutter, glimpse
from scanner.simulation import print_page
from scanner.simulation.booklet import Booklet
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.venue import Venue, button, region
from tests.hall.paper.stacks.paper import save_stack, scanned
from tests.hall.paper.stacks.stapled import Stapled, jpeg, write_round

PATIENCE_MS = 120_000
# The test holds each picture before the camera for as long as it likes, and notes each sound.
CAMERA = """
window.pitches = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  pitches.push(this.frequency.value);
  start.call(this, at);
};
const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1200 });
const context = canvas.getContext("2d");
window.showCamera = async (text) => {
  const bytes = Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
  context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
};
Object.defineProperty(navigator, "mediaDevices", { value: { getUserMedia: async () => {
  setInterval(() => context.fillRect(0, 0, 1, 1), 200);
  return canvas.captureStream();
} } });
"""


@pytest.fixture
def hall(browser, tmp_path):
    genres = ["sudoku", "tapa", "masyu", "lits", "hitori"]
    event, devices = Stapled(write_round(tmp_path / "event", genres)), Devices(browser)
    with Venue(event.folder, devices) as venue:
        yield event, venue
        errors = devices.errors
        devices.close()
    assert errors == []


def test_a_phone_takes_each_spread_and_says_what_is_missing(hall, tmp_path):
    event, venue = hall
    booklet = event.booklet(2, lambda sheet: None, size=(1920, 1200))
    link = urlsplit(venue.run(venue.server.grant("station", "Stand")).link)
    phone = venue.visit(f"/station#{link.fragment}", PHONE, by_wifi=True)
    expect(region(phone, "The round's booklets")).to_contain_text("0 of 4 booklets whole")
    phone.evaluate(f"() => {{ {CAMERA} }}")

    def show(frame):
        phone.evaluate("text => showCamera(text)", base64.b64encode(jpeg(frame)).decode())

    show(booklet.frame(0))
    audit(phone, "station-booklets")
    button(phone, "Scan by turning pages").click()
    status = region(phone, "Turning pages").get_by_role("status")
    this = phone.get_by_role("group", name="This booklet")
    expect(status).to_contain_text("Got it: Competitor 2, cover", timeout=PATIENCE_MS)
    expect(this).to_contain_text("Missing 1–5")
    assert {2000, 880, 1320} <= {*phone.evaluate("pitches.splice(0)")}

    show(booklet.frame(2, hand=(150, 150)))
    expect(status).to_contain_text("A hand is over the page", timeout=PATIENCE_MS)
    expect(this).to_contain_text("Try 5 again; missing 1–4")
    assert 330 in phone.evaluate("pitches") and not venue.state.scans
    audit(phone, "station-try-again")
    show(booklet.frame(2))
    expect(status).to_contain_text("Got it: Competitor 2, puzzle 5", timeout=PATIENCE_MS)
    audit(phone, "station-got-it")

    venue.devices.expect_errors("WebSocket", "Failed to load")
    venue.run(venue.wifi.fail())
    show(booklet.frame(1))
    expect(status).to_contain_text("to send", timeout=PATIENCE_MS)
    audit(phone, "station-offline")
    venue.run(venue.wifi.mend())
    expect(this).to_contain_text("Every puzzle is in", timeout=PATIENCE_MS)
    assert (len(venue.state.scans), venue.state.strays) == (5, {})

    button(phone, "Stop").click()
    save_stack(
        tmp_path / "s-9.pdf", [scanned(print_page(it)) for it in event.printed.sheets(3)[:2]]
    )
    (tmp_path / "s-10.pdf").write_bytes(b"%PDF-1.7" + bytes(33 << 20))
    with phone.expect_file_chooser() as chooser:
        button(phone, "Pick a file").click()
    chooser.value.set_files([tmp_path / "s-10.pdf", tmp_path / "s-9.pdf"])
    booklets = region(phone, "The round's booklets")
    expect(booklets).to_contain_text("No. 3 Competitor 3: missing 3–5", timeout=PATIENCE_MS)
    expect(booklets).to_contain_text("s-10.pdf: the file is cut short", timeout=PATIENCE_MS)
    expect(booklets).to_contain_text("Not scanned: no. 1, 4")
    audit(phone, "station-stack")


def test_the_pages_shutter_fires_when_the_webcams_does(venue):
    front = np.full((297, 210), 255, np.uint8)
    cv2.rectangle(front, (30, 80), (180, 230), 0, 2)
    film = [(at, glimpse(it)) for at, it in Booklet([(front, None)] * 2, 1, (480, 270)).film()]
    shutter, fired = Shutter(), []
    for at, frame in film:
        fired.append(shutter.fires(frame, at))
        if at < 2:
            shutter.try_again()
    script = """async (film) => {
        const shutter = new (await import("/pages/station/shutter.js")).Shutter();
        return film.map(([at, text]) => {
            const glimpsed = Float32Array.from(atob(text), (it) => it.charCodeAt(0));
            const fired = shutter.fires(glimpsed, at);
            if (at < 2) shutter.tryAgain();
            return fired;
        });
    }"""
    packed = [(at, base64.b64encode(frame.tobytes()).decode()) for at, frame in film]
    assert venue().sign_in("station").evaluate(script, packed) == fired
    assert [sum(fired[start : start + 20]) for start in (0, 20, 40)] == [3, 1, 1]
