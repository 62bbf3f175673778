"""Sudokus made from complete grids."""

import random

from judge.puzzles.formats import parse
from judge.puzzles.solver import solve

CELLS = [(row, column) for row in range(9) for column in range(9)]
PATTERN = [[(3 * row + row // 3 + column) % 9 + 1 for column in range(9)] for row in range(9)]


def as_file(grid, clues, title):
    rows = "\n".join(
        " ".join(str(grid[r][c]) if (r, c) in clues else "." for c in range(9)) for r in range(9)
    )
    return f'genre = "sudoku"\ntitle = "{title}"\nsize = "9x9"\n[clues]\ncells = """\n{rows}\n"""\n'


def blanked(grid, title, first=(), leave=32):
    """Blanks cells one by one, `first` before the others, each only if the puzzle stays unique."""
    others = [cell for cell in CELLS if cell not in first]
    random.Random(title).shuffle(others)
    clues = set(CELLS)
    for cell in [*first, *others]:
        fewer = clues - {cell}
        if len(fewer) >= leave and solve(parse(as_file(grid, fewer, title)).puzzle).count == 1:
            clues = fewer
    return as_file(grid, clues, title)


def not_solved_by(grid, title):
    """Its solution has the grid's 1s and 2s swapped, though nearly all its clues are the grid's."""
    swapped = [[{1: 2, 2: 1}.get(digit, digit) for digit in row] for row in grid]
    return blanked(swapped, title, first=[(r, c) for r, c in CELLS if grid[r][c] <= 2])


def easy(title):
    return as_file(PATTERN, {(r, c) for r, c in CELLS if r != c}, title)
