"""Penpa+'s symbols in our primitives."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from judge.puzzles.boards.drawing import (
    BLACK,
    MEDIUM,
    THIN,
    WHITE,
    XY,
    Circle,
    Polygon,
    Shape,
    Stroke,
    Text,
)
from judge.puzzles.boards.symbols import draw_symbol
from judge.puzzles.clues.ships import Segment
from judge.puzzles.clues.signs import cell_fill
from judge.puzzles.formats.penpa.looks import names_of
from judge.puzzles.formats.penpa.page import Stamp

LIGHT, MID = "#cccccc", "#999999"
_PAINTS = {
    1: (WHITE, BLACK, THIN),
    2: (BLACK, BLACK, THIN),
    3: (LIGHT, None, THIN),
    5: (LIGHT, BLACK, THIN),
    6: (WHITE, MID, MEDIUM),
    7: (WHITE, None, THIN),
    8: (WHITE, BLACK, MEDIUM),
    9: (LIGHT, BLACK, MEDIUM),
}
_RADII = {"LL": 0.55, "L": 0.43, "M": 0.35, "S": 0.22, "SS": 0.13}
_CORNERS = {
    "square": (4, 45),
    "diamond": (4, 0),
    "hexpoint": (6, 30),
    "hexflat": (6, 0),
    "triup": (3, 270),
    "tridown": (3, 90),
    "triright": (3, 0),
    "trileft": (3, 180),
}
_LINES = {1: (0,), 2: (90,), 3: (45,), 4: (135,), 5: (0, 90), 6: (45, 135)}
_ARROW = (-0.35, -0.05), (0.1, -0.05), (0.1, -0.17), (0.38, 0), (0.1, 0.17), (0.1, 0.05)
_MATHS = {2: "+", 3: "\N{EN DASH}", 4: "\N{MULTIPLICATION SIGN}", 5: "*", 6: "÷", 7: "="}


def turned(points: Iterable[XY], degrees: float, at: XY, scale: float = 1) -> tuple[XY, ...]:
    """Offsets turned clockwise and set down at a place."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return tuple((at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in points)


def draw_stamp(stamp: Stamp, at: XY) -> list[Shape]:
    """Empty if we cannot draw it."""
    return [] if stamp.number is None else list(_shapes(stamp, stamp.number, at))


def _bars(angles: Iterable[float], at: XY, reach: float, width: float, ink: str) -> Iterator[Shape]:
    return (Stroke(turned(((-reach, 0), (reach, 0)), it, at), width, ink) for it in angles)


def _shapes(stamp: Stamp, n: int, at: XY) -> Iterator[Shape]:
    family, _, variety = stamp.family.partition("_")
    name = names_of(stamp)
    if variety in _RADII and n in _PAINTS and family == "circle":
        yield Circle(at, _RADII[variety], *_PAINTS[n])
    elif variety in _RADII and n in _PAINTS and family in _CORNERS:
        count, first = _CORNERS[family]
        radius = _RADII[variety]
        if family == "square":
            radius = {"LL": 0.5, "L": 0.4}.get(variety, radius) * math.sqrt(2)
        angles = (first + 360 / count * i for i in range(count))
        yield Polygon(tuple(turned([(radius, 0)], it, at)[0] for it in angles), *_PAINTS[n])
    elif family == "ox" and name in ("circle", "triangle", "cross"):
        yield from draw_symbol(name, at, MID if variety == "G" else BLACK)
    elif stamp.family == "line" and n in _LINES:
        yield from _bars(_LINES[n], at, 0.32, 0.07, BLACK)
    elif stamp.family == "tri" and 1 <= n <= 4:
        yield Polygon(turned(((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5)), 90 - 90 * n, at), BLACK)
    elif stamp.family == "inequality" and 1 <= n <= 8:
        yield Stroke(turned(((0.1, -0.16), (-0.12, 0), (0.1, 0.16)), 90 * n - 90, at), MEDIUM)
    elif family == "math" and n in _MATHS:
        yield Text(at, _MATHS[n], 0.8)
    elif re.match(r"arrow-", name):
        paint = _PAINTS[{"G": 3, "W": 1}.get(variety[-1], 2)]
        yield Polygon(turned((*_ARROW, (-0.35, 0.05)), 135 + 45 * n, at), *paint)
    elif stamp.family == "battleship_B" and 1 <= n <= 7:
        yield from Segment().draw(name, at)
    elif stamp.family == "star" and n in (1, 2, 3):
        for star in draw_symbol("star", at):
            assert isinstance(star, Polygon)
            yield replace(star, fill=(WHITE, BLACK, MID)[n - 1], outline=BLACK)
    elif name == "tree":
        yield Stroke(turned(((0, 0), (0, 0.38)), 0, at), 0.1)
        yield Circle((at[0], at[1] - 0.1), 0.27, MID)
    elif name == "tent triangle":
        yield from draw_symbol("triangle", at)
    elif stamp.family == "kakuro" and 1 <= n <= 5:
        yield replace(cell_fill(at, (BLACK, BLACK, LIGHT, LIGHT, WHITE)[n - 1]), outline=BLACK)
        yield from _bars([45] * (n % 2), at, math.sqrt(0.5), THIN, WHITE if n == 1 else BLACK)
    elif stamp.family == "compass" and n in (1, 2, 3):
        reach = 0.33 if n == 2 else math.sqrt(0.5)
        yield from _bars((45, 135), at, reach, THIN, WHITE if n == 3 else BLACK)
