"""Ink that belongs to no cell: slips of the pen, working in the margin, a cancelled grid."""

from itertools import pairwise

import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.simulation.page import Page, Random
from scanner.simulation.pen import Pen
from scanner.simulation.writer import Writer
from scanner.simulation.writing import write


def flicks(pen: Pen, grid: Box) -> None:
    """The short marks of a pencil that rests on the paper, or leaves it carelessly."""
    rng = pen.rng
    for _ in range(rng.integers(2, 7)):
        start = rng.uniform((grid.left, grid.top), (grid.right, grid.bottom))
        pen.stroke(np.array([start, start + rng.normal(0, 0.05, 2)]), 0.7, rng.uniform(0.35, 0.9))


def stray(pen: Pen, grid: Box) -> None:
    """A stroke or a doodle that was begun and abandoned."""
    rng = pen.rng
    turns = np.cumsum(rng.normal(rng.normal(0, 0.12), 0.16, rng.integers(12, 45)))
    heading = np.pi / 4 + np.pi / 2 * rng.integers(4) + turns
    path = np.cumsum(0.06 * np.c_[np.cos(heading), np.sin(heading)], axis=0)
    path += rng.uniform((grid.left, grid.top), (grid.right, grid.bottom))
    pen.stroke(path)
    pen.truth.strays.append(path)


def cancel(pen: Pen, grid: Box) -> None:
    """One or two long strokes, or a great zigzag, right across the grid."""
    rng = pen.rng
    left, top, right, bottom = grid
    falling, rising = [(left, top), (right, bottom)], [(right, top), (left, bottom)]
    zigzag = [((left, right)[n % 2], y) for n, y in enumerate(np.linspace(top, bottom, 4))]
    ways = [falling, rising], [falling, rising], [rising], [zigzag]
    for corners in ways[rng.integers(len(ways))]:
        ends = np.array(corners) + rng.normal(0, 0.45, (len(corners), 2))
        path = np.concatenate([np.linspace(a, b, 120) for a, b in pairwise(ends)])
        path = pen.shaken(path, 0.12, 9)
        pen.stroke(path, 1.2)
        pen.truth.cancels.append(path)


def work_in_margin(page: Page, bounds: Box, writer: Writer, rng: Random) -> Page:
    """A few short sums, under the puzzle."""
    left = rng.uniform(bounds.left, bounds.centre[0])
    area = Box(left, bounds.bottom + 0.2, left + 3, bounds.bottom + 1.4)
    if (area.bottom * page.cell + page.origin[1]) > len(page.image):
        return page
    pen = Pen(page, area, writer, rng)
    for line in range(rng.integers(1, 3)):
        for place in range(rng.integers(2, 7)):
            at = area.left + 0.42 * place, area.top + 0.25 + 0.55 * line
            write(pen, at, 0.38, "plus" if place % 2 else int(rng.integers(10)))
    return pen.lift()
