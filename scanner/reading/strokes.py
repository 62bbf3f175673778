"""Reads lines and borders: is there a stroke that runs the length of each edge?

A strip is cut along each edge, and the darkest smooth path through it is traced, so a stroke may
wobble or cut a corner. A note covers little of the path's length, or has ink on both sides of it.
"""

import cv2
import numpy as np

from judge.boards.layers import Kind
from scanner.reading.canvas import CELL, Floats, blur, square, step
from scanner.reading.ink import Ink, pen_from, without_patches

_ALONG = np.linspace(0.14, 0.86, 31)  # The ends belong to the edges that meet there.
_WHOLE = np.linspace(0.07, 0.93, 41)
_ACROSS = np.linspace(-1, 1, 27)
_MIDDLE = len(_ACROSS) // 2
_PALE = 0.97
_SWERVE = 0.12  # What a step sideways costs the path, where a step on ink earns 1.
_UNSEEN = 0.35  # What a step earns under dark printing.


def read_strokes(
    ink: Ink,
    ends: Floats,
    kind: Kind,
    *,
    crowded: bool = False,
    ignored: Floats | None = None,
    doubled: bool = False,
    shared: bool = False,
) -> tuple[Floats, Floats]:
    """The chance of a stroke on each edge, and the points of the path traced there.

    `crowded` says that there is writing in the cells, which a border must not be mistaken for.
    `ignored` masks the parts of the canvas that tell nothing, and `doubled` allows double lines.
    `shared` says that the answer may be all in another layer.
    """
    reach = _reach(ends) * (1 if kind is Kind.LINE else 0.52 if crowded else 0.8)
    points = _strips(ends, _ALONG, reach)
    extra, covered = _across_printing(ink) if kind is Kind.LINE else _along_printing(ink)
    if ignored is not None:
        extra, covered = extra * ~ignored, covered | ignored
    dark = ink.canvas.sample(without_patches(extra), points)
    unseen = ink.canvas.sample(covered.astype(np.float32), points) > 0.5
    pen = _pen(dark, unseen, 0.7 * ink.faintest)
    if crowded or shared:  # With no strokes on the sheet, the darkest were rubbed out.
        pen = max(pen, 0.9 * ink.usual)
    chance, traced = np.zeros(len(ends)), points[:, :, _MIDDLE].copy()
    # Most edges are plainly bare, and need no tracing.
    touched = ((dark > 0.15 * pen) | unseen).any(axis=2).mean(axis=1) > 0.3
    dark, unseen = dark[touched], unseen[touched]
    slanting = kind is Kind.LINE and bool((np.ptp(ends, axis=1).min(axis=1) > 0.1).any())
    for share, weight in ((0.45, 0.4), (0.27, 0.6)):
        least = max(share * pen, 1.5 * share * ink.faintest)
        inked = step(dark, least, 0.3 * least)
        path = _trace(np.where(unseen, _UNSEEN, 0.8 * inked + 0.2 * np.minimum(dark / pen, 1)))
        loose = ~_on_strokes(ink, points[touched], inked, unseen, path) if slanting else ~unseen
        chance[touched] += weight * _chance(
            dark / least, inked, unseen, loose & ~unseen, path, reach, doubled
        )
    traced[touched] = np.take_along_axis(points[touched], path[..., None, None], axis=2)[:, :, 0]
    if (chance > 0.9).any():
        some = chance > 0.005
        gaps = _gaps(ink, _strips(ends[some], _WHOLE, reach), chance[some] > 0.9, ignored)
        # Some solvers stop short of every corner. A short gap never cancels a clear stroke.
        gaps -= 1.5 * np.quantile(gaps[chance[some] > 0.9], 0.8)
        clear = 0.6 * chance[some] ** 2 * (1 - step(gaps, 0.33, 0.06))
        chance[some] *= 1 - step(gaps, 0.11, 0.035) * (0.998 - clear)
    if (chance > 0.9).any():
        # A stroke much paler than the rest may have been rubbed out, however whole it is.
        level = np.median(ink.canvas.sample(ink.marks, traced), axis=1)
        pale = level < 0.7 * np.median(level[chance > 0.9])
        chance[pale] = np.minimum(chance[pale], _PALE)
    return chance, traced


def count_strokes(ink: Ink, ends: Floats, drawn: Floats, ignored: Floats | None) -> Floats:
    """For each edge, the chances that a line there is single, double, or more than that."""
    points = _strips(ends, _ALONG, 0.36)
    dark = ink.canvas.sample(blur(ink.marks, 0.6), points)
    covered = cv2.dilate(ink.printed, square(3)) > 0.3
    covered = covered if ignored is None else covered | ignored
    visible = ink.canvas.sample(covered.astype(np.float32), points)[:, :, 5:-5].max(axis=2) < 0.5
    peak = dark.max(axis=2, keepdims=True)
    pen = float(np.median(peak[drawn][visible[drawn]])) if visible[drawn].any() else 0.3
    visible &= peak[..., 0] > 0.3 * pen
    # A ridge is counted each time that the ink rises well above the valley before it.
    ridges, rising = np.zeros(visible.shape), np.zeros(visible.shape, bool)
    turn, rise = np.zeros(visible.shape), 0.25 * np.maximum(peak[..., 0], 0.7 * pen)
    for level in np.moveaxis(dark, 2, 0):
        turned = np.where(rising, turn - level, level - turn) > rise
        ridges += turned & ~rising
        rising ^= turned
        turn = np.where(turned | ((level > turn) == rising), level, turn)

    def mean(values: Floats) -> Floats:
        return np.asarray((values * visible).sum(axis=1) / np.maximum(visible.sum(axis=1), 1))

    double = step(mean(ridges > 1), 0.45, 0.15)
    # Two lines that have run together are still broader than one.
    breadth = mean((dark > 0.4 * peak).sum(axis=2))
    if (single := drawn & (double < 0.1)).any():
        broad = step(breadth / max(np.quantile(breadth[single], 0.3), 1), 1.9, 0.25)
        double = np.maximum(double, 0.6 * broad)
    double = np.where(visible.sum(axis=1) < 3, 0.45, double)
    more = step(mean(ridges > 2), 0.6, 0.15)
    return np.column_stack([1 - double, double * (1 - more), double * more])


def read_cell_strokes(ink: Ink, ends: Floats) -> Floats:
    """The chance of each stroke across a cell. Its ends, where others meet it, are left out."""
    diagonal = np.ptp(ends, axis=1).min(axis=1) > 0.5
    inset = np.where(diagonal, 0.13, 0.06)[:, None, None] * (ends[:, ::-1] - ends)
    points = _strips(ends + inset, _ALONG, 0.24)
    extra, covered = _across_printing(ink)
    dark = ink.canvas.sample(without_patches(extra), points)
    unseen = ink.canvas.sample(covered.astype(np.float32), points) > 0.5
    pen = _pen(dark, unseen, 0.7 * ink.faintest)
    chance = np.zeros(len(ends))
    for share, weight in ((0.45, 0.4), (0.27, 0.6)):
        least = max(share * pen, 1.5 * share * ink.faintest)
        inked = step(dark, least, 0.3 * least)
        path = _trace(np.where(unseen, _UNSEEN, inked))
        visible = ~_on(unseen, path)
        cover = (_on(inked, path) * visible).sum(axis=1) / np.maximum(visible.sum(axis=1), 4)
        chance += weight * step(cover, 0.72, 0.09)
    return chance


def broken_midway(ink: Ink, marks: Floats, ends: Floats, reach: float) -> Floats:
    """The chance of bare paper between the two cells, as between one digit and the next."""
    points = _strips(ends, np.linspace(0.3, 0.7, 20), reach)
    dark = ink.canvas.sample(blur(marks, 0.8), points).max(axis=2)
    printed = ink.canvas.sample(cv2.dilate(ink.printed, square(5)), points)
    bare = (dark < max(0.25 * ink.usual, ink.faintest)) & (printed[:, :, 4:-4].max(axis=2) < 0.3)
    return step(bare.mean(axis=1), 0.13, 0.05)


def erase_strokes(marks: Floats, ink: Ink, paths: Floats, width: int = CELL // 7) -> Floats:
    """The marks without the strokes along those paths."""
    keep = np.ones(marks.shape, np.uint8)
    whole = np.concatenate(
        [2 * paths[:, :1] - paths[:, 6:7], paths, 2 * paths[:, -1:] - paths[:, -7:-6]], 1
    )
    cv2.polylines(keep, list(ink.canvas.pixels(whole).round().astype(np.int32)), False, 0, width)
    return np.asarray(marks * keep)


def _strips(ends: Floats, shares: Floats, reach: float) -> Floats:
    """For each edge, the points at those shares of its length, and to either side of them."""
    along = ends[:, 1] - ends[:, 0]
    normal = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    strip = np.dstack(np.broadcast_arrays(1, shares[:, None], _ACROSS * reach)).astype(np.float32)
    axes = np.stack([ends[:, 0], along, normal], axis=1).astype(np.float32)
    return np.asarray(strip.reshape(-1, 3) @ axes).reshape(len(ends), *strip.shape[:2], 2)


def _gaps(ink: Ink, points: Floats, drawn: Floats, ignored: Floats | None) -> Floats:
    """The share of each edge that is bare paper, seen sharply: a note stops short of the ends."""
    sharp = blur((ink.seen - ink.printed) / (1 - np.minimum(ink.printed, 0.6)), 0.7)
    unseen = ink.canvas.sample(cv2.dilate(ink.printed, square(3)), points) > 0.35
    dark = np.where(unseen, 0, ink.canvas.sample(sharp, points))
    # The path may pass under a printed ring, but not slip round it to the side.
    unseen &= (np.abs(_WHOLE - 0.5) < 0.24)[:, None] | (np.abs(_ACROSS) < 0.35)
    darkest = dark[drawn].max(axis=2)
    if ignored is not None:
        skipped = ink.canvas.sample(ignored.astype(np.float32), points) > 0.5
        unseen, darkest = unseen | skipped, darkest[~skipped[drawn][:, :, _MIDDLE]]
    pen = max(float(np.median(darkest)), 0.05)
    inked = step(dark / pen, 0.3, 0.15)
    path = _trace(np.where(unseen, 0.5, inked))
    return np.asarray(_on(np.where(unseen, 0, 1 - inked), path).mean(axis=1))


def _across_printing(ink: Ink) -> tuple[Floats, Floats]:
    """Darkness and where it cannot be seen, for strokes that cross fine print: bridge the gaps."""
    clear = (cv2.dilate(ink.printed, square(3)) < 0.3).astype(np.float32)
    weight = blur(clear, 1.4)
    return blur(ink.marks * clear, 1.4) / (weight + 0.02), weight < 0.2


def _along_printing(ink: Ink) -> tuple[Floats, Floats]:
    """The same for strokes that lie on printed lines, and only make them broader or darker."""
    printed = blur(ink.printed, 1.4)
    # The difference keeps its sign until it is blurred, so that printing a pixel out cancels.
    extra = (blur(ink.seen - ink.printed, 1.4) - 0.14 * printed) / (1 - np.minimum(printed, 0.6))
    return extra.clip(0), cv2.dilate(printed, square(3)) > 0.42


def _reach(ends: Floats) -> float:
    """How far a stroke may stray before it is nearer to another edge."""
    middles = ends.mean(axis=1)
    gaps = np.linalg.norm(middles[:: len(middles) // 50 + 1, None] - middles, axis=2)
    return 0.47 * float(np.median(np.where(gaps > 0.05, gaps, 0.71).min(axis=1)))


def _on(strips: Floats, path: Floats) -> Floats:
    return np.take_along_axis(strips, path[..., None], axis=2)[..., 0]


def _pen(dark: Floats, unseen: Floats, faintest: float) -> float:
    """How dark this solver's strokes are."""
    path = _trace(np.where(unseen, 0, dark) / max(float(dark.max()), faintest) * 3)
    levels = np.median(_on(dark, path), axis=1)
    levels = levels[levels > max(faintest, 0.3 * np.sort(levels)[-3:].mean())]
    return pen_from(levels, len(dark), 0.3)


def _trace(earnings: Floats) -> Floats:
    """Viterbi's path through every strip at once."""
    count, length, width = earnings.shape
    earnings = earnings - (0.12 * _ACROSS**2).astype(np.float32)
    totals = np.full((length, count, width + 2), -np.inf, np.float32)
    totals[0, :, 1:-1] = earnings[:, 0]
    for t in range(1, length):
        before = totals[t - 1]
        swerved = np.maximum(before[:, :-2], before[:, 2:]) - _SWERVE
        totals[t, :, 1:-1] = np.maximum(before[:, 1:-1], swerved) + earnings[:, t]
    path = np.empty((count, length), np.intp)
    path[:, -1] = totals[-1].argmax(axis=1)
    moves = np.array([0, -1, 1])
    for t in range(length - 2, -1, -1):
        options = np.take_along_axis(totals[t], path[:, t + 1, None] + moves, axis=1)
        path[:, t] = path[:, t + 1] + moves[(options - _SWERVE * np.abs(moves)).argmax(axis=1)]
    return path - 1


def _on_strokes(ink: Ink, points: Floats, inked: Floats, unseen: Floats, path: Floats) -> Floats:
    """Which points of the strips lie on a whole stroke. Slanting ones cross others' strips."""
    if not len(points):
        return unseen
    whole = np.maximum(_on(inked, path), _on(unseen, path)).mean(axis=1) > 0.9
    paths = np.take_along_axis(points, path[..., None, None], axis=2)[whole, :, 0]
    off = erase_strokes(np.ones_like(ink.seen), ink, paths, CELL // 5) if whole.any() else None
    return unseen if off is None else np.asarray(ink.canvas.sample(off, points) < 0.5)


def _chance(
    dark: Floats,
    inked: Floats,
    unseen: Floats,
    loose: Floats,
    path: Floats,
    reach: float,
    doubled: bool,
) -> Floats:
    """`loose` is where ink beside the path would be a note's."""
    visible = ~_on(unseen, path)
    cover = (_on(inked, path) * visible).sum(axis=1) / np.maximum(visible.sum(axis=1), 4)
    # A note beside a clue fills what can be seen of one half, but leaves a gap in the other.
    halves = [
        ((_on(inked, path) * visible)[:, half].sum(axis=1) + cover)
        / (visible[:, half].sum(axis=1) + 1)
        for half in (slice(None, 16), slice(15, None))
    ]
    chance = step(0.4 * cover + 0.6 * np.minimum(*halves), 0.68, 0.1)

    # A cross or a ring has ink to both sides of the path, with paler paper in between.
    across = (_ACROSS * reach).astype(np.float32)
    aside = across - across[path][..., None]
    clear = inked * loose
    sides = []
    for way in (1, -1):
        beyond, outward = (way * aside)[..., ::way], dark[..., ::way]
        valley = np.minimum.accumulate(np.where(beyond >= 0, outward, np.inf), axis=2)
        apart = (beyond > 0.11) & (outward - valley > 0.3)
        sides.append((clear[..., ::way] * apart)[:, 5:-5].max(axis=2).sum(axis=1))
    crossed = (step(np.minimum(*sides), 2.3, 1.2) - 0.004).clip(0)
    # Next to a large clue there is little length to go by, but a note is broader than a stroke.
    breadth = (clear.sum(axis=2) * visible).sum(axis=1) / np.maximum(visible.sum(axis=1), 1)
    if (chance > 0.9).any() and not doubled:
        broad = step(breadth / max(np.median(breadth[chance > 0.9]), 2), 1.55, 0.2)
        crossed = np.maximum(crossed, broad * step(unseen[:, :, _MIDDLE].mean(axis=1), 0.12, 0.08))
    # On a whole stroke it may cancel the stroke, or have been overruled by it.
    whole = step(cover, 0.93, 0.05) * step(visible.mean(axis=1), 0.6, 0.15)
    chance *= 1 - crossed * (0.99 - 0.59 * whole)
    return np.asarray(
        np.where(unseen[:, :, _MIDDLE].mean(axis=1) > 0.9, np.maximum(chance, 0.3), chance)
    )
