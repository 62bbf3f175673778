"""Dots, crosses, rings, stars and the other small figures that solvers draw."""

from collections.abc import Collection, Iterator

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.sites import Cell
from judge.puzzles.pencil_marks import CellMark
from scanner.simulation import glyphs
from scanner.simulation.glyphs import Path
from scanner.simulation.page import Image
from scanner.simulation.pen import GHOST, Pen
from scanner.simulation.shading import Outlines, shade
from scanner.simulation.truth import middle
from scanner.simulation.writing import room, write

ASKED = {"circle": "ring", "minus": "dash"}
"""The signs that layers know by another name."""
_REAL = {sign: value for value, sign in ASKED.items()}
_LARGEST_DOT = 0.21
_SPELLINGS = {
    "cross": ("00 99 | 90 09", "10 45 99 | 90 54 09", "00 99; 09; 90", "01 98 | 80 19"),
    "plus": ("05 95 | 50 59", "04 95 | 60 49"),
    "dash": ("05 95", "05 44 94"),
    "slash": ("90 09", "80 45 19", "00 99"),
    "tick": ("05 39; 90", "06 29; 54 90", "14 38; 91"),
    "star": ("19 50; 89; 03; 93; 19", "29 50; 79; 04; 93; 18"),
    "triangle": ("50 09; 99; 50", "50 09; 98 | 50 99", "09 50; 99; 19"),
    "square": ("00 90; 99; 09; 00", "10 19 | 00 90; 89; 09"),
    "diamond": ("50 95; 59; 05; 50",),
    "heart": ("53 30 01 15 59; 85 91 70 53",),
}
_MARKS = {name: CellMark(name) for name in ("cross", "plus", "dash", "slash", "tick", "ring")}


def sign_in(
    pen: Pen, cell: tuple[XY, ...], sign: str, size: float, pressure: float = 1, off: float = 0.04
) -> None:
    """Draw a sign about `off` from the middle of a cell. `size` is a share of the cell."""
    if sign == "shading":
        shade(pen, cell, pressure)
        return
    (x, y), side = room(cell)
    dx, dy = pen.rng.normal(0, off * side, 2)
    mark = draw_sign(pen, (x + dx, y + dy), sign, size * side, pressure)
    if pressure > GHOST:
        pen.truth.put(cell, mark)


def draw_sign(pen: Pen, centre: XY, sign: str, size: float, pressure: float = 1) -> CellMark:
    rng, habit = pen.rng, np.random.default_rng([pen.writer.habit, len(sign)])
    size *= rng.uniform(0.88, 1.12)
    if sign == "letter":
        write(pen, centre, size, "ATBSMLZ"[pen.writer.habit % 7], pressure)
        return CellMark.GLYPH
    if size > 0.4 and sign != "blob" and len(pen.writer.glyphs.get(_REAL.get(sign, sign), ())):
        write(pen, centre, size, _REAL.get(sign, sign), pressure)
        return _MARKS.get(sign, CellMark.SIGN)
    if sign == "dot":
        size = min(size, habit.uniform(0.04, 0.17) * rng.uniform(0.8, 1.15))
    turn = rng.normal(habit.normal(0, 0.08), 0.08)
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    axes *= size * rng.uniform(0.87, 1.1, (2, 1))
    solid = sign.startswith("solid") or (sign in ("blob", "dot") and habit.random() < 0.6)
    for path in _paths(pen, sign, size, habit):
        drawn = (pen.shaken(path, pen.writer.wobble, 1.6) + rng.normal(0, 0.02, 2)) @ axes + centre
        if solid:
            pen.patch(drawn, 0.9 * pressure)
        pen.stroke(drawn, min(1, 0.55 + size * 1.2), pressure)
    if sign in ("blob", "dot") or (sign == "ring" and size < 0.16):
        return CellMark.DOT if size < _LARGEST_DOT else CellMark.BLOB
    return _MARKS.get(sign, CellMark.SIGN)


def _paths(pen: Pen, sign: str, size: float, habit: np.random.Generator) -> Iterator[Path]:
    rng, along = pen.rng, np.linspace(0, 1, 60)
    if sign in ("ring", "sun"):
        turns = habit.uniform(0.92, 1.3) + rng.normal(0, 0.04)
        reach = 0.5 + (along - 0.5) * rng.normal(0, 0.07)
        yield _polar(reach * (0.5 if sign == "sun" else 1), along * turns + rng.random())
        for turn in np.arange(7) / 7 if sign == "sun" else ():
            yield _polar(np.array([0.33, 0.58]), np.full(2, turn))
    elif sign in ("blob", "dot"):  # Round and round until it is black.
        turns = min(1 + size * 14, 7)
        yield _polar(0.46 * np.minimum(1, 1.25 - 1.25 * along), along * turns + rng.random())
    elif sign == "asterisk":
        count = habit.integers(3, 5)
        for turn in np.arange(count) / (2 * count) + 0.25:
            yield _polar(np.array([-0.5, 0.5]), np.full(2, turn + rng.normal(0, 0.015)))
    elif sign == "solid-star" or (sign == "star" and habit.random() < 0.3):
        yield _polar(np.resize([0.55, 0.24], 11), np.arange(11) / 10 - 0.25)
    else:
        spellings = _SPELLINGS[sign.removeprefix("solid-")]
        yield from glyphs.paths(spellings[habit.integers(len(spellings))])


def _polar(reach: Path, turns: Path) -> Path:
    return np.column_stack([reach * np.cos(2 * np.pi * turns), reach * np.sin(2 * np.pi * turns)])


def lasso(pen: Pen, area: Collection[Cell], cells: Outlines) -> None:
    """One rounded stroke just inside the outline of some square cells."""
    rng, habit = pen.rng, np.random.default_rng([pen.writer.habit, 7])
    if len(area) == 1:
        sign_in(pen, cells[next(iter(area))], "ring", habit.uniform(0.68, 0.9), off=0.02)
        return
    fine = 16
    centres = np.array([middle(cells[cell]) for cell in area])
    origin = centres.min(axis=0) - 1.5
    width, height = (np.ptp(centres, axis=0) + 3).round().astype(int)
    mask: Image = np.zeros((height, width), np.float32)
    mask[tuple((centres - origin).astype(int).T[::-1])] = 1
    inset = round(habit.uniform(0.01, 0.15) * fine)
    mask = cv2.erode(mask.repeat(fine, 0).repeat(fine, 1), np.ones((2 * inset + 1,) * 2))
    soft = cv2.GaussianBlur(mask, (0, 0), habit.uniform(0.1, 0.33) * fine) > 0.5
    for contour in cv2.findContours(soft.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        ring = contour[:, 0].astype(float)
        ring = np.mean([np.roll(ring, by, axis=0) for by in range(-2, 3)], axis=0)
        order = rng.integers(len(ring)) + np.arange(len(ring) + rng.integers(-3, 8))
        pen.stroke(pen.shaken((ring[order % len(ring)] + 0.5) / fine + origin, 0.05, 2.5))
    for cell in area:
        outline = cells[cell]
        for side, (r, c) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
            if (cell[0] + r, cell[1] + c) not in area:
                pen.truth.trace((outline[side], outline[(side + 1) % 4]))


def ring_round(pen: Pen, corners: Path) -> None:
    """A ring round a whole grid, from its top left and bottom right corners."""
    turns = (np.linspace(0, pen.rng.uniform(0.97, 1.06), 200) + pen.rng.random()) * 2 * np.pi
    unit = np.c_[np.cos(turns), np.sin(turns)]
    unit /= np.linalg.norm(unit, ord=pen.rng.uniform(6, 14), axis=1, keepdims=True)
    reach = np.ptp(corners, axis=0) / 2 + pen.rng.uniform(0.35, 0.6, 2)
    pen.stroke(pen.shaken(corners.mean(axis=0) + unit * reach, 0.06, 5))
