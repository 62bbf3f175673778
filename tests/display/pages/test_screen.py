from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.display.pages.audit import audit
from tests.display.pages.browser import PHONE, PROJECTOR
from tests.display.pages.projection import look
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import lane

CLOCK_TEN_MINUTES_FAST = "{ const now = Date.now; Date.now = () => now() + 600_000; }"


def test_the_race_runs_from_the_countdown_to_the_podium(venue):
    names = ["<b>Finalist</b> 1", "決勝 2", "Finalist 3 " + "with a long name " * 4 + "indeed"]
    hall = venue([easy("Only")], names, finishers=2, spread_s=30)
    screen = hall.screen(script=CLOCK_TEN_MINUTES_FAST)
    first, second, third = (lane(screen, name) for name in names)
    expect(third).to_contain_text("Starts at 0:30")
    look(screen, "race-ready", ["light"])

    hall.start()
    hall.skip(5_000)
    expect(first).to_contain_text("SolvingOnly")
    expect(third).to_contain_text("Starts in 0:25")
    assert (
        third.locator(".name").bounding_box()["width"]
        <= third.locator(".who").bounding_box()["width"]
    )

    hall.skip(35_000)
    hall.hand_in(2, correct=True)
    hall.skip(20_000)
    hall.hand_in(1, correct=True)
    hall.command("pause", heat="final")
    hall.skip(300_000)
    hall.caught_up(screen)
    expect(screen.locator(".clock")).to_have_text("Paused1:00")
    expect(second.locator(".minute")).to_have_text("0:40")

    hall.command("resume", heat="final")
    hall.skip(40_000)
    expect(second).to_contain_text("Finished 1:40")
    expect(first.locator(".minute")).to_have_text("0:20")
    assert second.bounding_box()["y"] < first.bounding_box()["y"]

    hall.skip(20_000)
    expect(screen.locator(".podium .name")).to_have_text([names[1], names[0]])
    expect(screen.locator(".podium .step")).to_have_text(["1st1:40", "2nd2:00"])
    expect(screen.locator(".field")).to_contain_text("0 of 1")
    look(screen, "heat-podium", ["dark"])


def test_gaps_and_verdicts_show_on_the_stage_the_overlay_and_a_phone(venue):
    names = [f"Finalist {n}" for n in range(1, 8)] + [
        "決勝進出者 8",
        "Финалист 9 с длинной фамилией",
    ]
    titles = ["Tapa", "Kakuro", "Easy as ABC Battleships", "Slitherlink", "Star Battle"]
    hall = venue([easy(it) for it in titles], names, finishers=3, spread_s=100)
    screen, overlay = hall.screen(), hall.visit("/overlay", PROJECTOR)
    hall.start()
    hall.skip(100_000)
    hall.hand_in(2, correct=True)
    hall.skip(25_000)
    hall.hand_in(1, correct=True)
    hall.hand_in(8, correct=False)
    hall.skip(20_000)
    hall.hand_in(4, correct=True)
    hall.skip(40_000)
    expect(screen.locator(".flash")).to_have_text("決勝進出者 8Tapa returned")
    expect(overlay.locator(".flash")).to_have_text("決勝進出者 8Tapa returned")
    expect(lane(screen, "Finalist 1").locator(".gap")).to_have_text("+0:25")
    look(screen, "race")
    look(overlay, "overlay-race", ["dark"])
    corner = Image.open(BytesIO(overlay.screenshot(omit_background=True))).getpixel((900, 300))
    assert corner[3] == 0

    hall.skip(20_000)
    for _ in titles[1:]:
        hall.hand_in(2, correct=True)
        hall.skip(60_000)
    expect(screen.locator(".flash")).to_have_text("Finalist 21st in 7:25")
    # The leader solved the second puzzle at 4:25, and the first at 2:40.
    expect(lane(screen, "Finalist 1").locator(".gap")).to_have_text("+3:00")
    expect(lane(screen, "Finalist 3").locator(".gap")).to_have_text("+4:45")
    look(screen, "race-finish", ["dark"])
    hall.skip(6000)
    expect(screen.locator(".flash")).to_have_count(0)
    screen.set_viewport_size(PHONE["viewport"])
    audit(screen, "race-phone")
    phone = hall.visit("/results", PHONE, color_scheme="dark")
    expect(phone.locator(".line").first).to_have_text("1Finalist 2NED · 5/5Finished 7:25")
    audit(phone, "results-live")


def test_a_crowded_heat_keeps_its_leaders_in_view_and_pages_the_rest(venue):
    names = [f"Finalist {n}" for n in range(1, 65)]
    hall = venue([easy(f"Sudoku {n}") for n in range(1, 13)], names)
    screen = hall.screen()
    hall.start()
    hall.hand_in(64, correct=True)
    hall.skip(70_000)
    hall.hand_in(3)
    hall.skip(50_000 - hall.now % 50_000)
    seen = set()
    for page in range(1, 6):
        expect(screen.locator(".pager")).to_have_text(f"Page {page} of 5")
        expect(lane(screen, "Finalist 64").locator(".rank")).to_have_text("1")
        seen |= set(screen.locator(".lane .name").all_text_contents())
        if page == 1:
            look(screen, "race-crowded", ["light"])
        hall.skip(10_000)
    assert seen == set(names)


def test_sounds_are_off_until_asked_for_and_keep_a_verdict_to_its_release(venue):
    notes = """{
        window.notes = [];
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) {
            notes.push(this.frequency.value);
            start.call(this, at);
        };
    }"""
    hall = venue()
    loud, quiet = hall.screen(script=notes), hall.screen(script=notes)
    expect(lane(loud, "Finalist 1")).to_be_visible()
    loud.keyboard.press("s")
    quiet.keyboard.press("x")
    expect(loud.get_by_text("Sound is on")).to_be_attached()
    hall.start()
    expect(lane(loud, "Finalist 1")).to_contain_text("Solving")
    hall.hand_in(1, correct=False)
    hall.skip(59_000)
    hall.caught_up(loud)
    assert loud.evaluate("notes") == [1320]
    hall.skip(1000)
    for page in (loud, quiet):
        expect(lane(page, "Finalist 1")).to_contain_text("Returned")
    assert loud.evaluate("notes") == [1320, 311, 233]
    assert quiet.evaluate("notes") == []


def test_the_clock_follows_the_servers_speed_and_trusts_the_quickest_answer(venue):
    page = venue().visit("/")
    expect(page.get_by_role("link", name="Open the live race")).to_be_visible()
    readings = page.evaluate("""async () => {
        let steady = 0, wall = 0;
        performance.now = () => steady;
        Date.now = () => wall;
        const pass = (ms) => { steady += ms; wall += ms; };
        const clock = new (await import("/pages/wire/clock.js")).Clock();
        const read = {};
        clock.set(5000, 1, 20);    read.quick = clock.now();
        pass(1000);
        clock.set(5990, 1, 900);   read.slow = clock.now();
        clock.set(90000, 1, 900);  read.jumped = clock.now();
        clock.set(100, 20, null);
        pass(500);                 read.fast = clock.now();
        clock.set(100, 1, null);
        wall += 60000;             read.slept = clock.now();
        return read;
    }""")
    assert readings == {"quick": 5010, "slow": 6010, "jumped": 90450, "fast": 10100, "slept": 60100}
