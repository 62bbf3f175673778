"""A way through a rectangle that winds clockwise from its top left to its middle."""

from itertools import pairwise

from judge.puzzles.boards.sites import Cell, Edge, edge
from judge.puzzles.geometries.grid import Grid, border_between, step


def spiral(height: int, width: int, origin: Cell = (0, 0)) -> list[Cell]:
    rows, way = [list(row) for row in Grid(height, width).rows], []
    while rows:
        way += rows[0]
        rows = [list(column) for column in zip(*rows[1:], strict=True)][::-1]
    return [step(cell, origin) for cell in way]


def spiral_walls(way: list[Cell]) -> list[Edge]:
    """The borders between its cells that it does not pass through."""
    cells, steps = set(way), {edge(a, b) for a, b in pairwise(way)}
    pairs = ((cell, step(cell, by)) for cell in way for by in ((0, 1), (1, 0)))
    return [border_between(a, b) for a, b in pairs if b in cells and (a, b) not in steps]
