from playwright.sync_api import expect

from tests.display.pages.browser import Devices
from tests.display.pages.states import LONG_NAME, by_keyboard, lose_the_server, on_wifi, survey
from tests.display.pages.venue import Venue, button, region
from tests.hall.folder.championship import write_championship


def test_the_director_imports_late_entries_and_moves_a_desk(browser, tmp_path):
    late = tmp_path / "late.csv"
    late.write_text("Name;Country;Team;Age\n<b>Late</b>;BEL;A;16\n", encoding="utf-8")
    devices = Devices(browser)
    with Venue(write_championship(tmp_path / "event"), devices) as venue:
        try:
            page = on_wifi(venue, "/people", "director")
            expect(page.get_by_role("heading", name="3 competitors")).to_be_visible()
            with page.expect_file_chooser() as chooser:
                by_keyboard(button(page, "Import a file"))
            chooser.value.set_files(late)
            expect(region(page, "Import")).to_contain_text("line 2: there is no team called BEL A")
            survey(page, "people-refused")
            page.get_by_label("Accept new teams").check()
            expect(region(page, "Import")).to_contain_text("under 18")
            assert len(venue.state.competitors) == 3
            survey(page, "people-import")
            button(page, "Apply 2 changes").click()

            by_keyboard(button(page, "Change <b>Late</b>"))
            page.get_by_label("Name", exact=True).fill(LONG_NAME)
            page.get_by_label("Desk").fill("9")
            page.get_by_label("Qualifying points").fill("12.5")
            survey(page, "people-dialog")
            page.keyboard.press("Enter")
            expect(page.get_by_role("cell", name="9", exact=True)).to_be_visible()
            late = venue.state.competitors[4]
            assert (late.desk, late.categories, late.points) == (9, ("under 18",), 12.5)
            assert venue.state.teams[late.team].name == "BEL A"
            survey(page, "people-busy")
            button(page, "Change BEL A").click()
            page.get_by_label("Kind").select_option("UN")
            button(page, "Save").click()
            expect(page.get_by_role("cell", name="UN", exact=True)).to_be_visible()
            button(page, "Change Competitor 3").click()
            page.get_by_label("Remove from the event").check()
            button(page, "Save").click()
            expect(page.get_by_role("heading", name="3 competitors")).to_be_visible()
            page.get_by_label("Find").fill("nobody")
            expect(region(page, "Competitors")).to_contain_text("Nobody here")
            survey(page, "people-empty")
            lose_the_server(venue, people=page)
        finally:
            devices.close()
    assert devices.errors == []


def test_a_guessed_encoding_can_be_changed_and_a_stale_import_is_shown_again(browser, tmp_path):
    late = tmp_path / "late.csv"
    late.write_bytes(b"name\nGy\xf5z\xf5\n")
    devices = Devices(browser)
    with Venue(write_championship(tmp_path / "event"), devices) as venue:
        try:
            page = on_wifi(venue, "/people", "director")
            with page.expect_file_chooser() as chooser:
                button(page, "Import a file").click()
            chooser.value.set_files(late)
            card = region(page, "Import")
            for encoding, name in (("windows-1252", "Gyõzõ"), ("windows-1250", "Győző")):
                page.get_by_label("Encoding").select_option(encoding)
                expect(card).to_contain_text(name)
            survey(page, "people-encoding")
            button(page, "Add a competitor").click()
            page.get_by_label("Name", exact=True).fill("Sooner")
            page.keyboard.press("Enter")
            expect(region(page, "Competitors")).to_contain_text("Sooner")
            button(page, "Apply 1 change").click()
            expect(card).to_contain_text("People changed since the preview")
            button(page, "Apply 1 change").click()
            expect(page.get_by_role("heading", name="5 competitors")).to_be_visible()
            assert [venue.state.name_of(it) for it in (4, 5)] == ["Sooner", "Győző"]
        finally:
            devices.close()
    assert devices.errors == []
