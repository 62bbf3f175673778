"""Filling cells, in the ways that solvers do when in a hurry."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import HALVES
from judge.puzzles.boards.sites import Cell
from judge.puzzles.pencil_marks import CellMark
from scanner.simulation.glyphs import Path
from scanner.simulation.lines import trace
from scanner.simulation.pen import GHOST, Pen
from scanner.simulation.truth import middle

Outlines = Mapping[Cell, tuple[XY, ...]]

_ACROSS_CELLS = ("run-zigzag", "area", "line-through")
_FOR_HALVES = ("solid", "scribble", "hatch", "cross-hatch", "flat", "zigzag", "smudge")


def shade_all(pen: Pen, cells: Outlines, lines: bool = True) -> None:
    """Shade them in the writer's styles. Without `lines`, a line would mean something else."""
    writer = pen.writer
    styles = {
        cell: (pen.changed(outline[0]) and writer.second_shading) or writer.shading
        for cell, outline in cells.items()
    }
    for style in dict.fromkeys(styles.values()):
        own = {cell: cells[cell] for cell in cells if styles[cell] == style}
        if style == "run-zigzag":
            _zigzag_runs(pen, own)
        elif style == "area":
            _hatch_area(pen, own)
        elif style == "line-through" and lines:
            _line_through(pen, own)
        else:
            for outline in own.values():
                shade(pen, outline, style=style)


def shade_half(pen: Pen, cell: tuple[XY, ...], half: str, pressure: float = 1) -> None:
    """Draw the diagonal, and fill one side of it. One stroke or a round mark shows no triangle."""
    corners = np.mean(cell, axis=0) + HALVES[half] * np.ptp(cell, axis=0)
    pen.stroke(pen.shaken(np.linspace(corners[1], corners[2], 8), 0.025, 1.5), 1.1, pressure)
    style = pen.writer.shading if pen.writer.shading in _FOR_HALVES else "scribble"
    _fill(pen, corners, pressure, style)
    if pressure > GHOST:
        pen.truth.put(cell, CellMark(half))


def shade(pen: Pen, outline: tuple[XY, ...], pressure: float = 1, style: str | None = None) -> None:
    style = style or pen.writer.shading
    _fill(pen, np.array(outline), pressure, "squiggle" if style in _ACROSS_CELLS else style)
    if pressure > GHOST:
        named = {"stroke": CellMark.SLASH, "blot": CellMark.BLOB}
        pen.truth.put(outline, named.get(style, CellMark.FILL))


def _fill(pen: Pen, corners: Path, pressure: float, style: str) -> None:
    rng, habit = pen.rng, np.random.default_rng([pen.writer.habit, 5])
    centre = corners.mean(axis=0)
    size = float(np.ptp(corners, axis=0).min())
    whole = len(corners) > 3
    extent = habit.uniform(0.62 if whole else 0.8, 1.04) + rng.uniform(-0.08, 0.08)
    area = centre + (corners - centre) * extent + rng.normal(0, 0.03 * size, 2)
    centre = area.mean(axis=0)
    # Most people slant their strokes the way that they write.
    usual = -0.8 - pen.writer.slant if habit.random() < 0.6 else habit.uniform(0, np.pi)
    angle = usual + rng.normal(0, 0.12)
    if style == "solid":
        pen.patch(area + rng.normal(0, 0.02 * size, area.shape), 0.6 * pressure)
        pen.stroke(_chords(pen, area, angle, 0.07 * size).reshape(-1, 2), 1.3, 0.9 * pressure)
    elif style == "smudge":  # The side of the lead.
        light = habit.uniform(0.42, 0.65) * pressure
        pen.stroke(_to_and_fro(_chords(pen, area, angle, 0.08 * size)), 3, light)
    elif style in ("scribble", "zigzag"):
        angle = angle if style == "scribble" else np.pi / 2 * habit.integers(2) + angle - usual
        gap = (habit.uniform(0.06, 0.14) + rng.uniform(-0.015, 0.015)) * size
        pen.stroke(_to_and_fro(_chords(pen, area, angle, gap)), 1.1, pressure)
    elif style == "flat":
        pen.patch(corners, 0.9 * pressure)
    elif style == "blot":
        rim = np.exp(2j * np.pi * np.arange(24) / 24) * size * rng.uniform(0.3, 0.44)
        pen.patch(pen.shaken(centre + np.c_[rim.real, rim.imag], 0.03, 0.9), pressure)
    elif style == "stroke":
        angle = np.pi / 4 * habit.choice([-1, -1, 1]) + rng.normal(0, 0.14)
        start, end = max(_chords(pen, area, angle, 0.1 * size), key=lambda c: np.ptp(c, 0).sum())
        width = habit.uniform(1, 3.2)
        pen.stroke(pen.shaken(np.linspace(start, end, 8), 0.02, 1.5), width, pressure)
    elif style in ("hatch", "cross-hatch"):
        for turn in (0, np.pi / 2) if style == "cross-hatch" else (0,):
            for chord in _chords(pen, area, angle + turn, rng.uniform(0.13, 0.24) * size):
                pen.stroke(chord, 1, pressure)
    else:
        turned = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        scale = size * (habit.uniform(0.42, 0.8) + rng.uniform(-0.07, 0.07))
        centre = centre + rng.normal(0, 0.035 * size, 2)
        for path in _doodle(pen, style):
            pen.stroke(pen.shaken(path @ turned * scale + centre, 0.018, 0.8), 0.95, pressure)


def _doodle(pen: Pen, style: str) -> Iterator[Path]:
    """Strokes in a square of side 1, whose x runs along the writer's slant."""
    rng = pen.rng
    along = np.linspace(0, 1, 70)
    if style in ("spiral", "whorl"):
        turns = rng.uniform(3, 4.5) if style == "spiral" else rng.uniform(2.2, 3.6)
        reach = (0.1 + 0.55 * along) if style == "spiral" else (0.12 + 0.38 * along)
        coil = reach * np.exp(1j * (along * 2 * np.pi * turns + rng.uniform(0, 7)))
        path = np.c_[coil.real, coil.imag * rng.uniform(0.7, 1) * rng.choice([-1, 1])]
        yield path + (along[:, None] - 0.5) * rng.normal(0, 0.14, 2)
    elif style == "strokes":
        count = int(rng.integers(2, 6))
        for level in np.linspace(-0.5, 0.5, count) * min(1, 0.2 + 0.17 * count):
            ends = np.array([(-0.55, level), (0.55, level)]) * (rng.uniform(0.75, 1.15), 1)
            start, end = ends + rng.normal(0, (0.07, 0.03), (2, 2))
            yield np.linspace(start, end, 5)
    elif style == "squiggle":
        count = int(rng.integers(4, 11))
        swing = (-1) ** np.arange(count) * rng.uniform(0.25, 0.6, count)
        levels = np.linspace(-0.5, 0.5, count) * rng.uniform(0.6, 1) + rng.normal(0, 0.04, count)
        yield _smoothed(np.c_[swing + levels * rng.uniform(-0.8, 0.8), levels], rng.integers(3))
    elif style == "scrawl":
        yield _smoothed(rng.uniform(-0.62, 0.62, (rng.integers(11, 24), 2)), rng.integers(4))
    elif style == "coils":  # Like a row of joined-up letters l.
        phase = along * 2 * np.pi * rng.integers(3, 6)
        yield np.c_[0.5 * np.cos(phase), 0.85 * (along - 0.5) + 0.2 * np.sin(phase)]
    elif style == "waves":
        for level in np.linspace(-0.4, 0.4, rng.integers(3, 5)):
            yield np.c_[1.15 * (along - 0.5), level + 0.08 * np.sin(along * 14 + rng.random())]
    else:
        for level in np.linspace(-0.45, 0.25, rng.integers(3, 5)):  # Chevrons.
            yield np.array([(-0.5, level), (0, level + 0.3), (0.5, level)])


def _smoothed(path: Path, times: int | np.integer) -> Path:
    """With its corners cut."""
    for _ in range(times):
        cut = np.stack([0.8 * path[:-1] + 0.2 * path[1:], 0.2 * path[:-1] + 0.8 * path[1:]], 1)
        path = np.concatenate([path[:1], cut.reshape(-1, 2), path[-1:]])
    return path


def _zigzag_runs(pen: Pen, cells: Outlines) -> None:
    rng, habit = pen.rng, np.random.default_rng([pen.writer.habit, 6])
    pitch, swing, lean = habit.uniform((0.07, 0.2, -0.15), (0.3, 0.42, 0.15))
    left = set(cells)
    for cell in sorted(cells):
        if cell not in left:
            continue
        run = max((_run(cell, step, left) for step in ((0, 1), (1, 0))), key=len)
        left.difference_update(run)
        start, end = np.array([middle(cells[run[0]]), middle(cells[run[-1]])])
        way = (end - start) / (len(run) - 1) if len(run) > 1 else np.array([1.0, 0])
        length = len(run) - 1 + 2 * rng.uniform(0.25, 0.42)
        along = np.linspace(-length / 2, length / 2, max(4, round(length / pitch)))[:, None]
        aside = (-1) ** np.arange(len(along))[:, None] * rng.uniform(0.75, 1.1, along.shape)
        path = (start + end) / 2 + along * way + aside * (swing * way[::-1] + lean * way)
        pen.stroke(_smoothed(path + rng.normal(0, 0.02, path.shape), habit.integers(3)), 1.05)
    for outline in cells.values():
        pen.truth.put(outline, CellMark.FILL)


def _run(cell: Cell, step: Cell, among: set[Cell]) -> list[Cell]:
    run = [cell]
    while (cell := (cell[0] + step[0], cell[1] + step[1])) in among:
        run.append(cell)
    return run


def _hatch_area(pen: Pen, cells: Outlines) -> None:
    """Long slanting strokes that stop only where the shading does."""
    rng, habit = pen.rng, np.random.default_rng([pen.writer.habit, 6])
    angle = habit.uniform(0.45, 1.15) * habit.choice([-1, -1, 1])
    gap, short = habit.uniform((0.1, 0.02), (0.3, 0.12))
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = np.array([at for outline in cells.values() for at in outline])
    origin, extent = corners.min(axis=0), np.ptp(corners, axis=0).round().astype(int)
    inside = np.zeros(extent + 2, bool)
    for outline in cells.values():
        inside[tuple((middle(outline) - origin + 1).astype(int))] = True
    (first, low), (last, high) = (corners @ axes.T).min(axis=0), (corners @ axes.T).max(axis=0)
    along = np.arange(first - 0.1, last + 0.1, 0.04)
    for level in np.arange(low, high, gap):
        line = np.c_[along, np.full(len(along), level + rng.normal(0, gap / 7))] @ axes
        x, y = np.clip(np.floor(line - origin + 1).astype(int), 0, extent + 1).T
        for start, end in np.flatnonzero(np.diff(inside[x, y])).reshape(-1, 2):
            if end - start > 8:
                ends = line[[start, end]] + [[short], [-short]] * axes[0]
                pen.stroke(ends + rng.normal(0, 0.025, (2, 2)))
    for outline in cells.values():
        pen.truth.put(outline, CellMark.FILL)


def _line_through(pen: Pen, cells: Outlines) -> None:
    links = [(a, b) for a in cells for b in ((a[0], a[1] + 1), (a[0] + 1, a[1])) if b in cells]
    if pen.writer.habit % 2:
        links = spanning(links[n] for n in pen.rng.permutation(len(links)))
    # Some solvers squiggle in a cell when they find it, and rule a line when they find several.
    mixed = pen.writer.habit % 5 < 2
    links = [link for link in links if not mixed or pen.rng.random() < 0.6]
    trace(pen, [(middle(cells[a]), middle(cells[b])) for a, b in links])
    joined = {cell for link in links for cell in link}
    for cell in sorted(cells):
        if cell not in joined or (mixed and pen.rng.random() < 0.25):
            style = "squiggle" if mixed or pen.writer.habit % 3 else "stroke"
            shade(pen, cells[cell], style=style)


def spanning(links: Iterable[tuple[Cell, Cell]]) -> list[tuple[Cell, Cell]]:
    """Without the links that would close a ring."""
    groups: dict[Cell, set[Cell]] = {}
    kept = []
    for a, b in links:
        one, other = groups.setdefault(a, {a}), groups.setdefault(b, {b})
        if one is not other:
            one |= other
            groups.update(dict.fromkeys(other, one))
            kept.append((a, b))
    return kept


def _to_and_fro(chords: Path) -> Path:
    turns = np.arange(len(chords))
    return chords[turns, turns % 2]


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
