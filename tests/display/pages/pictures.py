"""Makes the manual's pictures: python -m tests.display.pages.pictures docs/pictures

The real server plays the preset `gp-2018` with made-up solving times, and simulated paper.
"""

import random
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from hall.folder.new import create
from tests.display.pages.browser import PROJECTOR, Devices, chromium
from tests.display.pages.test_judge import send_photo
from tests.display.pages.venue import Venue
from tests.display.pages.webcams import filming

STEP_MS = 1000
SHARP = {"device_scale_factor": 1.25}


def play(hall, until, seed=3):
    dice = random.Random(seed)
    hall.start()
    hands = {number: lane.start_ms + 40_000 for number, lane in hall.heat.lanes.items()}
    while not until(hall):
        hall.skip(STEP_MS)
        race_ms = hall.heat.played_ms(hall.now)
        for number, due in hands.items():
            lane = hall.heat.lanes[number]
            if due <= race_ms and hall.heat.puzzle_of(lane) and hall.heat.ended_at is None:
                correct = dice.random() > 0.14
                hall.hand_in(number, correct)
                solving_s = dice.randint(30, 90) + (dice.randint(10, 50) * number if correct else 0)
                hands[number] = race_ms + 60_000 + 1000 * solving_s


def shows_every_state(hall):
    heat, lanes = hall.heat, hall.heat.lanes.values()
    home = any(lane.solved == len(heat.puzzles) for lane in lanes)
    returned = any(lane.attempts and lane.attempts[-1].correct is False for lane in lanes)
    return heat.ended_at is not None or (home and returned and len(heat.open_attempts()) > 1)


def race(hall, target):
    play(hall, until=shows_every_state)
    screen = hall.screen(color_scheme="dark", **SHARP)
    hall.caught_up(screen)
    screen.screenshot(path=target / "race.png")


def desks(hall, target):
    hall.start()
    hall.skip(200_000)
    hall.command("show_mistakes", shown=True)
    hall.command("cue_scene", scene="desks", desks=[1, 2, 3])
    page = hall.sign_in("audience", device=PROJECTOR, color_scheme="dark", **SHARP)
    with (
        filming(hall, hall.heat.id, desk=1, share=1, wrong=True),
        filming(hall, hall.heat.id, desk=2, share=0.7),
        filming(hall, hall.heat.id, desk=3, share=0.4),
    ):
        expect(page.locator(".meter b").filter(has_text="%")).to_have_count(3)
        expect(page.locator(".mistake")).to_have_count(1)
        page.screenshot(path=target / "audience.png")

    for competitor, left_out in ((4, 1), (5, 0), (6, 12)):
        hall.hand_in(competitor)
        send_photo(hall, competitor, left_out)
        hall.skip(7000)
    page = hall.sign_in("judge")
    expect(page.locator(".plate img")).to_have_count(3)
    page.wait_for_timeout(2000)
    page.screenshot(path=target / "judge.png")


def main(target):
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None) or sys.exit("install Chromium")
    expect.set_options(timeout=120_000)
    for scene in (race, desks):
        with tempfile.TemporaryDirectory() as folder, chromium(path) as browser:
            create(Path(folder))
            devices = Devices(browser)
            with Venue(Path(folder), devices) as hall, closing(devices):
                scene(hall, target)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
