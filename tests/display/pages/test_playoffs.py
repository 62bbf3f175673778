import json
from contextlib import closing

from click.testing import CliRunner
from playwright.sync_api import expect

from hall.cli.print import command as print_command
from tests.display.pages.browser import Devices
from tests.display.pages.projection import look
from tests.display.pages.states import LONG_NAME, by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import Venue, button, region
from tests.hall.folder.test_playoff import write_playoff

SWISS = 'format = "double-elimination"\nqualifiers = 16'


def confirm(page, label):
    button(page.get_by_role("dialog"), label).click()


def test_a_ladder_is_drawn_again_printed_and_played_with_no_restart(browser, tmp_path):
    names = [f"Finalist {n}" for n in range(1, 6)]
    names[0] = LONG_NAME
    rows = "".join(f"{name},{100 - n * n}\n" for n, name in enumerate(names))
    settings = 'format = "ladder"\nqualifiers = 4\nspread_s = 60'
    heats = (("first", "best_seed = 3"), ("final", ""))
    write_playoff(tmp_path, "name,points\n" + rows, names, settings, heats)
    devices = Devices(browser)
    with Venue(tmp_path, devices) as hall, closing(devices):
        page = hall.sign_in("director")
        page.get_by_role("link", name="Play-offs").click()
        expect(region(page, "The draw")).to_contain_text("is not drawn yet")
        survey(page, "playoffs-empty")
        by_keyboard(button(page, "Draw the play-off"))
        survey(page, "playoffs-dialog")
        by_keyboard(button(page, "Draw"))
        expect(region(page, "The draw")).to_contain_text("is drawn")
        button(page, "Withdraw Finalist 4").click()
        confirm(page, "Withdraw")
        expect(region(page, "The draw")).to_contain_text("Finalist 5 now plays: First, desk 2")
        survey(page, "playoffs-busy")
        button(page, "Draw again").click()
        confirm(page, "Draw")
        button(region(page, "First"), "Open the puzzles").click()
        confirm(page, "Open the puzzles")
        page.get_by_role("link", name="Go to the start").click()
        printed = CliRunner().invoke(print_command, [str(tmp_path), "--heat", "final"])
        assert "Wrote 6 sheets" in printed.output

        hall.command("start", heat="first")
        hall.skip(50_000)
        button(page, "Broken puzzle…").click()
        page.get_by_role("radio", name="Main").check()
        confirm(page, "Preview")
        expect(page.get_by_role("dialog")).to_contain_text("Spare replaced Main")
        confirm(page, "Confirm")
        expect(region(page, "History")).to_contain_text("Spare replaced Main")
        hall.hand_in(5, correct=True)
        hall.skip(60_000)
        expect(region(page, "Waiting for you")).to_contain_text("Final has its line-up")
        button(page, "Ruling on Finalist 5").click()
        page.get_by_label("Spare at 0:50 was wrong").check()
        confirm(page, "Apply")
        page.get_by_role("radio", name="It no longer counts as solved").check()
        confirm(page, "Preview")
        expect(page.get_by_role("dialog")).to_contain_text("Finalist 5: no longer playing in Final")
        confirm(page, "Cancel")
        button(page, "Go on, and open its puzzles").click()
        confirm(page, "Confirm")
        button(region(page, "Result of First"), "Ruling on Finalist 5").click()
        expect(page.get_by_label("Spare at 0:50 was wrong")).to_be_visible()
        confirm(page, "Cancel")
        expect(page.get_by_role("row", name="Finalist 5")).to_contain_text("Starts at 0:15")

        hall.command("start", heat="final")
        expect(region(page, "Result of First")).to_have_count(0)
        hall.command("raise_hand", heat="final", competitor=1)
        hall.command("decide_sheet", attempt=len(hall.state.attempts), correct=True)
        hall.skip(60_000)
        page = on_wifi(hall, "/playoffs", "director")
        expect(region(page, "Final ranking")).to_contain_text(LONG_NAME)
        survey(page, "playoffs-finished")
        lose_the_server(hall, playoffs=page)
        assert devices.errors == []


def write_swiss(folder):
    names = [f"Finalist {n}" for n in range(1, 17)]
    rows = "".join(f"{name},{100 - n}\n" for n, name in enumerate(names))
    write_playoff(folder, "name,points\n" + rows, names, SWISS, ())
    files = [f"{it}.toml" for it in "ABCDEFGHI"]
    for file in files:
        (folder / file).write_text(easy(f"Pool {file[0]}"), encoding="utf-8")
    with (folder / "event.toml").open("a", encoding="utf-8") as settings:
        for n in range(1, 9):
            settings.write(f'\n[playoff.heats.r{n}]\nname = "Round {n}"\nside_by_side = true\n')
            settings.write(f'picked_by = "best-seed"\npuzzles = {json.dumps(files * (n == 1))}')


def test_a_picked_puzzle_is_played_in_eight_matches_side_by_side(browser, tmp_path):
    write_swiss(tmp_path)
    devices = Devices(browser)
    with Venue(tmp_path, devices) as hall, closing(devices):
        printed = CliRunner().invoke(print_command, [str(tmp_path), "--pool", "--puzzle", "2"])
        assert "Wrote 16 sheets" in printed.output
        hall.command("draw_playoff")
        page = hall.sign_in("director")
        page.get_by_role("link", name="Play-offs").click()
        expect(region(page, "The pool")).to_contain_text("Finalist 1 picks the puzzle for Round 1")
        button(page, "Pool B").click()
        confirm(page, "Pool B")
        button(region(page, "Round 1"), "Open the puzzles").click()
        confirm(page, "Open the puzzles")
        page.get_by_role("link", name="Go to the start").click()
        expect(region(page, "Before Round 1")).to_contain_text("Printed for everyone")
        button(page, "Start all").click()
        confirm(page, "Start anyway")
        expect(region(page, "Round 1, match 8")).to_contain_text("is running")

        proctor, judge = hall.sign_in("proctor", desks=(4, 5)), hall.sign_in("judge")
        expect(proctor.locator(".desk h2")).to_have_text(["Finalist 15", "Finalist 3"])
        expect(region(proctor, "Finalist 3")).to_contain_text("Desk 5 · Round 1, match 3")
        button(region(proctor, "Finalist 15"), "Hand raised").click()
        expect(region(judge, "Finalist 15's sheet")).to_contain_text("Round 1, match 2")
        hall.command("decide_sheet", attempt=1, correct=True)
        hall.skip(60_000)
        screen = hall.screen()
        expect(screen.locator(".match")).to_have_count(8)
        expect(screen.locator(".won .name")).to_have_text("Finalist 15")
        hall.skip(10_000)
        look(screen, "side-by-side", ["dark"])
        button(page, "Pause all").click()
        expect(screen.locator('.match[data-phase="paused"]')).to_have_count(7)
        hall.command("cue_scene", scene="ladder")
        hall.skip(20_000 - hall.now % 20_000 + 10_000)
        expect(screen.locator(".ladder")).to_contain_text("Loser of Round 1, match 1")
        look(screen, "double-elimination", ["dark"])
        assert devices.errors == []
