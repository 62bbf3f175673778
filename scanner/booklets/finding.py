"""Finds each puzzle's grid in a booklet, by its likeness to our own drawing of the puzzle."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from judge.puzzles.boards.drawing import Box, Circle, Drawing, Shape, Stroke, Text
from judge.puzzles.reading import Template
from scanner.booklets.document import Booklet, Spot, cut_out
from scanner.booklets.outlines import edges_of, outlines
from scanner.booklets.survey import grid_at
from scanner.pictures import Picture
from scanner.reading.canvas import Floats, blur, square
from scanner.sheets.shapes import render

Key = TypeVar("Key")

SMALLEST_CELL = 3.0
_SCALE = 6.0  # Pixels to a millimetre.
_CELL = 16
_FINE = 64
_RIM = 0.25
_WORTH_FITTING, _FITS, _SAME_CLUES = 0.25, 0.55, 0.6
_MOST_STRETCH = 1.25


class _Match(NamedTuple):
    score: float
    spot: Spot


class _Likeness:
    """How like one puzzle a box on a page is, whatever the font and the weight of the lines."""

    def __init__(self, template: Template) -> None:
        drawing = self.drawing = template.drawing
        self.part = drawing.grid.grown(_RIM)
        self.size = round(self.part.width * _CELL), round(self.part.height * _CELL)
        ours = self._drawn(drawing.shapes)
        rulings = [self._drawn(shapes) for shapes in _rulings(template)]
        self.open = cv2.dilate((rulings[0] > 0.05).astype(np.uint8), square(3)) == 0
        rim = round(_RIM * _CELL)
        self.open &= np.pad(np.ones(np.subtract(self.open.shape, 2 * rim), bool), rim)
        clues = ours * self.open
        self.styles = [blur(style, 0.8) for style in (ours, *(it + clues for it in rulings))]
        self.clues = blur(clues, 2.5) if clues.sum() > _CELL else None
        # Cells such as circles may not reach the edges of the grid's box, or may pass them.
        x, y, width, height = cv2.boundingRect((rulings[0] > 0.5).astype(np.uint8))
        left, top = self.part.left + (x + 0.5) / _CELL, self.part.top + (y + 0.5) / _CELL
        inked = Box(left, top, left + (width - 1) / _CELL, top + (height - 1) / _CELL)
        self.inked = drawing.grid if template.square or min(width, height) < 2 else inked

    def _drawn(self, shapes: tuple[Shape, ...]) -> Floats:
        edges = edges_of(render(replace(self.drawing, shapes=shapes), self.part, _FINE))
        return cv2.resize(edges, self.size, interpolation=cv2.INTER_AREA) / np.float32(255)

    def grids_in(self, boxes: list[Box]) -> Iterator[Box]:
        """Boxes to try: each outline, and each end of it in case a title or clues are joined on."""
        frame = Drawing((), self.inked)
        for box in boxes:
            cell, longer = sorted((box.width / self.inked.width, box.height / self.inked.height))
            if cell < SMALLEST_CELL:
                continue
            width, height = cell * self.inked.width, cell * self.inked.height
            parts = [box] if longer / cell <= _MOST_STRETCH else []
            if 1.01 < longer / cell < 1.6:
                parts.append(Box(box.left, box.top, box.left + width, box.top + height))
                parts.append(Box(box.right - width, box.bottom - height, box.right, box.bottom))
            yield from (Spot(0, part).on_page(frame, self.drawing.grid) for part in parts)

    def _seen(self, edges: Picture, scale: float, box: Box) -> Floats:
        part = Spot(0, box).on_page(self.drawing, self.part)
        return cut_out(edges, scale, part, self.size, 0) / np.float32(255)

    def overall(self, edges: Picture, scale: float, box: Box) -> float:
        seen = blur(self._seen(edges, scale, box), 0.8)
        return max(_correlation(seen, style) for style in self.styles)

    def in_clues(self, edges: Picture, scale: float, box: Box) -> float:
        seen = self._seen(edges, scale, box) * self.open
        if self.clues is None:
            return 1 - 5 * float(seen.sum() / max(1, self.open.sum()))
        # The root evens out a 1 against an 8, and light type against bold.
        return _correlation(np.sqrt(blur(seen, 2.5)[self.open]), np.sqrt(self.clues[self.open]))

    def fitted(self, edges: Picture, scale: float, box: Box) -> tuple[float, Box]:
        """Nudge each side in turn while the likeness grows."""
        best, cell = self.overall(edges, scale, box), box.width / self.drawing.grid.width
        for step, side in product((0.12, 0.12, 0.05, 0.02), range(4)):
            for move in (step * cell, -step * cell):
                tried = Box(*(at + move * (n == side) for n, at in enumerate(box)))
                if (score := self.overall(edges, scale, tried)) > best:
                    best, box = score, tried
                    break
        return best, box


def _rulings(template: Template) -> Iterator[tuple[Shape, ...]]:
    """The grid without its clues. Square grids are ruled by some setters and dotted by others."""
    drawing, grid = template.drawing, template.drawing.grid
    if not template.square:
        yield tuple(shape for shape in drawing.shapes if not isinstance(shape, Text))
        return
    xs = [grid.left + column for column in range(template.square[1] + 1)]
    ys = [grid.top + row for row in range(template.square[0] + 1)]
    yield (
        *(Stroke(((x, grid.top), (x, grid.bottom)), 0.03) for x in xs),
        *(Stroke(((grid.left, y), (grid.right, y)), 0.03) for y in ys),
    )
    yield tuple(Circle(point, 0.06, "#000000") for point in product(xs, ys))


def _correlation(first: Floats, second: Floats) -> float:
    first, second = (first - first.mean()).ravel(), (second - second.mean()).ravel()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def find_grids(booklet: Booklet, templates: Mapping[Key, Template]) -> dict[Key, Spot]:
    """The puzzles that are found. No two share a grid, and the best likeness chooses first."""
    likenesses = {key: _Likeness(template) for key, template in templates.items()}
    matches: list[tuple[Key, _Match]] = []
    for page in range(len(booklet)):
        picture, scale = booklet.picture(page, _SCALE)
        edges = edges_of(picture)
        boxes = outlines(picture, scale)
        for key, likeness in likenesses.items():
            matches += [(key, it) for it in _matches(likeness, edges, scale, page, boxes)]
    found: dict[Key, Spot] = {}
    for key, match in sorted(matches, key=lambda pair: -pair[1].score):
        if key not in found and not any(overlap(match.spot, it) for it in found.values()):
            found[key] = match.spot
    return found


def _matches(
    likeness: _Likeness, edges: Picture, scale: float, page: int, boxes: list[Box]
) -> Iterator[_Match]:
    grids = likeness.grids_in(boxes)
    tried: list[Spot] = []
    for rough, box in sorted((likeness.overall(edges, scale, it), it) for it in grids)[::-1]:
        if rough < _WORTH_FITTING or any(overlap(Spot(page, box), it) for it in tried):
            continue
        if likeness.in_clues(edges, scale, box) < _SAME_CLUES - 0.2:
            continue
        overall, box = likeness.fitted(edges, scale, box)
        clues = likeness.in_clues(edges, scale, box)
        if overall >= _FITS and clues >= _SAME_CLUES:
            tried.append(Spot(page, box))
            yield _Match(overall + 2 * clues, tried[-1])


def snap(booklet: Booklet, template: Template, spot: Spot) -> Spot | None:
    """The grid that a roughly measured box means, or None if no such grid is there."""
    likeness = _Likeness(template)
    picture, scale = booklet.picture(spot.page, _SCALE)
    edges, reach = edges_of(picture), 0.45 * min(spot.cell(template.drawing))
    grids = likeness.grids_in(outlines(picture, scale))
    near = [box for box in grids if np.abs(np.subtract(box, spot.box)).max() < reach]
    start = max([spot.box, *near], key=lambda box: likeness.overall(edges, scale, box))
    score, box = likeness.fitted(edges, scale, start)
    if score >= _FITS:
        return Spot(spot.page, box)
    grid = grid_at(booklet, spot.page, spot.box)  # Its decoration may have hidden the likeness.
    if grid and template.square == (grid.rows, grid.columns):
        near_enough = np.abs(np.subtract(grid.box, spot.box)).max() < reach
        return Spot(spot.page, grid.box) if near_enough else None
    return None


def overlap(first: Spot, second: Spot) -> bool:
    (one, other) = first.box, second.box
    width = min(one.right, other.right) - max(one.left, other.left)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    smaller = min(one.width * one.height, other.width * other.height)
    return first.page == second.page and min(width, height) > 0 and width * height > smaller / 2
