"""Takes a page through the sizes, themes and outages that it meets in a hall."""

from tests.display.pages.audit import audit
from tests.display.pages.browser import HOST, LAPTOP, PHONE

LONG_NAME = "Участник с очень длинной двойной фамилией-без-единого-пробела 決勝進出者"
RIGHT_TO_LEFT = "المتسابق الرابع"

_THEME = "(theme) => (document.documentElement.dataset.theme = theme)"
_CUT_OFF = """() => [...document.querySelectorAll("dialog[open], .card, .notice, button")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1 && !it.matches(".unseen"))
    .map((it) => it.innerText.slice(0, 60))"""


def survey(page, name):
    """Audits the page as it stands, light on a laptop and dark on a phone."""
    size = page.viewport_size
    for theme, device, label in (("dark", PHONE, "phone"), ("light", LAPTOP, "laptop")):
        page.set_viewport_size(device["viewport"])
        page.evaluate(_THEME, theme)
        audit(page, f"{name}-{label}")
        assert page.evaluate(_CUT_OFF) == [], f"{name} on a {label}"
    page.set_viewport_size(size)


def on_wifi(venue, path, role=None, device=LAPTOP, desks=()):
    """A page whose network can fail, and whose clock can be wound on."""
    if role:
        path += (
            "#" + venue.run(venue.server.grant(role, f"{role.title()} at {path[1:]}", desks)).token
        )
    page = venue.devices.open("about:blank", device)
    page.clock.install()
    page.goto(f"http://{HOST}:{venue.wifi.port}{path}")
    return page


def lose_the_server(venue, **pages):
    """After five seconds by its own clock, each page must say so."""
    venue.devices.expect_errors("net::ERR_", "WebSocket")
    venue.run(venue.wifi.fail())
    for name, page in pages.items():
        page.wait_for_timeout(100)  # For answers already on their way.
        page.clock.run_for(5000)
        assert page.locator(".offline").is_visible(), name
        survey(page, f"{name}-offline")


def by_keyboard(target):
    """Tabs to a control and presses Enter."""
    target.wait_for()
    for _ in range(80):
        if target.evaluate("(it) => it === document.activeElement"):
            return target.page.keyboard.press("Enter")
        target.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")
