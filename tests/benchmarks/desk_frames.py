"""Whether a desk camera's frame is as safe a scan as a photo.

Right sheets and sheets with one slip, of the eight GP puzzles. Marks and cameras are simulated.
"""

import argparse
import sys
from collections import Counter, defaultdict
from itertools import count

import cv2

from hall.bundled import example_path
from judge.puzzles.formats import parse
from judge.puzzles.solver import solve
from judge.verdicts.judging import mark
from judge.verdicts.verdict import Verdict
from scanner.reading.film.following import follow
from scanner.sheets import Heading, Sheet
from scanner.simulation import Camera, Writer, print_page, simulate, slip
from scanner.simulation.desk import Desk
from tests.scanner.pictures import read_picture

GENRES = (
    *("tapa", "fillomino", "tic-tac-logic", "letter-weights"),
    *("antidomino-snaky-loop", "pyramid-climbers", "walls-sight", "trid"),
)
_POOR = {"tilt": 20, "noise": 8, "quality": 60}
# A desk's frame size and the sheet's turn from lying along it; or a soft, grainy camera.
SETUPS = {
    "3 MP photo": Camera(),
    "720p along": ((1280, 720), None),
    "720p across": ((1280, 720), 3),
    "360p along": ((640, 360), None),
    "poor 0.9 MP": Camera(megapixels=0.9, blur=2.2, **_POOR),
    "poor 0.3 MP": Camera(megapixels=0.3, blur=3, **_POOR),
}


def picture(setup, page, template, answer, seed):
    if isinstance(setup, Camera):
        return simulate(page, template, answer, seed, device=setup)
    return Desk(page, template, answer, seed, Writer.random(seed), *setup).frame(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--each", type=int, default=10, help="pairs of sheets of each puzzle")
    each = parser.parse_args().each
    cv2.setNumThreads(1)
    tally, seeds = defaultdict(Counter), count(1000)
    for genre in GENRES:
        puzzle = parse(example_path(genre).read_text("utf-8")).puzzle
        solution, template = solve(puzzle).solutions[0], puzzle.template()
        page = print_page(Sheet(template, Heading(genre)))
        for right in (True, False) * each:
            seed, answer = next(seeds), puzzle.notations(solution)[0]
            while not right and not puzzle.check(answer):
                answer = slip(template, answer, next(seeds)).answer
            for name, setup in SETUPS.items():
                frame = picture(setup, page, template, answer, seed)
                offered = follow(frame, template, None, True, True)[0].fine
                verdict = mark(puzzle, read_picture(frame, template), solution).verdict
                offered &= verdict is not Verdict.UNREADABLE
                tally[name, right][verdict.value if offered else "not offered"] += 1
    for (name, right), counts in sorted(tally.items(), key=lambda it: [*SETUPS].index(it[0][0])):
        print(f"{name}, {'right' if right else 'one slip'}: {dict(counts)}")
    return any(counts["correct"] for (_, right), counts in tally.items() if not right)


if __name__ == "__main__":
    sys.exit(main())
