from contextlib import AsyncExitStack
from functools import partial

from playwright.sync_api import expect

from hall.server import serve
from hall.server.cluster.address import parse_address
from tests.benchmarks.cluster import until
from tests.display.pages import venue as venues
from tests.display.pages.browser import HOST, PHONE, PROJECTOR
from tests.display.pages.venue import lane
from tests.hall.server.cluster.conftest import broker as broker
from tests.hall.server.cluster.test_relays import relaying


def test_pages_on_a_relay_follow_a_race_and_say_when_it_is_cut_off(broker, venue, monkeypatch):
    monkeypatch.setattr(venues, "serve", partial(serve, nats=parse_address(broker.url("server"))))
    hall, stack = venue(), AsyncExitStack()
    copy, session = hall.run(stack.enter_async_context(relaying(broker)))
    try:
        hall.run(until(copy.current, "the relay"))
        relay = f"http://{HOST}:{hall.run(session.get('/healthz')).url.port}"
        screen = hall.devices.open(f"{relay}/screen", PROJECTOR)
        phone = hall.devices.open(relay, PHONE)
        hall.start()
        expect(lane(screen, "Finalist 1")).to_contain_text("Solving")
        expect(phone.locator(".line").first).to_contain_text("Solving")
        assert hall.devices.errors == []

        hall.devices.expect_errors("WebSocket", "503")
        broker.stop()
        for page in (screen, phone):
            expect(page.locator(".offline")).to_have_count(1)
        hall.hand_in(1, correct=False)
        hall.skip(60_000)
        broker.start()
        expect(lane(screen, "Finalist 1")).to_contain_text("Returned")
        expect(phone.locator(".line", has_text="Finalist 1")).to_contain_text("Returned")
        expect(screen.locator(".offline")).to_have_count(0)
        hall.caught_up(screen)
    finally:
        hall.devices.close()
        hall.run(stack.aclose())
