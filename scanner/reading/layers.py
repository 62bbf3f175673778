"""Reads every layer of a template from the ink of one sheet."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from judge.boards.drawing import XY
from judge.boards.layers import HALVES, PENS, STROKES, Kind, Layer
from judge.boards.sites import Value
from judge.reading import UNCLEAR, Candidate, Field, Place, Template
from scanner.reading.canvas import CELL, Floats, step
from scanner.reading.colours import read_colours, read_stickers
from scanner.reading.either import either
from scanner.reading.halves import read_halves
from scanner.reading.ink import Ink, without_patches, without_rays
from scanner.reading.shading import filling, has_clue, inked_share, read_shading
from scanner.reading.strokes import (
    broken_midway,
    count_strokes,
    erase_strokes,
    read_cell_strokes,
    read_strokes,
)
from scanner.reading.writing import mixed, read_written
from scanner.sheets.clues import clues_at

Candidates = dict[Place, tuple[Candidate, ...]]

_SUREST = 0.9999
_COVERED = 0.9  # A cell this surely filled in is not shown to the network.


def read_layers(ink: Ink, template: Template) -> Candidates:
    """The candidates at every site that is not a given."""
    page = _Page(ink, template)
    # Shading hides what is under it, and strokes are kept out of the writing beside them.
    first = [Kind.SHADE, Kind.BORDER, Kind.LINE]
    fields = sorted(page.fields, key=lambda f: [*first, f.layer.kind].index(f.layer.kind))
    found = {
        Place(field.layer.name, site): candidates
        for field in fields
        for site, candidates in zip(field.spots, page.read(field), strict=True)
    }
    kinds = {field.layer.kind: field for field in fields}
    if (letters := kinds.get(Kind.LETTER)) and (numbers := kinds.get(Kind.NUMBER)):
        allowed = letters.layer.values, numbers.layer.values
        for site in letters.spots.keys() & numbers.spots.keys():
            one, other = Place(letters.layer.name, site), Place(numbers.layer.name, site)
            found[one], found[other] = either((found[one], found[other]), allowed)
    return found


class _Page:
    """What one layer's marks mean for the reading of the next."""

    def __init__(self, ink: Ink, template: Template) -> None:
        self.ink, self.drawing = ink, template.drawing
        unprinted = (
            Field(f.layer, {s: at for s, at in f.spots.items() if s not in f.layer.givens})
            for f in template.fields
        )
        self.fields = [field for field in unprinted if field.spots]
        self.kinds = {field.layer.kind for field in template.fields}
        self.crowded = any(kind.written for kind in self.kinds)
        self.writing = without_patches(ink.marks).clip(0) if self.crowded else ink.marks
        self.shaded: dict[tuple[XY, ...], float] = {}
        self.borders: list[Floats] = []
        self.met: Counter[XY] = Counter()  # How many lines meet at each point.

    def read(self, field: Field) -> list[tuple[Candidate, ...]]:
        layer, spots = field.layer, list(field.spots.values())
        if layer.kind.written:
            return self._written(layer, spots)
        if layer.kind is Kind.SHADE:
            return self._shading(spots)
        if layer.kind is Kind.COLOUR:
            return _ranked((*PENS, UNCLEAR), read_colours(self.ink, spots))
        if layer.kind is Kind.STICKER:
            return _ranked((1,), read_stickers(self.ink, spots)[:, None])
        if layer.kind is Kind.HALF:
            return _ranked((*HALVES, UNCLEAR), read_halves(self.ink, spots))
        if layer.kind is Kind.STROKE:
            return self._cell_strokes(layer, spots)
        read = self._borders if layer.kind is Kind.BORDER else self._lines
        return read(layer, np.array(spots))

    def _shading(self, cells: list[tuple[XY, ...]]) -> list[tuple[Candidate, ...]]:
        chances = read_shading(self.ink, cells, shared=len(self.fields) > 1)
        if self.crowded or self.kinds & {Kind.LINE, Kind.STROKE}:
            filled, spanned = filling(self.ink, cells)
            chances *= filled if Kind.STROKE in self.kinds else np.maximum(filled, spanned)
        self.shaded = dict(zip(cells, chances.tolist(), strict=True))
        return _ranked((1,), chances[:, None])

    def _cell_strokes(
        self, layer: Layer, cells: list[tuple[XY, ...]]
    ) -> list[tuple[Candidate, ...]]:
        ways = np.array([STROKES[str(value)] for value in layer.values])
        ends = np.array([np.mean(cell, axis=0) + ways for cell in cells])
        each = read_cell_strokes(self.ink, ends.reshape(-1, 2, 2)).reshape(len(cells), -1)
        each = each.clip(1 - _SUREST, _SUREST)
        none = (1 - each).prod(axis=1, keepdims=True)
        alone = none * each / (1 - each)
        several = 1 - none - alone.sum(axis=1, keepdims=True)
        return _ranked((*layer.values, UNCLEAR), np.hstack([alone, several]))

    def _borders(self, layer: Layer, ends: Floats) -> list[tuple[Candidate, ...]]:
        chances, paths = read_strokes(self.ink, ends, layer.kind, crowded=self.crowded)
        if layer.notation and self.shaded:
            # The rim of shading looks like a border, unless the solver drew borders elsewhere too.
            rim = _near(ends, [np.mean(c, axis=0) for c, p in self.shaded.items() if p > 0.5], 0.75)
            if (chances[~rim] > 0.9).sum() < max(3, 0.2 * rim.sum()):
                chances[rim] = 0
        self.borders = list(paths[chances > 0.5])
        self._erase(paths[chances > 0.5])
        return _ranked((1,), chances[:, None])

    def _lines(self, layer: Layer, ends: Floats) -> list[tuple[Candidate, ...]]:
        ink, doubled = self.ink, 2 in layer.values
        read = partial(
            read_strokes,
            ink,
            ends,
            layer.kind,
            crowded=self.crowded,
            doubled=doubled,
            shared=layer.notation,
        )
        clues = dict(clues_at(self.drawing, np.unique(ends.reshape(-1, 2), axis=0)))
        ignored = self._hidden(clues)
        chances, paths = read(ignored=ignored)
        if clues and not doubled:
            # Some solvers stop short of clues. For the others, what does so is a note.
            through, _ = read(ignored=self._hidden({}))
            chances = np.where(
                _near(ends, [path.mean(axis=0) for path in self.borders], 0.3), through, chances
            )
            at_clue = _near(ends, list(clues), 0.65)
            if (through[at_clue] > 0.5).sum() >= 0.8 * (chances[at_clue] > 0.9).sum():
                chances = np.maximum(through, 0.025 * chances)
        if layer.notation and (shaded := [c for c, p in self.shaded.items() if p > 0.5]):
            # A line under shading cannot be seen, and would say no more than the shading does.
            centres = [np.mean(cell, axis=0) for cell in shaded]
            chances[_near(ends[:, :1], centres, 0.1) & _near(ends[:, 1:], centres, 0.1)] = 0
        if (slanting := np.ptp(ends, axis=1).min(axis=1) > 0.1).any():
            # Diagonals that leave two neighbours cover both ends of the edge between them.
            diagonals = paths[slanting & (chances > 0.5)]
            rest = erase_strokes(ink.marks, ink, diagonals, CELL // 5)
            chances *= 1 - 0.995 * broken_midway(ink, rest, ends, 0.24) * ~slanting
        if self.crowded:
            chances *= 1 - broken_midway(ink, ink.marks, ends, 0.33) * (0.995 - 0.6 * chances**12)
        self.met.update(_point(end) for end in ends[chances > 0.5].reshape(-1, 2))
        self._erase(paths[chances > 0.5])
        if not doubled:
            return _ranked((1,), chances[:, None])
        counts = count_strokes(ink, ends, chances > 0.5, ignored)
        return _ranked((1, 2, UNCLEAR), chances[:, None] * counts)

    def _erase(self, paths: Floats) -> None:
        if self.crowded:
            self.writing = erase_strokes(self.writing, self.ink, paths)

    def _hidden(self, clues: dict[XY, float]) -> Floats | None:
        """A line may stop short of a clue's text or of the ring round it. Other marks hide it."""
        canvas = self.ink.canvas
        mask = np.zeros(self.ink.seen.shape, np.uint8)
        for centre, radius in clues.items():
            x, y = canvas.pixels(centre).round().astype(int).tolist()
            cv2.circle(mask, (x, y), round(radius * CELL), 1, cv2.FILLED)
        for cell in (cell for cell, chance in self.shaded.items() if chance > 0.5):
            cv2.fillPoly(mask, [canvas.pixels(cell).round().astype(np.int32)], 1)
        for path in self.borders:
            cv2.polylines(mask, [canvas.pixels(path).round().astype(np.int32)], False, 1, CELL // 6)
        return mask > 0 if mask.any() else None

    def _written(self, layer: Layer, cells: list[tuple[XY, ...]]) -> list[tuple[Candidate, ...]]:
        ink = self.ink
        stray = ink.faintest if Kind.BORDER in self.kinds or self.shaded else None
        bare = [cell for cell in cells if self.shaded.get(cell, 0) < _COVERED]
        if layer.kind is Kind.SYMBOL and bare:
            read = self._symbols(layer, bare, stray)
        else:
            read = read_written(ink, self.writing, bare, layer, stray)
        if self.met and bare:
            # A little of a line is left at its corners, and that is no writing.
            met = np.array([self.met[_point(np.mean(cell, axis=0))] for cell in bare])
            scraps = (met > 0) * (1 - step(inked_share(ink, bare, self.writing), 0.03, 0.008))
            read = [mixed(c, None, share) for c, share in zip(read, scraps.tolist(), strict=True)]
        found, unseen = dict(zip(bare, read, strict=True)), (Candidate(UNCLEAR, 1.0),)
        return [mixed(found.get(cell, unseen), None, self.shaded.get(cell, 0)) for cell in cells]

    def _symbols(
        self, layer: Layer, cells: list[tuple[XY, ...]], stray: float | None
    ) -> list[tuple[Candidate, ...]]:
        """The network knows no blob so large that it fills its cell."""
        ink, lone = self.ink, len(layer.values) == 1
        solid = next((value for value in layer.values if lone or value in ("blob", "black")), None)
        if not solid:
            return read_written(ink, self.writing, cells, layer, stray)
        marks = without_rays(self.writing) if lone else ink.marks
        read = read_written(ink, marks, cells, layer, stray)
        filled = filling(ink, cells, 0.6 if lone else 0.75)[0]
        if lone and (clue := has_clue(ink, cells)).any():
            # The printing hides too much of a sign on a clue, so any ink there may be one.
            # If the solver's signs are all solid, a tick, ring or cross there is none.
            solidity = filling(ink, cells, 0.3)[0]
            signs = solidity[np.array([c[0].value == solid for c in read]) & ~clue]
            blobs = signs.size >= 3 and np.quantile(signs, 0.1) > 0.9
            for n in np.flatnonzero(clue if blobs else clue & (inked_share(ink, cells) > 0.03)):
                hollow = 1 - float(solidity[n])
                read[n] = mixed(read[n], None, hollow) if blobs else mixed(read[n], solid, 0.4)
        return [mixed(c, solid, p) for c, p in zip(read, filled.tolist(), strict=True)]


def _point(at: Floats) -> XY:
    return round(float(at[0]), 2), round(float(at[1]), 2)


def _near(ends: Floats, points: Sequence[XY | Floats], reach: float) -> Floats:
    """Which edges have their middle within reach of one of the points."""
    places, middles = np.array(points).reshape(-1, 2) @ (1, 1j), ends.mean(axis=1) @ (1, 1j)
    return np.array([(np.abs(places - middle) < reach).any() for middle in middles])


def _ranked(values: Sequence[Value], chances: Floats) -> list[tuple[Candidate, ...]]:
    """From a column for each value. What is left of a row is the chance of no mark."""
    table = np.column_stack([1 - chances.sum(axis=1), chances]).clip(1 - _SUREST)
    table /= table.sum(axis=1, keepdims=True)
    return [
        tuple(sorted(map(Candidate, (None, *values), row), key=lambda c: -c.confidence))
        for row in table.tolist()
    ]
