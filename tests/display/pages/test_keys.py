"""A key with one wrong digit, and a puzzle with no key, from the scans to the returned pages."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pypdfium2
from click.testing import CliRunner
from playwright.sync_api import expect

from display.views.trace import trace_view
from hall.cli import main
from hall.folder.audit import audit
from hall.folder.event import for_printing, open_event
from hall.log.ledger import read_state
from hall.paper.printing.rounds import RoundBooklet
from judge.catalogue import parse_command
from judge.marking.remarking import stale_scans
from judge.puzzles.formats import parse
from judge.setup.puzzles import PutPuzzle
from tests.display.pages.browser import Devices
from tests.display.pages.states import on_wifi
from tests.display.pages.venue import Venue, button, region
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import save_stack, scanned
from tests.judge.race import DIRECTOR

HEAD = 'genre = "answer-key"\ntitle = "{}"\nsize = 5\n[options]\nprinted = "{}"\nmarks = "{}"\n'
DIGITS = HEAD.format("Digits", "a", "number 1-5") + (
    "confirmed = true\n[[solution]]\nnumber = '''\n"
    "1 2 3 4 5\n2 3 4 5 1\n3 4 5 1 2\n4 5 1 2 3\n5 1 2 3 4\n'''\n"
)
SHADING = HEAD.format("Shading", "b", "shade") + (
    "[[solution]]\nshade = '''\n# # . # #\n# . . . #\n# # # . #\n. . # # #\n# # # . .\n'''\n"
)
EVENT = """
format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "Welcome"
minutes = 30
puzzles = [{ source = "digits.toml", points = 20 }, { source = "shading.toml", points = 30 }]
"""


def prepare(root):
    """Three solve both. The fourth has hardly begun either."""
    event = Booklets(root / "event")
    folder = root / "keyed"
    folder.mkdir()
    files = {"event.toml": EVENT, "roster.csv": (event.folder / "roster.csv").read_text("utf-8")}
    files |= {"digits.toml": DIGITS.replace("3 4 5 1 2", "3 4 2 1 2"), "shading.toml": SHADING}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    state = for_printing(folder)
    pages = []
    for entrant in range(1, 5):
        sheets = RoundBooklet(state, state.rounds["1"]).sheets(entrant)
        for sheet, text in zip(sheets, (DIGITS, SHADING), strict=True):
            [(layer, marks)] = parse(text).puzzle.solution[0].items()
            answer = {layer: dict([*marks.items()][: 4 if entrant == 4 else None])}
            pages.append(event.solved(sheet, entrant, answer))
    save_stack(root / "stack.pdf", (scanned(it, seed) for seed, it in enumerate(pages)))
    with open_event(folder) as ledger:
        keyless = {"text": HEAD.format("Shading", "b", "number, shade, line")}
        ledger.execute(PutPuzzle(puzzle=state.puzzles[2].model_copy(update=keyless)), DIRECTOR)
    return folder


def hall(*arguments):
    with ThreadPoolExecutor() as other:  # The browser's loop is running on this thread.
        invoke = partial(CliRunner().invoke, catch_exceptions=False)
        return other.submit(invoke, main, [*map(str, arguments)]).result().output


def test_the_scans_mend_one_key_and_give_another(browser, tmp_path):
    folder, devices = prepare(tmp_path), Devices(browser)
    with Venue(folder, devices) as venue:
        venue.command("start", round="1")
        venue.skip(30 * 60_000)
        page = on_wifi(venue, "/marking", "director")
        page.get_by_label("Add scans").set_input_files(tmp_path / "stack.pdf")
        wrong, none = (region(page, f"The key of puzzle {n}") for n in (1, 2))
        expect(wrong).to_contain_text("3 of 4 sheets agree against the key", timeout=120_000)
        expect(none).to_contain_text("3 of 4 sheets agree on an answer", timeout=120_000)
        expect(wrong.get_by_role("img")).to_have_count(5)
        expect(none.get_by_role("img")).to_have_count(4)
        page.get_by_role("button", name="Competitor 1, puzzle 1").click()
        expect(region(page, "The answer")).to_contain_text("waits for the director")
        button(page, "It is a second answer").click()
        expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(2)
        button(page, "Cancel").click()
        button(page, "All booklets").click()
        button(wrong, "Replace the key").click()
        expect(wrong).to_have_count(0)
        button(none, "Accept as the key").click()
        expect(none).to_have_count(0)
        expect(page.get_by_text("8 marked")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("being marked again")).to_have_count(0, timeout=120_000)
        errors = devices.errors
        devices.close()
    assert errors == []

    def marks(item):
        round_ = read_state(folder).rounds["1"]
        return [round_.booklet(entrant).outcome(item) for entrant in range(1, 5)]

    state = read_state(folder)
    for number, text in enumerate((DIGITS, SHADING), 1):
        assert parse(state.puzzles[number].text).puzzle.solution == parse(text).puzzle.solution
        assert marks(number) == ["right", "right", "right", "wrong"]
    steps = trace_view(state, DIRECTOR, state.rounds["1"], 1)["items"][0]["steps"]
    assert [it["text"] for it in steps] == [
        "Scan 1: passed to a judge",
        "Scan 1, after the key was changed: read as right",
    ]

    hall("print", folder, "--returned", "--round", 1)
    hall("print", folder, "--slips", "--round", 1)
    returned = pypdfium2.PdfDocument(folder / "returned-round-1-number-4.pdf")
    score, *scans = (it.get_textpage().get_text_range() for it in returned)
    assert "Competitor 4" in score and len(scans) == 2
    assert "1: wrong, 0 of 20 points" in scans[0] and "2: wrong, 0 of 30 points" in scans[1]
    slips = pypdfium2.PdfDocument(folder / "slips-round-1.pdf")
    image = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    assert sum(len([*it.get_objects(image)]) for it in slips) == 8

    # With no server, an undo is caught up with by the command line.
    with open_event(folder) as ledger:
        ledger.execute(parse_command({"kind": "undo", "step": "key_ruled-1"}), DIRECTOR)
        assert len(stale_scans(ledger.state, ledger.state.rounds["1"])) == 4
    assert "3 sheets agree against the key" in " ".join(hall("mark", folder, "--record").split())
    assert marks(1)[:3] == [None] * 3
    assert not audit(folder).problems
