from playwright.sync_api import expect

from tests.display.pages.states import by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.venue import region


def addresses(within):
    return [link.get_attribute("href") for link in within.get_by_role("link").all()]


def test_the_front_page_leads_to_the_screens_and_back_to_this_devices_pages(venue):
    hall = venue()
    page = on_wifi(hall, "/")
    front = page.url
    expect(page.get_by_role("heading", name="Test Cup")).to_be_visible()
    assert addresses(page) == ["/results", "/screen?watch", "/standings", "/overlay", "/?staff"]
    survey(page, "front-empty")

    token = hall.run(hall.server.grant("director", "Top table")).token
    for path in ("audience", "commentator", "setup", "people"):
        page.goto(f"{front}{path}#{token}")
    page.goto(front)
    helping = region(page, "Helping")
    assert sorted(addresses(helping)) == ["/audience", "/commentator", "/people", "/setup"]
    survey(page, "front-busy")
    by_keyboard(helping.get_by_role("link", name="People"))
    expect(page.get_by_role("heading", name="3 competitors")).to_be_visible()

    page.goto(front)
    expect(page.get_by_role("heading", name="Test Cup")).to_be_visible()
    lose_the_server(hall, front=page)
