"""Pages in a browser that is refused every websocket, as Safari is past a certificate's warning."""

from playwright.sync_api import expect

from tests.display.pages.venue import lane

# The server refuses this path's handshake, so the browser's own failure is what the page meets.
REFUSE_SOCKETS = """
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(new URL("/nowhere", url)); }
    };
"""


def test_a_screen_and_a_console_follow_a_race_through_an_outage(venue):
    hall = venue()
    hall.devices.expect_errors("WebSocket", "net::ERR_")
    screen = hall.screen(by_wifi=True, script=REFUSE_SOCKETS)
    director = hall.sign_in("director", script=REFUSE_SOCKETS)
    hall.start()
    expect(lane(screen, "Finalist 1")).to_contain_text("Solving")
    hall.skip(5000)
    hall.caught_up(screen, director)

    hall.run(hall.wifi.fail())
    expect(screen.locator(".offline")).to_have_count(1)
    hall.hand_in(1, correct=False)
    hall.skip(60_000)
    hall.run(hall.wifi.mend())
    expect(lane(screen, "Finalist 1")).to_contain_text("Returned")
    hall.caught_up(screen, director)
    for page in (screen, director):
        expect(page.locator(".offline")).to_have_count(0)
