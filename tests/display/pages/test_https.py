"""A phone on the hall's network, past the warning of the event's own certificate."""

import ssl
from datetime import UTC, datetime
from functools import partial

import pytest
from playwright.sync_api import expect

from hall.server import serve
from hall.server.access.authority import OwnTls
from tests.display.pages.browser import HOST, PHONE
from tests.display.pages.phones import FIRST_TOUCH, audit_phone, until
from tests.display.pages.test_polling import REFUSE_SOCKETS
from tests.display.pages.venue import button
from tests.display.pages.wifi import Wifi

PATIENCE_MS = 120_000
WATCH_LOCKS = """
    window.locks = [];
    const request = WakeLock.prototype.request;
    WakeLock.prototype.request = async function (kind) {
        locks.push(await request.call(this, kind));
        return locks.at(-1);
    };
"""
CAMERA = """
    navigator.mediaDevices.getUserMedia = async () => {
        const canvas = document.createElement("canvas");
        setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 100);
        return canvas.captureStream();
    };
"""


@pytest.fixture
def hall(venue, tmp_path, monkeypatch):
    tls = OwnTls(ssl.PROTOCOL_TLS_SERVER)
    tls.renew(tmp_path / "tls", [HOST], datetime.now(UTC))
    monkeypatch.setattr("tests.display.pages.venue.serve", partial(serve, tls=tls, address=HOST))
    hall = venue()
    hall.devices.expect_errors("WebSocket")
    return hall


@pytest.fixture
def phone(hall):
    link = hall.run(hall.server.grant("proctor", "Desk 1", [1])).link
    return partial(hall.devices.open, link, PHONE, ignore_https_errors=True)


def test_the_camera_is_allowed_and_the_screen_is_kept_on(phone):
    page = phone(script=WATCH_LOCKS, permissions=["screen-wake-lock"])
    assert page.evaluate("[isSecureContext, 'getUserMedia' in navigator.mediaDevices]") == [
        True,
        True,
    ]
    button(page, FIRST_TOUCH).tap()
    expect(page.get_by_text("The screen stays on")).to_be_visible()
    audit_phone(page, "proctor-https")

    page.evaluate("locks[0].release()")  # As on leaving for the phone's camera.
    expect(page.get_by_text("stop the screen from locking")).to_be_visible()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    until(page, "() => locks.length === 2 && !locks[1].released")
    expect(page.get_by_text("The screen stays on")).to_be_visible()


def test_a_phone_that_opens_no_websocket_has_its_console_and_films(hall, phone):
    page = phone(script=REFUSE_SOCKETS + CAMERA)
    expect(button(page, FIRST_TOUCH)).to_be_visible()
    page.goto(phone.args[0].replace("/proctor", "/camera"))
    page.get_by_role("button", name="Desk 1").tap()
    status = page.locator(".filming").get_by_role("status")
    expect(status).to_contain_text("Looking for the sheet", timeout=PATIENCE_MS)

    other = phone(script=REFUSE_SOCKETS + CAMERA)
    other.goto(phone.args[0].replace("/proctor", "/camera"))
    other.get_by_role("button", name="Desk 1").tap()
    expect(status).to_contain_text("Another camera has taken this desk")


def test_an_old_link_moves_to_https_before_its_token_is_sent(hall):
    wifi = Wifi(hall.server.port, source="127.0.0.2")
    hall.run(wifi.start())
    token, url = hall.run(hall.server.grant("director", "Old")).token, f"{HOST}:{wifi.port}"
    page = hall.devices.open(f"http://{url}/director#{token}", PHONE, ignore_https_errors=True)
    expect(page.get_by_role("heading", name="Old", exact=True)).to_be_visible()
    assert page.url == f"https://{url}/director"

    page.goto(f"http://{url}/")
    page.get_by_role("link", name="I have scanned it before").tap()
    page.get_by_role("link", name="Director").tap()
    expect(page.get_by_role("heading", name="Old", exact=True)).to_be_visible()

    page.goto(f"http://{url}/trust")
    download = page.get_by_role("link", name="Download the certificate").first
    expect(download).to_have_attribute("href", "/authority.crt")
    audit_phone(page, "trust")
    hall.run(wifi.stop())
    assert b"GET /director" in wifi.overheard and token.encode() not in wifi.overheard
