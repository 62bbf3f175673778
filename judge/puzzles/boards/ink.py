"""Marks drawn over a puzzle: a solution, or what the scanner read."""

from collections.abc import Iterator

from judge.puzzles.boards.drawing import WHITE, XY, Circle, Polygon, Shape, Stroke, Text, box_around
from judge.puzzles.boards.layers import HALVES, PENS, STROKES, Kind
from judge.puzzles.boards.sites import Value
from judge.puzzles.boards.symbols import TYPED, draw_symbol

_LINE = 0.11


def draw_mark(kind: Kind, spot: tuple[XY, ...], value: Value, colour: str) -> Iterator[Shape]:
    centre = box_around(spot).centre
    if kind is Kind.SYMBOL and value in TYPED:
        yield from draw_symbol(str(value), centre, colour)
    elif kind is Kind.STROKE and value in STROKES:
        ends = tuple((centre[0] + x, centre[1] + y) for x, y in STROKES[str(value)])
        yield Stroke(ends, _LINE * 0.7, colour)
    elif kind is Kind.HALF and value in HALVES:
        corners = tuple((centre[0] + x, centre[1] + y) for x, y in HALVES[str(value)])
        yield Polygon(corners, colour, None)
    elif kind is Kind.COLOUR and value in PENS:
        yield Circle(centre, 0.36, PENS[str(value)], None)
        yield Text(centre, "K" if value == "black" else str(value)[0].upper(), 0.4, WHITE)
    elif kind is Kind.STICKER and value == 1:
        yield Circle(centre, 0.36, colour, None)
    elif kind.written or isinstance(value, str):
        yield Text(centre, str(value), 0.62 if len(str(value)) < 3 else 0.3, colour)
    elif not kind.on_edges:
        inset = tuple((x + (centre[0] - x) * 0.1, y + (centre[1] - y) * 0.1) for x, y in spot)
        yield Polygon(inset, colour, None)
    elif value == 2:
        (x0, y0), (x1, y1) = spot
        for side in (-0.11, 0.11):
            dx, dy = (y1 - y0) * side, (x0 - x1) * side
            yield Stroke(((x0 + dx, y0 + dy), (x1 + dx, y1 + dy)), _LINE * 0.7, colour)
    else:
        yield Stroke(spot, _LINE, colour)
