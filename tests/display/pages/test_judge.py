import urllib.request

from playwright.sync_api import expect

from hall.bundled import example_path
from judge.puzzles.boards.sites import site_name
from judge.puzzles.formats import parse
from scanner.sheets import Heading, Sheet
from scanner.simulation import print_page, simulate
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE
from tests.display.pages.phones import NAMES, audit_both, until
from tests.display.pages.venue import button

TAPA = example_path("tapa").read_text("utf-8")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

# Presses a key in the very frame in which the bench first shows these words.
PRESS_ON_SIGHT = """([words, key]) => new MutationObserver((_, watcher) => {
    const bench = document.querySelector(".bench");
    if (!bench?.textContent.includes(words)) return;
    watcher.disconnect();
    window.onSight = [...bench.querySelectorAll(".plate img")].map((image) => image.alt);
    dispatchEvent(new KeyboardEvent("keydown", { key }));
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""
ALL_FETCHED = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => /straightened|overlay.svg|solution.svg/.test(name)).length === 7"""


def send_photo(hall, competitor, left_out=0):
    """A simulated Tapa with some cells left unshaded. Gives their names."""
    board = parse(TAPA)
    template, cells = board.puzzle.template(), sorted(board.answer["shade"])
    answer = {"shade": dict.fromkeys(cells[left_out:], 1)}
    page = print_page(
        Sheet(template, Heading("Tapa", "Shade."), hall.state.sheet_code(competitor, 1))
    )
    token = hall.run(hall.server.grant("station", "Scanner")).token
    request = urllib.request.Request(
        f"{hall.server.url}/api/scans?competitor={competitor}",
        simulate(page, template, answer, competitor, device="steady"),
        {"Authorization": f"Bearer {token}"},
    )
    _DIRECT.open(request, timeout=60).close()
    return [site_name(cell) for cell in cells[:left_out]]


def decisions(hall):
    return [it.decision and it.decision.correct for it in hall.state.attempts.values()]


def test_sheets_are_judged_by_eye_most_urgent_first_with_one_key_each(venue):
    hall = venue()
    hall.start()
    for competitor in (3, 1, 2):
        hall.skip(5_000)
        hall.hand_in(competitor)
    judge = hall.sign_in("judge")

    def press(key, on):
        expect(judge.locator(".bench h2")).to_contain_text(on)
        expect(button(judge, "Correct C")).to_be_enabled()
        judge.keyboard.press(key)

    expect(judge.locator(".bench")).to_contain_text("judge the paper by eye")
    press("Control+c", on="Finalist 3")
    press("x", on="Finalist 3")
    expect(judge.locator(".queue")).to_contain_text("judge: incorrect")
    judge.keyboard.press("u")
    expect(judge.locator(".bench h2")).to_contain_text("Finalist 3")
    expect(button(judge, "Correct C")).to_be_enabled()
    # A bounced key must not accept the next sheet unseen.
    judge.evaluate("for (const key of 'cc') dispatchEvent(new KeyboardEvent('keydown', {key}))")
    expect(judge.locator(".queue")).to_contain_text("judge: correct")
    expect(judge.locator(".bench h2")).to_contain_text("Finalist 1")
    assert decisions(hall) == [True, None, None]

    hall.command("decide_sheet", attempt=2, correct=False)
    expect(judge.locator(".queue")).to_contain_text("has marked Finalist 1's sheet incorrect")

    expect(judge.locator(".alarm")).to_have_count(0)
    hall.skip(67_000)
    expect(judge.locator(".alarm")).to_have_text("Overdue: Finalist 2")
    expect(judge.locator(".bench .minute")).to_have_text("+0:07")
    audit_both(judge, "judge-overdue")
    press("c", on="Finalist 2")
    expect(judge.get_by_text("Nothing to decide")).to_be_visible()
    expect(judge.locator(".alarm")).to_have_count(0)
    assert decisions(hall) == [True, False, True]
    # That verdict went out at once, and an undo meant for it must undo no other.
    judge.keyboard.press("u")
    expect(judge.locator(".queue")).to_contain_text("Finalist 2's verdict is out")
    audit_both(judge, "judge-empty")


def test_a_review_is_one_key_with_the_doubt_enlarged_and_the_next_sheet_loaded(venue):
    hall = venue([TAPA], names=(*NAMES, "Finalist 4"), finishers=4)
    hall.devices.expect_errors("WebSocket", "net::ERR_")
    hall.start()
    for competitor in (4, 3, 2, 1):
        hall.skip(1_000)
        hall.hand_in(competitor)
    send_photo(hall, 3)
    [site] = send_photo(hall, 2, left_out=1)
    send_photo(hall, 1, left_out=12)
    judge = hall.sign_in("judge", by_wifi=True)

    # What waits for a judge comes before an earlier hand that passed, or that has no photo yet.
    expect(judge.locator(".queue li bdi")).to_have_text(
        [NAMES[1], NAMES[0], NAMES[2], "Finalist 4"]
    )
    doubt = judge.locator(".doubts li").first
    expect(doubt).to_contain_text(f"{site}, read as not shaded")
    expect(doubt.get_by_role("img")).to_have_count(2)
    for part in (
        doubt,
        judge.get_by_alt_text("The straightened sheet"),
        button(judge, "Correct C"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    audit_both(judge, "judge-review")
    judge.set_viewport_size(PHONE["viewport"])
    audit(judge, "judge-phone")
    judge.set_viewport_size({"width": 1280, "height": 720})

    # With the network gone, the next sheet can come only from what was fetched beforehand.
    until(judge, ALL_FETCHED)
    hall.run(hall.wifi.fail())
    judge.evaluate(PRESS_ON_SIGHT, [NAMES[0], "c"])
    expect(button(judge, "Correct C")).to_be_enabled()
    judge.keyboard.press("x")
    assert judge.evaluate("onSight") == [
        "The straightened sheet",
        "The scanner's reading",
        "The solution",
    ]
    expect(judge.locator(".queue")).to_contain_text("Not counted")
    expect(judge.locator(".offline")).to_be_visible()
    audit_both(judge, "judge-offline")
    # The key in the place of X, on a Russian keyboard.
    judge.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'ч', code: 'KeyX' }))")
    hall.run(hall.wifi.mend())
    expect(judge.get_by_text("judge: incorrect")).to_have_count(2)
    assert decisions(hall) == [None, None, False, False]


def test_no_key_counts_before_the_sheets_picture_is_on_the_screen(venue):
    hall = venue([TAPA])
    hall.start()
    judge, held = hall.sign_in("judge"), []
    judge.route("**/straightened", lambda route: held.append(route))
    hall.hand_in(1)
    expect(button(judge, "Correct C")).to_be_enabled()

    judge.evaluate(PRESS_ON_SIGHT, ["Scanner:", "c"])
    send_photo(hall, 1, left_out=12)
    expect(judge.locator(".queue")).to_contain_text("Not counted")
    judge.wait_for_timeout(700)  # Longer than a sheet takes to settle.
    judge.keyboard.press("c")
    expect(button(judge, "Correct C")).to_be_disabled()

    held[0].continue_()
    expect(button(judge, "Correct C")).to_be_enabled()
    judge.keyboard.press("x")
    expect(judge.locator(".queue")).to_contain_text("judge: incorrect")
    assert decisions(hall) == [False]
