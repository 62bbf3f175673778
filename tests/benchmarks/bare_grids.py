"""How often and how fast a grid with no corner marks is found, and how its borders are read.

python -m tests.benchmarks.bare_grids DATA
"""

import sys
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.reading.bare import find_grid
from tests.scanner.reading.foreign import RULINGS, reprinted, snapped
from tests.scanner.reading.newsprint import STYLES, error, page, photo

SEEDS = range(10_000, 10_096)  # None was used in tuning.


def attempt(picture, rows, cols, times):
    start = time.process_time()
    try:
        return find_grid(picture, rows, cols)
    except Refusal as refusal:
        return refusal.cause
    finally:
        times.append(1000 * (time.process_time() - start))


def report(name, counts, times):
    median, slow = np.quantile(times, [0.5, 0.95])
    print(f"{name}: {dict(counts)}; CPU ms: median {median:.0f}, 95th percentile {slow:.0f}")


def real(folder):
    counts, times = Counter(), []
    for path in sorted(folder.glob("*.jpg")):
        grid = attempt(load_picture(path), 9, 9, times)
        counts[grid if isinstance(grid, str) else "found"] += 1
    report(f"real, {folder.name}", counts, times)


def borders():
    for genre in ("slitherlink", "walls-sight"):
        verdicts = Counter()
        for seed, ruling in zip(SEEDS[:8], cycle(RULINGS)):
            example = reprinted(genre, ruling)
            verdicts[
                str(example.mark(snapped(example, example.filled(seed=seed), seed)).verdict)
            ] += 1
        print(f"simulated, right {genre} sheets in other publishers' styles: {dict(verdicts)}")


def simulated():
    counts, times, others, refusing = Counter(), [], Counter(), []
    for seed in SEEDS:
        rows, cols = [(9, 9), (10, 10), (6, 8)][seed % 3]
        shot = photo(page(seed, rows, cols, STYLES[seed % len(STYLES)]), seed)
        grid = attempt(shot.picture, rows, cols, times)
        if isinstance(grid, str):
            counts["refused"] += 1
        else:
            counts["found" if error(grid, shot.points) < 0.25 else "misplaced"] += 1
        grid = attempt(shot.picture, rows + (1 if seed // 8 % 2 else -1), cols, refusing)
        others["refused" if isinstance(grid, str) else "accepted"] += 1
    report("simulated, harsh 640x480", counts, times)
    report("simulated, asked for a row more or fewer", others, refusing)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    photos = Path(sys.argv[1]) / "photos"
    real(photos / "hand-filled" / "val")
    real(photos / "newspaper")
    simulated()
    borders()
