"""A problem layer in our primitives, for a puzzle of no known genre."""

import math
from collections import Counter
from collections.abc import Iterator

from judge.puzzles.boards.drawing import (
    BLACK,
    BOLD,
    GREY,
    MEDIUM,
    PALE,
    THIN,
    WHITE,
    XY,
    Circle,
    Polygon,
    Shape,
    Stroke,
    Text,
)
from judge.puzzles.clues.signs import Cluster, Number, cell_fill, label
from judge.puzzles.formats.penpa.looks import arrowed
from judge.puzzles.formats.penpa.page import FIGURES, Figure, Page, Written
from judge.puzzles.formats.penpa.stamps import LIGHT, MID, draw_stamp, turned
from judge.refusal import Refusal

_RULINGS = {("1", "2", "1"): "solid", ("2", "2", "1"): "dashed", ("3", "1", "2"): "dots"}
_FILLS = {1: "#444444", 2: "#b3ffb3", 3: LIGHT, 4: BLACK, 5: "#c0e0ff", 6: "#ffa3a3", 7: "#ffffa3"}
_FILLS |= {8: MID, 9: "#ffb3ff", 10: "#ffcc80", 11: "#cc99ff", 12: "#eecab1"}
_GREEN, _BLUE, _RED = "#208020", "#187bcd", "#ff0000"
_INKS = {1: BLACK, 2: _GREEN, 3: MID, 4: WHITE, 5: BLACK, 6: BLACK, 7: WHITE, 8: _BLUE}
_INKS |= {9: "#0000ff", 10: _RED, 11: WHITE}
_RINGS = {5: (WHITE, None), 6: (WHITE, BLACK), 7: (BLACK, BLACK), 11: (_RED, _RED)}
_SIZES = {"1": 0.62, "2": 0.5, "5": 0.25, "6": 0.4, "10": 0.6, "small": 0.3}
_DASH = 0.1, 0.1
_PENS: dict[int, tuple[float, str, XY | None]] = {
    1: (THIN, BLACK, None),
    2: (BOLD, BLACK, None),
    3: (BOLD, _GREEN, None),
    4: (0.05, BLACK, None),
    5: (BOLD, MID, None),
    7: (THIN, GREY, None),
    8: (BOLD, _RED, None),
    9: (BOLD, _BLUE, None),
    10: (THIN, BLACK, _DASH),
    12: (THIN, BLACK, (0.06, 0.14)),
    13: (BOLD, BLACK, (0.06, 0.19)),
    14: (0.05, GREY, _DASH),
    15: (THIN, GREY, _DASH),
    16: (THIN, BLACK, None),
    17: (BOLD, BLACK, (0.12, 0.13)),
    21: (0.13, BLACK, None),
    80: (THIN, BLACK, None),
}
_WAYS = {"right": 0, "down": 90, "left": 180, "up": 270}


def board_of(page: Page) -> str:
    """The answer key's `board`. With "none", the drawing holds the grid."""
    points = page.points
    if points.grid == "pyramid":
        return "pyramid"
    whole = len(points.cells) == points.rows * points.columns
    erased = any(figure.kind == "deletelineE" for figure in page.problem.figures)
    ruling = next((name for style, name in _RULINGS.items() if style == page.ruling), "none")
    return ruling if whole and not erased else "none"


def backdrop(page: Page) -> Iterator[Shape]:
    """What lies under the grid's lines."""
    for at, colour in page.problem.surface.items():
        if colour not in _FILLS:
            raise _undrawable(page, f"the fill {colour}", at)
        yield cell_fill(at, _FILLS[colour])
    for kind, points, _ in page.problem.figures:
        if kind == "thermo":
            yield Circle(points[0], 0.4, PALE, None)
        if kind in ("thermo", "nobulbthermo", "squareframe") and points[1:]:
            yield Stroke(points, 0.8 if kind == "squareframe" else 0.32, PALE)
    yield from _stamps(page, over=False)


def shapes(page: Page) -> Iterator[Shape]:
    if board_of(page) == "none":
        yield from _grid(page)
    caged = any(figure.kind == "cage" for figure in page.problem.figures)
    for figure in page.problem.figures:
        drawn = ("thermo", "nobulbthermo", "squareframe", "deletelineE", "killercages" * caged)
        if figure.kind not in drawn:
            yield from _figure(page, figure)
    yield from _stamps(page, over=True)
    for at, written in page.problem.texts.items():
        yield from _text(page, written, at)


def _undrawable(page: Page, what: str, at: XY) -> Refusal:
    return Refusal(f"{what} {page.points.where(at)} cannot be drawn")


def _stamps(page: Page, over: bool) -> Iterator[Shape]:
    for at, stamp in page.problem.stamps.items():
        if stamp.over == over:
            if not (drawn := draw_stamp(stamp, at)):
                raise _undrawable(page, str(stamp), at)
            yield from drawn


def _grid(page: Page) -> Iterator[Shape]:
    lines, dots, frame = page.ruling
    sides: Counter[tuple[XY, ...]] = Counter()
    for at in sorted(page.points.cells):
        a, b, c, d = cell_fill(at, BLACK).points
        sides.update([(a, b), (b, c), (d, c), (a, d)])
    erased = {it.points for it in page.problem.figures if it.kind == "deletelineE"}
    for ends in (it for it in sides if it not in erased):
        if sides[ends] == 1 and frame == "1":
            yield Stroke(ends, BOLD)
        elif lines in ("1", "2"):
            yield Stroke(ends) if lines == "1" else Stroke(ends, THIN, GREY, _DASH)
    if dots == "1":
        corners = sorted({end for ends in sides for end in ends})
        yield from (Circle(at, 0.06, BLACK, None) for at in corners)


def _figure(page: Page, figure: Figure) -> Iterator[Shape]:
    kind, points, style = figure
    if kind == "polygon" and len(points) > 2:
        yield Polygon(points, BLACK)
    elif kind in ("arrows", "direction") and len(points) > 1:
        (x0, y0), (x1, y1) = points[-2:]
        angle, ink = math.degrees(math.atan2(y1 - y0, x1 - x0)), MID
        yield Stroke(points, 0.035, ink)
        yield Stroke(turned(((-0.2, -0.15), (0, 0), (-0.2, 0.15)), angle, (x1, y1)), 0.035, ink)
        if kind == "arrows":
            yield Circle(points[0], 0.4, WHITE, ink, 0.035)
    elif style == 98 and len(points) == 1:
        for angle in (45, 135):
            yield Stroke(turned(((-0.14, 0), (0.14, 0)), angle, points[0]), MEDIUM)
    elif style in _PENS and len(points) == 2:
        if kind == "cage":  # Its corners lie further out than small numbers do.
            points = tuple((_outward(x), _outward(y)) for x, y in points)
        yield Stroke(points, *_PENS[style])
    else:
        raise _undrawable(page, FIGURES[kind] + f" of style {style}" * bool(style), points[0])


def _outward(along: float) -> float:
    return along + {0.25: -0.17, 0.75: 0.17}.get(along % 1, 0)


def _text(page: Page, written: Written, at: XY) -> Iterator[Shape]:
    (text, arrow), (_, style, mode) = arrowed(written), written
    known = mode in (*_SIZES, "8") or (mode == "4" and len(text) <= 4)
    if style not in _INKS or not known or arrow not in (None, *_WAYS):
        raise _undrawable(page, f"the text {written.text[:20]!r} in its style", at)
    ink, size = _INKS[style], _SIZES.get(mode, 0.5)
    if style in _RINGS and mode != "small":
        yield Circle(at, 0.42 if size >= 0.5 else size * 0.65, *_RINGS[style])
    if arrow:  # Sideways arrows stand above their number, and upright ones to its right.
        dx, dy = (0, -1) if arrow in ("left", "right") else (1, 0)
        middle = at[0] + dx * 0.25, at[1] + dy * 0.25
        at = at[0] - dx * 0.1, at[1] - dy * 0.1
        yield Stroke(turned(((-0.25, 0), (0.1, 0)), _WAYS[arrow], middle), MEDIUM, ink)
        head = turned(((0.28, 0), (0.06, -0.09), (0.06, 0.09)), _WAYS[arrow], middle)
        yield Polygon(head, ink, None)
    if text and mode == "4":
        places = Cluster(Number()).draw((0,) * len(text), at)
        for sign, place in zip(text, places, strict=True):
            assert isinstance(place, Text)
            yield Text(place.at, sign, place.size, ink)
    elif text and mode == "8":
        yield Text((at[0] - 0.2, at[1]), text, size, ink, "left")
    elif text:
        yield label(text, at, size, ink) if len(text) < 4 else Text(at, text, size, ink)
