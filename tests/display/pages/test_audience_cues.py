from playwright.sync_api import expect

from tests.display.pages.browser import LAPTOP, PROJECTOR

_NOTES = """() => {
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        notes.push(this.frequency.value);
        start.call(this, at);
    };
}"""


def test_the_director_chooses_an_audience_screens_desks_and_it_chimes_a_verdict(venue):
    hall = venue()
    audience = hall.sign_in("audience", device=PROJECTOR)
    director = hall.sign_in("director", device=LAPTOP)
    card = director.get_by_role("region", name="Screens", exact=True)
    row = card.get_by_role("listitem").filter(has_text="Audience ·")
    expect(row).to_contain_text("Connected")
    row.get_by_label("Scene for audience").select_option("Desk cameras")
    row.get_by_label("Desks for audience").fill("2")
    row.get_by_label("Show on audience").click()
    expect(row).to_contain_text("Audience · Desk cameras")
    desk = audience.locator(".filmed")
    expect(desk).to_have_count(1)
    expect(desk).to_contain_text("Finalist 2")

    mistakes = card.get_by_role("button", name="Point out mistakes")
    for pressed in ("false", "true"):
        expect(mistakes).to_have_attribute("aria-pressed", pressed)
        mistakes.click()
    expect(mistakes).to_have_text("Point out mistakes to the audience: off")

    hall.start()
    hall.hand_in(2, correct=False)
    expect(desk).to_contain_text("Judging")
    hall.skip(30_000)
    audience.evaluate(_NOTES)
    audience.keyboard.press("s")
    expect(audience.get_by_text("Sound is on")).to_be_attached()
    assert audience.evaluate("notes") == []
    hall.skip(30_000)
    expect(desk).to_contain_text("Returned")
    assert audience.evaluate("notes") == [311, 233]

    audience.close()
    expect(row).to_contain_text("Not connected")
