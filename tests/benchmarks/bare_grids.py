"""How often and how fast a grid with no corner marks is found, and what Tesseract reads in it.

python -m tests.benchmarks.bare_grids DATA
"""

import sys
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.reading.bare import find_grid
from scanner.reading.printed_clues import has_tesseract, read_clues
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
    counts, times, read, reading = Counter(), [], Counter(), []
    for path in sorted(folder.glob("*.jpg")):
        grid = attempt(load_picture(path), 9, 9, times)
        counts[grid if isinstance(grid, str) else "found"] += 1
        labels = path.with_suffix(".dat")
        if isinstance(grid, str) or not (labels.exists() and has_tesseract()):
            continue
        truth = np.loadtxt(labels, int, skiprows=2)
        given = {(row, col): str(truth[row, col]) for row, col in np.argwhere(truth).tolist()}
        for quarters in range(4):  # The labels say which way is up.
            start = time.perf_counter()
            clues = read_clues(grid.turned(quarters))
            reading.append(1000 * (time.perf_counter() - start))
            right = sum(given.get(cell) == clue.text for cell, clue in clues.items())
            if right > len(given) / 2:
                wrong = [clue for cell, clue in clues.items() if given.get(cell) != clue.text]
                read.update(grids=1, whole=int(not wrong and right == len(given)), clues=len(given))
                read.update(right=right, surely_wrong=sum(c.confidence > 0.8 for c in wrong))
                break
    report(f"real, {folder.name}", counts, times)
    if reading:
        print(f"  Tesseract: {dict(read)}; median {np.median(reading):.0f} ms a grid")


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
