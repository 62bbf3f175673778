import pytest
from playwright.sync_api import expect

from scanner.simulation import OfficeScanner
from tests.display.pages.audit import audit
from tests.display.pages.browser import Devices
from tests.display.pages.test_setup import downloaded
from tests.display.pages.venue import Venue, button, region
from tests.hall.paper.stacks.leaves import event_of
from tests.hall.paper.trial.paper import two_sides


@pytest.fixture
def venue(browser, tmp_path):
    devices = Devices(browser)
    event_of(tmp_path / "event", ["sudoku"])
    with Venue(tmp_path / "event", devices) as running:
        yield running
        errors = devices.errors
        devices.close()
    assert errors == []


def hand_in(page, scans):
    with page.expect_file_chooser() as chooser:
        button(page, "Add its scan…").click()
    files = [{"name": "scan.jpg", "mimeType": "image/jpeg", "buffer": it} for it in scans]
    chooser.value.set_files(files)


def test_booklets_are_offered_on_both_sides_once_the_trial_has_passed(venue, tmp_path):
    page = venue.sign_in("director")
    page.get_by_role("link", name="Setup").click()
    trial, layouts = region(page, "Trial"), page.get_by_label("Layout of booklets")
    trial.get_by_label("Layout to try").select_option("Both sides")
    assert len(downloaded(page, "Trial page", tmp_path / "trial.pdf")) == 2

    scans = two_sides(device=OfficeScanner(show_through=0), tool="faint-pencil")
    hand_in(page, scans[:1])
    expect(trial).to_contain_text("Only side 1 was found", timeout=120_000)
    expect(layouts).to_have_count(0)
    hand_in(page, scans)
    expect(trial).to_contain_text("Booklets can be printed on both sides", timeout=120_000)
    expect(trial).to_contain_text("Use softer pencils")
    expect(layouts.locator("option")).to_have_count(3)

    layouts.select_option("Both sides")
    assert len(downloaded(page, "Booklets for One", tmp_path / "booklets.pdf")) == 8
    expect(region(page, "Print")).to_contain_text("flipped on the long edge")
    audit(page, "setup-trial")
    page.go_back()
    expect(region(page, "Before One")).to_contain_text("The printer, scanner and pens will do")
