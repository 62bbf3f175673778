"""Reads a Sudoku that is not known beforehand: printed and written digits alike."""

from dataclasses import dataclass

import numpy as np

from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Cell
from judge.refusal import Refusal
from scanner.handwriting import MARGIN, SIZE, read_cells
from scanner.pictures import Picture
from scanner.reading.bare import BareGrid, Ink, find_grid
from scanner.reading.bare.focus import refocused
from scanner.reading.bare.lattice import Array
from scanner.reading.bare.typeface import likeness
from scanner.reading.printed_clues import has_tesseract, read_clues

SIDE = 9
SURE = 0.9
"""A cell whose likeliest reading has less confidence than this is a doubt."""

# Chances are held as a row for each cell: of no digit, of each digit, and of something else.
_BLANK, _ELSE = 0, SIDE + 1
_DIGITS = range(1, SIDE + 1)
_CELL = round(SIZE / (1 + 2 * MARGIN))
# 1, 6, 8 and 9 are digits upside down too, so they say less about which way is up.
_UPRIGHTNESS = np.array([0, 0.5, 1, 1, 1, 1, 0.5, 1, 0.5, 0.5, -1])
_CLEAR_LEAD = 8
_BLURS = (0.025, 0.04, 0.05, 0.06, 0.07, 0.08)  # In cells.
_USUAL_BLUR = 0.04
_TESSERACT_ODDS = {True: 10, False: 2}  # On print, and on what may be handwriting.


@dataclass(frozen=True)
class SudokuReading:
    grid: list[list[int]]
    """0 where there is no digit."""
    doubts: list[Cell]


def read_sudoku(picture: Picture, *, second_opinion: bool = True) -> SudokuReading:
    """Only the look of the cells counts: the rules are never used to mend a solver's mistake.

    The second opinion, on doubted cells, is Tesseract's where it is installed.
    """
    return read_grid(find_grid(picture, SIDE, SIDE), second_opinion=second_opinion)


def read_grid(grid: BareGrid, *, second_opinion: bool = True) -> SudokuReading:
    ink = grid.ink(_CELL, (SIZE - _CELL) // 2, shading=False)
    glances = [_chances(np.rot90(ink, quarters)) for quarters in range(4)]
    least = max(map(_uprightness, glances)) - _CLEAR_LEAD
    looks = {
        quarters: _closer_look(np.rot90(ink, quarters), glance)
        for quarters, glance in enumerate(glances)
        if _uprightness(glance) >= least
    }
    up = max(looks, key=lambda quarters: _uprightness(looks[quarters]))
    chances = looks[up]
    if not _sure(chances).all():
        alike = likeness(_crops(refocused(np.rot90(ink, up), _CELL, _USUAL_BLUR)))
        printed = alike.sum(axis=1) > 1.3
        chances = _with_twins(chances, alike, printed)
        if second_opinion and has_tesseract():
            chances = _with_tesseract(chances, grid.turned(up), printed)
    return SudokuReading(
        chances[:, :_ELSE].argmax(axis=1).reshape(SIDE, SIDE).tolist(),
        [divmod(index, SIDE) for index in np.flatnonzero(~_sure(chances)).tolist()],
    )


def _crops(ink: Ink) -> list[Ink]:
    starts = range(0, SIDE * _CELL, _CELL)
    return [ink[top : top + SIZE, left : left + SIZE] for top in starts for left in starts]


def _chances(ink: Ink) -> Array:
    chances = np.zeros((SIDE * SIDE, _ELSE + 1))
    for row, candidates in zip(chances, read_cells(_crops(ink), Kind.NUMBER, _DIGITS), strict=True):
        for value, chance in candidates:
            row[_BLANK if value is None else int(value) if value in _DIGITS else _ELSE] += chance
    return chances


def _confidence(chances: Array) -> Array:
    return np.asarray(chances[..., :_ELSE].max(axis=-1))


def _sure(chances: Array) -> Array:
    return _confidence(chances) >= SURE


def _uprightness(chances: Array) -> float:
    """How many cells plainly hold a digit, less those that hold something else."""
    return float(chances.max(axis=1) @ _UPRIGHTNESS[chances.argmax(axis=1)])


def _closer_look(ink: Ink, glance: Array) -> Array:
    """Tries several corrections of focus, and trusts those under which the grid reads best."""
    if _sure(glance).all():
        return glance
    views = np.array([glance, *(_chances(refocused(ink, _CELL, blur)) for blur in _BLURS)])
    legible = _confidence(views).sum(axis=1, keepdims=True)
    weights = np.exp((legible - legible.max()) / 1.5) * (_confidence(views) + 0.01) ** 2
    chances = (weights[..., None] * views).sum(axis=0) / weights.sum(axis=0)[:, None]
    # Refocusing can wipe out faint pencil, so it cannot by itself make a cell empty.
    wiped = (chances.argmax(axis=1) == _BLANK) & (glance.argmax(axis=1) != _BLANK)
    chances[wiped] = (chances[wiped] + glance[wiped]) / 2
    return np.asarray(chances)


def _with_twins(chances: Array, alike: Array, printed: Array) -> Array:
    """Prints of one digit share their evidence. A cell that its twins contradict is a doubt."""
    weights = alike * (_confidence(chances) + 0.01) ** 2
    shared = weights @ chances / weights.sum(axis=1, keepdims=True)
    stands = _sure(chances) & (shared.argmax(axis=1) == chances.argmax(axis=1))
    shared[printed, _ELSE] += shared[printed, _BLANK]  # Print is not a note or a crossing out.
    shared[printed, _BLANK] = 0
    gainsaid = _sure(chances) & ~stands
    shared[gainsaid] = 0.8 * shared[gainsaid] + 0.2 * chances[gainsaid]
    return np.where(stands[:, None], chances, shared)


def _with_tesseract(chances: Array, grid: BareGrid, printed: Array) -> Array:
    """Tesseract only shifts the odds: it knows only digits, so it sees one in any mark."""
    doubts = [divmod(index, SIDE) for index in np.flatnonzero(~_sure(chances)).tolist()]
    try:
        clues = read_clues(grid, "123456789", only=doubts, blur=_USUAL_BLUR) if doubts else {}
    except Refusal:
        return chances
    chances = chances.copy()
    for (row, column), clue in clues.items():
        index = row * SIDE + column
        if len(clue.text) == 1 and clue.confidence > 0.5:
            chances[index, int(clue.text)] *= _TESSERACT_ODDS[bool(printed[index])]
            chances[index] /= chances[index].sum()
    return chances
