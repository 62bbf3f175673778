"""What tests of the staff's phones share."""

from playwright.sync_api import expect

from tests.display.pages.audit import audit
from tests.display.pages.venue import button

NAMES = ("Finalist 1", "Финалист 2 с очень длинным двойным именем и отчеством", "決勝進出者 3")
FIRST_TOUCH = "Tap here first, so it can buzz"

# The motor, and a way to make the phone's own time pass while the server's stands still.
MOTOR = """
    window.buzzes = [];
    window.ahead = 0;
    Navigator.prototype.vibrate = (pattern) => buzzes.push(pattern) > 0;
    const steady = performance.now.bind(performance);
    performance.now = () => steady() + ahead;
"""
_TARGETS = """() => [...document.querySelectorAll("button, a")].map((target) => {
    const { width, height } = target.getBoundingClientRect();
    return [target.textContent, Math.round(Math.min(width, height))];
})"""


def audit_both(page, name):
    for theme in ("dark", "light"):
        page.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)
        audit(page, f"{name}-{theme}")


def audit_phone(page, name):
    audit_both(page, name)
    assert [target for target in page.evaluate(_TARGETS) if target[1] < 48] == []


def touch(page):
    button(page, FIRST_TOUCH).tap()
    expect(button(page, FIRST_TOUCH)).to_have_count(0)
    assert len(page.evaluate("buzzes.splice(0)")) == 1


def until(page, condition):
    """Playwright's own wait needs `eval`, which the pages forbid."""
    for _ in range(600):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"never true: {condition}")
