"""A lattice of points, one at the centre of each cell, and the squares that they form."""

from collections.abc import Collection, Iterator
from itertools import combinations, permutations

from judge.puzzles.boards.drawing import GREY, PALE, THIN, Circle, Shape, Stroke
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import Grid


class Lattice(Grid):
    def draw(self) -> Iterator[Shape]:
        for line in self.lines:
            yield Stroke((self.centre(line[0]), self.centre(line[-1])), THIN, PALE)
        yield from (Circle(self.centre(cell), 0.05, GREY, None) for cell in self.cells)


def square_on(a: Cell, b: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The corners in order of the square, upright or tilted, to one hand of this side."""
    down, across = b[1] - a[1], a[0] - b[0]
    return a, b, (b[0] + down, b[1] + across), (a[0] + down, a[1] + across)


def squares_among(points: Collection[Cell]) -> list[frozenset[Cell]]:
    """Every square whose four corners are among these."""
    known = set(points)
    found = (square_on(a, b) for a, b in combinations(sorted(known), 2))
    return list(dict.fromkeys(frozenset(s) for s in found if known.issuperset(s)))


def is_square(points: Collection[Cell]) -> bool:
    return len(points) == 4 and bool(squares_among(points))


def unfinished_squares(points: Collection[Cell]) -> list[frozenset[Cell]]:
    """Every square that has at least three of its corners among these."""
    known = set(points)
    found = (square_on(a, b) for a, b in permutations(sorted(known), 2))
    return list(dict.fromkeys(frozenset(s) for s in found if s[2] in known))
