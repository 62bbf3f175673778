"""A round's booklet, solved, stapled and put under a simulated camera."""

import json
import shutil
from unittest.mock import patch

import cv2
import numpy as np

from hall.bundled import example_path
from hall.folder.event import for_printing
from hall.paper.printing.rounds import RoundBooklet
from judge.puzzles.formats import parse
from judge.puzzles.solver import solve
from scanner.pictures import load_picture
from scanner.reading.colours import needs_colour
from scanner.sheets import SharedPage, Sheet, print_sheets
from scanner.simulation import Page, Writer, fill
from scanner.simulation.booklet import Booklet

_SIDE = 1870


def write_round(folder, genres, competitors=4):
    folder.mkdir()
    for genre in genres:
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    rows = "".join(f"{n},Competitor {n},NED,{n}\n" for n in range(1, competitors + 1))
    (folder / "roster.csv").write_text("number,name,country,desk\n" + rows, encoding="utf-8")
    puzzles = ", ".join(f"{{ source = {json.dumps(it + '.toml')}, points = 20 }}" for it in genres)
    event = f"""
        format = 1
        name = "Test Cup"
        roster = "roster.csv"
        [rounds.1]
        name = "Welcome"
        minutes = 30
        puzzles = [{puzzles}]
    """
    (folder / "event.toml").write_text(event, encoding="utf-8")
    return folder


class Stapled:
    def __init__(self, folder, layout="one-side"):
        with patch("secrets.randbelow", return_value=76):  # The same codes, so the same pictures.
            self.folder, self.state = folder, for_printing(folder)
        self.printed = RoundBooklet(self.state, self.state.rounds["1"], layout=layout)
        self._answers = {}

    def answer(self, puzzle):
        if puzzle not in self._answers:
            board = parse(self.state.puzzles[puzzle].text, "puzzle.toml")
            stated = not board.puzzle.check(board.answer)
            solution = board.answer if stated else solve(board.puzzle, 20).solutions[0]
            self._answers[puzzle] = board.puzzle.notations(solution)[0]
        return self._answers[puzzle]

    def puzzles(self):
        """By page, from the cover."""
        return [[it.code.puzzle for it, _ in _placed(page)] for page in self.printed.pages(1)]

    def sides(self, entrant, written, seed=1, writer=None):
        """`written(sheet)` gives the answer on each sheet, or None for one left untouched."""
        writer = writer or Writer.random(seed, tool="pencil", form="american")
        for page in self.printed.pages(entrant):
            coloured = any(needs_colour(sheet.template) for sheet, _ in _placed(page))
            image = load_picture(print_sheets([page]), side=_SIDE, colour=coloured)
            for sheet, place in _placed(page):
                if answer := written(sheet):
                    mm = _SIDE / place.page[1]
                    paper = Page(image, np.multiply(place.origin, mm), place.cell * mm)
                    image = fill(paper, sheet.template, answer, writer, seed).image
            yield image

    def booklet(self, entrant, written, inked=(), seed=1, writer=None, **camera):
        """`inked` numbers the leaves, from the cover's 0, that have a grid drawn on the back."""
        sides = [*self.sides(entrant, written, seed, writer)]
        if self.printed.printed_as == "one-side":
            sides = [side for it in sides for side in (it, None)]
        for leaf in inked:
            sides[2 * leaf + 1] = _drawn_on(sides[2 * leaf], sides[2 * leaf + 1])
        leaves = list(zip(sides[::2], sides[1::2], strict=True))
        return Booklet(leaves, seed, **camera)


def _placed(page):
    if isinstance(page, SharedPage):
        return [(it.sheet, it.placement) for it in page.panels]
    return [(page, page.placement)] if isinstance(page, Sheet) else []


def _drawn_on(front, back):
    back = np.full_like(front, 255) if back is None else back
    for at in range(400, 801, 50):
        back[at : at + 3, 400:803] = back[400:803, at : at + 3] = 130
    return back


def jpeg(frame):
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
