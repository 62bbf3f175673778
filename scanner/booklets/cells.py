"""What is printed in and round a lattice: walls, black cells, clues. Measures are in pixels."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import Ruling
from scanner.booklets.found import FoundGrid
from scanner.booklets.lattices import Lattice, strips
from scanner.booklets.page_ink import PageInk, blots
from scanner.booklets.phrases import Phrase, around
from scanner.handwriting import network
from scanner.handwriting.classes import HEADS
from scanner.reading.bare.lattice import Array

UNREAD = "?"
_CELL = 40
_MOST_SHAPES = 1200


class Typeface:
    """Reads clues that are pictures. Type repeats, so each shape is read only once."""

    def __init__(self) -> None:
        self._shapes = np.zeros((_MOST_SHAPES, 16 * 16), np.float32)
        self._read: list[str] = []

    def read(self, glyph: Array) -> str:
        """Of ink from 0 to 1, cut close."""
        height, width = glyph.shape
        side = round(max(height / 0.55, width / 0.75))
        top, left = (side - height) // 2, (side - width) // 2
        cell = np.zeros((side, side), np.float32)
        cell[top : top + height, left : left + width] = glyph
        rim = side // 6
        shape = cv2.resize(cell[rim:-rim, rim:-rim], (16, 16), interpolation=cv2.INTER_AREA).ravel()
        shape = shape / np.linalg.norm(shape) + 1e-6
        likeness = self._shapes[: len(self._read)] @ shape
        if likeness.max(initial=0) > 0.975:
            return self._read[likeness.argmax()]
        if len(self._read) == _MOST_SHAPES:
            return self._read[likeness.argmax()] if likeness.max() > 0.95 else UNREAD
        chances = {head: it[0] for head, it in network.look([cell * 0.8]).chances.items()}
        units, tens, letter = (
            HEADS[it][chances[it].argmax()] if chances[it].max() > 0.8 else UNREAD
            for it in ("units", "tens", "letter")
        )
        text = (tens.strip("0") + units) if (tens + units).isdigit() else letter
        self._shapes[len(self._read)] = shape
        self._read.append(text if len(text) <= 2 else UNREAD)
        return self._read[-1]


def described(
    page: PageInk, lattice: Lattice, letters: Sequence[Phrase], face: Typeface, *, trim: bool = True
) -> FoundGrid:
    """With `trim`, without the ruled lanes that hold outside clues."""
    cells = _cells(page, lattice)
    ground = np.median(cells[..., 5:-5:3, 5:-5:3], axis=(2, 3))
    corners = np.median(cells[..., [7, 7, -8, -8, 7, -8], [7, -8, 7, -8, 14, 26]], axis=2)
    closed = (ground < 95) & (corners < 95) & lattice.present
    # Text may be hidden, and a font may not say which letters its shapes are.
    inked = np.ptp(cells[..., 9:-9, 9:-9], axis=(2, 3)) > 50
    texts = {at: it for at, it in _typed(lattice, letters).items() if inked[at] and it != UNREAD}
    if len(texts) < 3:
        texts = _pictured(cells, closed, face) | texts
    texts = {cell: text for cell, text in texts.items() if lattice.present[cell]}
    weights = _weights(page, lattice)
    if trim and not lattice.dotted:
        inner = _within_lanes(lattice, weights, texts)
        if inner.present.shape != lattice.present.shape:
            return described(page, inner, letters, face, trim=False)
    return FoundGrid(
        box=lattice.box,
        rows=lattice.y.cells,
        columns=lattice.x.cells,
        ruling=_ruling(page, lattice),
        absent=_where(~lattice.present),
        closed=_where(closed),
        texts=tuple(sorted(texts.items())),
        walls=frozenset() if lattice.dotted else _walls(weights, lattice.present, closed),
    )


def _where(cells: Array) -> frozenset[Cell]:
    return frozenset((row, column) for row, column in np.argwhere(cells).tolist())


def _cells(page: PageInk, lattice: Lattice) -> Array:
    """By row, column, y and x."""
    x, y = lattice.x, lattice.y
    across, down = x.pitch / _CELL, y.pitch / _CELL
    matrix = np.array(
        [[across, 0, x.start + across / 2 - 0.5], [0, down, y.start + down / 2 - 0.5]]
    )
    size, flags = (x.cells * _CELL, y.cells * _CELL), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpAffine(page.grey, matrix, size, flags=flags, borderValue=(255,))
    return flat.reshape(y.cells, _CELL, x.cells, _CELL).swapaxes(1, 2)


def _typed(lattice: Lattice, letters: Sequence[Phrase]) -> dict[Cell, str]:
    x, y = lattice.x, lattice.y
    held: dict[Cell, list[Phrase]] = {}
    for letter in letters:
        across, down = letter.box.centre
        row, column = (down - y.start) / y.pitch, (across - x.start) / x.pitch
        clear = abs(row % 1 - 0.5) < 0.36 and abs(column % 1 - 0.5) < 0.4
        if clear and 0 < row < y.cells and 0 < column < x.cells:
            held.setdefault((int(row), int(column)), []).append(letter)
    texts = {}
    for (row, column), found in held.items():
        tallest = max(it.box.height for it in found)
        large = [it for it in found if it.box.height > 0.62 * tallest]
        across, down = around(it.box for it in large).centre
        off = max(abs((at - it.start) / it.pitch % 1 - 0.5) for at, it in ((across, x), (down, y)))
        if tallest > 0.2 * y.pitch and off < 0.17:
            text = large[0].text
            for before, letter in pairwise(large):
                apart = abs(letter.box.left - before.box.right) > 0.45 * tallest
                apart |= abs(letter.box.bottom - before.box.bottom) > 0.4 * tallest
                text += " " * apart + letter.text
            texts[row, column] = text if text.isprintable() and "\ufffd" not in text else UNREAD
    return texts


def _pictured(cells: Array, closed: Array, face: Typeface) -> dict[Cell, str]:
    texts = {}
    middles = cells[..., 12:-12, 12:-12]
    for row, column in np.argwhere(np.ptp(middles, axis=(2, 3)) > 90).tolist():
        cell = cells[row, column, 3:-3, 3:-3].astype(np.float32)
        cell = 255 - cell if closed[row, column] else cell
        paper = float(np.sort(cell[::3, ::3], axis=None)[-40])
        ink = ((paper - cell) / max(90, paper - cell.min())).clip(0, 1)
        labels, boxes = blots((ink > 0.5).astype(np.uint8))
        sides = boxes[:, 2:] - boxes[:, :2]
        kept = (boxes[:, :2].min(axis=1) > 0) & (boxes[:, 2:].max(axis=1) < len(cell))
        kept &= sides[:, 1] > 0.22 * _CELL
        for index in np.flatnonzero(kept & (np.ptp(sides, axis=1) <= 2)):
            left, top, right, bottom = boxes[index]
            shape = (labels[top:bottom, left:right] == index + 1).astype(np.float32)
            shape = cv2.resize(shape, (10, 10), interpolation=cv2.INTER_AREA)
            kept[index] = np.abs(shape - np.rot90(shape)).mean() > 0.16  # Else a ring or a square.
        if not kept.any():
            continue
        (left, top), (right, bottom) = boxes[kept, :2].min(axis=0), boxes[kept, 2:].max(axis=0)
        if max(abs(left + right - len(cell)), abs(top + bottom - len(cell))) < 0.34 * _CELL:
            mask = cv2.dilate(np.append(False, kept)[labels].astype(np.uint8), np.ones((3, 3)))
            texts[row, column] = face.read((ink * mask)[top - 1 : bottom + 1, left - 1 : right + 1])
    return texts


def _weights(page: PageInk, lattice: Lattice) -> tuple[Array, Array]:
    """The width in black pixels of each level side and of each upright one."""
    x, y = lattice.x, lattice.y
    reach = max(3, round(0.075 * x.pitch))
    level = strips(page.ridges[0], y, x, reach).sum(axis=2)
    upright = strips(page.ridges[1].T, x, y, reach).sum(axis=2)
    return np.quantile(level, 0.35, axis=2) / 255, np.quantile(upright, 0.35, axis=2).T / 255


def _walls(weights: tuple[Array, Array], present: Array, closed: Array) -> frozenset[Edge]:
    free = present & ~closed
    level, upright = weights[0][1:-1], weights[1][:, 1:-1]
    inner = free[:-1] & free[1:], free[:, :-1] & free[:, 1:]
    widths = np.concatenate([level[inner[0]], upright[inner[1]]])
    if len(widths) < 4:
        return frozenset()
    thin, heavy = np.quantile(widths, 0.2), np.sort(widths)[-3]
    if heavy < 1.6 * thin or heavy < thin + 1.1:
        return frozenset()
    split = (thin + heavy) / 2
    for _ in range(3):
        split = (widths[widths < split].mean() + widths[widths >= split].mean()) / 2
    if _is_rounding((level > split).T) and _is_rounding(upright > split) and heavy < thin + 2.2:
        return frozenset()
    return frozenset(
        [((r + 1, c), (r + 1, c + 1)) for r, c in _where(inner[0] & (level > split))]
        + [((r, c + 1), (r + 1, c + 1)) for r, c in _where(inner[1] & (upright > split))]
    )


def _is_rounding(bold: Array) -> bool:
    """Lines that were rounded to whole pixels are wider from end to end, at no even spacing."""
    lines = np.flatnonzero(bold[0]) + 1
    steps = set(np.diff([0, *lines, bold.shape[1] + 1]).tolist())
    return bool((bold == bold[0]).all() and (len(steps) > 1 or steps == {1}))


def _ruling(page: PageInk, lattice: Lattice) -> Ruling:
    if lattice.dotted:
        return "dots"
    x, y = lattice.x, lattice.y
    sides = strips(page.ridges[0], y, x, max(2, round(0.04 * y.pitch)), 23).max(axis=2)[1:-1]
    sides = sides[lattice.present[:-1] & lattice.present[1:]]
    sides = sides[sides.max(axis=1) > page.faintest]
    broken = (sides < 0.55 * sides.max(axis=1, keepdims=True)).mean(axis=1) > 0.15
    return "dashed" if broken.sum() > 0.35 * len(broken) else "solid"


def _within_lanes(
    lattice: Lattice, weights: tuple[Array, Array], texts: dict[Cell, str]
) -> Lattice:
    written = np.zeros_like(lattice.present)
    for cell in texts:
        written[cell] = True
    rows, columns = lattice.present.shape
    level, upright, present = weights[0], weights[1].T, lattice.present
    top, bottom = (_lane(level[::way], present[::way], written[::way]) for way in (1, -1))
    left, right = (_lane(upright[::way], present.T[::way], written.T[::way]) for way in (1, -1))
    if min(rows - top - bottom, columns - left - right) < 3:
        return lattice
    inner = lattice.part(top, rows - bottom, left, columns - right)
    return inner if inner.present.all() else lattice


def _lane(weights: Array, present: Array, written: Array) -> int:
    """How many of the first rows hold clues: they lie outside the frame, or lack their corners."""
    if not present[0].any():
        return 0
    outer = np.median(weights[0][present[0]])
    usual = np.quantile(weights[1:-1][present[:-1] & present[1:]], 0.3)
    for depth in range(1, len(present) // 2 + 1):
        shared = present[depth - 1] & present[depth]
        if shared.sum() < 3:
            continue
        line = np.quantile(weights[depth][shared], 0.4)
        clues = written[depth - 1][shared].mean()
        apart = clues > 0.25 + 1.5 * written[depth:-1, 1:-1].mean()
        cornered = not present[depth - 1, 0] and present[depth, 0]
        cornered |= not present[depth - 1, -1] and present[depth, -1]
        framed = line > max(1.4 * outer, 1.8 * usual) + 0.6 and outer > 0.3 * usual
        if framed and (apart or cornered or depth == 1):
            return depth
        if cornered and line > 0.75 * outer and (apart or (clues > 0.3 and depth == 1)):
            return depth
    return 0


def with_outside_clues(grid: FoundGrid, boxes: Array) -> Box:
    """Takes in those blots that follow closely on the grid's rows and columns."""
    box, cell = grid.box, grid.box.width / grid.columns
    sides, centres = boxes[:, 2:] - boxes[:, :2], (boxes[:, 2:] + boxes[:, :2]) / 2
    small = (sides.max(axis=1) < 1.6 * cell) & (sides.max(axis=1) > 0.2 * cell)
    area = list(box)
    for side in range(4):
        axis, way = side % 2, 1 if side > 1 else -1
        beside = np.abs(centres[:, 1 - axis] - box.centre[1 - axis])
        lane = small & (beside < (box.height, box.width)[axis] / 2 + 0.6 * cell)
        near, far = (way * (boxes[lane, it] - box[side]) for it in ((side + 2) % 4, side))
        reach = 0.0
        for start, end in sorted(zip(near.tolist(), far.tolist(), strict=True)):
            if start < reach + 0.8 * cell and end < 12 * cell:
                reach = max(reach, end)
        area[side] += way * (reach + 0.1 * cell) * (reach > 0.2 * cell)
    return Box(*area)
