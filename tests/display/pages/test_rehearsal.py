"""A small championship from an empty folder to published results, through the pages alone."""

import json
import re
from contextlib import closing
from urllib.parse import urlsplit

import numpy as np
import pypdfium2
from playwright.sync_api import expect

from hall.folder.new import start_if_empty
from hall.paper.printing.rounds import RoundBooklet
from hall.paper.printing.sheets import heat_sheets
from hall.server import presence
from judge.puzzles.formats import parse
from judge.puzzles.solver import solve
from scanner.sheets.sharing import SharedPage
from scanner.simulation import Page, Writer, fill, photograph
from tests.display.pages.browser import LAPTOP, PHONE, Devices
from tests.display.pages.test_setup import pick, save
from tests.display.pages.test_standings import exported
from tests.display.pages.venue import Venue, button, region, upload

MINUTE = 60_000
DOTS_A_MM = 6.3
NURIKABE = "https://puzz.link/p?nurikabe/3/3/"
ONE, TWO, THREE, FOUR, LATE = NAMES = [f"Competitor {n}" for n in range(1, 6)]
POINTS, MINUTES, BONUS = (20, 30), 30, 2

# What happened in the hall: which answers were right, and who finished after how many minutes.
RIGHT = {ONE: (1, 1), TWO: (1, 1), THREE: (1, 1), FOUR: (1, 0), LATE: (1, 1)}
FINISHED = {ONE: 10, THREE: 15, LATE: 20}


def total(name):
    points = sum(worth for worth, right in zip(POINTS, RIGHT[name], strict=True) if right)
    return points + all(RIGHT[name]) * BONUS * (MINUTES - FINISHED.get(name, MINUTES))


def go(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("nav.pages [aria-current]")).to_have_text(name)


def answer(page, label):
    """Gives what the dialog said."""
    dialog = page.get_by_role("dialog").filter(has=button(page, label))
    said = dialog.inner_text()
    button(dialog, label).click()
    return said


def say(page, opener, text, yes):
    button(page, opener).click()
    page.locator("dialog textarea").fill(text)
    return answer(page, yes)


def seat(page, name):
    return page.get_by_role("listitem", name=name)


def columns(page, *headings):
    """Of the overall standings, once they are on show."""
    table = region(page, "Standings")
    expect(table.locator("th").last).to_contain_text("R1")
    at = [table.locator("th").all_inner_texts().index(it) + 1 for it in headings]
    return table.locator(", ".join(f"td:nth-child({it})" for it in at))


class Rehearsal:
    def __init__(self, hall, folder):
        self.hall, self.folder = hall, folder
        self.director = hall.sign_in("director")  # The link that the server prints.

    def link_for(self, role, device, desks="", **options):
        button(self.director, f"Add a {role}").click()
        if desks:
            self.director.locator("dialog [name=numbers]").fill(desks)
        answer(self.director, "Make the link")
        link = urlsplit(self.director.locator("a.link").inner_text())
        answer(self.director, "Done")
        return self.hall.visit(f"{link.path}#{link.fragment}", device, **options)

    def printed(self, label):
        with self.director.expect_download(timeout=120_000) as download:
            button(self.director, label).click()
        return pypdfium2.PdfDocument(download.value.path().read_bytes())

    def add_links(self, name, links):
        card = region(self.director, name)
        card.get_by_role("textbox").fill(links)
        button(card, "Add the links").click()
        expect(card.get_by_role("textbox")).to_have_value("", timeout=120_000)

    def solved(self, printed, layout, seed):
        """A scan of a page that was downloaded, with its puzzles solved in pencil."""
        image = np.array(printed.render(scale=DOTS_A_MM * 25.4 / 72).to_pil().convert("L"))
        writer = Writer.random(seed, tool="pencil", form="american")
        shared = isinstance(layout, SharedPage)
        for part in layout.panels if shared else [layout]:
            sheet, place = part.sheet if shared else part, part.placement
            page = Page(image, tuple(it * DOTS_A_MM for it in place.origin), place.cell * DOTS_A_MM)
            puzzle = parse(self.hall.state.puzzles[sheet.code.puzzle].text, "puzzle.toml").puzzle
            marks = puzzle.notations(solve(puzzle).solutions[0])[0]
            page = fill(page, sheet.template, marks, writer, seed)
            image = page.image
        path = self.folder / f"scan-{seed}.jpg"
        path.write_bytes(photograph(page, seed, "office-grey").encoded())
        return path

    def set_up(self):
        page = self.director
        page.get_by_role("link", name="Set up the event").click()
        button(page, "Rename").click()
        save(page, Name="Rehearsal Cup")
        rows = "".join(f"{name};NED;{n}\n" for n, name in enumerate(NAMES[:-1], 1))
        pick(page, "Import a roster…", "people.csv", f"Name;Country;Desk\n{rows}")
        page.get_by_role("button", name=re.compile("^Apply")).click()
        button(page, "OK").click()
        button(page, "Add a round").click()
        save(page, Name="Welcome", Minutes=str(MINUTES), **{"Bonus a minute": str(BONUS)})
        self.add_links("Welcome", f"{NURIKABE}2k1g1 {POINTS[0]}\n{NURIKABE}1g1k2 {POINTS[1]} pts")
        button(page, "Add a play-off").click()
        page.get_by_role("combobox", name="Format").select_option("heat")
        save(page, **{"How many qualify": "3", "Countdown, seconds": "0"})
        self.add_links("Final", f"{NURIKABE}1g1i1g1")
        self.printed("Booklets for Welcome")

    def change_things_after_printing(self):
        page = self.director
        go(page, "People")
        button(page, "Add a competitor").click()
        save(page, Name=LATE)
        expect(region(page, "Competitors")).to_contain_text("5 competitors")
        go(page, "Setup")
        expect(region(page, "Print")).to_contain_text("Out of date: Welcome at 1 desk")
        region(page, "Welcome").get_by_role("button", name="Welcome").first.click()
        button(region(page, "Welcome"), "Edit 1. Nurikabe").click()
        save(page, **{"A corrected link (optional)": f"{NURIKABE}h2i1g1"})
        expect(region(page, "Print")).to_contain_text("Out of date: Welcome at 5 desks")
        self.booklets = self.printed("Print just those")
        expect(region(page, "Print")).to_contain_text("Welcome printed")

    def hand_out_links(self):
        go(self.director, "Director")
        self.proctor = self.link_for("proctor", PHONE, "1-2")
        self.far_proctor = self.link_for("proctor", PHONE, "3-5", by_wifi=True)
        self.judge = self.link_for("judge", LAPTOP)
        self.public = self.hall.visit("/standings", PHONE)
        expect(self.public.get_by_role("heading", name="Rehearsal Cup")).to_be_visible()

    def sit_the_round(self):
        hall, near, far = self.hall, self.proctor, self.far_proctor
        for page in near, far:
            go(page, "Rounds")
        button(self.director, "Start the round").click()
        answer(self.director, "Start anyway")
        expect(near.get_by_role("timer")).to_have_text("30:00")
        hall.skip(FINISHED[ONE] * MINUTE)
        expect(near.get_by_role("timer")).to_have_text("20:00")
        button(seat(near, ONE), "Finished").dblclick()
        expect(seat(near, ONE)).to_contain_text("Finished 10:00")
        hall.skip((FINISHED[THREE] - FINISHED[ONE]) * MINUTE)
        expect(far.get_by_role("timer")).to_have_text("15:00")
        hall.run(hall.wifi.fail())
        button(seat(far, THREE), "Finished").click()
        expect(seat(far, THREE)).to_contain_text("Sending…")
        hall.skip((MINUTES - FINISHED[THREE]) * MINUTE)
        expect(region(near, "Hall clock")).to_contain_text("Ended")

    def mark_on_two_devices(self):
        state, typist, director = self.hall.state, self.judge, self.director
        scan = self.solved(self.booklets[1], RoundBooklet(state, state.rounds["1"]).pages(1)[1], 1)
        go(typist, "Entry by eye")
        go(director, "Marking")
        director.get_by_label("Add scans").set_input_files(scan)
        typed = {2: "10", 3: "11", 4: "10", 5: "11t10:00"}  # The first is a slip.
        for number, keys in typed.items():
            typist.get_by_label("Booklet number").fill(str(number))
            typist.keyboard.type(f"\n{keys}\n")
            expect(typist.get_by_role("status")).to_contain_text(f"marks of {NAMES[number - 1]}")
        expect(button(director, f"{ONE}, puzzle 1: right")).to_be_visible(timeout=120_000)
        expect(director.get_by_text("10 marked")).to_be_visible()

    def finalise_and_hear_from_the_phone(self):
        director = self.director
        waiting = region(director, "Waiting for you")
        go(director, "Director")
        expect(waiting).to_contain_text(f"It may hold a finish for {THREE}")
        button(waiting, "No finish is missing").click()  # In too much of a hurry to ask.
        answer(director, "Confirm")
        go(director, "Marking")
        button(director, "Finalise").click()
        expect(button(director, "Reopen")).to_be_visible()
        expect(self.public.get_by_text("Provisional")).to_have_count(0)
        self.hall.run(self.hall.wifi.mend())
        go(director, "Director")
        expect(waiting).to_contain_text(f"Proctor 2 sent a finish for {THREE} at 15:00")
        expect(self.public.get_by_text("Provisional: the marking of R1")).to_be_visible()
        button(waiting, "Count it").click()
        assert f"50 → {total(THREE)}" in answer(director, "Confirm")
        expect(self.public.get_by_text("Provisional")).to_have_count(0)

    def correct_a_mark_after_a_query(self):
        judge, director = self.judge, self.director
        go(judge, "Queries")
        button(judge, "Return booklets").click()
        answer(judge, "Return booklets")
        button(judge, "Trace a score").click()
        judge.get_by_label("Whose booklet").select_option("2")
        answer(judge, "Open")
        judge.get_by_role("button", name="2. Nurikabe").click()
        say(judge, "Query this puzzle", "It is right", "Raise the query")
        expect(self.public.get_by_text("Provisional: the marking of R1")).to_be_visible()
        go(director, "Queries")
        region(director, "Queries").get_by_role("button").click()
        assert f"20 → {total(TWO)}" in say(director, "Rejudge as right", "A slip", "Apply")
        expect(region(judge, "Booklet")).to_contain_text(f"{total(TWO)} points")
        say(director, "Uphold", "Corrected", "Send")
        expect(region(judge, "Query 1")).to_contain_text("Upheld, final")

    def draw_twice(self):
        page = self.director
        go(page, "Play-offs")
        button(page, "Draw the play-off").click()
        answer(page, "Draw")
        expect(region(page, "The draw")).to_contain_text("is drawn")
        button(page, f"Withdraw {THREE}").click()
        answer(page, "Withdraw")
        expect(region(page, "The draw")).to_contain_text(f"{TWO} now plays")
        button(page, "Draw again").click()
        answer(page, "Draw")
        expect(region(page, "Final").locator("bdi")).to_have_text([ONE, LATE, TWO])
        go(page, "Setup")
        self.sheets = self.printed("Sheets for Final")

    def race_with_one_phone_offline(self):
        hall, director, judge = self.hall, self.director, self.judge
        near, far = self.proctor, self.far_proctor
        self.screen = hall.screen()
        go(judge, "Play-off judge")
        go(director, "Director")
        for page in near, far:
            go(page, "Play-off desks")
        button(director, "Open the puzzles").click()
        answer(director, "Open the puzzles")
        button(director, "Start").click()
        answer(director, "Start anyway")
        expect(region(director, "The heat")).to_contain_text("is running")
        hall.skip(20_000)
        hall.caught_up(far)
        hall.run(hall.wifi.fail())
        button(region(far, TWO), "Hand raised").click()
        sheet = next(it for it in heat_sheets(hall.state, hall.heat) if it.code.competitor == 2)
        upload(region(far, TWO), self.solved(self.sheets[2], sheet, 2))
        hall.run(hall.until(lambda: hall.heat.lanes[2].silent_at))
        hall.skip(10_000)
        hall.caught_up(near)
        button(region(near, ONE), "Hand raised").click()
        expect(judge.get_by_role("heading", name=ONE)).to_be_visible()
        judge.get_by_role("button", name=re.compile("^Correct")).click()
        expect(director.get_by_role("row", name=ONE)).to_contain_text("verdict ready")
        hall.skip(5000)
        hall.caught_up(near)
        button(region(near, LATE), "Hand raised").click()
        expect(judge.get_by_role("heading", name=LATE)).to_be_visible()
        judge.get_by_role("button", name="Incorrect").click()
        expect(director.get_by_role("row", name=LATE)).to_contain_text("verdict ready")
        hall.skip(55_000)
        expect(region(near, ONE)).to_contain_text("Finished")
        hall.skip(5000)
        expect(self.screen.locator("header")).to_contain_text("1st, provisional")
        expect(region(near, LATE)).to_contain_text("Hand it back")

    def count_the_tap_and_overrule(self):
        hall, director = self.hall, self.director
        waiting = region(director, "Waiting for you")
        hall.run(hall.wifi.mend())
        expect(waiting).to_contain_text(f"The tap for {TWO}'s hand reached the server 75 s late")
        photographed = director.get_by_role("row", name=TWO)
        expect(photographed).to_contain_text("verdict ready", timeout=120_000)
        button(waiting, "The tap").click()
        answer(director, "Confirm")
        expect(region(self.far_proctor, TWO)).to_contain_text("Finished")
        button(director, f"Ruling on {LATE}").click()
        director.get_by_label("Nurikabe at 0:35 was right").check()
        answer(director, "Apply")
        answer(director, "Confirm")
        expect(region(self.proctor, LATE)).to_contain_text("Finished")

    def publish(self):
        podium = [TWO, ONE, LATE]
        by_points = sorted(NAMES, key=total, reverse=True)
        totals = [str(it) for name in by_points for it in (name, total(name))]
        expect(self.screen.locator(".podium .name")).to_have_text(podium)
        self.public.get_by_label("Table").select_option(label="Overall")
        expect(columns(self.public, "Name", "Total")).to_have_text(totals)
        self.public.get_by_label("Table").select_option(label="Final ranking")
        expect(self.public.locator("tbody tr")).to_contain_text([*podium, THREE, FOUR])
        expect(self.public.get_by_text("Provisional")).to_have_count(0)

        go(self.director, "Standings")
        files = exported(self.director)
        tables = {it["title"]: it for it in json.loads(files["standings.json"])["tables"]}

        def cells(title, *headings):
            at = [tables[title]["headings"].index(it) for it in headings]
            return [str(row[it]) for row in tables[title]["rows"] for it in at]

        assert cells("Overall", "Name", "Total") == totals
        assert cells("Final ranking", "Name") == [*podium, THREE, FOUR]
        assert not any(it["provisional"] for it in tables.values())


def test_from_an_empty_folder_to_published_results(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(presence, "QUIET_S", 2)
    devices = Devices(browser)
    devices.expect_errors("WebSocket", "net::ERR_", "409")
    assert start_if_empty(tmp_path / "event")
    with Venue(tmp_path / "event", devices) as hall, closing(devices):
        day = Rehearsal(hall, tmp_path)
        day.set_up()
        day.change_things_after_printing()
        day.hand_out_links()
        day.sit_the_round()
        day.mark_on_two_devices()
        day.finalise_and_hear_from_the_phone()
        day.correct_a_mark_after_a_query()
        day.draw_twice()
        day.race_with_one_phone_offline()
        day.count_the_tap_and_overrule()
        day.publish()
        assert devices.errors == []
