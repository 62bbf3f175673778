"""A second try for solutions in which no grid, or the wrong one, was found.

Shading can hide a grid's lines, but its puzzle says how many rows and columns to expect.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.booklets.document import Booklet
from scanner.booklets.found import FoundGrid
from scanner.booklets.keys.clues import Seen, see
from scanner.booklets.keys.figures import Figure, cut_figures
from scanner.booklets.keys.pairing import heading_likeness, likeness
from scanner.booklets.keys.turning import turned_grid
from scanner.reading.canvas import CELL, square

_MOST_TRIES = 90


def recut(puzzles: Sequence[Seen], solutions: Sequence[Seen], file: Booklet) -> dict[Seen, Seen]:
    """For each solution that then shows a puzzle's clues, its best new cut."""
    couples = sorted(
        product((it for it in puzzles if it.figure.found.grid), solutions),
        key=lambda it: -heading_likeness(it[0].figure.found, it[1].figure.found),
    )
    tries = (
        (puzzle, solution, grid)
        for puzzle, solution in couples
        for grid in _grids(puzzle.figure, solution.figure)
    )
    best: dict[Seen, tuple[float, Seen]] = {}
    for puzzle, solution, grid in islice(tries, _MOST_TRIES):
        [figure] = cut_figures(file, [solution.figure.found.model_copy(update={"grid": grid})])
        alike = likeness(puzzle, seen := see(figure))
        if alike.proves and (solution not in best or alike.score > best[solution][0]):
            best[solution] = alike.score, seen
    return {solution: seen for solution, (_, seen) in best.items()}


def _grids(puzzle: Figure, solution: Figure) -> Iterator[FoundGrid]:
    wanted, found = turned_grid(puzzle.grid, -solution.turn), solution.found.grid
    rows, columns = wanted.rows, wanted.columns
    # Writing in more cells than the puzzle has shows that the finer grid is a real one.
    if found and len(found.texts) > rows * columns:
        return
    boxes = [_largest_blot(solution)]
    if found and max(abs(found.rows - rows), abs(found.columns - columns)) in (1, 2):
        across, down = found.box.width / found.columns, found.box.height / found.rows
        for x, y in product(_offsets(found.columns - columns), _offsets(found.rows - rows)):
            left, top = found.box.left + x * across, found.box.top + y * down
            boxes.append(Box(left, top, left + columns * across, top + rows * down))
    elif found and (found.rows, found.columns) != (rows, columns):
        boxes.append(found.box)
    for box in boxes:
        if abs(box.width / columns / (box.height / rows) - 1) < 0.04:
            yield FoundGrid(box=box, rows=rows, columns=columns, absent=wanted.absent)


def _offsets(spare: int) -> range:
    return range(min(0, spare), max(0, spare) + 1)


def _largest_blot(figure: Figure) -> Box:
    """On the page, to the middle of its frame."""
    inked = (np.rot90(figure.darkness, figure.turn) > 50).astype(np.uint8)
    stats = cv2.connectedComponentsWithStats(cv2.dilate(inked, square(3)))[2][1:]
    box = figure.grid.box
    if not len(stats):
        return box
    x, y, width, height = stats[(stats[:, 2] * stats[:, 3]).argmax(), :4].tolist()
    blot = Box(x, y, x + width, y + height).grown(-1 - 0.004 * width)
    down, across = np.divide((box.height, box.width), np.subtract(inked.shape, 2 * CELL)).tolist()
    left, right = (box.left + (it - CELL) * across for it in blot[::2])
    top, bottom = (box.top + (it - CELL) * down for it in blot[1::2])
    return Box(left, top, right, bottom) if min(blot.width, blot.height) > CELL else box
