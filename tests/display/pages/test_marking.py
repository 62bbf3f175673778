import pytest
from playwright.sync_api import expect

from tests.display.pages.browser import Devices
from tests.display.pages.venue import Venue, button, region
from tests.hall.stacks.booklets import Booklets
from tests.hall.stacks.paper import save_stack, scanned


@pytest.fixture
def hall(browser, tmp_path):
    event, devices = Booklets(tmp_path / "event"), Devices(browser)
    with Venue(event.folder, devices) as venue:
        yield event, venue
        errors = devices.errors
        devices.close()
    assert errors == []


def at(venue, path, role):
    token = venue.run(venue.server.grant(role, f"{role} at {path[1:]}")).token
    return venue.visit(f"{path}#{token}")


def test_a_round_is_marked_from_scans_and_by_eye_and_finalised(hall, tmp_path):
    event, venue = hall
    sheet = event.booklet.sheets(1)[0]
    spoilt = event.solved(event.booklet.sheets(2)[0], 4)
    spoilt.image[-230:, 500:820] = 90
    pages = event.solved(sheet, 2, event.one_short(sheet)), spoilt
    save_stack(tmp_path / "stack.pdf", map(scanned, pages))
    venue.command("start_round", round="1")
    judge = at(venue, "/marking", "judge")
    judge.get_by_label("Add scans").set_input_files(tmp_path / "stack.pdf")
    expect(region(judge, "Stacks")).to_contain_text("stack.pdf: 1 read, 1 unknown")
    expect(judge.get_by_text("Sealed", exact=True)).to_be_visible()
    statuses = judge.evaluate(
        """async () => {
            const { request } = await import("/pages/wire/access.js");
            const paths = ["papers/1", "papers/1/page", "papers/2/page", "papers/1/overlay.svg",
                "marking/answer?round=1&entrant=1&item=1", "marking/puzzles/1/solution.svg"];
            return Promise.all(paths.map((it) => request(`/api/${it}`).catch((no) => no.status)));
        }"""
    )
    assert statuses == [403] * 6
    venue.devices.expect_errors("403")
    venue.skip(30 * 60_000)
    venue.command("record_absence", round="1", entrant=4)

    button(judge, "Unknown page 2").click()
    button(judge, "Identify").click()
    judge.get_by_label("Whose").select_option("2")
    judge.get_by_role("dialog").get_by_label("Puzzle").select_option("1")
    button(judge, "File it").click()
    expect(button(judge, "Competitor 2, 1: doubtful")).to_be_visible()
    button(judge, "Competitor 1, 1: doubtful").click()
    expect(region(judge, "The answer")).to_contain_text("1 mark from right")
    expect(judge.get_by_alt_text("The solution", exact=True)).to_be_visible()
    judge.get_by_role("button", name="Propose minor").click()
    expect(judge.get_by_alt_text("The photo")).to_be_visible()
    judge.wait_for_timeout(400)
    judge.keyboard.press("c")
    expect(region(judge, "Booklets")).to_be_visible()

    typist = at(venue, "/entry", "judge")
    typist.get_by_label("Number").focus()
    typist.keyboard.type("1\n 11\n2\n.10\n3\n1011\n")
    expect(region(typist, "Booklet")).to_contain_text("4 keys for 3 puzzles")
    typist.keyboard.press("Backspace")
    typist.keyboard.press("Enter")
    expect(typist.get_by_role("status")).to_have_text("Saved Competitor 3, 70 points.")

    director = at(venue, "/marking", "director")
    button(director, "Competitor 1, 1: proposed as minor").click()
    director.get_by_role("button", name="Confirm as minor").click()
    button(director, "Finalise").click()
    expect(button(director, "Reopen")).to_be_visible()
    scripts = venue.state.rounds["1"].scripts
    assert [[scripts[who].marks[item] for item in (1, 2, 3)] for who in (1, 2, 3)] == [
        ["minor", "right", "right"],
        ["right", "right", "wrong"],
        ["right", "wrong", "right"],
    ]
    assert list((event.folder / "inbox").iterdir()) == []


def test_a_finish_time_is_typed_as_the_cover_gives_it(hall):
    _, venue = hall
    venue.command("start_round", round="1")
    venue.skip(30 * 60_000)
    typist = at(venue, "/entry", "judge")
    typist.get_by_label("Number").focus()
    typist.keyboard.type("1\n111t2:30\n")
    expect(typist.get_by_role("status")).to_contain_text("marks and time")
    round_ = venue.state.rounds["1"]
    assert round_.length_ms - round_.scripts[1].finished_ms == 150_000
