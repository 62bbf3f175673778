from playwright.sync_api import expect

from tests.display.pages.sudokus import easy
from tests.display.pages.venue import lane

CLOCK_TEN_MINUTES_FAST = "{ const now = Date.now; Date.now = () => now() + 600_000; }"


def test_the_race_runs_from_the_countdown_to_the_podium(venue):
    names = ["<b>Finalist</b> 1", "決勝 2", "Finalist 3 " + "with a long name " * 4 + "indeed"]
    hall = venue([easy("Only")], names, finishers=2, spread_s=30)
    screen = hall.screen(script=CLOCK_TEN_MINUTES_FAST)
    first, second, third = (lane(screen, name) for name in names)
    expect(third).to_contain_text("Starts at 0:30")

    hall.start_heat()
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
    hall.command("pause_heat", heat="final")
    hall.skip(300_000)
    hall.caught_up(screen)
    expect(screen.locator(".clock")).to_have_text("Paused1:00")
    expect(second.locator(".minute")).to_have_text("0:40")

    hall.command("resume_heat", heat="final")
    hall.skip(40_000)
    expect(second).to_contain_text("Finished 1:40")
    expect(first.locator(".minute")).to_have_text("0:20")
    assert second.bounding_box()["y"] < first.bounding_box()["y"]

    hall.skip(20_000)
    expect(screen.locator(".podium .name")).to_have_text([names[1], names[0]])
    expect(screen.locator(".podium .step")).to_have_text(["1st1:40", "2nd2:00"])
    expect(screen.locator(".field")).to_contain_text("0 of 1")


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
