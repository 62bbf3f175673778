"""How well `hall read` reads real photos: python -m tests.benchmarks.real_photos DATA"""

import statistics
import time
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.reading.sudoku_photo import read_sudoku

FOLDERS = ("hand-filled/val", "newspaper")


def labelled(photo):
    """The grid that the data set gives for a photo. Its 10, for notes only, is no digit."""
    if photo.with_suffix(".dat").exists():
        return np.loadtxt(photo.with_suffix(".dat"), int, skiprows=2)
    return np.loadtxt(photo.with_suffix(".txt"), int) % 10


def measure(photos):
    """A photo that is refused counts as 81 cells not read."""
    counts, times = Counter(), []
    for photo in photos:
        counts.update(photos=1, cells=81)
        started = time.process_time()
        try:
            reading = read_sudoku(load_picture(photo))
        except Refusal:
            counts["refused"] += 1
            continue
        times.append(time.process_time() - started)
        wrong = {tuple(cell) for cell in np.argwhere(labelled(photo) != reading.grid).tolist()}
        counts.update(
            right=81 - len(wrong),
            silent=len(wrong - set(reading.doubts)),
            doubted=len(reading.doubts),
            whole=int(not wrong),
        )
    return counts, times


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folders", nargs=-1)
def main(data, folders):
    cv2.setNumThreads(1)
    for folder in folders or FOLDERS:
        counts, times = measure(sorted((data / "photos" / folder).glob("*.jpg")))
        if not times:
            raise click.ClickException(f"no photo in {data / 'photos' / folder} could be read")
        print(f"{folder}: {counts['photos']} photos, {counts['refused']} refused")
        for title, key, among in (
            ("cells right", "right", "cells"),
            ("wrong without a doubt", "silent", "cells"),
            ("doubted", "doubted", "cells"),
            ("grids wholly right", "whole", "photos"),
        ):
            print(f"  {title}: {counts[key]} of {counts[among]}, {counts[key] / counts[among]:.2%}")
        print(f"  median CPU time: {statistics.median(times) * 1000:.0f} ms a photo")


if __name__ == "__main__":
    main()
