import csv
import io
import json
import zipfile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from hall.cli.export import command as export
from hall.folder.event import for_printing
from hall.paper.printing.rounds import RoundBooklet
from judge.marking.settling import standing
from scanner.simulation import print_page
from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.states import on_wifi, survey
from tests.display.pages.venue import Venue, button, region
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import save_stack, scanned
from tests.judge.puzzles.genres.test_answer_key import png

_FOLD = '{ source = "fold.toml", points = 30 }'


@pytest.fixture
def marked(browser, tmp_path):
    """Sudokus that are right, one short (twice) and hardly begun, and a puzzle marked by eye."""
    event, devices = Booklets(tmp_path / "event"), Devices(browser)
    (event.folder / "key.png").write_bytes(png())
    (event.folder / "fold.toml").write_text('title = "Fold"\npicture = "key.png"', "utf-8")
    settings = event.folder / "event.toml"
    old = '{ source = "doppelgangers.toml", points = [30, 50] }'
    settings.write_text(settings.read_text("utf-8").replace(old, _FOLD), "utf-8")
    state = for_printing(event.folder)
    sheets = {n: RoundBooklet(state, state.rounds["1"]).sheets(n) for n in range(1, 5)}
    short = event.one_short(sheets[2][0])
    begun = {"number": dict([*short["number"].items()][:40])}
    answers = enumerate((None, short, short, begun), 1)
    pages = [event.solved(sheets[n][0], n, answer) for n, answer in answers]
    for n in range(1, 5):
        pages.append(page := print_page(sheets[n][1]))
        x, y = (round(at + page.cell) for at in page.origin)
        if n < 4:
            top = y + 7 * n + (300 if n == 3 else 0)
            page.image[top : top + 4, x : x + 200] = page.image[top : top + 150, x : x + 4] = 110
    save_stack(tmp_path / "stack.pdf", (scanned(it, seed) for seed, it in enumerate(pages)))
    with Venue(event.folder, devices) as venue:
        venue.command("start", round="1")
        venue.skip(20 * 60_000)
        venue.command("declare_finished", round="1", entrant=2)
        venue.skip(10 * 60_000)
        judge = on_wifi(venue, "/marking", "judge")
        judge.get_by_label("Add scans").set_input_files(tmp_path / "stack.pdf")
        expect(region(judge, "Stacks")).to_contain_text("8 read", timeout=60_000)
        yield venue, judge, event.folder
        errors = devices.errors
        devices.close()
    assert errors == []


def confirm(page):
    page.clock.run_for(600)  # A press that comes sooner was meant for the screenful before.
    with page.expect_response("**/api/marking/screenful"):
        page.keyboard.press("Enter")


def test_two_judges_settle_a_round_by_crops_thumbnails_and_spot_checks(marked):
    venue, one, folder = marked
    round_ = venue.state.rounds["1"]

    def stands(item):
        return [standing(round_, round_.booklet(n), item) for n in range(1, 5)]

    assert stands(1) == ["right", "doubtful", "doubtful", "wrong"]
    assert stands(2) == ["doubtful", "doubtful", "doubtful", "wrong"]
    other = on_wifi(venue, "/marking?round=1", "judge", PHONE)
    survey(one, "screenfuls-waiting")
    one.get_by_role("button", name="Judge crops").click()
    expect(one.locator(".tile")).to_have_count(3)
    other.get_by_role("button", name="Judge crops").tap()
    expect(other.get_by_text("Other judges have the rest.")).to_be_visible()

    confirm(one)  # Without looking.
    expect(one.get_by_text("Nothing on that screenful counted")).to_be_visible()
    assert stands(1)[1:3] == ["doubtful", "doubtful"]
    with one.expect_response("**/api/marking/seat"):
        one.clock.run_for(85_000)  # And walks away.
    expect(one.get_by_text("Put away")).to_be_visible()

    button(other, "Go on").tap()
    tiles = other.locator(".tile")
    expect(tiles).to_have_count(3)
    minor = other.get_by_role("button", name="Minor mistake")
    offered = []
    for place in range(3):
        tiles.nth(place).tap()
        expect(tiles.nth(place)).to_contain_text("wrong")
        offered.append(minor.is_enabled())
        if offered[-1]:
            other.keyboard.press("m")
    assert offered.count(True) == 1
    survey(other, "screenfuls-crops")
    other.keyboard.press("o")
    expect(region(other, "The answer")).to_be_visible()
    other.keyboard.press("Escape")
    expect(tiles.filter(has_text="wrong")).to_have_count(2)
    confirm(other)
    assert stands(1)[1:3] == ["minor_proposed", "wrong"]
    expect(other.get_by_role("button", name="Undo the last screenful")).to_be_visible()

    one.keyboard.press("Escape")
    one.get_by_role("button", name="Judge thumbnails").click()
    alike = one.get_by_role("group", name="These look alike")
    expect(alike.locator(".tile img")).to_have_count(2)
    expect(one.locator(".tile img")).to_have_count(3)
    expect(one.get_by_alt_text("The solution")).to_be_visible()
    button(alike, "All right").click()
    one.locator(".tile").last.dblclick()
    survey(one, "screenfuls-wall")
    one.locator(".groups").evaluate("(it) => { it.scrollTop = it.scrollHeight; it.focus(); }")
    confirm(one)
    assert stands(2) == ["right", "right", "wrong", "wrong"]
    expect(one.get_by_role("button", name="Undo the last screenful")).to_be_visible()
    one.keyboard.press("u")
    expect(one.locator(".tile img")).to_have_count(3)
    assert stands(2)[0] == "doubtful"

    other.keyboard.press("Escape")
    other.get_by_role("button", name="Glance at its zeros").click()
    expect(other.locator(".tile img")).to_have_count(1)
    other.keyboard.press(" ")
    confirm(other)
    assert stands(1)[3] == "doubtful"

    director = on_wifi(venue, "/marking", "director")
    venue.command("decide_mark", round="1", entrant=1, item=1, mark="wrong")
    director.locator(".trust summary").click()
    row = director.get_by_role("row", name="1. ").last
    expect(row.locator(".badge")).to_have_text("1")
    survey(director, "screenfuls-trust")

    written = CliRunner().invoke(export, [str(folder), "--crops", "--json"]).stdout
    with zipfile.ZipFile(json.loads(written)["files"][0]) as archive:
        rows = list(csv.DictReader(io.StringIO(archive.read("labels.csv").decode())))
        assert sorted(archive.namelist()) == sorted({"labels.csv", *(it["file"] for it in rows)})
    assert sorted((it["writer"], it["kind"], it["holds_it"]) for it in rows) == [
        ("1", "number", "0"),
        ("2", "number", "0"),
    ]
