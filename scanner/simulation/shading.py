"""Filling a cell, in the ways that solvers do when in a hurry."""

import numpy as np

from judge.boards.drawing import XY
from judge.boards.layers import HALVES
from scanner.simulation.glyphs import Path
from scanner.simulation.pen import Pen


def shade_half(pen: Pen, cell: tuple[XY, ...], half: str, pressure: float = 1) -> None:
    """Draw the diagonal, and fill one side of it. One stroke or a round mark shows no triangle."""
    corners = np.mean(cell, axis=0) + HALVES[half] * np.ptp(cell, axis=0)
    pen.stroke(pen.shaken(np.linspace(corners[1], corners[2], 8), 0.025, 1.5), 1.1, pressure)
    style = "scribble" if pen.writer.shading in ("stroke", "blot", "spiral") else None
    shade(pen, tuple(map(tuple, corners)), pressure, style)


def shade(pen: Pen, outline: tuple[XY, ...], pressure: float = 1, style: str | None = None) -> None:
    rng, style = pen.rng, style or pen.writer.shading
    corners = np.array(outline)
    middle = corners.mean(axis=0)
    size = float(np.ptp(corners, axis=0).min())
    area = middle + (corners - middle) * rng.uniform(0.74, 0.94) + rng.normal(0, 0.025 * size, 2)
    angle = -0.8 - pen.writer.slant + rng.normal(0, 0.1)
    if style == "solid":
        pen.patch(area + rng.normal(0, 0.02 * size, area.shape), 0.6 * pressure)
        pen.stroke(_chords(pen, area, angle, 0.07 * size).reshape(-1, 2), 1.3, 0.9 * pressure)
    elif style == "scribble":
        chords = _chords(pen, area, angle, rng.uniform(0.06, 0.1) * size)
        turns = np.arange(len(chords))
        pen.stroke(chords[turns, turns % 2], 1.15, pressure)
    elif style == "flat":
        pen.patch(corners, 0.9 * pressure)
    elif style == "spiral":
        along = np.linspace(0.05, 1, 90)
        coil = along * np.exp(1j * (along * 2 * np.pi * rng.uniform(3, 4.5) + rng.uniform(0, 7)))
        path = area.mean(axis=0) + np.c_[coil.real, coil.imag] * np.ptp(area, axis=0) / 2
        pen.stroke(pen.shaken(path, 0.02, 1), 1.2, pressure)
    elif style == "zigzag":
        chords = _chords(pen, area, np.pi / 2 + rng.normal(0, 0.12), rng.uniform(0.09, 0.14) * size)
        turns = np.arange(len(chords))
        pen.stroke(chords[turns, turns % 2], 1, pressure)
    elif style == "blot":
        rim = np.exp(2j * np.pi * np.arange(24) / 24) * size * rng.uniform(0.33, 0.44)
        pen.patch(pen.shaken(area.mean(axis=0) + np.c_[rim.real, rim.imag], 0.03, 0.9), pressure)
    elif style == "stroke":
        start, end = max(_chords(pen, area, angle, 0.1 * size), key=lambda c: np.ptp(c, 0).sum())
        pen.stroke(pen.shaken(np.linspace(start, end, 8), 0.02, 1.5), 3.2, pressure)
    else:
        for turn in (0, np.pi / 2) if style == "cross-hatch" else (0,):
            for chord in _chords(pen, area, angle + turn, rng.uniform(0.15, 0.21) * size):
                pen.stroke(chord, 1, pressure)


def _chords(pen: Pen, area: Path, angle: float, gap: float) -> Path:
    """The two ends of each of a row of parallel lines across a convex area."""
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    here = area @ axes.T
    there = np.roll(here, 1, axis=0)
    levels = np.arange(here[:, 1].min() + gap / 2, here[:, 1].max(), gap)[:, None]
    share = (levels - here[:, 1]) / (there[:, 1] - here[:, 1] + 1e-12)
    met = np.where((share >= 0) & (share <= 1), here[:, 0] + share * (there - here)[:, 0], np.nan)
    reach = np.stack([np.nanmin(met, axis=1), np.nanmax(met, axis=1)], axis=1)
    ends = np.stack([reach, np.broadcast_to(levels, reach.shape)], axis=2)
    chords: Path = (ends + pen.rng.normal(0, (0.03, gap * 0.15), ends.shape)) @ axes
    return chords
