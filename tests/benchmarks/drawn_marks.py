"""Verdicts on each genre's example, printed, filled by the simulated pen and photographed.

Every mark here is simulated, handwriting too. Each seed takes the next device, and every other
writer leaves notes and erasures.
"""

import argparse
import statistics
import time
from collections import Counter

import cv2

from judge.marking import mark
from scanner.reading import read_picture
from scanner.simulation import DEVICES, Writer, half_finished, simulate, slip
from tests.scanner.sheets.examples import GENRES, printed

NOTES = ("dots", "crosses", "circles", "erasures")
VERDICTS = ("correct", "review", "incorrect", "unreadable")


def answers(example, seed):
    template, right = example.sheet.template, example.board.answer
    slips = (slip(template, right, seed * 100 + attempt).answer for attempt in range(100))
    yield "right", right
    yield "one mistake", next(answer for answer in slips if example.board.puzzle.check(answer))
    yield "half finished", half_finished(template, right, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheets", type=int, default=18, help="of each genre and kind")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--genre", action="append", choices=GENRES)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    counts, times = {}, []
    for index, genre in enumerate(arguments.genre or GENRES):
        example = printed(genre)
        template = example.sheet.template
        layers = example.board.puzzle.layers.values()
        group = "written" if all(layer.kind.written for layer in layers) else "drawn"
        first = arguments.first_seed + index * arguments.sheets
        for seed in range(first, first + arguments.sheets):
            writer = Writer.random(seed, notes=NOTES if seed % 2 else ())
            device = list(DEVICES)[seed % len(DEVICES)]
            for kind, answer in answers(example, seed):
                data = simulate(example.page, template, answer, seed, writer, device)
                start = time.process_time()
                marking = mark(
                    example.board.puzzle, read_picture(data, template), example.board.answer
                )
                times.append(time.process_time() - start)
                counts.setdefault((group, kind), Counter())[marking.verdict] += 1
                expected = {"right": "correct", "one mistake": "review"}.get(kind, "incorrect")
                if marking.verdict != expected:
                    print(genre, seed, device, kind, marking.verdict, marking.reason, sep=", ")
    print("| Marks | Sheets |", " | ".join(VERDICTS), "|")
    for (group, kind), count in sorted(counts.items()):
        print(f"| {group} | {kind} |", " | ".join(str(count[v]) for v in VERDICTS), "|")
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"CPU ms: median {statistics.median(times) * 1000:.0f}, 95% {slow * 1000:.0f}")


if __name__ == "__main__":
    main()
