"""Reads a square grid with no corner marks, where the printing is someone else's.

Nothing says which puzzle this is or which way up it lies, so the clues are read as well.
"""

import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from judge.boards.drawing import BLACK, XY, Box, Circle, Stroke, Text, box_around
from judge.boards.layers import Kind, Layer
from judge.boards.sites import Cell, Site, Value
from judge.reading import UNCLEAR, Candidate, Field, Place, Reading, Scanned, Template, Unreadable
from judge.refusal import Refusal
from scanner.pictures import Picture
from scanner.reading import quality
from scanner.reading.bare import BareGrid, find_dots, find_grid, without_lines
from scanner.reading.bare.ruling import ruling
from scanner.reading.canvas import CELL, Canvas, Floats, corners_of, for_the_judge, square
from scanner.reading.ink import Ink, printing_of, separate
from scanner.reading.layers import Candidates, read_layers
from scanner.reading.printed_clues import has_tesseract, read_clues
from scanner.reading.writing import read_written

_MOST_DIFFERENT = 0.3  # Of the clues. With more, it is another puzzle.
_SURE = 0.9
_UNSURE = 0.6
_HEAVY_RULING = 0.5  # Lines this dark may hide pencil.


def read_unmarked(picture: Picture, template: Template) -> Scanned:
    try:
        turns = _turns(picture, template)
    except Refusal as refusal:
        return Unreadable(refusal.cause)
    canvas = Canvas.around(template.drawing)
    views = [_View(grid, template, canvas) for grid in turns]
    view = max(views, key=lambda view: view.agreement)
    if view.agreement < 1 - _MOST_DIFFERENT:
        return Unreadable(quality.OTHER_CLUES)
    found = view.read()
    grey = view.on_canvas(view.grid.straightened(CELL, view.margin))
    return Reading(found, None, for_the_judge(grey, canvas, template.drawing))


def _turns(picture: Picture, template: Template) -> list[BareGrid]:
    assert template.square
    rows, columns = template.square
    if any(isinstance(shape, Stroke) for shape in template.drawing.shapes):
        grid = find_grid(picture, rows, columns)
    else:
        grid = _dots_or_lines(picture, rows, columns)
    return [grid.turned(quarters) for quarters in range(0, 4, 1 if rows == columns else 2)]


def _dots_or_lines(picture: Picture, rows: int, columns: int) -> BareGrid:
    """Some publishers rule the grids that we print as dots."""
    try:
        return find_dots(picture, rows, columns)
    except Refusal:
        with suppress(Refusal):
            return find_grid(picture, rows, columns)
        raise


class _View:
    """The grid one way up, and how well it then shows the puzzle's clues."""

    def __init__(self, grid: BareGrid, template: Template, canvas: Canvas) -> None:
        self.grid, self.template, self.canvas = grid, template, canvas
        self.margin = CELL // 2
        self.strokes = self.on_canvas(grid.ink(CELL, self.margin, shading=False))
        self.givens: Candidates = {}
        self.hesitant: dict[Cell, Value] = {}
        self.agreed: dict[Cell, float] = {}
        for field in template.fields:
            if field.layer.kind.written:
                read = self._compare(field)
                self.givens |= {Place(field.layer.name, cell): c for cell, c in read.items()}
        self._compare(_number_clues(template, set(self.agreed)))
        for shape in template.drawing.shapes:
            if isinstance(shape, Circle) and shape.radius > 0.2:
                turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
                rays = (
                    np.c_[np.cos(turns), np.sin(turns)][:, None]
                    * np.linspace(0.2, 0.45, 9)[:, None]
                )
                ring = canvas.sample(self._all_ink, rays + shape.centre).max(axis=1) > 0.15
                cell = math.floor(shape.centre[1]), math.floor(shape.centre[0])
                self.agreed.setdefault(cell, float(ring.mean() > 0.8))
        self.agreement = float(np.mean(list(self.agreed.values()))) if self.agreed else 1.0

    @cached_property
    def _all_ink(self) -> Floats:
        return self.on_canvas(without_lines(self.grid.ink(CELL, self.margin), CELL, self.margin))

    def on_canvas(self, image: Floats) -> Floats:
        grid = self.template.drawing.grid
        x, y = np.round(self.canvas.pixels((grid.left, grid.top)) + 0.5) - self.margin
        shift = np.array([[1, 0, x], [0, 1, y]], np.float32)
        return cv2.warpAffine(image, shift, self.canvas.size(), flags=cv2.INTER_NEAREST)

    def _compare(self, field: Field) -> dict[Cell, tuple[Candidate, ...]]:
        givens = field.layer.givens
        spots = [field.spots[cell] for cell in givens]
        ink = Ink(self.canvas, self.strokes, 0 * self.strokes)
        read = dict(zip(givens, read_written(ink, self.strokes, spots, field.layer), strict=True))
        self.agreed |= {cell: dict(read[cell]).get(givens[cell], 0.0) for cell in givens}
        self.hesitant |= {
            cell: value
            for cell, value in givens.items()
            if self.agreed[cell] < 0.5 and read[cell][0].confidence < _SURE
        }
        return read

    def _ask_tesseract(self) -> None:
        """Our network knows handwriting best. Where print puzzles it, get a second opinion."""
        if not self.hesitant or not has_tesseract():
            return
        try:
            clues = read_clues(self.grid)
        except Refusal:
            return
        for cell, value in self.hesitant.items():
            clue = clues.get(cell)
            if clue and clue.text == str(value) and clue.confidence >= _SURE:
                self.agreed[cell] = clue.confidence
                for place in self.givens:
                    if place.site == cell:
                        self.givens[place] = (Candidate(value, clue.confidence),)

    def read(self) -> Candidates:
        self._ask_tesseract()
        found = self.givens.copy()
        printing = printing_of(self.template.drawing)
        for field in self.template.fields:
            alone = replace(self.template, fields=(field,))
            if field.layer.kind.written:
                found |= read_layers(Ink(self.canvas, self.strokes, 0 * self.strokes), alone)
            elif field.layer.kind is Kind.BORDER:
                found |= self._borders(alone)
            else:
                clues = without_lines(printing.ink, CELL, CELL // 2)
                covered = cv2.dilate(clues, square(CELL // 6 | 1))
                found |= read_layers(Ink(self.canvas, self._all_ink, covered), alone)
        # A clue that is no site cannot be a doubt itself, so the site nearest to it is.
        given = {place.site for place in self.givens}
        for cell in (c for c, chance in self.agreed.items() if chance < 0.5 and c not in given):
            place = self._nearest(cell)
            found[place] = _doubted(found.get(place, (Candidate(UNCLEAR, 1),)))
        return found

    def _borders(self, template: Template) -> Candidates:
        """Their lines may be darker, wider or otherwise dashed than ours, so learn them here."""
        seen = self.grid.ink(CELL, self.margin)
        lines = self.on_canvas(ruling(seen, CELL, self.margin))
        ours = separate(self.on_canvas(seen), printing_of(template.drawing))
        # Their type is not ours, and what our clues leave of it would pass for notes.
        kept = np.ones(seen.shape, np.float32)
        for row, column in self.agreed:
            top, left = (self.margin + n * CELL + CELL // 7 for n in (row, column))
            kept[top : top + CELL - CELL // 7 * 2, left : left + CELL - CELL // 7 * 2] = 0
        kept = self.on_canvas(kept)
        ink = replace(ours, seen=ours.seen * kept, printed=np.maximum(ours.printed * kept, lines))
        found = read_layers(ink, template)
        suspect = set(found) if lines.max() > _HEAVY_RULING else _right_across(found, template)
        return {place: _doubted(c) if place in suspect else c for place, c in found.items()}

    def _nearest(self, cell: Cell) -> Place:
        field, centre = self.template.fields[0], (cell[1] + 0.5, cell[0] + 0.5)
        site = min(field.spots, key=lambda s: math.dist(box_around(field.spots[s]).centre, centre))
        return Place(field.layer.name, site)


def _number_clues(template: Template, known: set[Cell]) -> Field:
    """Numbers printed in the middle of a cell, as a layer of givens."""
    grid = template.drawing.grid
    clues: dict[Cell, int] = {}
    spots: dict[Site, tuple[XY, ...]] = {}
    for shape in template.drawing.shapes:
        if isinstance(shape, Text) and shape.text.isdecimal() and shape.colour == BLACK:
            x, y = shape.at
            cell, box = (math.floor(y), math.floor(x)), Box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
            central = math.dist((x % 1, y % 1), (0.5, 0.5)) < 0.08
            if (
                central
                and grid.left < x < grid.right
                and grid.top < y < grid.bottom
                and cell not in known
            ):
                clues[cell] = int(shape.text)
                spots[cell] = tuple((x, y) for x, y in corners_of(box).tolist())
    return Field(
        Layer("clues", Kind.NUMBER, tuple(clues), tuple(range(100)), clues, full=True), spots
    )


def _right_across(found: Candidates, template: Template) -> set[Place]:
    """Borders that run from one side of the grid to the other, as a bolder printed line would."""
    (field,) = template.fields
    lines: dict[tuple[bool, float], list[Place]] = defaultdict(list)
    for place in found:
        (x, y), (_, end_y) = field.spots[place.site]
        lines[y == end_y, y if y == end_y else x].append(place)
    return {
        place
        for line in lines.values()
        if all(found[place][0].value is not None for place in line)
        for place in line
    }


def _doubted(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    first, *rest = (Candidate(value, chance * _UNSURE) for value, chance in candidates)
    rivals = [*rest, Candidate(UNCLEAR, min(first.confidence, 1 - _UNSURE))]
    return (first, *sorted(rivals, key=lambda rival: -rival.confidence))
