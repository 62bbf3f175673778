"""The cells that the network learns from and is calibrated on."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scanner.handwriting.classes import HEADS
from scanner.handwriting.network import SIZE, Ink, prepare
from scanner.training.handwriting import glyphs, photos
from scanner.training.handwriting.labels import Label, targets
from scanner.training.handwriting.simulated import Solver

_REAL_SHARE = 0.05


class Examples(NamedTuple):
    crops: NDArray[np.uint8]
    targets: NDArray[np.int64]
    """A column for each head."""


class Material(NamedTuple):
    training: Examples
    held_simulated: Examples
    held_real: Examples


def gather(data: Path, count: int, seed: int) -> Material:
    rng = np.random.default_rng(seed)
    kept_glyphs, held_glyphs = glyphs.written(data)
    held_glyphs["other"] = held_glyphs["other"] or kept_glyphs["other"]  # Few people drew these.
    kept_scans, held_scans = glyphs.scanned(data)
    faces = glyphs.printed(digits + ascii_uppercase)
    kept_cells, held_cells = photos.real_cells(data)
    stranger = Solver(held_glyphs, held_scans, faces, rng)
    held_count = min(count, 12_000)
    return Material(
        _packed(_mixed(Solver(kept_glyphs, kept_scans, faces, rng), kept_cells), count),
        _packed(iter(stranger.cell, None), held_count),
        _packed(((photos.as_read(cell), cell.label) for cell in held_cells), len(held_cells)),
    )


def _mixed(solver: Solver, real: list[photos.RealCell]) -> Iterator[tuple[Ink, Label]]:
    # Most real cells are blank or printed, and teach less than the pencilled ones.
    real = real + 2 * [cell for cell in real if cell.pencilled]
    while True:
        if solver.rng.random() < _REAL_SHARE:
            cell = real[solver.rng.integers(len(real))]
            yield photos.varied(cell, solver), cell.label
        else:
            yield solver.cell()


def _packed(cells: Iterable[tuple[Ink, Label]], count: int) -> Examples:
    packed = Examples(np.empty((count, SIZE, SIZE), np.uint8), np.empty((count, len(HEADS)), int))
    for index, (ink, label) in zip(range(count), cells, strict=False):
        packed.crops[index] = prepare(ink)
        packed.targets[index] = targets(label)
    return packed
