"""How well `hall read` reads real photos: python -m tests.benchmarks.real_photos DATA

Tesseract alone reads the same cells as the baseline. The labels tell it which way is up.
"""

import os
import statistics
import time
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.pictures import load_picture
from scanner.reading.bare import find_grid
from scanner.reading.printed_clues import has_tesseract, read_clues
from scanner.reading.sudoku_photo import SURE, SudokuReading, read_grid

FOLDERS = ("hand-filled/val", "newspaper")
STUDIED = 8
"""newspaper/ has no training split, so every eighth photo was studied in building the reader."""


def labelled(photo):
    """The grid that the data set gives for a photo. Its 10, for notes only, is no digit."""
    if photo.with_suffix(".dat").exists():
        return np.loadtxt(photo.with_suffix(".dat"), int, skiprows=2)
    return np.loadtxt(photo.with_suffix(".txt"), int) % 10


def tesseract_alone(grid):
    digits, doubts = np.zeros((9, 9), int), []
    for cell, clue in read_clues(grid, "123456789").items():
        digits[cell] = int(clue.text[:1] or 0)
        if len(clue.text) != 1 or clue.confidence < SURE:
            doubts.append(cell)
    return SudokuReading(digits.tolist(), doubts)


def upright(grid, truth):
    """The way up in which Tesseract's digits agree with the labels."""
    best, most = grid, -1
    for turn in map(grid.turned, range(4)):
        right = ((tesseract_alone(turn).grid == truth) & (truth > 0)).sum()
        if right > most:
            best, most = turn, right
        if right > 0.35 * (truth > 0).sum():
            break
    return best


def scored(reading, truth):
    wrong = {tuple(cell) for cell in np.argwhere(truth != reading.grid).tolist()}
    return Counter(
        right=81 - len(wrong),
        silent=len(wrong - set(reading.doubts)),
        doubted=len(reading.doubts),
        whole=int(not wrong),
    )


def measure(photo, baseline=False):
    """Counts for each reader. A photo that is refused counts as 81 cells not read."""
    readers = {"without Tesseract": lambda grid: read_grid(grid, second_opinion=False)}
    if baseline:
        readers |= {"with Tesseract": read_grid, "Tesseract alone": tesseract_alone}
    try:
        grid = find_grid(load_picture(photo), 9, 9)
    except Refusal:
        return {name: Counter(photos=1, cells=81, refused=1) for name in readers}
    truth, results = labelled(photo), {}
    for name, reader in readers.items():
        given = upright(grid, truth) if reader is tesseract_alone else grid
        started = cpu_seconds()
        results[name] = scored(reader(given), truth)
        results[name].update(photos=1, cells=81, seconds=cpu_seconds() - started)
    return results


def cpu_seconds():
    """Tesseract's own time included, except on Windows."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def report(title, results):
    print(f"{title}: {len(results)} photos")
    for name in results[0]:
        each = [result[name] for result in results]
        counts = sum(each, Counter())
        times = [one["seconds"] for one in each if not one["refused"]] or [0]
        print(f"  {name}: {counts['refused']} refused")
        for label, key, among in (
            ("cells right", "right", "cells"),
            ("wrong without a doubt", "silent", "cells"),
            ("doubted", "doubted", "cells"),
            ("grids wholly right", "whole", "photos"),
        ):
            share = counts[key] / counts[among]
            print(f"    {label}: {counts[key]} of {counts[among]}, {share:.2%}")
        print(f"    median CPU time: {statistics.median(times) * 1000:.0f} ms a found grid")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folders", nargs=-1)
def main(data, folders):
    cv2.setNumThreads(1)
    for folder in folders or FOLDERS:
        photos = sorted((data / "photos" / folder).glob("*.jpg"))
        if not photos:
            raise click.ClickException(f"there is no photo in {data / 'photos' / folder}")
        results = [measure(photo, has_tesseract()) for photo in photos]
        report(folder, results)
        if folder == "newspaper" and len(results) > 1:
            rest = [result for index, result in enumerate(results) if index % STUDIED]
            report("newspaper, less every eighth photo, which was studied", rest)


if __name__ == "__main__":
    main()
