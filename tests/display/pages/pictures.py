"""Makes the picture of the stage screen: python -m tests.display.pages.pictures docs/pictures

The real server plays the preset `gp-2018` with made-up solving times, and is stopped in mid-race.
"""

import random
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from hall.folder.new import create
from tests.display.pages.browser import Devices, chromium
from tests.display.pages.venue import Venue

STEP_MS = 1000


def play(hall, until, seed=3):
    dice = random.Random(seed)
    hall.start_heat()
    hands = {number: lane.start_ms + 40_000 for number, lane in hall.heat.lanes.items()}
    while not until(hall):
        hall.skip(STEP_MS)
        race_ms = hall.heat.race_ms(hall.now)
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


def main(target):
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None) or sys.exit("install Chromium")
    with tempfile.TemporaryDirectory() as folder, chromium(path) as browser:
        create(Path(folder))
        devices = Devices(browser)
        with Venue(Path(folder), devices) as hall, closing(devices):
            play(hall, until=shows_every_state)
            screen = hall.screen(color_scheme="dark", device_scale_factor=1.5)
            hall.caught_up(screen)
            screen.screenshot(path=target / "race.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
