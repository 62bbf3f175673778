"""Writing numbers, capitals and symbols in cells."""

import zlib
from collections.abc import Sequence

import numpy as np

from judge.puzzles.boards.drawing import XY, box_around
from judge.puzzles.boards.sites import Value
from scanner.simulation import glyphs
from scanner.simulation.pen import Pen

_LAYOUTS = ("corners", "top", "corners", "top", "bottom", "keypad", "centre")
_RIM = ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1))
_REACH = 0.45  # How far from a cell's middle a candidate's edge comes.


def room(outline: tuple[XY, ...]) -> tuple[XY, float]:
    """The middle of a cell, and the size of the writing that it has room for."""
    box = box_around(outline)
    x, y = np.mean(outline, axis=0)
    return (x, y), min(box.width, box.height) * (0.6 if len(outline) == 3 else 1)


def write_in(pen: Pen, outline: tuple[XY, ...], value: Value, pressure: float = 1) -> None:
    (x, y), size = room(outline)
    dx, dy = pen.rng.normal(0, 0.03 * size, 2)
    write(pen, (x + dx, y + dy), size * pen.writer.size, value, pressure)


def write_candidates(
    pen: Pen, outline: tuple[XY, ...], values: Sequence[Value], answered: bool = False
) -> None:
    """Leave up to six small candidates, laid out in the writer's own way. Some are struck out.

    In a cell that is to be `answered` they keep to the rim, where the answer may still touch them.
    """
    writer, rng = pen.writer, pen.rng
    middle, size = room(outline)
    habit = np.random.default_rng([writer.habit, 3])
    layout = _LAYOUTS[(habit if rng.random() < 0.85 else rng).integers(len(_LAYOUTS))]
    values = sorted(values[: len(_RIM)], key=str)
    # The more there are, the smaller they get, and they are always smaller than an answer.
    tallest = min(0.35 - 0.025 * (len(values) - 1), 0.55 * writer.size)
    height = float(np.interp(habit.random() + rng.normal(0, 0.12), (0, 1), (0.18, tallest)))
    pressure = habit.uniform(0.65, 1)
    for value, place in zip(values, _places(layout, values, height, answered), strict=True):
        x, y = (place + rng.normal(0, 0.015, 2)) * size + middle
        write(pen, (x, y), height * size, value, pressure)
        if rng.random() < 0.15:
            slash = np.array([(-0.55, 0.5), (0.55, -0.5)]) + rng.normal(0, 0.15, (2, 2))
            pen.stroke(slash * height * size + (x, y), 0.75, pressure)


def _places(layout: str, values: Sequence[Value], height: float, answered: bool) -> glyphs.Path:
    """Where each candidate goes, in cells from the middle."""
    reach = _REACH - height * np.array([0.35, 0.5])
    keys = [value - 1 for value in values if isinstance(value, int) and 1 <= value <= 9]
    if layout == "keypad" and len(keys) == len(values) and not (answered and 4 in keys):
        return np.asarray(
            np.reshape([(key % 3 - 1, key // 3 - 1) for key in keys], (-1, 2)) * reach
        )
    widths = np.array([height * (0.3 + 0.55 * len(str(value))) for value in values])
    if layout in ("corners", "keypad") or widths.sum() > 2 * _REACH:
        return np.asarray(np.reshape(_RIM[: len(values)], (-1, 2)) * reach)
    along = np.cumsum(widths) - widths / 2
    if layout == "centre" and not answered:
        return np.column_stack([along - widths.sum() / 2, 0 * along])
    y = reach[1] if layout == "bottom" else -reach[1]
    return np.column_stack([along - _REACH, np.full(len(values), y)])


def overwrite(pen: Pen, outline: tuple[XY, ...], old: Value, new: Value) -> None:
    """Write `new` over `old` without rubbing out: larger, harder, and gone over several times."""
    rng = pen.rng
    write_in(pen, outline, old, rng.uniform(0.55, 0.9))
    middle, size = room(outline)
    height = size * min(0.8, pen.writer.size * rng.uniform(1, 1.2))
    turns = np.linspace(0, 2 * np.pi, rng.integers(3, 6), endpoint=False) + rng.uniform(0, 2)
    shifts = np.column_stack([np.cos(turns), np.sin(turns)]) * rng.uniform(0.017, 0.03) * size
    shifts += rng.normal(0, 0.03 * size, 2)
    # The hand follows its own strokes, so each pass makes the same choices.
    start = rng.bit_generator.state
    for x, y in shifts + middle:
        rng.bit_generator.state = start
        write(pen, (x, y), height, new, 1.2)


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
