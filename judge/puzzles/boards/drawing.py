"""The primitives that a puzzle is drawn with, once, for paper, screens and the scanner.

Lengths are in cells. x runs right and y down from the grid's top left corner. Later shapes cover
earlier ones. Colours are `#rrggbb`.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

XY: TypeAlias = tuple[float, float]

BLACK = "#000000"
GREY = "#8c8c8c"
PALE = "#d9d9d9"
WHITE = "#ffffff"

THIN = 0.02
MEDIUM = 0.04
BOLD = 0.08


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


def box_around(points: "list[XY] | tuple[XY, ...]") -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


@dataclass(frozen=True, slots=True)
class Stroke:
    """An open line through points. Solid ones have round ends; `dash` is the lengths on and off."""

    points: tuple[XY, ...]
    width: float = THIN
    colour: str = BLACK
    dash: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Polygon:
    points: tuple[XY, ...]
    fill: str | None = None
    outline: str | None = BLACK
    width: float = THIN


@dataclass(frozen=True, slots=True)
class Circle:
    centre: XY
    radius: float
    fill: str | None = None
    outline: str | None = BLACK
    width: float = THIN


@dataclass(frozen=True, slots=True)
class Text:
    """One line of type, `size` to the em. `at` is halfway up its capitals; `turn` is clockwise."""

    at: XY
    text: str
    size: float = 0.62
    colour: str = BLACK
    align: Literal["left", "centre", "right"] = "centre"
    bold: bool = False
    turn: float = 0


Shape: TypeAlias = Stroke | Polygon | Circle | Text


@dataclass(frozen=True)
class Drawing:
    shapes: tuple[Shape, ...]
    grid: Box
    """The cells, without outside clues."""

    @cached_property
    def bounds(self) -> Box:
        """All that is drawn, with a margin for marks on the outer edge."""
        corners = [(self.grid.left, self.grid.top), (self.grid.right, self.grid.bottom)]
        return box_around(corners + [p for s in self.shapes for p in _extent(s)]).grown(0.3)


def _extent(shape: Shape) -> Iterator[XY]:
    if isinstance(shape, Circle):
        x, y = shape.centre
        yield from ((x - shape.radius, y - shape.radius), (x + shape.radius, y + shape.radius))
    elif isinstance(shape, Text):
        length = shape.size * sum(0.75 if sign.isalpha() else 0.6 for sign in shape.text)
        start = {"left": 0, "centre": -length / 2, "right": -length}[shape.align]
        cos, sin = math.cos(math.radians(shape.turn)), math.sin(math.radians(shape.turn))
        for dx in (start, start + length):
            for dy in (-shape.size / 2, shape.size / 2):
                yield shape.at[0] + dx * cos - dy * sin, shape.at[1] + dx * sin + dy * cos
    else:
        yield from shape.points


class Material(NamedTuple):
    """Something to hand out or put up, apart from the sheet that is marked."""

    title: str
    note: str
    drawing: Drawing
