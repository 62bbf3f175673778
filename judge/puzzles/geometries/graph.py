"""Circles placed freely, joined by straight paths and arcs."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from judge.puzzles.boards.areas import joined_by
from judge.puzzles.boards.drawing import MEDIUM, WHITE, XY, Box, Circle, Shape, Stroke, Text
from judge.puzzles.boards.sites import Cell, edge
from judge.puzzles.geometries.geometry import Geometry

RADIUS = 0.52
_LEAD = 0.8  # How far a path runs on beyond its first node's centre, towards its total.
_TOTAL = 1.12


@dataclass(frozen=True)
class Path:
    nodes: tuple[int, ...]
    pivot: XY | None = None
    """The centre of an arc, which takes the short way round from each node to the next."""
    total: int | None = None

    @property
    def cells(self) -> list[Cell]:
        return [(0, node) for node in self.nodes]

    def between(self, start: XY, end: XY, share: float) -> XY:
        a, b = complex(*start), complex(*end)
        if self.pivot is None:
            at = a + (b - a) * share
        else:
            pivot = complex(*self.pivot)
            at = pivot + (a - pivot) * cmath.exp(share * cmath.log((b - pivot) / (a - pivot)))
        return at.real, at.imag

    def course(self, start: XY, end: XY, parts: int = 16) -> tuple[XY, ...]:
        return tuple(self.between(start, end, part / parts) for part in range(parts + 1))

    def before(self, places: Sequence[XY], length: float) -> XY:
        """Where the path would be so far before its first node."""
        a, b = (places[node] for node in self.nodes[:2])
        span = sum(math.dist(*pair) for pair in pairwise(self.course(a, b)))
        return self.between(a, b, -length / span)

    def total_at(self, places: Sequence[XY]) -> XY:
        return self.before(places, _TOTAL)


class Graph(Geometry):
    """Its cells are one row, in the order of `places`."""

    def __init__(
        self, height: int, width: int, places: Sequence[XY], paths: Sequence[Path]
    ) -> None:
        self.height = height
        self.width = width
        self.places = places
        self.paths = paths
        self.rows = [[(0, node) for node in range(len(places))]]
        steps = {edge(a, b) for path in paths for a, b in pairwise(path.cells)}
        self._joined = joined_by(sorted(steps), self.rows[0])

    @cached_property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def centre(self, cell: Cell) -> XY:
        return self.places[cell[1]]

    def around(self, cell: Cell) -> Sequence[Cell]:
        return self._joined[cell]

    def draw(self) -> Iterator[Shape]:
        for path in self.paths:
            stops = [self.places[node] for node in path.nodes]
            if path.total is not None:
                stops.insert(0, path.before(self.places, _LEAD))
                yield Text(path.total_at(self.places), str(path.total), 0.42, bold=True)
            for a, b in pairwise(stops):
                yield Stroke(path.course(a, b, 1 if path.pivot is None else 16), MEDIUM)
        for place in self.places:
            yield Circle(place, RADIUS, WHITE, width=MEDIUM / 1.5)
