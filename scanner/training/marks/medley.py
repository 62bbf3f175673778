"""Marks of any kind by any hand, side by side.

A whole tile by one writer shows one way to draw a star. A medley shows dozens, and a mark in it
must be known by its own shape, since its neighbours say nothing.
"""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_uppercase

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import HALVES
from judge.puzzles.boards.sites import Value
from judge.puzzles.pencil_marks import CellMark
from scanner.simulation.filling import LOOKS_LIKE
from scanner.simulation.habits import any_writer
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade, shade_half
from scanner.simulation.signs import sign_in
from scanner.simulation.writer import KEPT_OUT, SIGNS
from scanner.simulation.writing import overwrite, write_candidates, write_in

_SIGNS = (
    *(sign for sign in SIGNS if sign not in KEPT_OUT and sign != "shading"),
    *("cross", "cross", "cross", "ring", "ring", "dot", "dot", "star"),
    *("plus", "plus", "dash", "dash", "slash"),
)
_VALUES: tuple[Value, ...] = (*range(1, 10), *range(1, 10), *range(26), *ascii_uppercase)
_TO_A_WRITER = 3


def medley(pen: Pen, cells: Iterable[tuple[XY, ...]]) -> None:
    own, rng = pen.writer, pen.rng
    for number, spot in enumerate(cells):
        if number % _TO_A_WRITER == 0:
            other = any_writer(int(rng.integers(1 << 30)))
            glyphs = own.glyphs if rng.random() < 0.6 else {}
            pen.writer = replace(other, tool=own.tool, second_tool=own.second_tool, glyphs=glyphs)
        kind = rng.random()
        if kind < 0.27:
            shade(pen, spot)
        elif kind < 0.3 and len(spot) == 4:
            shade_half(pen, spot, str(rng.choice(list(HALVES))))
        elif kind < 0.75:
            size, off = rng.uniform((0.22, 0.02), (0.82, 0.08))
            sign_in(pen, spot, _SIGNS[rng.integers(len(_SIGNS))], size, off=off)
        else:
            _write(pen, spot)
    pen.writer = own


def _write(pen: Pen, spot: tuple[XY, ...]) -> None:
    rng = pen.rng
    value, *others = (_VALUES[n] for n in rng.integers(len(_VALUES), size=rng.integers(2, 6)))
    kind, mark = rng.random(), LOOKS_LIKE.get(value, CellMark.GLYPH)
    if kind < 0.35:
        write_candidates(pen, spot, others, answered=kind > 0.15)
    if kind < 0.15:
        mark = CellMark.NOTES
    elif kind > 0.95:
        overwrite(pen, spot, others[0], value)
    else:
        write_in(pen, spot, value)
    if 0.8 < kind < 0.95:
        sign_in(pen, spot, "ring", rng.uniform(0.72, 0.9), off=0.025)
        mark = CellMark.RINGED
    pen.truth.put(spot, mark)
