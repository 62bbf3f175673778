"""Finds the square grids in a picture of a level page. All measures here are in pixels."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from scanner.booklets.page_ink import PageInk, bar, blots
from scanner.reading.bare.lattice import Array

LEAST_CELL, MOST_CELL = 1.9, 36  # Millimetres.
MOST_SIDE = 100  # Cells.
_STRETCH = 1.3
_MOST_OFF = 9  # Pixels between a line and its place.
_MOST_TRIES = 100
_MOST_DOTS = 2500


class Axis(NamedTuple):
    """Evenly spaced lines."""

    start: float
    pitch: float
    cells: int

    @property
    def lines(self) -> Array:
        return self.start + self.pitch * np.arange(self.cells + 1)

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: int, last: int) -> "Axis":
        return Axis(self.start + first * self.pitch, self.pitch, last - first)

    def over(self, low: float, high: float) -> "Axis":
        first = int(np.floor((low - self.start) / self.pitch + 0.3))
        return self.part(
            first, max(first + 1, int(np.ceil((high - self.start) / self.pitch - 0.3)))
        )


@dataclass(frozen=True, eq=False)
class Lattice:
    x: Axis
    y: Axis
    present: Array
    """By row and column."""
    dotted: bool = False
    worth: float = 0
    """The area that it explains."""

    @property
    def box(self) -> Box:
        return Box(self.x.start, self.y.start, self.x.end, self.y.end)

    def part(self, top: int, bottom: int, left: int, right: int) -> "Lattice":
        x, y = self.x.part(left, right), self.y.part(top, bottom)
        return Lattice(x, y, self.present[top:bottom, left:right], self.dotted, self.worth)

    def holds(self, x: float, y: float) -> bool:
        row, column = (y - self.y.start) / self.y.pitch, (x - self.x.start) / self.x.pitch
        near = self.present[
            max(0, int(row - 0.3)) : max(0, int(row + 1.3)),
            max(0, int(column - 0.3)) : max(0, int(column + 1.3)),
        ]
        return bool(near.any())


def find_lattices(page: PageInk, gap: float = 1.3) -> list[Lattice]:
    """`gap` is the longest break in a dashed line, in millimetres."""
    across, down = page.lines(gap)
    joined = cv2.dilate(np.maximum(_without_rules(across), _without_rules(down.T).T), bar(5, 5))
    labels, boxes = blots(joined)
    sides = boxes[:, 2:] - boxes[:, :2]
    large = np.flatnonzero(sides.min(axis=1) > 3 * LEAST_CELL * page.scale)
    found: list[Lattice] = []
    for index in sorted(large, key=lambda it: sides[it].prod())[-_MOST_TRIES:]:
        left, top, right, bottom = boxes[index].tolist()
        window = np.s_[top:bottom, left:right]
        own = (labels[window] == index + 1).astype(np.uint8)
        for _ in range(12):  # A frame may join several grids.
            lines = across[window] & own, down[window] & own
            best = _best_lattice(page, (across, down), lines, left, top)
            if best is None or len(found) == _MOST_TRIES:
                break
            others = [it for it in found if not _is_part(it, best)]
            if any(_clash(best, it) for it in others):
                break
            found = [*others, best]
            x, y, far, low = (round(it) for it in best.box.grown(best.x.pitch / 3))
            own[max(0, y - top) : low - top, max(0, x - left) : far - left] = 0
    return _with_spots(page, found, joined)


def _without_rules(lines: Array) -> Array:
    """A few lines right across a page are its frame or its rules, which may touch any grid."""
    long = np.count_nonzero(lines, axis=1) > 0.82 * lines.shape[1]
    rules = np.count_nonzero(long[1:] & ~long[:-1])
    return np.asarray(lines * ~long[:, None]) if 0 < rules < 6 and len(lines) > 1000 else lines


def _is_part(part: Lattice, whole: Lattice) -> bool:
    """Shading that hides the ruling can cut some of a grid's cells off from its frame."""
    box = whole.box.grown(0.3 * whole.x.pitch)
    within = np.all(np.subtract(part.box, box) * (1, 1, -1, -1) > 0) and whole.worth > part.worth
    return bool(within) and _alike(part.x, whole.x) and _alike(part.y, whole.y)


def _clash(one: Lattice, other: Lattice) -> bool:
    return other.holds(*one.box.centre) or one.holds(*other.box.centre)


def _best_lattice(
    page: PageInk, lines: tuple[Array, Array], own: tuple[Array, Array], left: int, top: int
) -> Lattice | None:
    height, width = own[0].shape
    columns = _axes(cv2.reduce(own[1], 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S), left, page.scale)
    rows = _axes(cv2.reduce(own[0], 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S), top, page.scale)
    pairs = [
        (x.over(left, left + width), y.over(top, top + height))
        for (_, x), (_, y) in sorted(product(columns, rows), key=lambda it: -it[0][0] * it[1][0])
        if 1 / _STRETCH < x.pitch / y.pitch < _STRETCH
    ]
    pairs = [(x, y) for x, y in pairs if max(x.cells, y.cells) <= 2 * MOST_SIDE][:9]
    ruled: list[Lattice | None] = []
    for x, y in pairs:
        full = [it.x.pitch for it in ruled if it and it.worth > 0.8 * width * height]
        if x.pitch < 0.8 * min(full, default=np.inf):
            ruled.append(_ruled(page, lines, x, y))
    best = _finest(ruled)
    if best and best.worth > 0.7 * width * height and best.present.size > 16:
        return best
    # A loop that is drawn over dots hides most of them.
    dotted = _finest([_dotted(page, x, y) for x, y in pairs])
    if not (dotted and best):
        return dotted or best
    # By chance, a loop also runs along many sides of a much coarser lattice.
    finer = dotted.x.pitch < 0.4 * best.x.pitch and dotted.worth > 0.7 * width * height
    return dotted if finer or dotted.worth * 0.6 > best.worth else best


def _is_coarse(mask: Array, lines: Axis, along: Axis) -> bool:
    """Whether lines run right through most rows, as where squares are laid over a table."""
    middles = Axis(lines.start + lines.pitch / 2, lines.pitch, lines.cells - 1)
    through = strips(mask, middles, along, round(0.3 * lines.pitch)).mean(axis=(1, 3))
    return bool((through.max(axis=1) > 0.97).mean() > 0.6)


def _finest(lattices: list[Lattice | None]) -> Lattice | None:
    """A Sudoku's boxes explain as much of the page as its cells do."""
    fair = [it for it in lattices if it]
    most = max((it.worth for it in fair), default=0)
    flawless = [
        it
        for it in fair
        if it.present.size >= 25 and it.worth > 0.95 * it.box.width * it.box.height
    ]
    fair = [it for it in fair if it.worth >= 0.6 * most or it in flawless]
    least = min((it.x.pitch * it.y.pitch for it in fair), default=0)
    fair = [it for it in fair if it.x.pitch * it.y.pitch < 1.4 * least]
    return max(fair, key=lambda it: it.worth, default=None)


def _axes(lengths: Array, offset: int, scale: float) -> list[tuple[float, Axis]]:
    """Runs of evenly spaced lines, each with the length of line that it takes in."""
    profile = lengths.ravel().astype(np.float32)
    # Thin lines count as much as bold ones, and two that nearly touch count as one.
    smooth = cv2.GaussianBlur(profile[None], (0, 0), 0.25 * scale)[0]
    tops = np.flatnonzero((smooth[1:-1] > smooth[:-2]) & (smooth[1:-1] >= smooth[2:])) + 1
    weights = cv2.dilate(profile[None], bar(5, 1))[0][tops]
    strong = weights > max(2.5 * scale, 0.18 * weights.max(initial=0))
    tops, weights = tops[strong], weights[strong]
    before, at, after = smooth[tops - 1], smooth[tops], smooth[tops + 1]
    places = (tops + 0.5 + offset + (before - after) / (before - 2 * at + after) / 2).tolist()
    heavy = weights.tolist()
    runs: list[dict[int, int]] = []
    for first in np.argsort(-weights, kind="stable")[:7].tolist():
        for second in range(max(0, first - 6), min(len(places), first + 7)):
            pitch = abs(places[second] - places[first])
            known = any(first in it and abs(it.get(second, 9999) - it[first]) == 1 for it in runs)
            if LEAST_CELL < pitch / scale < MOST_CELL and not known:
                runs.append(_run(places, heavy, first, pitch))
    axes: list[tuple[float, Axis]] = []
    for weight, run in sorted(((_weight(it, heavy), it) for it in runs), key=lambda it: -it[0]):
        if len(run) < 3 or len(axes) == 5:
            continue
        steps = np.array(list(run.values())) - min(run.values())
        # A heavy frame often lies outside the cells, rather than astride their sides.
        trust = np.where((steps % steps.max() == 0) & (len(run) > 5), 0.2, 1) * weights[list(run)]
        axis = _fitted(steps, np.take(places, list(run)), trust)
        if not any(_alike(axis, it) for _, it in axes):
            axes.append((weight, axis))
    return axes


def _weight(run: dict[int, int], weights: list[float]) -> float:
    filled = len(run) / (max(run.values()) - min(run.values()) + 1)
    return sum(weights[it] for it in run) * filled**2


def _alike(one: Axis, other: Axis) -> bool:
    shift = ((one.start + one.pitch * (one.cells // 2) - other.start) / other.pitch + 0.5) % 1 - 0.5
    return abs(one.pitch / other.pitch - 1) < 0.04 and abs(shift) < 0.2


def _run(places: list[float], weights: list[float], first: int, pitch: float) -> dict[int, int]:
    """For each line that is met in steps from the first, the number of its step."""
    run = {first: 0}
    for way in (1, -1):
        last, step = first, way
        while abs(step - run[last]) <= 2:
            aim, reach = places[last] + (step - run[last]) * pitch, 0.14 * pitch
            near = range(bisect_left(places, aim - reach), bisect_left(places, aim + reach))
            if near:
                last = max((weights[it] * (1 - abs(places[it] - aim) / pitch), it) for it in near)[
                    1
                ]
                run[last] = step
                span = max(run.values()) - min(run.values())
                pitch = (places[max(run)] - places[min(run)]) / span
            step += way
    return run


def _fitted(steps: Array, places: Array, weights: Array | None = None) -> Axis:
    pitch, start = np.polyfit(steps, places, 1, w=weights)
    return Axis(float(start), float(pitch), int(steps.max()))


def strips(picture: Array, lines: Axis, along: Axis, reach: int, pieces: int = 12) -> Array:
    """Samples round the level sides of cells: by line, cell, offset from the line, and piece."""
    ys = np.floor(lines.lines).astype(int)[:, None] + np.arange(-reach, reach + 1)
    inner = np.linspace(0.14, 0.86, pieces) * along.pitch
    xs = (along.lines[:-1, None] + inner).astype(int)
    ys, xs = ys.clip(0, picture.shape[0] - 1), xs.clip(0, picture.shape[1] - 1)
    return np.asarray(picture[ys[:, None, :, None], xs[None, :, None, :]])


def _drawn(joined: Array, raw: Array, lines: Axis, along: Axis) -> Array:
    """The share of each level side that is drawn. Dashes that run from end to end count double."""
    reach = min(_MOST_OFF, round(0.13 * lines.pitch))
    whole = strips(joined, lines, along, reach).max(axis=2).mean(axis=2)
    seen = strips(raw, lines, along, max(1, reach // 3), 18).max(axis=2)
    spread = seen.reshape(*seen.shape[:2], 3, 6).any(axis=3).all(axis=2)
    return np.asarray(np.maximum(whole, (2 * seen.mean(axis=2)).clip(0, 1) * spread))


def _ruled(page: PageInk, lines: tuple[Array, Array], x: Axis, y: Axis) -> Lattice | None:
    x, y = x.part(-1, x.cells + 1), y.part(-1, y.cells + 1)  # A frame may not touch the dashes.
    level = _drawn(lines[0], page.strokes[0], y, x)
    upright = _drawn(lines[1].T, page.strokes[1].T, x, y).T
    middles = Axis(y.start + y.pitch / 2, y.pitch, y.cells - 1)
    shaded = strips(page.shaded, middles, x, round(0.36 * y.pitch), 5).mean(axis=(2, 3)) > 0.7
    inner = np.pad(np.ones((y.cells - 2, x.cells - 2), bool), 1)
    sides = np.array([level[:-1], level[1:], upright[:, :-1], upright[:, 1:]])
    whole = (sides.min(axis=0) > 0.3) & (sides.mean(axis=0) > 0.6)
    for rim in (whole[0], whole[-1], whole[:, 0], whole[:, -1]):
        rim &= rim[1:-1].all()
    if whole.sum() < 4:
        return None
    # Whatever cannot be reached from outside without crossing a line belongs to the grid.
    maze = np.ones((2 * y.cells + 1, 2 * x.cells + 1), np.uint8)
    maze[::2, ::2] = 0
    maze[::2, 1::2], maze[1::2, ::2] = level <= 0.3, upright <= 0.3
    rooms = cv2.connectedComponents(np.pad(maze, 1, constant_values=1), connectivity=4)[1]
    room: Array = rooms[2:-2:2, 2:-2:2]
    enclosed = (room != rooms[0, 0]) & inner
    shaded &= enclosed
    small = enclosed & (np.bincount(room[~shaded], minlength=int(rooms.max()) + 1)[room] < 4)
    present = _pruned(_largest(whole | shaded | small), shaded | (sides.min(axis=0) > 0.9))
    sure = whole & present
    if sure.sum() < max(4, 0.25 * present.sum()) or sides.mean(axis=0)[sure].mean() < 0.8:
        return None
    worth = np.where(shaded, 1, sure * sides.min(axis=0) ** 2)[present & inner].sum()
    worth *= x.pitch * y.pitch
    left, top, width, height = cv2.boundingRect(present.astype(np.uint8))
    right, bottom = left + width, top + height
    if min(left, top) > 1 and right < x.cells - 1 and bottom < y.cells - 1:
        beyond = (
            upright[[top - 1, bottom], left : right + 1],
            level[top : bottom + 1, [left - 1, right]],
        )
        if min(np.quantile(it, 0.1) for it in beyond) > 0.9:  # Inner lines, with no frame.
            present[top - 1 : bottom + 1, left - 1 : right + 1] = True
    found = _cropped(Lattice(x, y, present, worth=float(worth)))
    level, upright = page.strokes
    if found and (_is_coarse(level, found.y, found.x) or _is_coarse(upright.T, found.x, found.y)):
        return None
    return found


def _cornered(points: Array) -> Array:
    return np.asarray(points[:-1, :-1] & points[1:, :-1] & points[:-1, 1:] & points[1:, 1:])


def _pruned(present: Array, sure: Array, full: float = 0.7) -> Array:
    """Without the odd cells that type beside a grid seems to add to it."""
    for turn in range(4):
        rows, sound = np.rot90(present, turn), np.rot90(sure, turn)
        widest = rows.sum(axis=1).max()
        for row, good in zip(rows, sound, strict=True):
            if row.sum() > full * widest or (row & good).sum() > 0.5 * row.sum():
                break
            row[:] = False
    return present


def _largest(cells: Array) -> Array:
    labels = cv2.connectedComponents(cells.astype(np.uint8), connectivity=4)[1]
    return np.asarray(labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax())


def _cropped(lattice: Lattice) -> Lattice | None:
    left, top, width, height = cv2.boundingRect(lattice.present.astype(np.uint8))
    cells = lattice.present.sum()
    if not 3 <= min(width, height) <= max(width, height) <= MOST_SIDE:
        return None
    if cells < max(9, 0.3 * width * height):
        return None
    return lattice.part(top, top + height, left, left + width)


def _dotted(page: PageInk, x: Axis, y: Axis) -> Lattice | None:
    """Cells with ink at all four corners, some of it plainly dots."""
    x, y = x.part(-3, x.cells + 3), y.part(-3, y.cells + 3)
    reach = np.arange(-2, 3)
    xs, ys = (it.lines.astype(int)[:, None] + reach for it in (x, y))
    ys, xs = ys.clip(0, len(page.ink) - 1), xs.clip(0, page.ink.shape[1] - 1)
    blot = page.labels[ys[:, None, :, None], xs[None, :, None, :]].max(axis=(2, 3))
    # A band along the page's edge, or a scan's black rim, is neither a dot nor a line.
    rim = (page.boxes[:, :2] == 0) | (page.boxes[:, 2:] == page.ink.shape[::-1])
    blot[np.append(False, rim.any(axis=1))[blot]] = 0
    sizes = np.append(0, (page.boxes[:, 2:] - page.boxes[:, :2]).max(axis=1))
    places = (page.dots[:, :2] - (x.start, y.start)) / (x.pitch, y.pitch)
    near = (np.abs(places - places.round()) < 0.1) & (places > -0.5)
    near &= places < (x.cells + 0.5, y.cells + 0.5)
    plain = sizes[blot] > x.pitch  # On a line that was drawn over the dots.
    plain[*places[near.all(axis=1)].round().astype(int).T[::-1]] = True
    # A row of outside clues or of type may touch the points too.
    present = cv2.morphologyEx(_cornered(blot > 0).astype(np.uint8), cv2.MORPH_OPEN, bar(3, 3))
    present = _pruned(_largest(present), _cornered(plain), full=1)
    worth = float(present.sum() * x.pitch * y.pitch)
    lattice = _cropped(Lattice(x, y, present, dotted=True, worth=worth))
    if lattice is None:
        return None
    steps = (page.dots[:, :2] - (lattice.x.start, lattice.y.start)) / (x.pitch, y.pitch)
    within = (steps > -0.5) & (steps < (lattice.x.cells + 0.5, lattice.y.cells + 0.5))
    steps = steps[within.all(axis=1)]
    dots = (np.abs(steps - steps.round()).max(axis=1) < 0.1).sum()
    if lattice.present.all() and lattice.present.size >= 16 and x.pitch > 2.8 * page.scale:
        return lattice if dots >= 0.4 * len(steps) else None
    return lattice if dots >= max(4, 0.6 * len(steps), 0.1 * lattice.present.sum()) else None


def _with_spots(page: PageInk, found: list[Lattice], lines: Array) -> list[Lattice]:
    """Adds lattices of dots, and of boxes or rings that stand apart."""
    for spots, corners in ((page.dots, True), (page.tiles, False)):
        free = np.ones(len(spots), bool)
        if corners:
            free = lines[spots[:, 1].astype(int), spots[:, 0].astype(int)] == 0
        for known in found:
            free &= ~_within(spots, known)
        spots = spots[free][:_MOST_DOTS]
        tried = np.zeros(len(spots), bool)
        seeds = _seeds(spots, page.scale, corners)
        for _, (seed, pitch) in zip(range(_MOST_TRIES), (it for it in seeds if not tried[it[0]])):  # noqa: B905
            x, y, members, steps = _grown(spots, seed, pitch)
            tried[members] = True
            if corners:
                lattice = _dotted(page, x, y) if len(members) >= 6 else None
            else:
                present = np.zeros((y.cells + 1, x.cells + 1), bool)
                present[steps[:, 1], steps[:, 0]] = True
                x, y = (Axis(it.start - it.pitch / 2, it.pitch, it.cells + 1) for it in (x, y))
                lattice = _cropped(Lattice(x, y, present)) if present.mean() > 0.7 else None
            if lattice and not any(_clash(lattice, it) for it in found):
                found.append(lattice)
                tried |= _within(spots, lattice)
    return found


def _within(spots: Array, lattice: Lattice) -> Array:
    box = lattice.box.grown(0.3 * lattice.x.pitch)
    return np.asarray(((spots[:, :2] > box[:2]) & (spots[:, :2] < box[2:])).all(axis=1))


def _seeds(spots: Array, scale: float, corners: bool) -> Iterator[tuple[int, Array]]:
    """Spots with a like one straight across, and another just as far straight down."""
    if not len(spots):
        return
    x, y, size = (it[None] - it[:, None] for it in spots.T.astype(np.float32))
    alike = np.abs(size) <= np.maximum(1.5, 0.15 * spots[:, 2:])
    across = np.where(alike & (np.abs(y) < 2) & (x > 2), x, 1e6).min(axis=1)
    down = np.where(alike & (np.abs(x) < 2) & (y > 2), y, 1e6).min(axis=1)
    most = MOST_CELL * scale if corners else 2.1 * spots[:, 2]
    fair = (np.abs(across / down - 1) < 0.15) & (across > 2.4 * scale) & (across < most)
    for index in sorted(np.flatnonzero(fair).tolist(), key=lambda it: across[it]):
        yield index, np.array([across[index], down[index]], float)


def _grown(spots: Array, seed: int, pitch: Array) -> tuple[Axis, Axis, Array, Array]:
    """The lattice through a spot, the spots that hang together on it, and their steps."""
    centres, origin = spots[:, :2], spots[seed, :2]
    alike = np.abs(spots[:, 2] - spots[seed, 2]) <= max(2, 0.2 * spots[seed, 2])
    for reach in (2, 5, 12, MOST_SIDE):
        exact = (centres - origin) / pitch
        steps = exact.round().astype(int)
        near = np.abs(steps - steps[seed]).max(axis=1) <= reach
        members = np.flatnonzero(alike & near & (np.abs(exact - steps).max(axis=1) < 0.17))
        if seed not in members or np.ptp(steps[members], axis=0).min() == 0:
            return Axis(0, 1, 0), Axis(0, 1, 0), np.array([seed]), np.zeros((1, 2), int)
        steps = steps - steps[members].min(axis=0)
        taken = np.zeros(steps[members].max(axis=0) + 1, np.uint8)
        taken[*steps[members].T] = 1
        labels = cv2.connectedComponents(taken)[1]
        members = members[labels[*steps[members].T] == labels[*steps[seed]]]
        steps = steps[members] - steps[members].min(axis=0)
        if steps.max(axis=0).min() == 0:
            return Axis(0, 1, 0), Axis(0, 1, 0), np.array([seed]), np.zeros((1, 2), int)
        x, y = (_fitted(steps[:, it], centres[members, it]) for it in (0, 1))
        origin, pitch = np.array([x.start, y.start]), np.array([x.pitch, y.pitch])
    return x, y, members, steps
