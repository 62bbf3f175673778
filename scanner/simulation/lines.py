"""Drawing lines and borders as long strokes that wobble, cut corners and overshoot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from judge.puzzles.boards.drawing import XY, Circle, Drawing, Text
from judge.puzzles.boards.layers import STROKES
from judge.puzzles.pencil_marks import EdgeMark
from scanner.simulation.glyphs import Path
from scanner.simulation.page import Random
from scanner.simulation.pen import GHOST, Pen
from scanner.simulation.truth import middle
from scanner.simulation.writer import LINES, LineStyle

_BARE_TEXT = 0.32
_STEPS = 12  # Points to an edge.


def trace(
    pen: Pen,
    segments: Iterable[tuple[XY, ...]],
    on_grid: bool = False,
    pressure: float = 1,
    clues: Mapping[XY, float] | None = None,
) -> None:
    """Draw the segments, but not over `clues`: centres and radii. Borders are drawn heavily."""
    writer, segments = pen.writer, list(segments)
    later = [bool(writer.second_lines) and pen.changed(ends[0]) for ends in segments]
    for name, wanted in ((writer.lines, False), (writer.second_lines, True)):
        own = [ends for ends, is_later in zip(segments, later, strict=True) if is_later == wanted]
        style = LINES[name or writer.lines]
        width = style.width * (1.7 if on_grid else 1.2)
        for run in _runs(own, style.edges, pen.rng):
            for _ in range(style.passes):
                for path in _followed(pen, run, style, on_grid):
                    _draw_between(pen, path, clues or {}, width, pressure)
    if pressure > GHOST:
        for ends in segments:
            pen.truth.trace(ends)


def _followed(pen: Pen, run: Path, style: LineStyle, on_grid: bool) -> Iterator[Path]:
    rng = pen.rng
    corners = run + rng.normal(0, style.wobble / 2, run.shape)
    for end, inner in ((0, 1), (-1, -2)):
        least = 0.4 if style.overshoot < 0 else -0.4
        corners[end] += (run[end] - run[inner]) * style.overshoot * rng.uniform(least, 1)
    path = _rounded(corners, style.rounding * (0.7 if on_grid else 1))
    if style.bow:
        bulge = np.abs(np.sin(np.arange(len(path)) * np.pi / _STEPS))[:, None]
        path += bulge * rng.normal(0, style.bow, 2).clip(-0.13, 0.13)
    if style.drift:
        path += rng.uniform(-1.5, 1.5, 2) * style.drift
    path = pen.shaken(path, style.wobble, 2.2)
    if style.tremor:
        path = pen.shaken(path, style.tremor, 0.35)
    if not style.hairs:
        yield path
        return
    stride = _STEPS // style.hairs
    for start in range(0, len(path) - stride, stride):
        yield path[start : start + 2 * stride : stride - 1] + rng.normal(0, 0.03, 2)


def _draw_between(
    pen: Pen, path: Path, clues: Mapping[XY, float], width: float, pressure: float
) -> None:
    if not clues:
        pen.stroke(path, width, pressure)
        return
    fine = np.linspace(0, len(path) - 1, 3 * len(path))
    path = np.stack([np.interp(fine, np.arange(len(path)), axis) for axis in path.T], axis=1)
    radii = np.array(list(clues.values())) - pen.rng.uniform(0.01, 0.1, len(clues))
    clear = (np.linalg.norm(path[:, None] - np.array(list(clues)), axis=2) > radii).all(axis=1)
    for part in np.split(np.arange(len(path)), np.flatnonzero(np.diff(clear)) + 1):
        if clear[part[0]] and len(part) > 1:
            pen.stroke(path[part], width, pressure)


def rims(drawing: Drawing, points: Iterable[XY]) -> dict[XY, float]:
    """Those of the points that have a number or a pearl, each with its radius."""
    wanted = {middle([point]) for point in points}
    circles = (shape for shape in drawing.shapes if isinstance(shape, Circle))
    pearls = {middle([it.centre]): it.radius for it in circles if 0.2 < it.radius < 0.42}
    return dict(clues_at(drawing, wanted)) | {at: r for at, r in pearls.items() if at in wanted}


def strike_out(pen: Pen, ends: tuple[XY, ...], on_grid: bool) -> None:
    """Draw an edge by mistake, and cancel it with a zigzag or a few ticks."""
    trace(pen, [ends], on_grid)
    rng, (start, end) = pen.rng, np.array(ends)
    aside = (end - start)[::-1] * (1, -1) / np.hypot(*(end - start)) * rng.uniform(0.08, 0.17)
    if rng.random() < 0.65:
        along = np.linspace(0.15, 0.85, rng.integers(6, 13))[:, None]
        swing = (-1) ** np.arange(len(along))[:, None] * rng.uniform(0.7, 1.2, along.shape)
        pen.stroke(start + along * (end - start) + swing * aside)
    else:
        for share in np.linspace(0.25, 0.75, rng.integers(3, 5)):
            tick = np.array([-1, 1])[:, None] * (aside + 0.06 * (end - start))
            pen.stroke(start + share * (end - start) + tick + rng.normal(0, 0.015, (2, 2)))
    pen.truth.trace(ends, EdgeMark.STRUCK)


def trace_cells(pen: Pen, strokes: Mapping[tuple[XY, ...], str], pressure: float = 1) -> None:
    """Draw a named stroke across each cell, running on through like ones."""
    for name, ends in STROKES.items():
        cells = (np.mean(cell, axis=0) for cell, stroke in strokes.items() if stroke == name)
        trace(pen, [tuple(map(tuple, middle + ends)) for middle in cells], pressure=pressure)


def trace_doubled(pen: Pen, segments: Mapping[tuple[XY, ...], bool], drawing: Drawing) -> None:
    """Draw single and double lines. Each is drawn once, and from the rim of a clue."""
    style, rng = LINES[pen.writer.lines], pen.rng
    clues = rims(drawing, (end for ends in segments for end in ends))
    for double, level in ((False, False), (False, True), (True, False), (True, True)):
        alike = [s for s in segments if (segments[s], s[0][1] == s[1][1]) == (double, level)]
        for run in _runs(alike, 99, rng):
            path = pen.shaken(_rounded(run, 0), style.wobble * 0.7, 2.2)
            aside = np.array([not level, level]) * rng.uniform(0.07, 0.17)
            # Often the second line is added beside a first that was drawn down the middle.
            shift = aside * rng.uniform(-0.7, 0.7)
            for offset in (shift + aside, shift - aside) if double else (shift,):
                line = pen.shaken(path + offset, 0.015, 2.2)
                _draw_between(pen, line, clues, min(style.width, 1.4) * 1.2, 1)
        for ends in alike:
            pen.truth.trace(ends, EdgeMark.DOUBLE if double else EdgeMark.SINGLE)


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


def clues_at(drawing: Drawing, points: Iterable[XY]) -> Iterator[tuple[XY, float]]:
    """Those of the points that have text, each with the radius of the text or of its ring."""
    texts = {_to_hundredths(shape.at) for shape in drawing.shapes if isinstance(shape, Text)}
    rings = {
        _to_hundredths(it.centre): it.radius for it in drawing.shapes if isinstance(it, Circle)
    }
    for point in map(_to_hundredths, points):
        if point in texts:
            yield point, rings.get(point, _BARE_TEXT)


def _to_hundredths(point: XY) -> XY:
    return round(float(point[0]), 2), round(float(point[1]), 2)
