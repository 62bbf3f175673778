"""From photos of Sudokus that people solved by hand to the stage screen, all through the pages."""

from playwright.sync_api import expect

from judge.verdicts.verdict import Verdict
from tests.display.pages.sudokus import blanked, not_solved_by
from tests.display.pages.venue import button, lane, region, upload

PHOTOS = 4


def complete_sheets(folder):
    """The first photo of each different finished grid."""
    sheets = {}
    for label in sorted(folder.glob("*.txt")):
        digits = tuple(map(int, label.read_text(encoding="utf-8").split()))
        if all(1 <= digit <= 9 for digit in digits):
            sheets.setdefault(digits, label.with_suffix(".jpg"))
    return [
        (photo, [grid[at : at + 9] for at in range(0, 81, 9)]) for grid, photo in sheets.items()
    ]


def test_right_photos_go_on_after_the_minute_and_a_wrong_one_comes_back(venue, shared_data):
    sheets = complete_sheets(shared_data / "photos" / "hand-filled" / "val")[:PHOTOS]
    puzzles = [blanked(grid, f"Sudoku {n}") for n, (_, grid) in enumerate(sheets, 1)]
    hall = venue([*puzzles, not_solved_by(sheets[0][1], "Another")], names=["Finalist 1"])
    screen, proctor, station = hall.screen(), hall.sign_in("proctor"), hall.sign_in("station")
    judge = hall.sign_in("judge")
    race = lane(screen, "Finalist 1")
    hall.start()

    def hand_in(photo):
        hall.skip(90_000)
        hall.caught_up(proctor)
        button(proctor, "Hand raised").click()
        card = region(station, "Finalist 1")
        expect(card).to_be_visible()
        hall.skip(8_000)  # The minute runs from the hand, not from the photo.
        upload(card, photo)
        expect(card).to_contain_text("Photo received")
        return hall.state.scans[len(hall.state.scans)].finding.verdict

    def decide(key, verdict):
        expect(judge.locator(".bench")).to_contain_text("It waits for you")
        for name in ("The straightened sheet", "The scanner's reading", "The solution"):
            judge.get_by_alt_text(name, exact=True).evaluate("image => image.decode()")
        expect(button(judge, "Correct C")).to_be_enabled()
        judge.keyboard.press(key)
        expect(judge.locator(".queue")).to_contain_text(f"judge: {verdict}")

    def wait_out_the_minute(solved):
        hall.skip(51_999)
        expect(proctor.locator(".call")).to_have_text("Verdict in0:01")
        expect(race.locator(".minute")).to_have_text("0:01")
        expect(race.locator(".done")).to_have_count(solved)
        hall.skip(1)

    # These sheets have no code, so each needs the judge's key. The scanner must call none wrong.
    verdicts = []
    for solved, (photo, _) in enumerate(sheets):
        verdicts.append(hand_in(photo))
        expect(judge.locator(".bench")).to_contain_text("check whose sheet it is")
        decide("c", "correct")
        wait_out_the_minute(solved)
        expect(proctor.locator(".call")).to_contain_text(f"Next puzzlePuzzle {solved + 2}")
        expect(race.locator(".done")).to_have_count(solved + 1)
        expect(race).to_contain_text("Solving")
    assert Verdict.CORRECT in verdicts and {*verdicts} <= {Verdict.CORRECT, Verdict.REVIEW}

    assert hand_in(sheets[0][0]) in (Verdict.INCORRECT, Verdict.REVIEW)
    decide("x", "incorrect")
    wait_out_the_minute(PHOTOS)
    expect(proctor.locator(".call")).to_contain_text("Hand it back")
    expect(race).to_contain_text("Returned")
    expect(race.get_by_label("1 returned sheet")).to_be_visible()
    expect(race.locator(".done")).to_have_count(PHOTOS)
