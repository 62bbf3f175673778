"""Marks drawn over a puzzle: a solution, or what the scanner read."""

from collections.abc import Iterator

from judge.boards.drawing import XY, Polygon, Shape, Stroke, Text, box_around
from judge.boards.layers import STROKES, Kind
from judge.boards.sites import Value
from judge.boards.symbols import TYPED, draw_symbol

_LINE = 0.11


def draw_mark(kind: Kind, spot: tuple[XY, ...], value: Value, colour: str) -> Iterator[Shape]:
    centre = box_around(spot).centre
    if kind is Kind.SYMBOL and value in TYPED:
        yield from draw_symbol(str(value), centre, colour)
    elif kind is Kind.STROKE and value in STROKES:
        ends = tuple((centre[0] + x, centre[1] + y) for x, y in STROKES[str(value)])
        yield Stroke(ends, _LINE * 0.7, colour)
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
