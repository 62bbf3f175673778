"""Real cells, cut from the training photos of hand-filled Sudokus."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from judge.refusal import Refusal
from scanner.handwriting.classes import EMPTY, NOTES
from scanner.handwriting.network import MARGIN, SIZE, Ink
from scanner.pictures import load_picture
from scanner.reading.bare import find_grid, without_lines
from scanner.training.handwriting import canvas
from scanner.training.handwriting.glyphs import held_out
from scanner.training.handwriting.labels import Label, everywhere, number
from scanner.training.handwriting.simulated import Solver

_CELL = round(SIZE / (1 + 2 * MARGIN))
_MARGIN = 12  # Room to move the crop about.
_NOTES_ONLY = 10


class RealCell(NamedTuple):
    ink: Ink
    label: Label
    pencilled: bool


def real_cells(data: Path) -> tuple[list[RealCell], list[RealCell]]:
    """Cells to train on, and those of the puzzles held out."""
    with np.load(data / "handwriting" / "kubiesa_cells.npz") as file:
        chosen = (file["split"] == "train") & (file["labels"] != "blank")
        pencilled = set(zip(file["photo"][chosen], file["cell"][chosen].tolist(), strict=True))
    kept: list[RealCell] = []
    held: list[RealCell] = []
    side = _CELL + 2 * _MARGIN
    for path in sorted((data / "photos" / "hand-filled" / "train").glob("*.jpg")):
        try:
            grid = find_grid(load_picture(path), 9, 9)
        except Refusal:
            continue
        values = np.loadtxt(path.with_suffix(".txt"), int).ravel().tolist()
        strokes = grid.ink(_CELL, _MARGIN, shading=False)
        for ink in (strokes, grid.ink(_CELL, _MARGIN), without_lines(strokes, _CELL, _MARGIN)):
            for index, value in enumerate(values):
                top, left = index // 9 * _CELL, index % 9 * _CELL
                label = number(value)
                if value in (0, _NOTES_ONLY):
                    label = everywhere(NOTES if value else EMPTY)
                crop = ink[top : top + side, left : left + side]
                cell = RealCell(crop, label, (path.name, index) in pencilled)
                (held if held_out(path.name[:5]) else kept).append(cell)
    return kept, held


def as_read(cell: RealCell) -> Ink:
    spare = (cell.ink.shape[0] - SIZE) // 2
    return cell.ink[spare:-spare, spare:-spare]


def varied(cell: RealCell, solver: Solver) -> Ink:
    """The cell as another photo might show it, perhaps over something rubbed out."""
    rng = solver.rng
    linear = np.eye(2) * rng.normal(1, 0.04) + rng.normal(0, 0.045, (2, 2))
    middle = np.full(2, (cell.ink.shape[0] - 1) / 2)
    shift = (SIZE - 1) / 2 - linear @ middle + rng.normal(0, 1.5, 2)
    ink: Ink = cv2.warpAffine(cell.ink, np.column_stack([linear, shift]), (SIZE, SIZE))
    ink = ink * rng.uniform(0.65, 1.4)
    if rng.random() < 0.3:
        ghost = cv2.resize(solver.erasure(0), (SIZE, SIZE), interpolation=cv2.INTER_AREA)
        ink = np.maximum(ink, ghost)
    if rng.random() < 0.3:
        ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.4, 1))
    return np.clip(ink + 0.02 * rng.random() ** 2 * canvas.noise(rng, 0.6, SIZE), 0, 1)
