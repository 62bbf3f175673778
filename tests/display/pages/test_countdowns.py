"""Countdowns against a server whose clock runs."""

import asyncio
import time
from contextlib import closing, suppress
from statistics import median

import pytest
from playwright.sync_api import expect

from tests.display.pages.browser import HOST, PROJECTOR, Devices
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import Venue, write_event
from tests.display.pages.wifi import Wifi

# Notes when each second first shows, by the machine's true clock, and then sets the page's wrong.
WRONG_CLOCK = """{
    const now = Date.now;
    Date.now = () => now() + %d;
    window.shown = {};
    new MutationObserver(() => {
        const face = document.querySelector(".clock b")?.textContent;
        if (face) shown[face] ??= now();
    }).observe(document, { characterData: true, childList: true, subtree: true });
}"""


class RunningVenue(Venue):
    _passed_ns = property(lambda self: time.monotonic_ns(), lambda self, value: None)

    async def _open(self):
        await super()._open()
        await self._hold.aclose()


class SlowWifi(Wifi):
    DELAY_S = 0.2

    async def _carry(self, reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                loop.call_later(
                    self.DELAY_S, lambda it=data: writer.is_closing() or writer.write(it)
                )
        loop.call_later(self.DELAY_S, writer.close)


@pytest.fixture
def hall(browser, tmp_path):
    write_event(tmp_path, [easy("Only")], ["Finalist 1", "Finalist 2"])
    devices = Devices(browser)
    with RunningVenue(tmp_path, devices) as running, closing(devices):
        running.command("start", heat="final", countdown_ms=600_000)
        yield running
        assert devices.errors == []


def test_two_screens_with_wrong_clocks_and_different_delays_agree_within_100_ms(hall):
    slow = SlowWifi(hall.server.port)
    hall.run(slow.start())
    try:
        near = hall.screen(script=WRONG_CLOCK % 420_000)
        far = hall.devices.open(
            f"http://{HOST}:{slow.port}/screen", PROJECTOR, WRONG_CLOCK % -185_500
        )
        # A busy machine can hold up any one frame, so it is the usual difference that counts.
        apart, give_up = [], time.monotonic() + 60
        while (len(apart) < 3 or median(apart[-3:]) >= 100) and time.monotonic() < give_up:
            near.wait_for_timeout(500)
            here, there = near.evaluate("shown"), far.evaluate("shown")
            apart = [abs(here[face] - at) for face, at in there.items() if face in here][1:]
        print("Milliseconds apart:", apart)
        assert median(apart[-3:]) < 100
        far.close()
    finally:
        hall.run(slow.stop())


def test_a_tab_that_was_hidden_is_right_in_its_first_frame(hall):
    # A hidden tab's timers may not fire for a minute.
    timers = """{
        const every = setInterval;
        window.setInterval = (act, ms) => every(() => window.asleep || act(), ms);
    }"""
    screen = hall.screen(script=timers)
    expect(screen.locator(".clock")).to_contain_text("Starts in")
    screen.evaluate("() => (window.asleep = true)")
    screen.wait_for_timeout(3000)
    before = hall.heat.started_at - hall.now
    face = screen.evaluate("""() => {
        document.dispatchEvent(new Event("visibilitychange"));
        return document.querySelector(".clock b").textContent;
    }""")
    after = hall.heat.started_at - hall.now
    minutes, seconds = map(int, face.split(":"))
    assert after - 500 <= (60 * minutes + seconds) * 1000 <= before + 1500
