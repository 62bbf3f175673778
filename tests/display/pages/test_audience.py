from playwright.sync_api import expect

from hall.bundled import example_path
from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, PROJECTOR
from tests.display.pages.states import LONG_NAME, RIGHT_TO_LEFT, on_wifi
from tests.display.pages.webcams import filming

PUZZLES = [example_path(genre).read_text("utf-8") for genre in ("tapa", "fillomino")]
NAMES = ["<b>Finalist</b> 1", "決勝進出者 2", LONG_NAME, RIGHT_TO_LEFT]
NAMES += [f"Finalist {number}" for number in range(5, 11)]

_DARK = "() => (document.documentElement.dataset.theme = 'dark')"
_SPILT = """() => [...document.querySelectorAll(".filmed, .paper, .meter, .finalist, .rules")]
    .filter((it) => {
        const own = it.getBoundingClientRect();
        const room = (it.parentElement.closest(".filmed") ?? document.body).getBoundingClientRect();
        const cut = it.matches(".rules") && it.scrollHeight > it.clientHeight + 1;
        return cut || own.right > room.right + 1 || own.bottom > room.bottom + 1;
    }).map((it) => it.className)"""


def desk(page, name):
    return page.get_by_role("article", name=name, exact=True)


def sheet_height(page):
    return page.locator(".paper").first.bounding_box()["height"] / page.viewport_size["height"]


def test_one_to_ten_desks_fill_the_screen_from_the_start_to_the_finish(venue):
    hall = venue(PUZZLES, NAMES, finishers=2, spread_s=270)
    page = hall.sign_in("audience", device=PROJECTOR)
    expect(page.locator(".lane")).to_have_count(10)  # Before the start, as on the stage.
    hall.command("cue_scene", screen="audience", scene="desks")
    expect(desk(page, NAMES[9]).locator(".stamp")).to_have_text("Starts at4:30")
    expect(page.locator(".filmed img")).to_have_count(0)
    audit(page, "audience-ready")

    hall.start()
    hall.skip(65_000)
    hall.hand_in(1, correct=True)
    hall.hand_in(3, correct=False)
    hall.skip(45_000)
    hall.hand_in(2, correct=True)
    hall.skip(17_000)
    expect(desk(page, NAMES[0]).get_by_alt_text("The clues of Fillomino")).to_be_visible()
    expect(desk(page, NAMES[0]).locator(".stamp")).to_have_text("CorrectTapa")
    expect(desk(page, NAMES[1]).locator(".meter")).to_have_text("Judging0:43")
    expect(desk(page, NAMES[2]).locator(".meter")).to_have_text("Returned")
    expect(desk(page, NAMES[9]).locator("img")).to_have_count(0)

    hall.skip(5_000)
    for count, least in ((10, 0.25), (4, 0.35), (3, 0.45), (2, 0.55), (1, 0.75)):
        hall.command("cue_scene", screen="audience", scene="desks", desks=[*range(1, count + 1)])
        expect(page.locator(".filmed")).to_have_count(count)
        assert page.evaluate(_SPILT) == []
        assert sheet_height(page) > least
        audit(page, f"audience-{count}")
    expect(page.locator(".rules")).to_contain_text("region")
    hall.command("announce", text="Quiet, please")
    expect(page.get_by_role("status")).to_have_text("Quiet, please")
    assert page.evaluate(_SPILT) == []
    audit(page, "audience-announcing")
    hall.command("clear_announcement")

    hall.command("cue_scene", scene="auto")
    hall.hand_in(1, correct=True)
    hall.skip(60_000)
    expect(desk(page, NAMES[0]).locator(".stamp")).to_have_text("3:121st")
    page.evaluate(_DARK)
    audit(page, "audience-finished")
    for size in (
        {"width": 3840, "height": 2160},
        {"width": 1024, "height": 768},
        PHONE["viewport"],
    ):
        page.set_viewport_size(size)
        page.wait_for_function(f"() => ({_SPILT})().length === 0")
    audit(page, "audience-phone")

    hall.command("cue_scene", scene="race")
    expect(page.locator(".lane")).to_have_count(10)


def test_the_answer_is_seen_live_and_never_once_it_is_stale(venue):
    hall = venue(PUZZLES, NAMES[:2])
    hall.start()
    page = on_wifi(hall, "/audience", "audience", PROJECTOR)
    first, second = desk(page, NAMES[0]), desk(page, NAMES[1])
    with filming(hall, "final", desk=1, share=1, wrong=True):
        with filming(hall, "final", desk=2, share=0.5):
            expect(first.locator(".meter b")).to_contain_text("%")
            expect(second.locator(".meter b")).to_contain_text("%")
            expect(second.locator("img.frame")).to_be_visible()
            assert 30 < int(second.locator(".meter b").inner_text()[:-1]) < 70
            expect(page.locator(".mistake")).to_have_count(0)
            hall.command("show_mistakes", shown=True)
            expect(first.get_by_role("img", name="The first mistake")).to_be_visible()
            audit(page, "audience-filmed")
        expect(second.locator(".source")).to_have_text("Clues only")
        expect(second.locator(".meter")).to_have_text("Solving")

        hall.devices.expect_errors("net::ERR_", "WebSocket")
        hall.run(hall.wifi.fail())
        page.wait_for_timeout(100)  # For messages already on their way.
        page.clock.run_for(5000)
        assert page.locator(".offline").is_visible()
        assert page.locator("img.frame, .mistake, .on-air").count() == 0
        audit(page, "audience-offline")
        hall.run(hall.wifi.mend())
        expect(first.locator(".source")).to_have_text("Live")


def test_a_screen_without_an_audience_link_says_what_it_needs(venue):
    hall = venue()
    expect(hall.visit("/audience").get_by_role("heading")).to_have_text("This screen needs a link")
    page = on_wifi(hall, "/audience", "proctor", PROJECTOR)
    expect(page.get_by_role("heading")).to_have_text("This link is for a proctor")
    audit(page, "audience-barred")
