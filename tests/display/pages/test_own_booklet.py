"""An organiser's own PDF and its solutions, through the pages alone."""

import json
import re

import pytest
from playwright.sync_api import expect

from hall.paper.booklets.drafting import drafts_of
from judge.puzzles.formats import parse
from scanner.pictures import load_picture
from scanner.reading.corner_marks import find_pages
from scanner.simulation import Writer, fill, photograph
from scanner.simulation.printing import placed
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE
from tests.display.pages.test_setup import blank, downloaded, pick, save  # noqa: F401
from tests.display.pages.venue import button, region
from tests.hall.paper.booklets.test_drafting import typeset

_DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, it] of files) dataTransfer.items.add(new File([new Uint8Array(it)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
LONG = 120_000


@pytest.fixture
def setup(blank):  # noqa: F811
    page = blank.sign_in("director")
    page.get_by_role("link", name="Set up the event").click()
    pick(page, "Import a roster…", "people.csv", "Name\nCompetitor 1\n")
    page.get_by_role("button", name=re.compile("^Apply")).click()
    button(page, "OK").click()
    return blank, page


def pick_pdfs(page, label, *paths):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    chooser.value.set_files(paths)


def drafts(venue):
    return {it.puzzle: it for it in drafts_of(venue.state, next(iter(venue.state.booklets)))}


def solved_scan(state, pdf, page, solutions):
    image = load_picture(pdf, page, side=1900)
    for stamp in find_pages(image)[0].stamps:
        puzzle = parse(state.puzzles[stamp.code.puzzle].text, "").puzzle
        digits = solutions[stamp.code.puzzle - 1]
        sites = puzzle.layers["number"].sites
        answer = {"number": {(r, c): int(digits[puzzle.rows * r + c]) for r, c in sites}}
        writer = Writer.random(3, tool="pencil", form="american", notes=frozenset())
        image = fill(placed(image, stamp.placement), puzzle.template(), answer, writer, 3).image
    return photograph(placed(image, stamp.placement), page, "steady").encoded()


def test_two_files_take_an_empty_event_to_marked_scans(setup, shared_data, tmp_path):
    (venue, page), case = setup, shared_data.parent / "cases" / "own-pdf"
    truth = [json.loads(it) for it in (case / "grids.jsonl").read_text("utf-8").splitlines()]
    files = [[it, [*(case / it).read_bytes()]] for it in ("solutions.pdf", "booklet.pdf")]
    page.evaluate(_DROP, files)
    page.get_by_role("dialog").get_by_label("Name").fill("Runde 1")
    audit(page, "booklet-dropped")
    button(page, "Read it").click()
    expect(page.get_by_text("Found 10 puzzles, worth 425 points, and 10 keys.")).to_be_visible(
        timeout=LONG
    )
    for draft, grid in zip(drafts(venue).values(), truth, strict=True):
        side = grid["rows"]
        assert (draft.page + 1, draft.points) == (grid["page"], grid["points"])
        assert draft.size == (side, side) and grid["name"] in draft.title
        assert draft.grid.box == pytest.approx(grid["grid_mm"], abs=0.5)
        (layer,) = draft.layers
        digits = dict(draft.grid.texts) | dict(layer.marks)
        assert "".join(str(digits[cell]) for cell in sorted(digits)) == grid["solution"]

    page.get_by_role("link", name="Check it").click()
    bench = region(page, "Puzzle")
    for number, grid in enumerate(truth, 1):
        expect(bench.get_by_role("heading")).to_contain_text(f"{number}. {grid['name']}")
        expect(button(bench, "Confirm the key")).to_be_enabled()
        assert bench.get_by_role("img", name="The solution").is_visible()
        if number == 3:
            audit(page, "booklet-key")
        page.keyboard.press("Enter")
    page.get_by_role("link", name="On to printing").click()
    assert all(it.confirmed for it in drafts(venue).values())

    pdf = tmp_path / "printed.pdf"
    assert len(downloaded(page, "Booklets for Runde 1", pdf)) == 6
    scans = [
        solved_scan(venue.state, pdf, n, [it["solution"] for it in truth]) for n in range(1, 6)
    ]
    venue.command("start", round="1")
    venue.command("end", round="1")
    page.get_by_role("link", name="Marking", exact=True).click()
    page.get_by_label("Add scans").set_input_files(
        [{"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": it} for n, it in enumerate(scans)]
    )
    right = page.get_by_role("button", name=re.compile(r"^Competitor 1, puzzle \d+: right"))
    expect(right).to_have_count(10, timeout=LONG)


def point(within, x, y, box):
    """Where a place on the paper is on the screen. `box` is what the element shows."""
    within.scroll_into_view_if_needed()
    shown = within.bounding_box()
    scale = shown["width"] / (box[2] - box[0])
    return shown["x"] + (x - box[0]) * scale, shown["y"] + (y - box[1]) * scale


def drag(page, start, end):
    leaf = page.locator(".leaf")
    expect(leaf.get_by_role("img")).to_be_visible()
    page.mouse.move(*point(leaf, *start, (0, 0, 210)))
    page.mouse.down()
    page.mouse.move(*point(leaf, *end, (0, 0, 210)), steps=2)
    page.mouse.up()


def test_a_booklet_is_mended_replaced_and_printed_again(setup, tmp_path):
    venue, page = setup
    page.set_viewport_size({"width": 1366, "height": 1500})
    booklet, solved = typeset(tmp_path / "open.pdf"), typeset(tmp_path / "b.pdf", solved=True)
    (notes := tmp_path / "my notes.pdf").write_text("Not a PDF")
    pick_pdfs(page, "Pick the PDFs…", notes)
    button(page, "Read it").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("My notes.pdf: a booklet must be a PDF", timeout=LONG)
    assert not venue.state.programme.rounds
    dialog.get_by_label("Booklet").set_input_files(solved)
    dialog.get_by_label("Solutions").set_input_files(booklet)
    button(dialog, "Swap the two").click()
    dialog.get_by_label("Name").fill("Open")
    button(page, "Read it").click()
    page.get_by_role("link", name="Check it").click(timeout=LONG)
    bench, listed = region(page, "Puzzle"), region(page, "Puzzles")
    board = bench.get_by_role("application")

    def press(name, within=page):
        expect(button(within, name)).to_be_enabled()
        button(within, name).press("Enter")

    def settled(words, within=listed):
        expect(within).to_contain_text(words)
        expect(page.locator(".progress")).to_be_empty()

    def click_at(x, y):
        cell = board.bounding_box()["width"] / 4.24  # It is shown with a margin.
        board.click(position={"x": (x + 0.12) * cell, "y": (y + 0.12) * cell})

    listed.get_by_role("button", name="1. Plain").click()
    settled("1. Plain", bench)
    expect(board).to_be_visible()
    click_at(2.5, 0.5)
    page.keyboard.type("4")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("3")
    press("Add a layer…")
    dialog.get_by_label("Solvers also mark").select_option("Borders")
    save(page)
    expect(button(bench, "Borders 0")).to_have_attribute("aria-pressed", "true")
    click_at(0.95, 1.5)
    page.keyboard.press("Shift+ArrowUp")
    expect(button(bench, "Borders 2")).to_be_visible()
    audit(page, "booklet-mended")
    bench.get_by_label("Borders in an answer").select_option("optional")
    expect(bench.locator("option[selected][value=optional]")).to_have_count(1)
    settled("Borders 2", bench)
    numbers, borders = drafts(venue)[1].layers
    assert {((0, 2), 4), ((0, 3), 3)} < set(numbers.marks)
    assert (borders.need, dict(borders.marks)) == (
        "optional",
        {((1, 1), (2, 1)): 1, ((1, 0), (1, 1)): 1},
    )
    press("Title and points…")
    save(page, Title="<b>Opener", Points="15")
    settled("<b>Opener")
    button(bench, "Confirm the key").click()

    settled("confirmed")
    listed.get_by_role("button", name="2. Dotted").click()
    settled("2. Dotted", bench)
    press("Join…")
    save(page)
    settled("joined")
    assert drafts(venue)[2].joined == 1
    press("Remove")
    press("Remove", dialog)
    settled("3. Striped", bench)
    press("Whole pages")
    press("Earlier")
    expect(page.get_by_role("img", name="Page 2 of the booklet")).to_be_visible()
    drag(page, (58, 148), (118, 208))
    audit(page, "booklet-new-box")
    save(page, Title="Redrawn", Points="5")
    settled("It has no key", bench)
    assert drafts(venue)[4].grid.box == pytest.approx((60, 150, 116, 206), abs=0.5)
    press("Read its key again")
    expect(button(bench, "Numbers 16")).to_be_visible(timeout=LONG)

    press("Whole pages")
    press("Later")
    expect(page.get_by_role("img", name="Page 3 of the booklet")).to_be_visible()
    drag(page, (30, 195), (180, 212))
    dialog.get_by_label("It is marked").select_option("eye")
    save(page, Title="Answer box", Points="7")
    settled("marked by eye", bench)
    press("Move its box")
    drag(page, (40, 200), (40, 220))
    expect(page.locator(".frame.right")).to_have_attribute("style", re.compile("--y: 72"))
    expect(page.locator(".progress")).to_be_empty()
    audit(page, "booklet-page")
    assert drafts(venue)[5].area == pytest.approx((30, 215, 180, 232), abs=1)
    press("Answer box")
    press("It is an example")
    settled("example")
    press("Add one with no grid…")
    save(page, Title="Origami", Points="30")
    settled("It is on no page", bench)
    assert [it.points for it in venue.state.rounds["1"].plan.items] == [15, 5, 30, 30]

    listed.get_by_role("button", name="3. Striped").click()
    press("Attach a link or file…")
    dialog.get_by_label("A puzz.link").fill("https://puzz.link/p?nurikabe/3/3/2k1g1")
    button(dialog, "Attach").click()
    expect(dialog).to_contain_text("the grid is 4 by 4, and the puzzle file 3 by 3")
    button(dialog, "Cancel").click()
    page.set_viewport_size(PHONE["viewport"])
    click_at(0.5, 0.5)
    audit(page, "booklet-phone")
    page.get_by_role("link", name="Back to Setup").click()

    downloaded(page, "Booklets for Open", tmp_path / "first.pdf")
    pick_pdfs(page, "Replace the PDF of Open", typeset(tmp_path / "newer.pdf", stripe=2))
    button(page, "Read it").click()
    told = page.get_by_text("Kept: <b>Opener, Redrawn, Origami. To check again: 3. Striped.")
    expect(told).to_contain_text("Print page 3 again.", timeout=LONG)
    assert drafts(venue)[1].confirmed
    audit(page, "booklet-replaced-phone")
    expect(region(page, "Print")).to_contain_text("Open print again")
