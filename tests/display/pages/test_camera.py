from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hall.bundled import example_path
from judge.verdicts.verdict import Verdict
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.venue import button
from tests.hall.server.filmed import desk

NAMES = ("Finalist 1", "Финалист 2 with a name that goes on and on", "決勝進出者 3")
PATIENCE_MS = 120_000


@pytest.fixture
def phones(browser, program, tmp_path):
    """A browser whose camera looks at a finished sheet. It lends that to localhost alone."""
    film = tmp_path / "desk.mjpeg"
    film.write_bytes(b"".join(desk().frame(1) for _ in range(11)))
    flags = [
        "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]
    path = program("chromium", "chromium-browser", "google-chrome")
    filming = browser.browser_type.launch(executable_path=path, args=flags)
    devices = Devices(filming)
    yield devices
    filming.close()
    assert devices.errors == []


def token(hall):
    return urlsplit(hall.run(hall.server.grant("station", "Camera")).link).fragment


def test_a_phone_films_a_desk_and_the_proctor_sends_its_picture(venue, phones, monkeypatch):
    hall = venue([example_path("tapa").read_text("utf-8")], NAMES)
    link = f"http://localhost:{hall.wifi.port}/camera#{token(hall)}"
    phone = phones.open(link, PHONE)
    first = phone.get_by_role("button", name="Desk 1")
    expect(first).to_be_visible()
    audit(phone, "camera-choice")
    first.click()
    status = phone.locator(".filming").get_by_role("status")
    expect(status).to_contain_text("The camera is blocked")
    audit(phone, "camera-blocked")
    phone.context.grant_permissions(["camera"])
    button(phone, "Film this desk").click()
    expect(status).to_contain_text("Nothing is shown until", timeout=PATIENCE_MS)
    audit(phone, "camera-ready")

    button(phone, "Switch between light and dark").click()
    phones.expect_errors("WebSocket", "Failed to load")
    hall.run(hall.wifi.fail())
    expect(status).to_contain_text("Not connected")
    audit(phone, "camera-offline-dark")
    hall.run(hall.wifi.mend())

    hall.start()
    proctor = hall.sign_in("proctor", [1])
    hall.hand_in(1)
    use = button(proctor, "Use this picture")
    expect(use).to_be_visible(timeout=PATIENCE_MS)
    audit(proctor, "camera-offer")
    use.click()
    expect(use).to_have_count(0)
    expect(proctor.get_by_text("Photo received")).to_be_visible()
    assert hall.state.scans[1].finding.verdict is Verdict.CORRECT

    other = phones.open(link, PHONE, permissions=["camera"])
    other.get_by_role("button", name="Desk 1").click()
    expect(status).to_contain_text("Another camera has taken this desk")
    audit(phone, "camera-replaced-dark")


def test_without_https_the_page_says_so(venue):
    hall = venue()
    phone = hall.visit(f"/camera#{token(hall)}", PHONE)
    expect(phone.get_by_role("heading", name="Filming needs HTTPS")).to_be_visible()
    audit(phone, "camera-no-https")
