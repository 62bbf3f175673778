"""How often a right answer passes with no judge on an own booklet's decorated Sudokus, and on our
plain sheet of the same digits. Both get the same writer, glyphs and device.

python -m tests.benchmarks.decorated SHARED [SHEETS_PER_GRID] [--tuning]
"""

import json
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from hall.folder.event import open_event
from hall.folder.new import create
from hall.folder.templates import original_of
from hall.paper.booklets import drafting, recipients
from hall.paper.booklets.stamped import found_grids, stamped
from hall.workers.examining import examine
from hall.workers.orders import Order, pack_key, stated_solution, unpack_key
from judge.engine.actors import SERVER
from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import Board
from scanner.pictures import load_picture
from scanner.reading.corner_marks import find_pages
from scanner.simulation import DEVICES, fill, misprint, photograph
from scanner.simulation.habits import any_writer
from scanner.simulation.notations import suited
from scanner.simulation.printing import placed
from tests.benchmarks.sheets.hands import hand
from tests.scanner.sheets.examples import key_of, on_paper

A4_AT_160_DPI = 1871


def pairs(case, folder):
    """For each grid, its page and key in the booklet, and on our sheet."""
    create(folder, "blank")
    with open_event(folder) as ledger:
        files = case / "booklet.pdf", case / "solutions.pdf"
        ledger.execute(drafting.add(folder, ledger.state, "rounds.1", *files).command, SERVER)
        state = ledger.state
    booklet, grids = found_grids(folder, state, state.booklets["booklet"])
    pdf = stamped(folder, state, booklet, grids, recipients.new_spares(folder, state, 1))
    truths = map(json.loads, (case / "grids.jsonl").read_text("utf-8").splitlines())
    for grid, truth in zip(grids, truths, strict=True):
        image = load_picture(pdf, grid.spot.page, side=A4_AT_160_DPI)
        stamp = next(it for it in find_pages(image)[0].stamps if it.code.puzzle == grid.puzzle)
        set_, side = state.puzzles[grid.puzzle], truth["rows"]
        puzzle = parse(set_.text, set_.file).puzzle
        original = original_of(folder, set_.fingerprint)
        key = pack_key(set_.text, puzzle.solution[0], True, original)
        digits = {divmod(n, side): int(it) for n, it in enumerate(truth["solution"])}
        plain = _plain(side, digits, puzzle.cells)
        if stated_solution(plain):
            usual = digits
        else:  # An irregular Sudoku's digits do not fit plain boxes.
            plain = _plain(side, usual, puzzle.cells)
        theirs = placed(image, stamp.placement), key, _free(digits, puzzle.cells)
        ours = on_paper(plain).page, key_of(plain), _free(usual, puzzle.cells)
        yield truth["name"], theirs, ours


def _plain(side, digits, given):
    sudoku = find_genre("sudoku").build(side, side, cells={it: digits[it] for it in given})
    return Board(sudoku, {"number": digits})


def _free(digits, given):
    return {"number": {cell: it for cell, it in digits.items() if cell not in given}}


def _judged(key, picture):
    """As in a stack of scans, where a sheet is known only by its code."""
    fingerprint = unpack_key(key).template.fingerprint
    for seen in examine(Order(picture, keys=dict.fromkeys(range(1, 11), key))).puzzles:
        if seen.fingerprint == fingerprint:
            return str(seen.finding.verdict), seen.finding.reason
    return "unreadable", "its code was not read"


def main(shared, sheets=10, tuning=False):
    tally, reasons = Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        grids = list(pairs(shared / "cases" / "own-pdf", Path(scratch, "event")))
    for place, (name, *papers) in enumerate(grids):
        for number in range(sheets):
            rng = np.random.default_rng([place, number, tuning])
            seed, device = int(rng.integers(1 << 30)), [*DEVICES][rng.integers(len(DEVICES))]
            template = unpack_key(papers[0][1]).template
            glyphs = hand(shared / "data", template.fields[0].layer, tuning, rng)[1]
            writer = replace(suited(any_writer(seed, False), template, papers[0][2]), glyphs=glyphs)
            for paper, (page, key, answer) in zip(("theirs", "ours"), papers, strict=True):
                clean = misprint(page, seed, device)
                filled = fill(clean, unpack_key(key).template, answer, writer, seed)
                verdict, reason = _judged(key, photograph(filled, seed, device).encoded())
                tally.update([(name, paper, verdict), ("all", paper, verdict)])
                reasons[paper, reason[:50] + f" ({device})" * (verdict == "unreadable")] += 1
    for name in [*(it[0] for it in grids), "all"]:
        verdicts = "correct", "review", "incorrect", "unreadable"
        rows = (f"{it} {[tally[name, it, v] for v in verdicts]}" for it in ("theirs", "ours"))
        print(f"{name:16}", *rows)
    print(*(f"{count} {paper}: {why}" for (paper, why), count in reasons.items() if why), sep="\n")


if __name__ == "__main__":
    words = [it for it in sys.argv[1:] if it != "--tuning"]
    main(Path(words[0]), *map(int, words[1:]), tuning="--tuning" in sys.argv)
