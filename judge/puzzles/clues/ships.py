"""Ships: their segments in the grid, and the fleet under it."""

import math
from collections.abc import Iterator, Mapping

from judge.puzzles.boards.drawing import BLACK, MEDIUM, XY, Circle, Polygon, Shape, Stroke
from judge.puzzles.boards.polyominoes import Polyomino
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP, Step

ONWARD: Mapping[str, list[tuple[Step, ...]]] = {
    "top": [(DOWN,)],
    "bottom": [(UP,)],
    "left": [(RIGHT,)],
    "right": [(LEFT,)],
    "middle": [(UP, DOWN), (LEFT, RIGHT)],
    "single": [()],
}
"""The ways in which a ship may go on from each segment."""


class Segment(Symbol):
    def __init__(self) -> None:
        super().__init__(
            water="~", top="^", bottom="v", left="<", right=">", middle="#", single="o", any="?"
        )

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        return _draw_segment(value, at, 0.38)


class Fleet(Bank):
    scale = 0.5

    def draw_piece(self, piece: Polyomino, corner: XY) -> Iterator[Shape]:
        names = ["left", *["middle"] * (len(piece) - 2), "right"] if piece[1:] else ["single"]
        if piece[-1][0]:
            names[0], names[-1] = "top", "bottom"
        for (r, c), name in zip(piece, names, strict=True):
            at = corner[0] + (c + 0.5) * self.scale, corner[1] + (r + 0.5) * self.scale
            yield from _draw_segment(name, at, self.scale * 0.44)


def _draw_segment(name: str, at: XY, radius: float) -> Iterator[Shape]:
    def placed(*points: XY) -> tuple[XY, ...]:
        return tuple((at[0] + x * radius, at[1] + y * radius) for x, y in points)

    if name == "water":
        for y in (-0.25, 0.25):
            wave = ((i / 10, y + 0.15 * math.sin(i * math.pi / 4)) for i in range(-8, 9))
            yield Stroke(placed(*wave), MEDIUM)
    elif name == "any":
        yield Polygon(placed((0, -1), (1, 0), (0, 1), (-1, 0)), BLACK, None)
    elif name == "middle":
        yield Polygon(placed((-1, -1), (1, -1), (1, 1), (-1, 1)), BLACK, None)
    else:
        yield Circle(at, radius, BLACK, None)
        for y, x in ONWARD[name][0]:
            yield Polygon(placed((y, x), (x + y, x + y), (x - y, y - x), (-y, -x)), BLACK, None)
