"""What can be seen in one figure by itself, whatever its style."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box, box_around
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import cells_beside
from scanner.booklets.keys import glyphs, ruling
from scanner.booklets.keys.figures import HALF, Figure, Type, cell_at, corner, tiles
from scanner.reading.canvas import CELL, Floats, square

_RIM = 6  # Pixels of a cell that the grid's lines may take.


@dataclass(frozen=True, eq=False)
class Seen:
    figure: Figure
    tones: Floats
    """The darkness of each cell's background."""
    typed: dict[Cell, Type]
    """The PDF's own text in the middle of cells, those round the grid too."""
    words: dict[Cell, Type]
    """That, and what plainly looks like a number or a letter."""
    weights: dict[Edge, float]
    walls: frozenset[Edge]
    studs: set[Edge]
    detail: Floats
    """The pixels where the shade changes, clear of the grid's lines, as flat indices."""
    near_detail: Floats
    """Whether each pixel is close to one of those, packed into bits."""

    @cached_property
    def own_walls(self) -> list[Edge]:
        """Without those that run right across, as every Sudoku's do."""
        walls = self.walls & self.figure.grid.walls
        lines = {(a, b): (0, a[0]) if a[0] == b[0] else (1, a[1]) for a, b in walls}
        lengths = Counter(lines.values())
        return [
            it for it, line in lines.items() if lengths[line] < self.figure.size[1 - line[0]] - 1
        ]


def see(figure: Figure) -> Seen:
    ink, cells = figure.ink(), set(figure.cells())
    tones = np.median(tiles(ink)[..., 7:-7:3, 7:-7:3], axis=(2, 3))
    typed = _typed(figure)
    weights = ruling.weights(ink)
    walls = (
        it for it in ruling.bold(weights, cells, tones)[0] if cells.issuperset(cells_beside(it))
    )
    steep = cv2.morphologyEx(figure.darkness, cv2.MORPH_GRADIENT, square(3)) > 22
    near = cv2.dilate(steep.astype(np.uint8), square(5))
    own, area = np.zeros_like(steep), Type("", figure.area).pixels()
    own[area] = steep[area]
    if figure.found.grid:
        own &= ~on_ruling(ink.shape)
    words = dict(_pictured(ink, tones, typed)) | typed if figure.found.grid else {}
    detail = np.flatnonzero(own)[::3].astype(np.int32)
    studs, packed = ruling.studs(ink), np.packbits(near > 0)
    return Seen(figure, tones, typed, words, weights, frozenset(walls), studs, detail, packed)


def on_ruling(shape: tuple[int, ...], reach: int = _RIM) -> Floats:
    down, across = ((np.arange(side) + reach) % CELL < 2 * reach for side in shape)
    return np.asarray(down[:, None] | across)


def _central(cell: Cell, box: Box) -> bool:
    (left, top), (x, y) = corner(cell), box.centre
    return max(abs(x - left - HALF), abs(y - top - HALF)) < 0.17 * CELL


def _typed(figure: Figure) -> dict[Cell, Type]:
    large: dict[Cell, list[Type]] = defaultdict(list)
    for it in figure.characters:
        if 0.24 * CELL < it.box.height < CELL and abs(it.box.centre[1] % CELL - HALF) < 0.17 * CELL:
            others = large[cell_at(it.box)]
            # Bold and outlined type is often the same text printed twice.
            if not any(o.text == it.text and abs(o.box.left - it.box.left) < 3 for o in others):
                others.append(it)
    typed = {}
    for cell, word in large.items():
        word.sort(key=lambda it: it.box.left)
        box = box_around([xy for _, b in word for xy in ((b.left, b.top), (b.right, b.bottom))])
        if _central(cell, box):
            typed[cell] = Type("".join(it.text for it in word), box)
    return typed


def _pictured(ink: Floats, tones: Floats, typed: dict[Cell, Type]) -> Iterator[tuple[Cell, Type]]:
    inside = tiles(ink)[..., 4:-4, 4:-4]
    middle = inside[..., 8:-8, 8:-8]
    darker, lighter = middle.max(axis=(2, 3)) - tones, tones - middle.min(axis=(2, 3))
    words: list[tuple[Cell, Box, list[Floats]]] = []
    for r, c in np.argwhere(np.maximum(darker, lighter) > 0.2).tolist():
        if (r, c) in typed:
            continue
        peak = darker[r, c] if darker[r, c] > 0.6 * lighter[r, c] else -lighter[r, c]
        level = ((inside[r, c] - tones[r, c]) / peak).clip(0, 1)
        _, labels, stats, _ = cv2.connectedComponentsWithStats((level > 0.45).astype(np.uint8))
        parts = sorted(
            (x, y, w, h, label)
            for label, (x, y, w, h, _) in enumerate(stats.tolist())
            if label and x and y and max(x + w, y + h) < len(level) and h > 0.24 * CELL
            if w < 0.92 * h or h < 0.55 * CELL  # A ring round a number is no part of it.
        )
        if 0 < len(parts) < 3:
            left, top = (it + 4 for it in corner((r, c)))
            ends = [(left + x + i * w, top + y + i * h) for x, y, w, h, _ in parts for i in (0, 1)]
            if _central((r, c), box := box_around(ends)):
                shapes = [(level * (labels == n))[y : y + h, x : x + w] for x, y, w, h, n in parts]
                words.append(((r, c), box, shapes))
    alike = iter(glyphs.likenesses([shape for *_, shapes in words for shape in shapes]))
    for cell, box, shapes in words:
        names = [_plainly(next(alike)) for _ in shapes]
        if all(names):
            yield cell, Type("".join(names), box)


def _plainly(alike: Floats) -> str:
    """A digit or a capital, "?" for one that has a close rival, or "" for neither."""
    if max(alike[glyphs.DIGITS].max(), alike[glyphs.LETTERS].max()) < 0.8:
        return ""
    alike = alike - 0.05 * (np.arange(len(alike)) >= glyphs.LETTERS.start)
    second, best = np.argsort(alike)[-2:]
    if best >= glyphs.SYMBOLS.start:
        return ""
    return glyphs.NAMES[best] if alike[best] > max(0.86, alike[second] + 0.04) else "?"
