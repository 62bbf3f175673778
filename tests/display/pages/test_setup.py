import re
from contextlib import ExitStack

import pypdfium2
import pytest
from playwright.sync_api import expect

from hall.folder.new import PRESETS, start_if_empty
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, Devices
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import Venue, button, region
from tests.hall.folder.test_event import edit
from tests.scanner.pictures import read_code

NURIKABE = "https://puzz.link/p?nurikabe/3/3/2k1g1"
LOOSE = "https://puzz.link/p?slither/3/3/o"
LONG = "決勝進出者 4 with a name that goes on and on"


@pytest.fixture
def blank(browser, tmp_path):
    devices = Devices(browser)
    assert start_if_empty(tmp_path / "event")
    with ExitStack() as stack:
        running = stack.enter_context(Venue(tmp_path / "event", devices))
        stack.callback(devices.close)
        devices.expect_errors("status of 409")  # A refused command.
        yield running
        errors = devices.errors
    assert errors == []


def save(page, **fields):
    dialog = page.get_by_role("dialog")
    for label, value in fields.items():
        dialog.get_by_label(label, exact=True).fill(value)
    button(dialog, "Save").click()


def pick(page, label, name, text):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def downloaded(page, label, target):
    with page.expect_download(timeout=120_000) as download:
        button(page, label).click()
    download.value.save_as(target)
    return pypdfium2.PdfDocument(target)


def test_an_organiser_gets_from_nothing_to_printed_booklets(blank, tmp_path):
    page = blank.sign_in("director", by_wifi=True)
    expect(region(page, "Waiting for you")).to_contain_text("Nothing")
    audit(page, "director-empty")
    page.get_by_role("link", name="Set up the event").click()
    expect(region(page, "Name")).to_contain_text("New event")
    audit(page, "setup-empty")
    button(page, "Rename").click()
    save(page, Name='Кубок <b>"2027"')
    expect(page.locator(".bar")).to_contain_text('Кубок <b>"2027"')

    pick(page, "Import a roster…", "people.csv", f"Name;Country\nFinalist 1;NED\n{LONG};JPN\n")
    page.get_by_role("button", name=re.compile("^Apply")).click()
    expect(region(page, "People")).to_contain_text("2 competitors")
    button(page, "OK").click()

    button(page, "Add a round").click()
    save(page, Name="Welcome", Minutes="45")
    welcome = region(page, "Welcome")
    welcome.get_by_role("textbox").fill(f"{LOOSE}\n{NURIKABE} 25\nnurikabe, the easy one")
    button(welcome, "Add the links").click()
    expect(welcome).to_contain_text("It is not a puzz.link or Penpa+ link.")
    expect(welcome).to_contain_text("It has more than one solution.")
    expect(welcome.get_by_role("textbox")).to_have_value(f"{LOOSE}\nnurikabe, the easy one")
    expect(welcome.get_by_role("img", name="The grid of Nurikabe")).to_be_visible()
    audit(page, "setup-refusals")
    pick(page, "Add files…", "my sudoku.toml", easy("Opener"))
    expect(button(welcome, "Move 2. Opener earlier")).to_be_enabled()
    button(welcome, "Move 2. Opener earlier").press("Enter")
    expect(welcome.locator(".tiles b")).to_have_text(["1. Opener", "2. Nurikabe"])
    expect(welcome).to_contain_text("45 minutes · 35 points · 2 puzzles")

    pdf = downloaded(page, "Booklets for Welcome", tmp_path / "booklets.pdf")
    texts = [each.get_textpage().get_text_range() for each in pdf]
    half = len(texts) // 2
    assert "Finalist 1" in texts[0] and "Opener" in texts[1] and "25 points" in texts[half - 1]
    pdf[half + 1].render(scale=2).to_pil().save(tmp_path / "page.png")
    opener = blank.state.rounds["1"].plan.items[0].puzzle
    assert read_code((tmp_path / "page.png").read_bytes()) == blank.state.sheet_code(2, opener)
    printing = region(page, "Print")
    expect(printing).to_contain_text("Welcome printed")

    button(welcome, "Edit 2. Nurikabe").click()
    save(page, Points="30", Title="Islands")
    expect(printing).to_contain_text("Welcome print again")

    button(page, "Add a heat").click()
    page.get_by_label("Stagger: this place").fill("2")
    save(page, **{"starts later by, seconds": "30"})
    expect(page.get_by_role("dialog")).to_contain_text("A stagger needs everyone's qualifying")
    audit(page, "setup-heat-refused")
    page.get_by_label("Stagger: this place").fill("")
    save(page, **{"starts later by, seconds": ""})
    expect(region(page, "Final")).to_contain_text("Heat for 2")
    pick(page, "Add files…", "my sudoku.toml", easy("Decider"))
    expect(region(page, "Final")).to_contain_text("It is already in Welcome.")
    pick(page, "Add files…", "link.txt", NURIKABE.replace("2k1g1", "1g1k2"))
    assert len(downloaded(page, "Sheets for Final", tmp_path / "sheets.pdf")) == 2
    audit(page, "setup-busy")
    page.set_viewport_size(PHONE["viewport"])
    button(page, "Switch between light and dark").click()
    audit(page, "setup-phone-dark")

    page.get_by_role("link", name="Director").click()
    expect(region(page, "Before Final")).to_contain_text("Printed for everyone")
    expect(region(page, "Before Welcome")).to_contain_text("out of date at 2 desks: Islands")
    button(page, "Start the round").click()
    button(page.get_by_role("dialog"), "Start anyway").click()
    expect(region(page, "The round")).to_contain_text("Welcome is running, with 45:00 left")
    audit(page, "director-round")
    assert blank.state.rounds["1"].started_at is not None
    assert (tmp_path / "event/event.toml").read_bytes() == (
        PRESETS / "blank/event.toml"
    ).read_bytes()

    blank.devices.expect_errors("WebSocket", "net::ERR")
    page.get_by_role("link", name="Setup").click()
    expect(welcome).to_contain_text("started, so fixed")
    blank.run(blank.wifi.fail())
    expect(button(page, "Add a round")).to_be_disabled()
    audit(page, "setup-offline")


def test_a_ladder_is_set_up_and_a_link_corrected_with_no_terminal(blank):
    page = blank.sign_in("director")
    page.get_by_role("link", name="Set up the event").click()
    people = "".join(f"Finalist {it},{100 - it}\n" for it in range(1, 8))
    pick(page, "Import a roster…", "people.csv", f"Name,Points\n{people}")
    page.get_by_role("button", name=re.compile("^Apply")).click()
    expect(region(page, "People")).to_contain_text("7 competitors")
    button(page, "OK").click()

    button(page, "Add a play-off").click()
    audit(page, "setup-playoff-form")
    save(page, **{"How many qualify": "3"})
    expect(page.get_by_role("dialog")).to_contain_text("has room for 2 heats at most")
    save(page, **{"How many qualify": "6", "Heats in the ladder": "2"})
    playoff = region(page, "The play-off")
    expect(playoff).to_contain_text("It can be drawn once every heat has puzzles")
    expect(region(page, "Heat 1")).to_contain_text("Seeds 3 to 6")
    expect(region(page, "Final")).to_contain_text("Seeds 1 to 2, and the winner of Heat 1")
    for name, clues in (("Heat 1", "2k1g1"), ("Final", "1g1k2")):
        heat = region(page, name)
        if name == "Final":
            heat.get_by_role("button", name=name).first.click()
        heat.get_by_role("textbox").fill(NURIKABE.replace("2k1g1", clues))
        button(heat, "Add the links").click()
        expect(heat.get_by_role("img", name="The grid of Nurikabe")).to_be_visible()
    button(region(page, "Final"), "Edit 1. Nurikabe").click()
    save(page, **{"A corrected link (optional)": NURIKABE.replace("2k1g1", "1g1i1g1")})
    expect(page.locator("body")).to_contain_text("has changed: print its sheets again")
    audit(page, "setup-playoff")

    playoff.get_by_role("link", name="Play-offs").click()
    button(page, "Draw the play-off").click()
    page.get_by_role("dialog").get_by_role("button", name="Draw").click()
    page.get_by_role("link", name="Setup").click()
    expect(playoff).to_contain_text("It is drawn")
    heats = blank.state.heats.values()
    assert [(it.name, list(it.lanes), it.puzzles) for it in heats] == [
        ("Heat 1", [3, 4, 5, 6], (1,)),
        ("Final", [1, 2], (2,)),
    ]

    final = region(page, "Final")
    final.get_by_role("button", name="Final").first.click()
    button(final, "Edit 1. Nurikabe").click()
    save(page, **{"A corrected link (optional)": "nurikabe"})
    expect(page.locator("body")).to_contain_text("It is not a puzz.link or Penpa+ link.")
    button(page.get_by_role("dialog"), "Cancel").click()
    button(final, "Remove 1. Nurikabe").click()
    expect(page.get_by_role("dialog")).to_contain_text("undoes any draw")
    button(page.get_by_role("dialog"), "Remove").click()
    expect(page.locator("body")).to_contain_text("The play-off's draw is undone.")
    page.get_by_role("link", name="Play-offs").click()
    expect(page.locator("main")).to_contain_text("give each of its heats a puzzle")


def test_every_setting_can_be_changed_and_the_files_are_merged_with_them(blank, tmp_path):
    page = blank.sign_in("director")
    page.get_by_role("link", name="Set up the event").click()
    file = tmp_path / "event" / "event.toml"
    (file.parent / "roster.csv").write_text("name,points\nAnn,30\nBob,20\n", "utf-8")
    edit(file, '# roster = "roster.csv"', 'roster = "roster.csv"\n[rounds.a]\nnmae = "Mix"')
    button(page, "Read the files again").click()
    expect(page.get_by_role("alert")).to_contain_text("line 7: 'nmae' is not a setting here")
    edit(file, 'nmae = "Mix"', 'name = "Mix"\nminutes = 20\npuzzles = []')
    button(page, "Read the files again").click()

    button(page, "Settings of Mix").click()
    page.get_by_text("More settings").click()
    page.get_by_label("entered twice").check()
    audit(page, "setup-round-form")
    edit(file, "minutes = 20", "minutes = 25")
    save(page, **{"Minutes for queries": "90", "Starts (optional)": "2027-01-02T09:30"})
    button(page, "Scoring of Mix").click()
    page.get_by_label("Round this bonus").first.select_option("up")
    page.get_by_label("Points for the first, second").fill("50, 30")
    expect(page.get_by_role("dialog")).to_contain_text("in place 2 earns 30 of this bonus")
    audit(page, "setup-scoring-form")
    save(page)
    button(page, "Add a round").click()
    save(page, Name="Last")
    button(page, "Move Last earlier").click()
    expect(button(page, "Move Last earlier")).to_be_disabled()
    button(page, "Read the files again").click()
    expect(region(page, "Mix")).to_contain_text("25 minutes")
    last, mix = blank.state.programme.rounds.values()
    assert (mix.query_ms, mix.second_entry, mix.starts) == (5_400_000, True, "2027-01-02 09:30")
    assert (last.name, last.bonus.rounding) == ("Last", "up")

    button(page, "Add a heat").click()
    page.get_by_label("Stagger: this place").fill("3")
    page.get_by_text("More settings").click()
    page.get_by_label("That place's points").fill("10")
    save(page, **{"starts later by, seconds": "60", "Time limit, minutes (optional)": "1.5"})
    final = region(page, "Final")
    for clues, reserve in (("2k1g1", False), ("1g1k2", True), ("1g1i1g1", True)):
        final.get_by_label("As reserves").set_checked(reserve)
        final.get_by_role("textbox").fill(NURIKABE.replace("2k1g1", clues))
        button(final, "Add the links").click()
        expect(final.get_by_role("textbox")).to_have_value("")
    button(final, "Move Reserve 2. Nurikabe earlier").click()
    button(final, "Settings of Final").click()
    save(page, **{"starts later by, seconds": "40"})
    button(page, "Remove Last").click()
    button(page.get_by_role("dialog"), "Remove").click()
    expect(region(page, "Last")).to_have_count(0)
    audit(page, "setup-reserves")
    heat = blank.state.heats["heat-1"]
    assert (heat.puzzles, heat.reserves, heat.settings.time_limit_ms) == ((1,), (3, 2), 90_000)
    assert [it.start_ms for it in heat.lanes.values()] == [0, 20_000]
