"""How soon a full screenful of crops is on a judge's screen, over loopback."""

import shutil
from statistics import median

from tests.display.pages.browser import Devices, chromium
from tests.display.pages.venue import Venue

_PRESS = """async (button) => {
    const start = performance.now();
    const frame = () => new Promise(requestAnimationFrame);
    button.click();
    while (!document.querySelector(".tile img")) await frame();
    const crops = [...document.querySelectorAll(".tile img")];
    await Promise.all(crops.map((it) => it.decode()));
    await frame();
    return [performance.now() - start, crops.length];
}"""


def time_to_show(folder, key, tries=15):
    with chromium(shutil.which("chromium")) as browser, Venue(folder, Devices(browser)) as venue:
        page, found = venue.visit(f"/marking?round={key}#{_token(venue)}"), []
        for _ in range(tries):
            found.append(page.get_by_role("button", name="Judge crops").evaluate(_PRESS))
            page.keyboard.press("Escape")
        venue.devices.close()
    times = [ms for ms, _ in found]
    return f"{found[0][1]} crops shown in {median(times):.0f} ms (median), {max(times):.0f} at most"


def _token(venue):
    return venue.run(venue.server.grant("director", "Director", ())).token
