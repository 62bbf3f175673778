"""Circles on a triangular lattice."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from judge.puzzles.boards.drawing import MEDIUM, WHITE, XY, Circle, Shape, Stroke
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.geometry import Geometry

_PITCH = 1.75  # Leaves room for a sum between three circles.
_RADIUS = 0.52


class TriangularLattice(Geometry):
    """A triangle of circles, less `cut` rows at each corner, which makes a hexagon."""

    def __init__(self, height: int, cut: int = 0) -> None:
        self.side = height + cut
        self.cut = cut
        self.rows = [
            [(r, c) for c in range(r + cut + 1) if max(c, r + cut - c) < self.side - cut]
            for r in range(height)
        ]

    def centre(self, cell: Cell) -> XY:
        r, c = cell
        across = c + (self.side - 1 - r - 2 * self.cut) / 2
        return 0.5 + across * _PITCH, 0.5 + r * _PITCH * math.sqrt(3) / 2

    def around(self, cell: Cell) -> Sequence[Cell]:
        r, c = cell
        return (r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c), (r + 1, c + 1)

    @cached_property
    def lines(self) -> list[list[Cell]]:
        """The straight lines of circles, in all three directions."""
        found: dict[tuple[int, int], list[Cell]] = {}
        for r, c in self.cells:
            for direction, place in enumerate((r, c, r - c)):
                found.setdefault((direction, place), []).append((r, c))
        return list(found.values())

    @cached_property
    def triangles(self) -> dict[Cell, tuple[Cell, Cell, Cell]]:
        """The corners of each small triangle, by its row and its place in that row."""
        found: dict[Cell, tuple[Cell, Cell, Cell]] = {}
        for r in range(len(self.rows) - 1):
            row = [
                corners
                for c in range(self.side)
                for corners in (
                    ((r, c), (r + 1, c), (r + 1, c + 1)),
                    ((r, c), (r, c + 1), (r + 1, c + 1)),
                )
                if all(corner in self.neighbours for corner in corners)
            ]
            found |= {(r, place): corners for place, corners in enumerate(row)}
        return found

    def draw(self) -> Iterator[Shape]:
        for line in self.lines:
            yield Stroke((self.centre(line[0]), self.centre(line[-1])), MEDIUM / 1.5)
        for cell in self.cells:
            yield Circle(self.centre(cell), _RADIUS, WHITE, width=MEDIUM / 1.5)
