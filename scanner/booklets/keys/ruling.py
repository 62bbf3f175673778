"""What runs along a grid's lines or across them: borders, and lines from cell to cell."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import cells_beside
from scanner.booklets.keys.figures import HALF
from scanner.reading.canvas import CELL, Floats, square


class Stroke(NamedTuple):
    strands: int
    reach: float
    """In pixels from its middle."""
    darkness: float


def _strips(ink: Floats) -> Iterator[tuple[list[Edge], Floats]]:
    """Each border with the square round its middle, which it crosses from left to right."""
    for turned, picture in ((False, ink), (True, ink.T)):
        inner = picture[HALF:-HALF, CELL:-CELL]
        rows, columns = inner.shape[0] // CELL, inner.shape[1] // CELL
        strips = inner.reshape(rows, CELL, columns, CELL).swapaxes(1, 2)
        yield _borders(rows, columns, turned), strips.reshape(-1, CELL, CELL)


@lru_cache(maxsize=32)
def _borders(rows: int, columns: int, turned: bool) -> list[Edge]:
    return [
        ((c, r), (c + 1, r)) if turned else ((r, c), (r, c + 1))
        for r in range(rows)
        for c in range(columns)
    ]


def weights(ink: Floats) -> dict[Edge, float]:
    """Each border's width, in pixels of black. One beside a black cell cannot be told."""
    found: dict[Edge, float] = {}
    for borders, strips in _strips(ink):
        # The second least, since clues may sit on a border and lines may cross it.
        across = strips[:, HALF - 9 : HALF + 9, 8:-8].reshape(len(strips), 18, 8, 4).mean(axis=3)
        sides = np.stack([across[:, :5].min(axis=1), across[:, -5:].min(axis=1)], axis=1)
        tones = np.repeat(sides, 7, axis=1)
        level = (across[:, 2:-2] - tones).clip(0) / (1.001 - tones)
        # Ink beyond a gap is a cage or a blob, and no part of the border.
        level[:, 9:] = np.minimum.accumulate(level[:, 9:], axis=1)
        level[:, 4::-1] = np.minimum.accumulate(level[:, 4::-1], axis=1)
        mass = level.sum(axis=1)
        weight = np.sort(mass, axis=1)[:, 2]
        told = np.median(sides.max(axis=1), axis=1) < 0.82
        found.update(
            (it, w) for it, w, ok in zip(borders, weight.tolist(), told, strict=True) if ok
        )
    return found


def studs(ink: Floats) -> set[Edge]:
    """The borders with a dot or a sign on their middle."""
    found = set()
    for borders, strips in _strips(ink):
        sides = [strips[:, HALF - 7 : HALF - 3], strips[:, HALF + 3 : HALF + 7]]
        stands_out = [
            it[..., HALF - 5 : HALF + 5].max(axis=(1, 2)) - it[..., [11, -12]].max(axis=(1, 2))
            for it in sides
        ]
        found |= {borders[it] for it in np.flatnonzero(np.minimum(*stands_out) > 0.3)}
    return found


def bold(weight: dict[Edge, float], cells: set[Cell], tones: Floats) -> tuple[set[Edge], set[Edge]]:
    """The borders that are heavier than the ruling, and those that are in between."""
    sides = {it: cells_beside(it) for it in weight}
    inner = sorted(weight[it] for it, both in sides.items() if cells.issuperset(both))
    if not inner:
        return set(), set()
    # Shading may hide the ruling, so that is measured between bare cells.
    bare = {cell for cell in cells if tones[cell] < 0.12}
    plain = sorted(weight[it] for it, both in sides.items() if bare.issuperset(both))
    thin = plain[len(plain) // 10] if len(plain) > 5 else inner[len(inner) // 10]
    least = max(1.45 * thin, thin + 0.6)
    heavy = [w for w in inner if w > least]
    usual = heavy[len(heavy) // 2] if heavy else least
    least = max(least, thin + 0.4 * (usual - thin))
    beside = {it: w for it, w in weight.items() if not cells.isdisjoint(sides[it])}
    between = {it for it, w in beside.items() if heavy and 0.3 < (w - thin) / (usual - thin) < 0.55}
    return {it for it, w in beside.items() if w > least}, between


def lines(printed: Floats, solved: Floats, floor: Floats) -> dict[Edge, Stroke]:
    """The lines that a solution adds. `floor` is each cell's shading."""
    found = {}
    reach = 11
    near = np.s_[:, HALF - reach : HALF + reach, 8:-8]
    grown = cv2.dilate(printed, square(3))
    for (borders, before), (_, after) in zip(_strips(grown), _strips(solved), strict=True):
        before, after = before[near].copy(), after[near].copy()
        for strip in (before, after):  # A pale ruling may be drawn over a line.
            ruled = strip[:, reach - 2 : reach + 2]
            np.maximum(
                ruled, strip[:, [reach - 3, reach + 2]].min(axis=1, keepdims=True), out=ruled
            )
        # A line may pass under a clue, such as a pearl or an island.
        clue = before - before.min(axis=2, keepdims=True) > 0.3
        hidden = np.zeros_like(clue)
        hidden[:, reach + 3 :] = np.logical_or.accumulate(clue[:, reach + 3 :], axis=1)
        hidden[:, reach - 4 :: -1] = np.logical_or.accumulate(clue[:, reach - 4 :: -1], axis=1)
        profiles = np.where(hidden, 1, after).min(axis=1)
        own = np.where(hidden, 1, before).min(axis=1)
        added = profiles - own
        # The puzzle's own grey line may be darker in the solution.
        added[(own - own.min(axis=1, keepdims=True) > 0.06) & (added < 0.25)] = 0
        for index in np.flatnonzero(added[:, 6:-6].max(axis=1) > 0.07):
            link = cells_beside(borders[index])
            if min(link[0]) < 0 or link[1][0] >= floor.shape[0] or link[1][1] >= floor.shape[1]:
                continue
            profile = np.where(added[index] > 0.05, profiles[index], 0)
            if stroke := _stroke(profile, max(floor[link[0]], floor[link[1]])):
                found[link] = stroke
    return found


def _stroke(profile: Floats, floor: float) -> Stroke | None:
    peak = float(profile[4:-4].max())
    floor = max(floor, float(profile[:3].min()), float(profile[-3:].min()))
    if peak - floor < 0.08 + 0.1 * (floor > 0.05):
        return None
    inked = np.diff(profile > floor + 0.45 * (peak - floor), prepend=False, append=False)
    ends = np.flatnonzero(inked) - len(profile) / 2
    if len(ends) > 4 or abs(ends[0] + ends[-1]) > 7:
        return None
    return Stroke(len(ends) // 2, float(np.abs(ends).max()), peak)
