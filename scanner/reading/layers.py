"""Reads every layer of a template from the ink of one sheet."""

from collections.abc import Sequence

import cv2
import numpy as np

from judge.boards.drawing import XY
from judge.boards.layers import Kind, Layer
from judge.reading import UNCLEAR, Candidate, Place, Template
from scanner.handwriting import MARGIN, SIZE, read_cells
from scanner.reading.canvas import Canvas, Floats, square
from scanner.reading.ink import Ink, central_blots, without_patches
from scanner.reading.shading import read_shading
from scanner.reading.strokes import erase_strokes, read_strokes

Candidates = dict[Place, tuple[Candidate, ...]]

_SUREST = 0.9999
_FAINT = 0.03


def read_layers(ink: Ink, template: Template) -> Candidates:
    """The candidates at every site that is not a given."""
    found: Candidates = {}
    crowded = any(field.layer.kind.written for field in template.fields)
    ruled = any(field.layer.kind is Kind.BORDER for field in template.fields)
    writing = without_patches(ink.marks).clip(0) if crowded else ink.marks
    # Strokes come first, so that they can be kept out of the writing beside them.
    for field in sorted(template.fields, key=lambda field: field.layer.kind.written):
        layer = field.layer
        sites = [site for site in field.spots if site not in layer.givens]
        spots = [field.spots[site] for site in sites]
        if not sites:
            continue
        if layer.kind.written:
            read = read_written(writing, ink.canvas, spots, layer, ink.faintest if ruled else None)
        elif layer.kind is Kind.SHADE:
            read = _marked_or_not(read_shading(ink, spots))
        else:
            chances, paths = read_strokes(ink, np.array(spots), layer.kind, crowded=crowded)
            writing = erase_strokes(writing, ink, paths[chances > 0.5]) if crowded else writing
            read = _marked_or_not(chances)
        found |= {Place(layer.name, s): c for s, c in zip(sites, read, strict=True)}
    return found


def read_written(
    marks: Floats,
    canvas: Canvas,
    outlines: Sequence[tuple[XY, ...]],
    layer: Layer,
    stray: float | None = None,
) -> list[tuple[Candidate, ...]]:
    """With `stray`, blots that dark which keep to a cell's rim are borders or notes on them."""
    if not outlines:
        return []
    axis = ((np.arange(SIZE) + 0.5) / SIZE - 0.5) * (1 + 2 * MARGIN)
    crop = np.dstack(np.meshgrid(axis, axis))
    cells = [np.array(outline) for outline in outlines]
    points = np.array([c.mean(axis=0) + crop * np.ptp(c, axis=0).min() for c in cells])
    crops = canvas.sample(marks, points)
    if stray is not None:
        inked = crops > np.maximum(stray, 0.25 * crops.max(axis=(1, 2), keepdims=True))
        rim = inked & ~central_blots(inked, np.abs(crop).max(axis=2) < 0.24)
        crops[
            cv2.dilate(rim.astype(np.uint8).reshape(-1, SIZE), square(3)).reshape(rim.shape) > 0
        ] = 0
    read = read_cells(list(crops), layer.kind, layer.values, full=layer.full)
    # Ink as tall as an answer that reads as none was rubbed out, or written very lightly.
    middle = np.abs(axis) < 0.3
    heights = (crops[:, middle][:, :, middle].max(axis=2) > 0.05).mean(axis=1)
    return [
        perhaps_faint(c) if height > 0.35 else c for c, height in zip(read, heights, strict=True)
    ]


def perhaps_faint(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """Allow that a site read as empty holds a mark too light to read."""
    chances = dict(candidates)
    if candidates[0].value is not None or chances.get(UNCLEAR, 0) >= _FAINT:
        return candidates
    chances = {value: chance * (1 - _FAINT) for value, chance in candidates}
    chances[UNCLEAR] = chances.get(UNCLEAR, 0) + _FAINT
    return tuple(sorted(map(Candidate._make, chances.items()), key=lambda c: -c.confidence))


def _marked_or_not(chances: Floats) -> list[tuple[Candidate, ...]]:
    pairs = (
        (Candidate(1, p), Candidate(None, 1 - p))
        for p in chances.clip(1 - _SUREST, _SUREST).tolist()
    )
    return [pair if pair[0].confidence > 0.5 else pair[::-1] for pair in pairs]
