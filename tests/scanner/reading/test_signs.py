"""Marks that the simulated pen does not make of its own accord, drawn here stroke by stroke."""

from dataclasses import replace

import numpy as np
import pytest

from judge.puzzles.boards.layers import STROKES
from judge.puzzles.reading import UNCLEAR, Place
from scanner.simulation import Camera, Writer, photograph
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade
from scanner.simulation.writing import write
from tests.scanner.sheets.examples import printed


class Desk:
    def __init__(self, genre, filled=False):
        self.example = printed(genre)
        template = self.example.sheet.template
        page = self.example.filled(lines="neat") if filled else self.example.page
        self.pen = Pen(page, template.drawing.bounds, Writer(), np.random.default_rng(1))
        self.field = template.fields[0]
        self.marks = self.example.board.answer[self.field.layer.name]
        self.empty = [site for site in self.field.spots if site not in self.marks]

    def middle(self, site):
        return np.mean(self.field.spots[site], axis=0)

    def write(self, sites, sign, size):
        for site in sites:
            write(self.pen, tuple(self.middle(site)), size, sign)

    def stroke(self, site, ends):
        self.pen.stroke(self.pen.shaken(self.middle(site) + np.linspace(*ends, 20), 0.02, 2))

    def photo(self):
        return photograph(self.pen.lift(), 1, Camera(megapixels=2)).pixels

    def marking(self):
        return self.example.mark(self.photo())


@pytest.mark.parametrize(
    ("genre", "sign", "size"),
    [
        ("akari", "blob", 0.5),
        ("tents", "A", 0.6),
        ("star-battle", "circle", 0.6),
        ("minesweeper", "blob", 0.85),
        ("battleships", "blob", 0.65),
    ],
)
def test_any_bold_sign_among_dots_and_crosses(genre, sign, size):
    desk = Desk(genre)
    desk.write(desk.marks, sign, size)
    clues = () if sign == "blob" else getattr(desk.example.board.puzzle, "cells", ())
    noted = [site for site in desk.empty if site not in clues]
    desk.write(noted[::3], "dot", 0.3)
    desk.write(noted[1::3], "cross", 0.4)
    assert desk.marking().verdict == "correct"


@pytest.mark.parametrize(("genre", "sign"), [("minesweeper", "blob"), ("tents", "triangle")])
def test_a_sign_on_a_clue_is_never_correct(genre, sign):
    desk = Desk(genre, filled=True)
    desk.write([min(desk.example.board.puzzle.cells)], sign, 0.55)
    assert desk.marking().verdict == "review"


def test_rays_of_light_are_notes():
    desk = Desk("akari")
    desk.write(desk.marks, "circle", 0.6)
    for row, column in desk.marks:
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            lit = 0
            while (row + down * (lit + 1), column + across * (lit + 1)) in desk.empty:
                lit += 1
            if lit:
                desk.stroke((row, column), np.outer((0.35, lit + 0.3), (across, down)))
    marking = desk.marking()
    assert marking.faults == ()
    assert len(marking.doubts) <= 2


def test_rings_round_kept_numbers_are_notes():
    desk = Desk("hitori", filled=True)
    desk.write(desk.empty, "circle", 0.78)
    assert desk.marking().verdict == "correct"


def test_waves_on_the_water_are_not_ships():
    desk = Desk("battleships", filled=True)
    for site in desk.empty[::2]:
        desk.stroke(site, ((-0.3, 0), (0.3, 0)))
    assert desk.marking().verdict != "incorrect"


def test_both_diagonals_are_unclear():
    desk = Desk("slalom", filled=True)
    desk.stroke((2, 2), STROKES["rising" if desk.marks[2, 2] == "falling" else "falling"])
    reading = desk.example.read(desk.photo())
    assert reading.candidates[Place("stroke", (2, 2))][0].value == UNCLEAR
    assert desk.marking().verdict == "review"


def test_lines_may_stop_short_of_clues():
    desk = Desk("numberlink")
    clues = desk.example.board.puzzle.cells
    for site in desk.marks:
        start, end = np.array(desk.field.spots[site])
        shares = [0.3 if site[0] in clues else 0, 0.7 if site[1] in clues else 1]
        desk.pen.stroke(start + np.outer(shares, end - start))
    assert desk.marking().verdict == "correct"


@pytest.mark.parametrize("style", ["solid", "hatch", "stroke"])
def test_shading_on_the_loop_is_never_correct(style):
    desk = Desk("yajilin", filled=True)
    desk.pen.writer = replace(desk.pen.writer, shading=style)
    cell = min(desk.example.board.answer["line"])[1]
    shade(desk.pen, desk.example.board.puzzle.geometry.outline(cell))
    assert desk.marking().verdict == "review"


def test_rubbed_out_digits_leave_their_cells_empty():
    desk = Desk("antidomino-snaky-loop", filled=True)
    for site in desk.empty[::4]:
        write(desk.pen, tuple(desk.middle(site)), 0.6, 5, pressure=0.2)
    assert desk.marking().verdict == "correct"
