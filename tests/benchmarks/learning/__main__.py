"""Reads each real writer's later sheets with and without a specimen of their earlier ones.

Answers are real glyphs, and none is written twice. Notes, paper and cameras are simulated.
"""

import multiprocessing
from collections import Counter, defaultdict
from pathlib import Path

import click
import cv2

from tests.benchmarks.learning.careers import CAPITALS, DIGITS, careers
from tests.benchmarks.learning.playing import play

_AIMS = {DIGITS: 0.97, CAPITALS: 0.85}
_COLUMNS = {
    "doubts": "Doubts",
    "right correct": "No review",
    "right incorrect": "Called incorrect",
    "slip correct": "Slips passed",
    "misread": "Values misread",
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--most", default=9, help="Sheets for a writer, if there are glyphs for so many.")
@click.option("--jobs", default=1, help="Processes.")
@click.option("--tuning", is_flag=True, help="Use only the writers meant for tuning.")
def main(data, most, jobs, tuning):
    rows = defaultdict(Counter)
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        for played in pool.imap_unordered(play, careers(data, tuning, most)):
            for row, counts in played.items():
                rows[row] += counts
    print("Each figure is without the specimen, then with it.\n")
    print("| Later sheets | Writers | Sheets |", " | ".join(_COLUMNS.values()), "|")
    print("|---" * (3 + len(_COLUMNS)) + "|")
    for row, counts in sorted(rows.items()):
        pairs = (f"{counts[it, 0]:,} to {counts[it, 1]:,}" for it in _COLUMNS)
        print("|", ", ".join(row), "|", counts["writers"], "|", counts["sheets"], end=" | ")
        print(" | ".join(pairs), "|")
    for answers, aim in _AIMS.items():
        counts = rows[answers, "all"]
        left = counts["doubts", 1] / max(counts["doubts", 0], 1)
        passed = counts["right correct", 1] / max(counts["sheets"], 1)
        for claim, met in (
            (f"{left:.0%} of the doubts are left; at most 50%", left <= 0.5),
            ("no more slips pass", counts["slip correct", 1] <= counts["slip correct", 0]),
            (f"{passed:.0%} need no review; at least {aim:.0%}", passed >= aim),
        ):
            print(f"{answers}: {claim}: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
