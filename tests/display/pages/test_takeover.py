"""The spare is given the first laptop's address, and then the first comes back to it."""

import shutil
from contextlib import AsyncExitStack

from playwright.sync_api import expect

from hall.server import serve
from hall.server.takeover import Takeover
from tests.display.pages.venue import button


def test_a_phone_that_has_met_the_spare_gives_the_first_no_hand(
    venue, tmp_path_factory, monkeypatch
):
    takeovers, folders, stack = [], [], AsyncExitStack()

    def serving(folder, **options):
        folders.append(folder)
        takeovers.append(Takeover(folder, insist=False))
        return serve(folder, takeover=takeovers[-1], **options)

    def point_at(server):
        hall.wifi.server_port = server.port
        hall.run(hall.wifi.mend())

    monkeypatch.setattr("tests.display.pages.venue.serve", serving)
    hall = venue()
    hall.devices.expect_errors("WebSocket", "net::ERR_", "503")
    proctor = hall.sign_in("proctor", desks=[1], by_wifi=True)
    hall.start()
    expect(button(proctor, "Hand raised")).to_be_visible()
    for url in (hall.server.url, ""):  # The spare cannot call the first at its own address.
        takeovers[0].note_address(url, url)
    copy = shutil.copytree(folders[0], tmp_path_factory.mktemp("stick") / "spare")
    spare = hall.run(stack.enter_async_context(serving(copy, workers=0, downtime_counts=False)))
    try:
        with proctor.expect_response("**/api/server"):
            point_at(spare)
        proctor.evaluate("new Promise((done) => setTimeout(done))")
        with proctor.expect_response(lambda it: it.status == 503):
            point_at(hall.server)
        button(proctor, "Hand raised").click()
        with proctor.expect_response(lambda it: it.url.endswith("/api/commands") and it.ok):
            point_at(spare)
        assert takeovers[0].replaced.is_set()
        assert (len(hall.state.attempts), len(spare.state.attempts)) == (0, 1)
    finally:
        hall.run(stack.aclose())
