import re

import pytest
from playwright.sync_api import expect

from hall.log import readings
from hall.log.pictures import Pictures
from judge.engine.actors import SERVER
from judge.marking.pages import FilePage, Found
from judge.verdicts.findings import Finding
from scanner.simulation import OfficeScanner, photograph, print_page
from scanner.simulation.faults import Faults
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.states import LONG_NAME, by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.venue import Venue, button, region
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import back_of, save_stack, scanned


@pytest.fixture
def hall(browser, tmp_path):
    event, devices = Booklets(tmp_path / "event"), Devices(browser)
    roster = event.folder / "roster.csv"
    roster.write_text(roster.read_text("utf-8").replace("Competitor 2", LONG_NAME), "utf-8")
    with Venue(event.folder, devices) as venue:
        yield event, venue
        errors = devices.errors
        devices.close()
    assert errors == []


def decide(judge, key):
    judge.clock.run_for(400)  # A key pressed sooner is taken as meant for the answer before.
    judge.keyboard.press(key)


def test_a_round_is_marked_from_scans_and_by_eye_and_finalised(hall, tmp_path):
    event, venue = hall
    sheet = event.booklet.sheets(1)[0]
    spoilt = event.solved(event.booklet.sheets(2)[0], 4)
    spoilt.image[80:240, 980:1140] = 90
    pages = event.solved(sheet, 2, event.one_short(sheet)), spoilt
    save_stack(tmp_path / "stack.pdf", map(scanned, pages))
    venue.command("start", round="1")
    judge = on_wifi(venue, "/marking", "judge")
    expect(judge.get_by_text("Sealed", exact=True)).to_be_visible()
    survey(judge, "marking-empty")
    judge.get_by_label("Add scans").set_input_files(tmp_path / "stack.pdf")
    expect(region(judge, "Stacks")).to_contain_text("stack.pdf: 1 read, 1 unknown")
    statuses = judge.evaluate(
        """async () => {
            const { request } = await import("/pages/wire/access.js");
            const paths = ["scans/1", "scans/1/photo", "scans/2/photo", "scans/1/overlay.svg",
                "marking/answer?round=1&entrant=1&item=1", "puzzles/1/solution.svg"];
            return Promise.all(paths.map((it) => request(`/api/${it}`).catch((no) => no.status)));
        }"""
    )
    assert statuses == [403] * 6
    venue.devices.expect_errors("403")
    finished = {}
    judge.on("request", lambda request: finished.update({request.url: False}))
    judge.on("requestfinished", lambda request: finished.update({request.url: True}))
    venue.skip(30 * 60_000)
    venue.command("note_conduct", round="1", entrant=4, conduct="absent")

    by_keyboard(button(judge, "Undo"))
    by_keyboard(judge.get_by_role("row", name="4 Competitor 4").get_by_text("Mark absent"))
    expect(button(judge, "Undo")).to_be_visible()
    survey(judge, "marking-busy")
    by_keyboard(button(judge, "Unknown page 2"))
    by_keyboard(button(judge, "Set aside"))
    by_keyboard(button(judge, "Bring back"))
    by_keyboard(button(judge, "Identify"))
    judge.get_by_label("Whose").select_option("2")
    judge.get_by_role("dialog").get_by_label("1. ").check()
    survey(judge, "marking-identify")
    by_keyboard(button(judge, "File it"))
    expect(button(judge, f"{LONG_NAME}, puzzle 1 doubtful")).to_be_visible()
    by_keyboard(button(judge, "Competitor 1, puzzle 1: doubtful"))
    bench = region(judge, "The answer")
    expect(bench).to_contain_text("1 mark from right")
    expect(judge.get_by_alt_text("The solution", exact=True)).to_be_visible()
    expect(judge.get_by_alt_text("r1c3 on the sheet")).to_be_visible()
    survey(judge, "marking-bench")

    # The next answer is at hand: it shows though nothing more can be fetched.
    for end in ("entrant=2&item=1", "/api/scans/2/photo"):
        while not any(done and url.endswith(end) for url, done in finished.items()):
            judge.wait_for_event("requestfinished")
    held = []
    judge.route(re.compile("/api/(marking|scans)"), lambda route: held.append(route))
    decide(judge, "x")
    expect(bench).to_contain_text(LONG_NAME)
    expect(judge.get_by_alt_text("The photo")).to_be_visible()
    judge.unroute_all()
    survey(judge, "marking-photo")
    judge.keyboard.press("u")
    expect(bench).to_contain_text("1 mark from right")
    assert 1 not in venue.state.rounds["1"].booklets[1].marks
    judge.get_by_role("button", name="Propose minor").dblclick(delay=100)
    expect(bench).to_contain_text(LONG_NAME)
    decide(judge, "c")
    expect(region(judge, "Booklets")).to_be_visible()

    typist = on_wifi(venue, "/entry", "judge")
    expect(typist.get_by_label("Number")).to_be_focused()
    survey(typist, "entry-empty")
    typist.keyboard.type("1\n 11\n2\n.1")
    survey(typist, "entry-busy")
    typist.keyboard.type("0\n3\n1011\n")
    expect(region(typist, "Booklet")).to_contain_text("4 keys for 3 puzzles")
    typist.keyboard.press("Backspace")
    typist.keyboard.press("Enter")
    expect(typist.get_by_role("status")).to_have_text("Saved the marks of Competitor 3: 70 points.")

    director = on_wifi(venue, "/marking", "director")
    button(director, "Competitor 1, puzzle 1 proposed as minor").click()
    director.get_by_role("button", name="Confirm as minor").click()
    button(director, "Finalise").dblclick(delay=100)
    expect(button(director, "Reopen")).to_be_visible()
    survey(director, "marking-finished")
    expect(typist.get_by_role("heading", name="Finalised")).to_be_visible()
    survey(typist, "entry-finished")
    booklets = venue.state.rounds["1"].booklets
    assert [[booklets[who].outcome(item) for item in (1, 2, 3)] for who in (1, 2, 3)] == [
        ["minor", "right", "right"],
        ["right", "right", "wrong"],
        ["right", "wrong", "right"],
    ]
    director.get_by_role("link", name="Queries").click()
    button(director, "Trace a score").click()
    button(director, "Open").click()
    director.get_by_role("button", name="1. Sudoku").click()
    puzzle = director.get_by_alt_text("The original scan")
    expect(puzzle).to_be_in_viewport(ratio=1)
    assert puzzle.evaluate("(it) => it.naturalWidth / it.naturalHeight") == pytest.approx(1, 0.05)
    audit(director, "queries-scanned")
    assert list((event.folder / "inbox").iterdir()) == []
    lose_the_server(venue, marking=judge)


def test_a_finish_time_is_typed_as_the_cover_gives_it(hall):
    _, venue = hall
    venue.command("start", round="1")
    venue.skip(30 * 60_000)
    typist = on_wifi(venue, "/entry", "judge")
    typist.get_by_label("Number").focus()
    typist.keyboard.type("1\n111t2:30\n")
    expect(typist.get_by_role("status")).to_have_text(
        "Saved the marks of Competitor 1: 100 points. Saved the time of Competitor 1: 2:30 left."
    )
    round_ = venue.state.rounds["1"]
    assert round_.length_ms - round_.booklets[1].finished_ms == 150_000

    typist.get_by_label("Number").fill("3")  # As on a phone, which has no keys for the marks.
    for name in ("Open", "Right", "Right", "Back", "Wrong", "Right"):
        typist.get_by_role("button", name=name).click()
    lose_the_server(venue, entry=typist)
    typist.get_by_role("button", name="Save").click()
    expect(typist.get_by_role("status")).to_have_text("1 not sent yet…")
    venue.run(venue.wifi.mend())
    expect(typist.get_by_role("status")).to_have_text("Saved the marks of Competitor 3: 70 points.")


def test_parts_blanks_and_scores_are_typed_and_judged(hall):
    _, venue = hall
    venue.command("set_round", round="1", settings={"wrong_points": 5})
    puzzle = venue.state.rounds["1"].plan.items[2].puzzle
    venue.command("set_parts", at="rounds.1", puzzle=puzzle, parts={"count": 5, "each": 6})
    venue.command("start", round="1")
    venue.skip(30 * 60_000)
    page = on_wifi(venue, "/entry", "judge", PHONE)
    page.get_by_label("Number").focus()
    page.keyboard.type("1\n0b0")
    page.get_by_label("How many of the 5 parts").fill("3")
    audit(page, "entry-parts")
    by_keyboard(page.get_by_role("dialog").get_by_role("button", name="Save"))
    expect(page.get_by_text("18 points typed")).to_be_visible()
    audit(page, "entry-scored")
    page.locator("#grid").press("Enter")
    expect(page.get_by_role("status")).to_have_text("Saved the marks of Competitor 1: 13 points.")
    page.keyboard.type("3\nw")
    page.get_by_label("Points for the puzzles").fill("110")
    by_keyboard(page.get_by_role("dialog").get_by_role("button", name="Save"))
    by_keyboard(button(page, "Give 110"))
    expect(page.get_by_role("status")).to_have_text("Saved the score of Competitor 3: 110.")

    judge = on_wifi(venue, "/marking", "judge")
    expect(judge.get_by_text("scored as a whole: 110")).to_be_visible()
    audit(judge, "marking-totals")
    by_keyboard(button(judge, "Competitor 4, puzzle 3: missing"))
    by_keyboard(judge.get_by_role("button", name="Count the parts"))
    judge.get_by_label("How many of the 5 parts").fill("4")
    by_keyboard(button(judge, "Save"))
    expect(button(judge, "Competitor 4, puzzle 3: wrong")).to_be_visible()
    assert venue.state.rounds["1"].booklets[4].marks[3].solved == 4


def test_entry_by_eye_says_exactly_what_was_kept(hall):
    _, venue = hall
    venue.command("start", round="1")
    venue.skip(30 * 60_000)
    venue.command("decide_mark", round="1", entrant=4, item=1, mark="wrong")
    venue.devices.expect_errors("409")
    typist = on_wifi(venue, "/entry", "judge", PHONE)
    typist.set_viewport_size({"width": 360, "height": 420})
    saved, warnings = typist.get_by_role("status"), typist.locator(".warnings .notice")
    typist.get_by_label("Number").focus()
    typist.keyboard.type("1\n111t45:00\n")
    expect(warnings).to_contain_text("Not saved: the time of Competitor 1. 45:00 is impossible")
    expect(saved).to_have_text("Saved the marks of Competitor 1: 100 points.")
    button(typist, "Open it as typed").click()
    expect(typist.get_by_label("Time left")).to_have_value("45:00")
    typist.get_by_label("Time left").fill("29:00")
    typist.keyboard.press("Enter")
    expect(warnings).to_contain_text("29:00 left, does not count yet, since that is very quick")
    expect(saved).to_be_empty()

    typist.keyboard.type("1\n.0.\n")
    expect(saved).to_have_text("Saved the marks of Competitor 1: 70 points.")
    typist.keyboard.type("4\n111t5:00\n")
    expect(warnings.last).to_contain_text("Not saved: the marks of Competitor 4. The test has")
    expect(saved).to_have_text("Saved the time of Competitor 4: 5:00 left.")

    typist.keyboard.type("2\nt3:00")
    typist.get_by_label("Number").fill("3")
    typist.keyboard.type("\n11")
    expect(typist.get_by_role("button", name="Wrong")).to_be_in_viewport()
    expect(typist.locator(".boxes [aria-current]")).to_be_in_viewport()
    typist.keyboard.type(".\n")
    expect(saved).to_contain_text("50 points so far. There is no mark yet for puzzle 3.")
    assert venue.state.rounds["1"].booklet(3).finished_ms is None

    typist.get_by_label("Second entry").check()
    expect(typist.get_by_text("Still to enter a second time: 1, 3.")).to_be_visible()
    typist.keyboard.type("1\n001\n")
    expect(warnings.last).to_contain_text("50 points so far. The entries differ on puzzle 1.")
    survey(typist, "entry-warnings")


def test_a_judge_sees_the_back_the_notation_and_advice(hall, tmp_path):
    event, venue = hall
    front = print_page(event.booklet.sheets(1)[0])
    dirty = OfficeScanner(faults=Faults(streaks=1))
    pages = [photograph(front, 3, dirty).encoded(), back_of(front, drawn=True)]
    save_stack(tmp_path / "stack.pdf", pages)
    venue.command("start", round="1")
    venue.skip(30 * 60_000)
    judge = on_wifi(venue, "/marking", "judge")
    judge.get_by_label("Add scans").set_input_files(tmp_path / "stack.pdf")
    expect(region(judge, "Stacks").get_by_text("clean the scanner's glass")).to_have_count(1)

    button(judge, "Competitor 1, puzzle 1 doubtful").click()
    expect(judge.get_by_alt_text("A page beside the sheet")).to_be_visible()
    survey(judge, "marking-back")

    finding = Finding(verdict="correct", notation="crosses are shaded")
    pictures = Pictures(event.folder / "pictures")
    found = Found(readings.keep(pictures, readings.Stored(findings=(finding,))), 1, 2, ("correct",))

    async def file():
        venue.server._live.execute(FilePage(picture=pictures.put(pages[0]), found=(found,)), SERVER)

    venue.run(file())
    judge.keyboard.press("Escape")
    judge.clock.run_for(3000)
    button(judge, f"{LONG_NAME}, puzzle 1: right").click()
    expect(region(judge, "The answer")).to_contain_text("Notation read: crosses are shaded")
    survey(judge, "marking-notation")
