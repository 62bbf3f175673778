"""Whole booklets as they come off the printer, on both sides or folded, and solved."""

import shutil

import numpy as np

from hall.bundled import example_path
from hall.folder.event import for_printing
from hall.paper.printing.rounds import RoundBooklet
from judge.puzzles.formats import parse
from scanner.pictures import Scan
from scanner.reading.canvas import project
from scanner.reading.corner_marks import find_pages
from scanner.sheets import print_sheets
from scanner.simulation import OfficeScanner, Page, Writer, fill
from scanner.simulation.faults import creased
from tests.hall.paper.trial.paper import PER_MM, scanned, through


def event_of(folder, genres):
    folder.mkdir()
    for genre in genres:
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    rows = "".join(f"{n},Competitor {n}\n" for n in (1, 2))
    (folder / "roster.csv").write_text("number,name\n" + rows, encoding="utf-8")
    puzzles = ", ".join(f'{{ source = "{it}.toml", points = 10 }}' for it in genres)
    text = 'format = 1\nname = "Cup"\nroster = "roster.csv"\n[rounds.1]\nname = "One"\nminutes = 30'
    (folder / "event.toml").write_text(f"{text}\npuzzles = [{puzzles}]\n", encoding="utf-8")
    return for_printing(folder)


def faces(state, layout, entrant, solved, seed=1):
    """Each side of each leaf, with the puzzles whose numbers are in `solved` filled in."""
    booklet = RoundBooklet(state, state.rounds["1"], layout=layout)
    pdf = print_sheets(booklet.pages(entrant), layout=layout)
    with Scan(pdf) as scan:
        images = list(scan.pages(side=PER_MM * (420 if layout == "folded" else 297)))
    for number, image in enumerate(images):
        for page in find_pages(image):
            for stamp in (it for it in page.stamps if it.code.puzzle in solved):
                board = parse(state.puzzles[stamp.code.puzzle].text, "puzzle.toml")
                origin = project(np.array(stamp.placement.origin), page.homography())
                grid = Page(images[number], tuple(origin), PER_MM * stamp.placement.cell)
                writer, template = Writer.random(seed), board.puzzle.template()
                images[number] = fill(grid, template, board.answer, writer, seed).image
    return images


def scans(images, layout, level=0.02, seed=1):
    """At 200 dpi, with each side showing through the other."""
    scanner = OfficeScanner(dpi=283 if layout == "folded" else 200, show_through=0)
    if layout != "one-side":
        images = [through(it, images[n ^ 1], level) for n, it in enumerate(images)]
    if layout == "folded":
        fold, rng = np.array([PER_MM * 210, 0]), np.random.default_rng(seed)
        images = [creased(it, fold, 90, 0.4, rng) for it in images]
    return [scanned(it, scanner, seed + n) for n, it in enumerate(images)]
