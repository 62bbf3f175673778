"""The walls of a path that winds through every cell."""

from collections.abc import Iterator, Sequence

from judge.puzzles.boards.drawing import BOLD, WHITE, Shape, Stroke
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.clues.regions import draw_borders
from judge.puzzles.geometries.spiral import spiral_walls
from judge.puzzles.puzzle import Puzzle

TOP_LEFT: Edge = (0, 0), (1, 0)


def draw_corridor(path: Sequence[Cell], door: Edge, puzzle: Puzzle) -> Iterator[Shape]:
    """The door is a gap in the frame."""
    yield from draw_borders(spiral_walls(list(path)), puzzle)
    (x, y), (far_x, far_y) = map(puzzle.geometry.point, door)
    dx, dy = (far_x - x) * BOLD * 1.5, (far_y - y) * BOLD * 1.5
    yield Stroke(((x + dx, y + dy), (far_x - dx, far_y - dy)), BOLD * 1.5, WHITE)
