import json

from playwright.sync_api import expect

from tests.display.pages.venue import lane

LISTEN = """{
    window.heard = [];
    window.WebSocket = class extends WebSocket {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", (event) => heard.push(event.data));
        }
    };
}"""


def test_pages_resume_after_an_outage_with_what_they_missed(venue):
    hall = venue()
    screen = hall.screen(by_wifi=True, script=LISTEN)
    phone = hall.visit("/results", by_wifi=True, script=LISTEN)
    hall.start()
    expect(lane(screen, "Finalist 1")).to_contain_text("Solving")
    expect(phone.locator(".line").first).to_contain_text("Solving")
    hall.run(hall.wifi.fail())
    hall.hand_in(1, correct=False)
    hall.skip(60_000)
    hall.run(hall.wifi.mend())
    expect(lane(screen, "Finalist 1")).to_contain_text("Returned")
    expect(phone.locator(".line", has_text="Finalist 1")).to_contain_text("Returned")
    for page in (screen, phone):
        expect(page.locator(".offline")).to_have_count(0)
        kinds = [json.loads(it)["type"] for it in page.evaluate("heard")]
        assert (kinds.count("snapshot"), "resumed" in kinds) == (1, True)
