"""Prints sheets, fills them in, photographs them, and counts the scanner's verdicts.

Written values are real people's glyphs. Lines, shading, notes, paper and cameras are simulated.
"""

import multiprocessing
from pathlib import Path

import click
import cv2
import numpy as np

from judge.puzzles.genres import genre_ids
from tests.benchmarks.sheets.tally import VERDICTS, table, targets, wrong
from tests.benchmarks.sheets.timing import timed
from tests.benchmarks.sheets.trials import HABITS, KINDS, SEEN, plan, run

_SLOWEST = 250  # Milliseconds, at the median.


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--sheets", default=120, help="Of each kind, for each set of habits.")
@click.option("--jobs", default=1, help="Processes.")
@click.option("--tuning", is_flag=True, help="Use only the writers and styles meant for tuning.")
@click.option("--genre", "genres", multiple=True, type=click.Choice(list(genre_ids())))
@click.option("--kind", "kinds", multiple=True, type=click.Choice(KINDS))
@click.option("--habits", multiple=True, type=click.Choice(HABITS))
@click.option("--first", default=0, help="The number of the first sheet, which seeds it.")
@click.option("--photos", default=20, help="12-megapixel photos to time, of each size of grid.")
def main(data, sheets, jobs, tuning, genres, kinds, habits, first, photos):
    cv2.setNumThreads(1)
    genres = genres or tuple(genre_ids())
    trials = plan(
        data, genres, sheets, tuning, first, kinds or KINDS, [SEEN] if tuning else habits or HABITS
    )
    trials.sort(key=lambda trial: trial.genre)  # The reader keeps only a few printings.
    outcomes = []
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        for outcome in pool.imap_unordered(run, trials, chunksize=6):
            outcomes.append(outcome)
            if wrong(outcome):
                trial = outcome.trial
                print(f"{trial.kind} sheet {trial.number} ({trial.habits}) was called", end=" ")
                print(outcome.verdict, *outcome.groups.values(), sep=", ", flush=True)
    print("\nSimulated pictures. Counts are", " / ".join(VERDICTS))
    for by in ("layer", "source", "habit", "mistake", "device", "genre"):
        print("", *table(outcomes, by), sep="\n")
    print("\n| Sheets | Count | Rate | Target | |\n|---|---|---|---|---|")
    print(*(target.row() for target in targets(outcomes)), "", sep="\n")
    for size, taken in timed(data, genres, photos, tuning):
        median, slow = np.quantile([outcome.seconds * 1000 for outcome in taken], (0.5, 0.95))
        unread = sum(outcome.verdict == "unreadable" for outcome in taken)
        print(
            f"12 megapixels, {size}: {len(taken)} photos, {unread} unreadable,",
            f"{sum(map(wrong, taken))} wrong; CPU ms: median {median:.0f}, 95% {slow:.0f};",
            f"at most {_SLOWEST}: {'met' if median <= _SLOWEST else 'MISSED'}",
        )


if __name__ == "__main__":
    main()
