"""Our solver, with its proof that a solution is unique, beside puzzlekit's first solution.

Both start from the puzzle's text, use one thread, and are timed in CPU time, puzzle by puzzle in
turn. Where puzzlekit gives up, the time that it took still counts, which flatters it.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, median

from judge.puzzles.genres import find_genre, genre_ids
from judge.puzzles.solver import solve
from tests.benchmarks import puzzlekit_peer
from tests.published import solved_boards

CHECKED_CELLS = 17 * 17


@dataclass
class Tally:
    ours: list = field(default_factory=list)
    theirs: list = field(default_factory=list)
    decided: int = 0
    they_gave_up: int = 0
    check_ms: float = 0.0
    """To check the solution whose size is nearest to 17x17."""
    checked_size: str = ""

    @property
    def ratio(self):
        return geometric_mean(b / a for a, b in zip(self.ours, self.theirs, strict=True))


def spread_over(items, count):
    """The middle item of each of `count` equal parts. The files are in order of size."""
    count = min(count, len(items))
    return [items[(2 * i + 1) * len(items) // (2 * count)] for i in range(count)]


def cpu_ms(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return (time.process_time() - start) * 1000, result


def prove(genre, size, clues, limit):
    return solve(genre.typed(*size, clues), limit)


def measure(path, count, limit, peer):
    genre, tally = find_genre(path.stem), Tally()
    boards = list(solved_boards(path))
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    problems = {row["id"]: row["problem"] for row in rows}
    for name, board in spread_over(boards, count):
        puzzle = board.puzzle
        # The limit is in wall time, and so is eased in case the machine is busy.
        ms, proof = cpu_ms(prove, genre, (puzzle.rows, puzzle.columns), puzzle.stated(), 2 * limit)
        if proof.count == 0 or any(map(puzzle.check, proof.solutions)):
            sys.exit(f"{path.stem} {name}: the solver is wrong")
        tally.ours.append(ms)
        tally.decided += proof.count is not None and ms <= limit * 1000
        if peer and path.stem in puzzlekit_peer.NAMES:
            print(json.dumps([path.stem, problems[name], limit]), file=peer.stdin, flush=True)
            ms, solved = json.loads(peer.stdout.readline() or sys.exit("puzzlekit has stopped"))
            tally.theirs.append(ms)
            tally.they_gave_up += not solved
    _, board = min(
        boards, key=lambda b: abs(b[1].puzzle.rows * b[1].puzzle.columns - CHECKED_CELLS)
    )
    tally.check_ms = median(cpu_ms(board.puzzle.check, board.answer)[0] for _ in range(5))
    tally.checked_size = f"{board.puzzle.rows}x{board.puzzle.columns}"
    return tally


def table_row(name, tally):
    theirs = ratio = ""
    if tally.theirs:
        gave_up = f" ({tally.they_gave_up} unsolved)" if tally.they_gave_up else ""
        theirs, ratio = f"{median(tally.theirs):.1f}{gave_up}", f"{tally.ratio:.1f}"
    return (
        f"| {name} | {tally.decided}/{len(tally.ours)} | {median(tally.ours):.1f}"
        f" | {max(tally.ours):.0f} | {theirs} | {ratio}"
        f" | {tally.check_ms:.1f} ({tally.checked_size}) |"
    )


def summarise(tallies, limit):
    decided = sum(tally.decided for tally in tallies.values())
    tried = sum(len(tally.ours) for tally in tallies.values())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"\nDecided within {limit:g} s: {decided} of {tried} ({decided / tried:.1%})")
    print(f"Peak memory: {megabytes:.0f} MB")
    if ratios := {name: tally.ratio for name, tally in tallies.items() if tally.theirs}:
        mean, worst = geometric_mean(ratios.values()), min(ratios, key=ratios.get)
        print(f"Times faster, geometric mean of {len(ratios)} genres: {mean:.1f}")
        print(f"Least: {ratios[worst]:.1f} ({worst})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds puzzles/solved")
    parser.add_argument("--genres", nargs="+", help="default: all that have puzzles there")
    parser.add_argument("--each", type=int, default=60, help="puzzles a genre")
    parser.add_argument("--limit", type=float, default=10, help="seconds a puzzle")
    parser.add_argument("--peer", default=sys.executable, help="a Python that has puzzlekit")
    parser.add_argument("--alone", action="store_true", help="leave puzzlekit out")
    options = parser.parse_args()
    folder = options.data / "puzzles" / "solved"
    built = genre_ids()
    names = options.genres or [p.stem for p in sorted(folder.glob("*.jsonl")) if p.stem in built]

    print("| Genre | Decided | Median ms | Slowest | puzzlekit | Times faster | Check ms |")
    print("|---|---|---|---|---|---|---|")
    tallies = {}
    with ExitStack() as stack:
        peer = None
        if not options.alone:
            peer = subprocess.Popen(
                [options.peer, "-P", puzzlekit_peer.__file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
            stack.enter_context(peer)
        for name in names:
            tallies[name] = measure(folder / f"{name}.jsonl", options.each, options.limit, peer)
            print(table_row(name, tallies[name]), flush=True)
    summarise(tallies, options.limit)


if __name__ == "__main__":
    main()
