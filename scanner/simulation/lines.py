"""Drawing lines and borders as long strokes that wobble, cut corners and overshoot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from judge.boards.drawing import XY, Drawing
from judge.boards.layers import STROKES
from scanner.sheets.clues import clues_at
from scanner.simulation.glyphs import Path
from scanner.simulation.page import Random
from scanner.simulation.pen import Pen
from scanner.simulation.writer import LINES

_STEPS = 12  # Points to an edge.


def trace(
    pen: Pen, segments: Iterable[tuple[XY, ...]], on_grid: bool = False, pressure: float = 1
) -> None:
    """Draw the segments. On the printed grid a solver draws more heavily, to be seen."""
    style = LINES[pen.writer.lines]
    for run in _runs(segments, style.edges, pen.rng):
        for _ in range(style.passes):
            corners = run + pen.rng.normal(0, style.wobble / 2, run.shape)
            for end, inner in ((0, 1), (-1, -2)):
                onward = run[end] - run[inner]
                corners[end] += onward * style.overshoot * pen.rng.uniform(-0.4, 1)
            path = _rounded(corners, style.rounding * (0.6 if on_grid else 1))
            if style.bow:
                bulge = np.abs(np.sin(np.arange(len(path)) * np.pi / _STEPS))[:, None]
                path += bulge * pen.rng.normal(0, style.bow, 2).clip(-0.13, 0.13)
            if style.drift:
                path += pen.rng.uniform(-1.5, 1.5, 2) * style.drift
            width = style.width * (1.7 if on_grid else 1.2)
            pen.stroke(pen.shaken(path, style.wobble, 2.2), width, pressure)


def trace_cells(pen: Pen, strokes: Mapping[tuple[XY, ...], str], pressure: float = 1) -> None:
    """Draw a named stroke across each cell, running on through like ones."""
    for name, ends in STROKES.items():
        cells = (np.mean(cell, axis=0) for cell, stroke in strokes.items() if stroke == name)
        trace(pen, [tuple(map(tuple, middle + ends)) for middle in cells], pressure=pressure)


def trace_doubled(pen: Pen, segments: Mapping[tuple[XY, ...], bool], drawing: Drawing) -> None:
    """Draw single and double lines. Each is drawn once, and from the rim of a clue."""
    style, rng = LINES[pen.writer.lines], pen.rng
    clues = dict(clues_at(drawing, (end for ends in segments for end in ends)))
    for double, level in ((False, False), (False, True), (True, False), (True, True)):
        alike = [s for s in segments if (segments[s], s[0][1] == s[1][1]) == (double, level)]
        for run in _runs(alike, 99, rng):
            path = pen.shaken(_rounded(run, 0), style.wobble * 0.7, 2.2)
            aside = np.array([not level, level]) * rng.uniform(0.09, 0.14)
            for offset in (aside, -aside) if double else (0,):
                line = pen.shaken(path + offset, 0.015, 2.2)
                clear = np.ones(len(line), bool)
                for centre, radius in clues.items():
                    clear &= np.hypot(*(line - centre).T) > radius - rng.uniform(0.03, 0.1)
                for part in np.split(np.arange(len(line)), np.flatnonzero(~clear)):
                    if clear[part].sum() > 1:
                        pen.stroke(line[part[clear[part]]], min(style.width, 1.4) * 1.2)


def _runs(segments: Iterable[tuple[XY, ...]], longest: int, rng: Random) -> Iterator[Path]:
    """Chains that use each segment once, going straight on at a junction."""
    left: dict[XY, list[XY]] = defaultdict(list)
    for ends in segments:
        a, b = ((round(x, 4), round(y, 4)) for x, y in (ends[0], ends[-1]))
        left[a].append(b)
        left[b].append(a)
    for start in sorted(left, key=lambda point: len(left[point]) % 2 == 0):
        while left[start]:
            run = [start]
            for _ in range(rng.integers((longest + 1) // 2, longest + 1)):
                here = x, y = run[-1]
                px, py = run[max(0, len(run) - 2)]
                if not left[here]:
                    break
                onward = [(p[0] - x) * (x - px) + (p[1] - y) * (y - py) for p in left[here]]
                there = left[here].pop(onward.index(max(onward)))
                left[there].remove(here)
                run.append(there)
            yield np.array(run)


def _rounded(corners: Path, radius: float) -> Path:
    at = np.linspace(0, len(corners) - 1, (len(corners) - 1) * _STEPS + 1)
    reach = round(radius * _STEPS)
    window = np.full(2 * reach + 1, 1 / (2 * reach + 1))
    axes = [np.interp(at, np.arange(len(corners)), axis) for axis in corners.T]
    padded = [np.pad(axis, reach, "reflect", reflect_type="odd") for axis in axes]
    return np.stack([np.convolve(axis, window, "valid") for axis in padded], axis=1)
