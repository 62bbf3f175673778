"""What must hold of every page in every state."""

import os
from functools import cache
from pathlib import Path

_AXE = Path(__file__).resolve().parents[3] / "node_modules" / "axe-core" / "axe.min.js"
_RUN = "() => axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)"
_WIDER_BY = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


@cache
def _axe():
    return _AXE.read_text("utf-8")


def audit(page, name):
    """No serious finding from axe-core, and no sideways scroll.

    With HALL_SHOTS set to a folder, the page is also saved there as NAME.png, to be looked at.
    """
    if folder := os.environ.get("HALL_SHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(_axe())  # The pages' security policy would refuse a script tag.
    serious = [
        (rule["id"], node["target"], node["failureSummary"])
        for rule in page.evaluate(_RUN)
        for node in rule["nodes"]
        if rule["impact"] in ("serious", "critical")
    ]
    assert serious == [], name
    assert page.evaluate(_WIDER_BY) <= 0, f"{name} scrolls sideways"
