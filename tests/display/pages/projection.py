"""What must hold of a scene on a projector."""

from tests.display.pages.audit import audit

_THEME = "(theme) => (document.documentElement.dataset.theme = theme)"
SPILT = """() => [...document.querySelectorAll("main :is(li, h1, h2, aside, [role=timer])")]
    .filter((it) => it.getBoundingClientRect().bottom > innerHeight + 1
        || it.getBoundingClientRect().right > innerWidth + 1)
    .map((it) => it.textContent)"""


def look(screen, title, themes=("dark", "light")):
    """A screen cannot be scrolled, so all of the scene must be on it."""
    for theme in themes:
        screen.evaluate(_THEME, theme)
        audit(screen, f"{title}-{theme}")
    assert screen.evaluate(SPILT) == [], title
