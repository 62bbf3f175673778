"""CPU time from a 12-megapixel photo to a verdict, on the examples and on 17x17 grids."""

import json
from itertools import cycle, islice

from judge.puzzles.formats import parse
from scanner.simulation import Camera
from tests.benchmarks.sheets.trials import MISTAKE, RIGHT, Trial, run
from tests.scanner.sheets.examples import on_paper, printed

_DPI = 320


def large_boards(data, genres):
    for genre in genres:
        path = data / "puzzles" / "solved" / f"{genre}.jsonl"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        for row in map(json.loads, lines):
            if row["board"] and row["rows"] == row["cols"] and row["rows"] in (16, 17):
                yield genre, parse(row["board"], genre=genre)
                break


def timed(data, genres, photos, tuning):
    """Outcomes by size of grid."""
    boards = {
        "examples": [(genre, printed(genre).board) for genre in genres],
        "16x16 and 17x17": list(large_boards(data, genres)),
    }
    for size, chosen in boards.items():
        outcomes = []
        for number, (genre, board) in enumerate(islice(cycle(chosen), photos)):
            example = on_paper(board, dpi=_DPI)
            trial = Trial(data, genre, MISTAKE if number % 4 == 3 else RIGHT, number, tuning)
            outcomes.append(run(trial, example, Camera(megapixels=12)))
        if outcomes:
            yield size, outcomes
