"""Reads a Sudoku that is not known beforehand: printed and written digits alike."""

from dataclasses import dataclass

from judge.boards.layers import Kind
from judge.boards.sites import Cell
from judge.reading import UNCLEAR, Candidate
from scanner.handwriting import MARGIN, SIZE, read_cells
from scanner.pictures import Picture
from scanner.reading.bare import BareGrid, find_grid

SIDE = 9
SURE = 0.9
"""A cell whose likeliest reading has less confidence than this is a doubt."""

_DIGITS = range(1, SIDE + 1)
_CELL = round(SIZE / (1 + 2 * MARGIN))
_SAME_UPSIDE_DOWN = (1, 6, 8, 9)  # Or another digit: they cannot tell which way is up.


@dataclass(frozen=True)
class SudokuReading:
    grid: list[list[int]]
    """0 where there is no digit."""
    doubts: list[Cell]


def read_sudoku(picture: Picture) -> SudokuReading:
    """Each cell is read on its own: the rules are never used to mend a solver's mistake."""
    grid = find_grid(picture, SIDE, SIDE)
    cells = max((_read(grid.turned(quarters)) for quarters in range(4)), key=_legibility)
    digits = [_digit(candidates) for candidates in cells]
    return SudokuReading(
        [digits[row * SIDE : (row + 1) * SIDE] for row in range(SIDE)],
        [divmod(index, SIDE) for index, (best, *_) in enumerate(cells) if not _sure(best)],
    )


def _read(grid: BareGrid) -> list[tuple[Candidate, ...]]:
    ink = grid.ink(_CELL, (SIZE - _CELL) // 2, shading=False)
    starts = range(0, SIDE * _CELL, _CELL)
    crops = [ink[top : top + SIZE, left : left + SIZE] for top in starts for left in starts]
    return read_cells(crops, Kind.NUMBER, _DIGITS)


def _legibility(cells: list[tuple[Candidate, ...]]) -> float:
    """How many cells plainly hold a digit, less those that hold something else."""
    return sum(
        best.confidence * (0.5 if best.value in _SAME_UPSIDE_DOWN else 1)
        if best.value in _DIGITS
        else -best.confidence * (best.value == UNCLEAR)
        for best, *_ in cells
    )


def _digit(candidates: tuple[Candidate, ...]) -> int:
    """The likeliest of what the grid can show. Where that is not the likeliest, it is a doubt."""
    for value, _ in candidates:
        if value is None or value in _DIGITS:
            return int(value or 0)
    return 0


def _sure(best: Candidate) -> bool:
    return best.confidence >= SURE and (best.value is None or best.value in _DIGITS)
