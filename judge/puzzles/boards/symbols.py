"""The named signs that clues and answers use: how each is typed and drawn."""

import math
from collections.abc import Iterator

from judge.puzzles.boards.drawing import BLACK, XY, Circle, Polygon, Shape, Stroke

TYPED = {
    "circle": "o",
    "cross": "x",
    "blob": "@",
    "star": "*",
    "triangle": "^",
    "plus": "+",
    "minus": "-",
}

_WIDTH = 0.06
_STROKES = {
    "cross": (((-0.8, -0.8), (0.8, 0.8)), ((-0.8, 0.8), (0.8, -0.8))),
    "plus": (((-0.9, 0), (0.9, 0)), ((0, -0.9), (0, 0.9))),
    "minus": (((-0.9, 0), (0.9, 0)),),
}


def draw_symbol(name: str, at: XY, colour: str = BLACK, radius: float = 0.3) -> Iterator[Shape]:
    def placed(*points: XY) -> tuple[XY, ...]:
        return tuple((at[0] + x * radius, at[1] + y * radius) for x, y in points)

    if name in ("circle", "blob"):
        yield Circle(at, radius, colour if name == "blob" else None, colour, _WIDTH)
    elif name == "triangle":
        yield Polygon(placed((0, -1), (1, 0.9), (-1, 0.9)), None, colour, _WIDTH)
    elif name == "star":
        rays = [(1.2 if i % 2 == 0 else 0.5, i * math.pi / 5) for i in range(10)]
        yield Polygon(placed(*((r * math.sin(a), -r * math.cos(a)) for r, a in rays)), colour, None)
    else:
        yield from (Stroke(placed(*stroke), _WIDTH, colour) for stroke in _STROKES[name])
