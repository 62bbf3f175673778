"""Writing numbers, capitals and symbols in cells."""

import zlib

import numpy as np

from judge.boards.drawing import XY, box_around
from judge.boards.sites import Value
from scanner.simulation import glyphs
from scanner.simulation.pen import Pen


def room(outline: tuple[XY, ...]) -> tuple[XY, float]:
    """The middle of a cell, and the size of the writing that it has room for."""
    box = box_around(outline)
    x, y = np.mean(outline, axis=0)
    return (x, y), min(box.width, box.height) * (0.6 if len(outline) == 3 else 1)


def write_in(pen: Pen, outline: tuple[XY, ...], value: Value, pressure: float = 1) -> None:
    (x, y), size = room(outline)
    dx, dy = pen.rng.normal(0, 0.03 * size, 2)
    write(pen, (x + dx, y + dy), size * pen.writer.size, value, pressure)


def write(pen: Pen, centre: XY, height: float, value: Value, pressure: float = 1) -> None:
    text = str(value)
    height *= pen.rng.uniform(0.92, 1.08)
    if text in glyphs.SYMBOLS or (len(text) > 1 and text in pen.writer.glyphs and text.isalpha()):
        height *= 0.3 if text == "dot" else 1
        _sign(pen, text, centre, height * pen.rng.uniform(0.88, 1.05), height, pressure)
    elif len(text) == 1:
        aspect = pen.writer.aspect * (1.25 if text.isalpha() else 1)
        _sign(pen, text, centre, height * aspect, height, pressure)
    else:
        height *= 0.88
        width = height * min(pen.writer.aspect, 0.55) * 0.9
        pitch = width * pen.rng.uniform(1.35, 1.55)
        for place, digit in enumerate(text):
            x = centre[0] + pitch * (place - (len(text) - 1) / 2)
            _sign(pen, digit, (x, centre[1]), width, height, pressure, squeezed=True)


def _sign(
    pen: Pen,
    sign: str,
    centre: XY,
    width: float,
    height: float,
    pressure: float,
    squeezed: bool = False,
) -> None:
    writer, rng = pen.writer, pen.rng
    if len(samples := writer.glyphs.get(sign, ())):
        widest = width * 1.35 if squeezed else height * 1.15
        pen.stamp(samples[int(rng.integers(len(samples)))], centre, widest, height, pressure)
        return
    ways = glyphs.spellings(sign, writer.form)
    spelling = ways[zlib.crc32(f"{writer.habit}{sign}".encode()) % len(ways)]
    slant = writer.slant * (0.4 if sign in glyphs.SYMBOLS else 1) + rng.normal(0, 0.04)
    shape = np.array([[width, width * rng.normal(-0.03, 0.05)], [-slant * height, height]])
    for path in glyphs.paths(spelling):
        drawn = (pen.shaken(path, writer.wobble, 1.6) + rng.normal(0, 0.012, 2)) @ shape + centre
        if sign in ("blob", "dot"):
            pen.patch(drawn, 0.9 * min(1, pressure))
        pen.stroke(drawn, min(1, 0.5 + height * 1.2), pressure)
