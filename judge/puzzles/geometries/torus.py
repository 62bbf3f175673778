"""A square grid whose opposite sides are joined."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from judge.puzzles.boards.drawing import THIN, XY, Polygon, Shape
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Cell, Edge, Site, is_edge
from judge.puzzles.geometries.grid import Grid, border_between

SHORTEST_SIDE = 3
"""For regions: on a shorter one, two cells are neighbours twice over."""
_STUB = 0.7


class Torus(Grid):
    """`neighbours` and `links` wrap. Rays, blocks and `inner_borders` stop at the frame.

    A line that wraps is drawn as two stubs. Both end at one node, numbered as the cell after the
    last of their row or column, so rules about paths hold them together like any other two lines.
    """

    def around(self, cell: Cell) -> Sequence[Cell]:
        return [(r % self.height, c % self.width) for r, c in super().around(cell)]

    @cached_property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return {a: tuple(b for b in dict.fromkeys(self.around(a)) if b != a) for a in self.cells}

    @cached_property
    def strokes(self) -> tuple[Edge, ...]:
        """The sites of a layer of lines: the links inside the frame, then the stubs."""
        across = [(row[end], (r, self.width)) for r, row in enumerate(self.rows) for end in (0, -1)]
        down = [(it[end], (self.height, c)) for c, it in enumerate(self.columns) for end in (0, -1)]
        stubs = across * (self.width > 1) + down * (self.height > 1)
        return (*self.inner_borders.values(), *stubs)

    def parting(self, a: Cell, b: Cell) -> Sequence[Edge]:
        (r, c), last = sorted((a, b))
        if last[1] - c > 1:
            return border_between((r, -1), (r, 0)), border_between(last, (r, self.width))
        if last[0] - r > 1:
            return border_between((-1, c), (0, c)), border_between(last, (self.height, c))
        return super().parting(a, b)

    def spot(self, kind: Kind, site: Site) -> tuple[XY, ...]:
        if kind is not Kind.LINE or not is_edge(site) or site[1] in self:
            return super().spot(kind, site)
        (r, c), (x, y) = site[0], self.centre(site[0])
        if site[1][0] == r:
            return ((x, y), (x + _STUB, y)) if c else ((x - _STUB, y), (x, y))
        return ((x, y), (x, y + _STUB)) if r else ((x, y - _STUB), (x, y))

    def draw(self) -> Iterator[Shape]:
        """The frame is no barrier, so it is no bolder than the other lines."""
        for shape in super().draw():
            yield replace(shape, width=THIN) if isinstance(shape, Polygon) else shape
