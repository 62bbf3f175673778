"""Reads all that is on one sheet: the marks on its whole surface, and each layer's writing."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from judge.puzzles.boards.drawing import XY, Box
from judge.puzzles.boards.layers import PENS, STROKES, Kind, Layer
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.pencil_marks import CellMark, InCell, OnEdge, Seen, Surface, is_drawn
from judge.puzzles.reading import UNCLEAR, Candidate, Place, Read, Template
from scanner.reading.canvas import CELL, Floats, blur, corners_of, square, step
from scanner.reading.colours import read_colours, read_stickers
from scanner.reading.ink import Ink, without_patches
from scanner.reading.marks.lattice import middles
from scanner.reading.marks.network import Sight
from scanner.reading.marks.second_opinion import beside_writing
from scanner.reading.writing import read_written

Candidates = dict[Place, Read]

_SUREST = 0.9999
_SETTLED = 0.1
_STAIN, _EMPTY = 0.08, 0.99  # A darkness, and a chance.
_BOTH = 0.02  # How readily a mark of one kind also passes for an allowed one of the other.
_GLYPH = 0.27  # How far writing reaches from the middle of its cell, at the least.
_GAP = 7  # Pixels.


class Found(NamedTuple):
    candidates: Candidates
    seen: Seen
    pale: bool
    looks: dict[Place, bytes]


def read_layers(ink: Ink, template: Template, writing: Candidates | None = None) -> Found:
    """`writing` is what `read_writing` gave, if it has been called already."""
    surface = template.surface
    sight = Sight(ink, surface.cells)
    seen = _seen(sight, surface)
    drawn = any(not field.layer.kind.written or is_drawn(field.layer) for field in template.fields)
    while drawn and _doubt(seen) > _SETTLED and sight.look_again():
        seen = _seen(sight, surface)
    seen = replace(seen, rings={box: _ringed(ink, grid) for box, grid in surface.choices.items()})
    if writing is None and (empty := _unwritten(template)) and _only_stained(ink, seen, empty):
        writing = empty
    lines = [surface.links[link] for link, it in seen.links.items() if it.drawn > 0.5]
    found, looks = _writing(ink, template, lines) if writing is None else (dict(writing), {})
    seen = replace(seen, cells=beside_writing(seen.cells, found))
    for layer, spots in _valued(template):
        cells = list(spots.values())
        if layer.kind is Kind.COLOUR:
            read = _ranked((*PENS, UNCLEAR), read_colours(ink, cells))
        elif layer.kind is Kind.STICKER:
            read = _ranked((1,), read_stickers(ink, cells)[:, None])
        elif layer.kind is Kind.STROKE:
            read = _strokes(sight, layer.values, middles(cells))
        else:
            continue
        found |= {Place(layer.name, site): it for site, it in zip(spots, read, strict=True)}
    return Found(found, seen, sight.pale, looks)


def _seen(sight: Sight, surface: Surface) -> Seen:
    return Seen(sight.in_cells(), sight.on_edges(surface.links), sight.on_edges(surface.borders))


def _doubt(seen: Seen) -> float:
    """How doubtful the least sure site is."""
    sites: tuple[InCell | OnEdge, ...] = (
        *seen.cells.values(),
        *seen.links.values(),
        *seen.borders.values(),
    )
    return max((1 - max(site.chances.values()) for site in sites), default=0)


def _only_stained(ink: Ink, seen: Seen, places: Collection[Place]) -> bool:
    """Whether the handwriting network can be spared. The marks network never can: it finds
    pencil that is hardly darker than the grain.
    """
    empty = (
        min(1 - it.inked, it.chances.get(CellMark.NOTHING, 0)) > _EMPTY
        for it in seen.cells.values()
    )
    whole = ink.blind is None and not np.any(ink.dropped)
    looked_at = all(place.site in seen.cells for place in places)
    return whole and looked_at and all(empty) and bool(blur(ink.marks, 1.2).max() < _STAIN)


def _unwritten(template: Template) -> Candidates:
    written = (it for it in _valued(template) if it[0].kind.written)
    places = (Place(layer.name, site) for layer, spots in written for site in spots)
    return dict.fromkeys(places, (Candidate(None, 1.0),))


def read_writing(ink: Ink, template: Template) -> Candidates:
    """The layers that the handwriting network reads."""
    return _writing(ink, template, ())[0]


def _writing(
    ink: Ink, template: Template, lines: Sequence[tuple[XY, ...]]
) -> tuple[Candidates, dict[Place, bytes]]:
    """With how each site looks. `lines` are the ends of those drawn."""
    written = {layer.kind: (layer, at) for layer, at in _valued(template) if layer.kind.written}
    if not written:
        return {}, {}
    kinds = {field.layer.kind for field in template.fields}
    marks = without_patches(ink.marks).clip(0)
    if template.original:
        marks = _under_decoration(ink, marks)
    if Kind.LINE in kinds:
        marks = _without_lines(ink, marks, np.reshape(lines, (-1, 2, 2)))
    stray = ink.faintest if kinds & {Kind.BORDER, Kind.SHADE} else None
    found: Candidates = {}
    looks: dict[Place, bytes] = {}
    for layer, spots in _valued(template):
        if layer.kind.written:
            places = [Place(layer.name, site) for site in spots]
            read = read_written(ink, marks, [*spots.values()], layer, stray)
            found.update(zip(places, read.reads, strict=True))
            looks.update(zip(places, read.looks, strict=True))
    if Kind.LETTER in written and Kind.NUMBER in written:
        (letters, lettered), (numbers, numbered) = written[Kind.LETTER], written[Kind.NUMBER]
        for site in lettered.keys() & numbered.keys():
            one, other = Place(letters.name, site), Place(numbers.name, site)
            reads = found[one], found[other]
            found[one], found[other] = either(reads, (letters.values, numbers.values))
            del looks[one], looks[other]  # Neither layer's samples say whose the mark is.
    return found, looks


def _under_decoration(ink: Ink, marks: Floats) -> Floats:
    """An arrow or a diagonal cuts a gap in each stroke that crosses it. Near what is surely the
    solver's, the printing is taken out with no room to spare.
    """
    exact = ink.added / (1 - ink.printed.clip(0, 0.8))
    return np.asarray(np.maximum(marks, np.minimum(exact, cv2.dilate(marks, square(_GAP)))))


def _valued(template: Template) -> Iterator[tuple[Layer, dict[Site, tuple[XY, ...]]]]:
    """The layers whose values are read here, each with its sites that are not givens."""
    for field in template.fields:
        spots = {site: at for site, at in field.spots.items() if site not in field.layer.givens}
        if spots and not is_drawn(field.layer):
            yield field.layer, spots


def _strokes(sight: Sight, values: Sequence[Value], centres: Floats) -> list[Read]:
    """A cell holds one stroke. Two are unclear."""
    ends = {
        (cell, value): (centre + STROKES[str(value)]).tolist()
        for cell, centre in enumerate(centres)
        for value in values
    }
    each = np.array([it.drawn for it in sight.on_edges(ends).values()]).reshape(len(centres), -1)
    each = each.clip(1 - _SUREST, _SUREST)
    none = (1 - each).prod(axis=1, keepdims=True)
    alone = none * each / (1 - each)
    several = 1 - none - alone.sum(axis=1, keepdims=True)
    # The network expects one stroke, so a hint of another says more than its chance.
    doubled = np.maximum(several, step(np.sort(np.hstack([0 * each, each]))[:, -2:-1], 0.15, 0.07))
    return _ranked((*values, UNCLEAR), np.hstack([alone * (1 - doubled) / (1 - several), doubled]))


def _without_lines(ink: Ink, marks: Floats, ends: Floats) -> Floats:
    """A line that runs up to a number would make a 4 of a 1."""
    keep = np.ones(marks.shape, np.uint8)
    along = (ends[:, 1:] - ends[:, :1]) * np.array([[_GLYPH], [-_GLYPH]])
    for start, end in ink.canvas.pixels(ends + along).round().astype(int).tolist():
        aside = np.array([end[1] - start[1], start[0] - end[0]]) * 0.4
        cv2.fillPoly(
            keep, [np.array([start + aside, end + aside, end - aside, start - aside], np.int32)], 0
        )
    return np.asarray(marks * keep)


def _ringed(ink: Ink, grid: Box) -> float:
    """The chance that a stroke runs all the way round a grid."""
    corners = corners_of(grid)
    along, out = np.linspace(0.1, 0.9, 24)[:, None, None], np.linspace(0.05, 1, CELL)[:, None]
    covered = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        normal = (end - start)[::-1] * (1, -1) / np.hypot(*(end - start))
        rays = ink.canvas.sample(ink.marks, start + along * (end - start) + out * normal)
        covered.append(np.mean(rays.max(axis=1) > max(2 * ink.faintest, 0.3 * ink.usual)))
    return float(step(np.sort(covered)[:2].mean(), 0.55, 0.15))


def _ranked(values: Sequence[Value], chances: Floats) -> list[Read]:
    """From a column for each value. What is left of a row is the chance of no mark."""
    table = np.column_stack([1 - chances.sum(axis=1), chances]).clip(1 - _SUREST)
    table /= table.sum(axis=1, keepdims=True)
    return [
        tuple(sorted(map(Candidate, (None, *values), row), key=lambda c: -c.confidence))
        for row in table.tolist()
    ]


def either(
    reads: tuple[Read, Read], allowed: tuple[Collection[Value], Collection[Value]]
) -> list[Read]:
    """For a cell that holds a letter or a number, whose one mark the network has read as each.

    The layer that allows the value gets the mark. If both or neither do, it is a doubt.
    """
    own = [
        {value: chance for value, chance in read if value in values}
        for read, values in zip(reads, allowed, strict=True)
    ]
    misses = [max(1 - sum(fitting.values()), 0) for fitting in own]
    claims = [{v: p * (misses[1 - n] + _BOTH) for v, p in own[n].items()} for n in (0, 1)]
    neither = misses[0] * misses[1]
    empty = min(dict(reads[0]).get(None, 0) * dict(reads[1]).get(None, 0), neither)
    total = neither + sum(sum(claim.values()) for claim in claims)
    tables: list[dict[Value | None, float]] = [
        {**claims[n], UNCLEAR: neither - empty, None: empty + sum(claims[1 - n].values())}
        for n in (0, 1)
    ]
    return [
        tuple(Candidate(v, p / total) for v, p in sorted(table.items(), key=lambda it: -it[1]) if p)
        for table in tables
    ]
