"""Presses every button of every staff page, in an event that is in full swing.

Whatever a page sends is refused inside the browser, so the event stays as it is.
"""

import re

import pytest
from playwright.sync_api import expect

from hall.folder.event import open_event
from hall.paper.booklets import drafting
from judge.engine.actors import SERVER
from judge.people.entrants import FIRST_TEAM
from tests.display.pages.browser import HOST, LAPTOP, Devices
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import Venue
from tests.hall.paper.booklets.test_drafting import typeset
from tests.hall.server.returned import EVENT, NAMES, file_readings, to_finalise, write_event

MORE = """
[rounds.2]
name = "Sprint"
minutes = 30
puzzles = [{ source = "2.toml", points = 10 }]
[rounds.3]
name = "Classics"
minutes = 30
puzzles = [{ source = "3.toml", points = 10 }]
[heats.final]
name = "Final"
puzzles = ["4.toml"]
reserves = ["5.toml"]
finishers = 1
minute_s = 60
countdown_s = 0
late_tap_s = 5
outage_s = 60
[playoff]
format = "heat"
qualifiers = 4
spread_s = 0
minute_s = 60
countdown_s = 0
late_tap_s = 5
outage_s = 60
[playoff.heats.last]
name = "Last"
puzzles = ["6.toml"]
"""
CAUSE = "the test says no"

# Once it is held, no time passes for a page, so two taps are quick however slow the machine is.
_PREPARE = f"""{{
const probe = (window.probe = {{ presses: 0, writes: 0, fetching: 0, timers: new Map() }});
const [later, cancel, get] = [setTimeout, clearTimeout, fetch];
let id = 0;
probe.hold = async () => {{
  while (probe.fetching || document.querySelector("[data-settling]")) await probe.rest();
  const at = performance.now();
  performance.now = () => at;
  window.setTimeout = (act, ms) => (probe.timers.set(--id, [act, ms]), id);
  window.clearTimeout = (timer) => probe.timers.delete(timer) || cancel(timer);
}};
// As after a pause: the last press was elsewhere, and what had moved has settled.
probe.afresh = () => {{
  const far = document.body.appendChild(document.createElement("button"));
  far.dispatchEvent(new MouseEvent("click", {{ detail: 1, clientX: -99 }}));
  far.remove();
  for (const [timer, [act, ms]] of [...probe.timers]) {{
    if (ms < 501 && probe.timers.delete(timer)) act();
  }}
  probe.presses = 0;
}};
probe.rest = () => new Promise((done) => requestAnimationFrame(() => later(done)));
window.fetch = (path, options) => {{
  if ((options?.method ?? "GET") === "GET") {{
    probe.fetching++;
    const answer = get(path, options).then(async (it) => new Response(await it.blob(), it));
    answer.finally(() => probe.rest().then(() => probe.fetching--)).catch(() => {{}});
    return answer;
  }}
  probe.writes++;
  return Promise.resolve(Response.json({{ error: "{CAUSE}" }}, {{ status: 409 }}));
}};
addEventListener("click", ({{ target, isTrusted }}) => {{
  if (isTrusted && target.closest("button, a, .choice, .ticked")) probe.presses++;
}});
}}"""
# Ways back come last, so that what was opened is walked first. Rows that are alike count as one.
_NEXT = """() => {
  probe.seen ??= new Set();
  const name = (it) => (it.ariaLabel ?? it.textContent).replace(/North|South|[\\d:]+/g, "");
  const fresh = [...document.querySelectorAll(".page button:enabled:not([data-repeats])")].filter(
    (it) => it.checkVisibility() && !it.closest(".troubles") && !probe.seen.has(name(it)),
  );
  const next = fresh.findLast((it) => !/^(Back|All) /.test(name(it))) ?? fresh[0];
  if (!next) return null;
  probe.seen.add(name(next));
  probe.next = next;
  next.scrollIntoView({ block: "center", inline: "center" });
  probe.afresh();
  const { x, y, width, height } = next.getBoundingClientRect();
  return [name(next).trim(), x + width / 2, y + height / 2];
}"""
_SWAP = """async () => {
  const { steadily } = await import("/pages/parts/steady.js");
  scrollTo(0, 0);
  const [aimed, other] = document.querySelectorAll(".page :is(a[href], button)");
  const [to, from] = [aimed, other].map((it) => it.getBoundingClientRect());
  const across = to.x + to.width / 2 - from.x - from.width / 2;
  const down = to.y + to.height / 2 - from.y - from.height / 2;
  probe.afresh();
  steadily(() => {
    aimed.style.visibility = "hidden";
    other.style.translate = `${across}px ${down}px`;
  });
  return [to.x + to.width / 2, to.y + to.height / 2];
}"""
_FILL = """async () => {
  probe.next.click();
  await probe.rest();
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return null;
  for (const it of dialog.querySelectorAll("input:not([readonly]), textarea, select")) {
    if (it.type === "file") continue;
    if (it.type === "radio") it.checked = true;
    else if (it.type === "checkbox") it.checked = it.name !== "remove";
    else if (it.options) it.selectedIndex = it.length - 1;
    else if (!it.value || it.type === "text") it.value = "1";
  }
  const typed = [...new FormData(dialog.firstChild)];
  probe.writes = 0;
  if (!typed.length || !dialog.firstChild.checkValidity()) return null;
  const closed = new Promise((done) => dialog.addEventListener("close", done));
  dialog.firstChild.requestSubmit();
  return closed.then(probe.rest).then(() => (probe.writes ? typed : null));
}"""
_TYPED = "(dialog) => [...new FormData(dialog.firstChild)]"
_CLOSE = """async () => {
  for (let open; (open = document.querySelector("dialog")); await probe.rest()) open.close();
  document.querySelector(".troubles button")?.click();
  do {
    await probe.rest();
    document.dispatchEvent(new Event("visibilitychange"));
  } while (probe.fetching);
}"""

PAGES = {
    "/director": "Ruling",
    "/setup": "Sprint",
    "/booklet?at=rounds.4": "Solutions, page",
    "/people": "Add a team",
    "/rounds": "Type a time",
    "/marking?round=2": "Mark absent",
    "/entry?round=2": "Still to enter",
    "/queries": "Trace a score",
    "/standings?staff": "Tie-breaks",
    "/playoffs": "Qualifying",
    "/judge": "Incorrect",
    "/proctor": "Hand raised",
    "/captain": "Open a booklet",
}
"""With words that show that each has loaded."""


@pytest.fixture(scope="module")
def hall(browser, tmp_path_factory):
    folder, devices = write_event(tmp_path_factory.mktemp("event")), Devices(browser)
    (folder / "event.toml").write_text(EVENT + MORE, "utf-8")
    for number in range(2, 7):
        (folder / f"{number}.toml").write_text(easy(f"Sudoku {number}"), "utf-8")
    pdfs = typeset(folder / "own.pdf"), typeset(folder / "solved.pdf", solved=True)
    with open_event(folder) as ledger:
        ledger.execute(drafting.add(folder, ledger.state, "rounds.4", *pdfs).command, SERVER)
    with Venue(folder, devices) as venue:
        for key in "12":
            venue.command("start", round=key)
            venue.command("end", round=key)
        venue.run(file_readings(venue.server, folder))
        for kind, fields in to_finalise():
            venue.command(kind, **fields)
        venue.command("return_booklets", round="1")
        venue.command("raise_query", round="1", entrant=1, item=1, text="It is right")
        venue.command("start", round="3")
        venue.start()
        venue.skip(20_000)
        venue.hand_in(min(NAMES))
        yield venue
        devices.close()
    assert devices.errors == []


def pages(hall):
    director = hall.run(hall.server.grant("director", "Director")).token
    captain = hall.run(hall.server.grant("captain", "Captain", team=FIRST_TEAM)).token
    page = hall.devices.open("about:blank", LAPTOP, _PREPARE)
    for path, words in PAGES.items():
        token = captain if path == "/captain" else director
        page.goto(f"http://{HOST}:{hall.server.port}{path}#{token}")
        expect(page.get_by_text(words).first).to_be_visible()
        page.evaluate("probe.hold()")
        yield path, page
    page.close()


def buttons(page):
    """Each with its name and its middle."""
    while True:
        page.evaluate(_CLOSE)
        found = page.evaluate(_NEXT)
        if not found:
            return
        yield found


def test_a_press_counts_once_and_only_for_what_it_was_aimed_at(hall):
    pressed = 0
    for path, page in pages(hall):
        for name, x, y in buttons(page):
            for _ in range(2):  # As two taps, which no browser calls a double click.
                page.mouse.click(x, y)
                page.evaluate("probe.rest()")
            presses = page.evaluate("probe.presses")
            assert presses < 2, f"{path}: {name}"
            pressed += presses  # A picture that has just come may have moved it away.
        page.mouse.click(*page.evaluate(_SWAP))
        assert page.evaluate("probe.presses") == 0, path
        expect(page.get_by_text("That press did not count")).to_be_visible()
    assert pressed > 60


def test_a_refused_dialog_comes_back_as_it_was_left(hall):
    refused = set()
    for path, page in pages(hall):
        dialog = page.locator("dialog[open]")
        for name, _, _ in buttons(page):
            if typed := page.evaluate(_FILL):
                expect(dialog, f"{path}: {name}").to_contain_text(re.compile(CAUSE, re.I))
                assert dialog.evaluate(_TYPED) == typed, f"{path}: {name}"
                refused.add(name)
    assert refused >= {"Add a team", "Type a time", "Uphold", "Tie-breaks", "Query this puzzle"}
