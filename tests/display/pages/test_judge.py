from playwright.sync_api import expect

from tests.display.pages.venue import button


def test_sheets_are_judged_by_eye_most_urgent_first_with_one_key_each(venue):
    hall = venue()
    hall.start_heat()
    for competitor in (3, 1, 2):
        hall.skip(5_000)
        hall.hand_in(competitor)
    judge = hall.sign_in("judge")

    def press(key, on):
        expect(judge.locator(".bench h2")).to_contain_text(on)
        expect(button(judge, "Correct C")).to_be_enabled()
        judge.keyboard.press(key)

    def decisions():
        return [it.decision and it.decision.correct for it in hall.state.attempts.values()]

    expect(judge.locator(".bench")).to_contain_text("judge the paper by eye")
    press("Control+c", on="Finalist 3")
    press("x", on="Finalist 3")
    expect(judge.locator(".queue")).to_contain_text("judge: incorrect")
    judge.keyboard.press("u")
    expect(judge.locator(".bench h2")).to_contain_text("Finalist 3")
    expect(button(judge, "Correct C")).to_be_enabled()
    # A bounced key must not accept the next sheet unseen.
    judge.evaluate("for (const key of 'cc') dispatchEvent(new KeyboardEvent('keydown', {key}))")
    expect(judge.locator(".queue")).to_contain_text("judge: correct")
    expect(judge.locator(".bench h2")).to_contain_text("Finalist 1")
    assert decisions() == [True, None, None]

    hall.command("decide_sheet", attempt=2, correct=False)
    expect(judge.locator(".queue")).to_contain_text("has marked Finalist 1's sheet incorrect")

    expect(judge.locator(".alarm")).to_have_count(0)
    hall.skip(67_000)
    expect(judge.locator(".alarm")).to_have_text("Overdue: Finalist 2")
    expect(judge.locator(".bench .minute")).to_have_text("+0:07")
    press("c", on="Finalist 2")
    expect(judge.get_by_text("Nothing to decide")).to_be_visible()
    expect(judge.locator(".alarm")).to_have_count(0)
    assert decisions() == [True, False, True]
