"""Which way up a bare grid lies and whether it is this puzzle, going by its clues."""

import math
from functools import cached_property

import cv2
import numpy as np

from judge.puzzles.boards.drawing import BLACK, XY, Box, Circle, Polygon, Text, box_around
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Cell, Site, Value
from judge.puzzles.reading import UNCLEAR, Candidate, Field, Place, Template
from judge.refusal import Refusal
from scanner.reading.bare import BareGrid
from scanner.reading.canvas import CELL, Canvas, Floats, blur, corners_of, square
from scanner.reading.foreign_print import MARGIN, ForeignPrint, foreign_print, grid_window
from scanner.reading.ink import Ink, printing_of
from scanner.reading.layers import Candidates, read_writing
from scanner.reading.printed_clues import has_tesseract, read_clues
from scanner.reading.writing import read_written

_MOST_DIFFERENT = 0.3  # Of the clues. With more, it is another puzzle.
_ENOUGH = 0.8
_SURE = 0.9
_ALIKE = 0.03  # Two turns whose printing fits this nearly as well cannot be told apart by it.
_COARSE = 12


def upright(grid: BareGrid, template: Template) -> "Turn":
    """The likeliest of the ways that the grid may be turned or mirrored."""
    rows, columns = template.square or (0, 0)
    quarters = range(0, 4, 1 if rows == columns else 2)
    likeness = _likeness(grid, template, quarters)
    order = sorted(likeness, key=lambda way: -likeness[way])
    tried: list[Turn] = []
    fitting = -1.0
    for mirrored, turns in order:
        if likeness[mirrored, turns] < fitting - _ALIKE:
            break
        tried.append(Turn((grid.mirrored() if mirrored else grid).turned(turns), template))
        if tried[-1].agreement > _ENOUGH:
            # While some clues differ, a way that fits a little worse may yet be right.
            fitting = max(fitting, likeness[mirrored, turns] - (1 - tried[-1].agreement))
    most = max(turn.agreement for turn in tried)
    best = [turn for turn in tried if turn.agreement > most - 0.01]
    # A crossword is the same upside down, but for what is written in it.
    return max(best, key=lambda turn: turn.legibility) if best[1:] and best[0].agrees else best[0]


def _likeness(grid: BareGrid, template: Template, quarters: range) -> dict[tuple[bool, int], float]:
    """For each way round, the correlation of the picture with our printing."""
    printing, drawing = printing_of(template.drawing), template.drawing
    beyond = math.ceil(np.abs(np.subtract(drawing.bounds, drawing.grid)).max() - 0.6)
    ours = np.pad(printing.ink, beyond * CELL)
    rows, columns = grid_window(printing.canvas, drawing)
    ours = ours[rows.start :, columns.start :]
    ours = ours[
        : rows.stop - rows.start + 2 * beyond * CELL,
        : columns.stop - columns.start + 2 * beyond * CELL,
    ]
    scale = _COARSE / CELL
    wanted = _peculiar(
        cv2.resize(ours, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), beyond
    )
    seen = _peculiar(grid.ink(_COARSE, _COARSE // 2 + beyond * _COARSE), beyond)
    return {
        (mirrored, turns): float(
            np.sum(wanted * np.rot90(seen[:, :: -1 if mirrored else 1], turns))
        )
        - 2 * _ALIKE * mirrored  # Mirrors are rare, so they must fit clearly better.
        for mirrored in (False, True)
        for turns in quarters
    }


def _peculiar(ink: Floats, beyond: int) -> Floats:
    """The cells without what they have in common, and the clues in so many cells `beyond` them."""

    def unit(values: Floats) -> Floats:
        return np.asarray(values / (np.linalg.norm(values) + 0.005 * values.size**0.5))

    cells = (slice(beyond * _COARSE + _COARSE * 3 // 4, -beyond * _COARSE - _COARSE * 3 // 4),) * 2
    inner = blur(ink, 0.8)[cells]
    inner = inner - inner.mean(axis=0)
    result = np.zeros_like(ink)
    if beyond:
        outside = np.ones(ink.shape, bool)
        outside[(slice(beyond * _COARSE + 3, -beyond * _COARSE - 3),) * 2] = False
        around = blur(cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, square(5)) * outside, 1.5)[outside]
        result[outside] = unit(around - around.mean())
    result[cells] = unit(inner - inner.mean(axis=1, keepdims=True))
    return result


class Turn:
    """The grid one way up, and how well it then shows the puzzle's clues."""

    def __init__(self, grid: BareGrid, template: Template) -> None:
        self.grid, self.template, self.canvas = grid, template, Canvas.around(template.drawing)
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
                self._compare_circle(shape)
            elif isinstance(shape, Polygon) and _is_black(shape.fill):
                self._compare_block(box_around(shape.points))
        self.agreement = float(np.mean(list(self.agreed.values()))) if self.agreed else 1.0

    @property
    def agrees(self) -> bool:
        return self.agreement >= 1 - _MOST_DIFFERENT

    @cached_property
    def seen(self) -> Floats:
        return self.on_canvas(self.grid.ink(CELL, MARGIN))

    @cached_property
    def strokes(self) -> Floats:
        return self.on_canvas(self.grid.ink(CELL, MARGIN, shading=False))

    @cached_property
    def printed(self) -> ForeignPrint:
        return foreign_print(self.seen, self.template.drawing)

    @cached_property
    def writing(self) -> Candidates:
        return read_writing(Ink(self.canvas, self.strokes, 0 * self.strokes), self.template)

    @property
    def legibility(self) -> float:
        best = (candidates[0] for candidates in self.writing.values())
        return sum(it.confidence for it in best if it.value not in (None, UNCLEAR))

    def on_canvas(self, image: Floats) -> Floats:
        placed = np.zeros(self.canvas.size()[::-1], image.dtype)
        placed[grid_window(self.canvas, self.template.drawing)] = image
        return placed

    def _compare_circle(self, circle: Circle) -> None:
        turns = (np.arange(16) + 0.5) * np.pi / 8
        rays = np.c_[np.cos(turns), np.sin(turns)][:, None] * np.linspace(0.1, 0.43, 12)[:, None]
        around = self.canvas.sample(self.seen, rays + circle.centre)
        ring, inside = around[:, 3:].max(axis=1), np.median(around[:, :2])
        # The solver may shade a white circle, but cannot whiten a black one.
        filled = inside > 0.5 * np.median(ring) or not _is_black(circle.fill)
        cell = math.floor(circle.centre[1]), math.floor(circle.centre[0])
        self.agreed.setdefault(cell, float((ring > 0.15).mean() > 0.8 and filled))

    def _compare_block(self, box: Box) -> None:
        x, y = box.centre
        grid = self.template.drawing.grid
        is_cell = box == (x // 1, y // 1, x // 1 + 1, y // 1 + 1)
        if is_cell and grid.left < x < grid.right and grid.top < y < grid.bottom:
            darkness = np.median(self.canvas.sample(self.seen, corners_of(box.grown(-0.2))))
            self.agreed.setdefault((math.floor(y), math.floor(x)), float(darkness > 0.15))

    def _compare(self, field: Field) -> dict[Cell, tuple[Candidate, ...]]:
        givens = field.layer.givens
        if not givens:
            return {}
        spots = [field.spots[cell] for cell in givens]
        ink = Ink(self.canvas, self.strokes, 0 * self.strokes)
        read = dict(
            zip(givens, read_written(ink, self.strokes, spots, field.layer).reads, strict=True)
        )
        self.agreed |= {cell: dict(read[cell]).get(givens[cell], 0.0) for cell in givens}
        self.hesitant |= {
            cell: value
            for cell, value in givens.items()
            if self.agreed[cell] < 0.5 and read[cell][0].confidence < _SURE
        }
        return read

    def ask_tesseract(self) -> None:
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


def _is_black(colour: str | None) -> bool:
    return colour is not None and max(bytes.fromhex(colour[1:])) < 64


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
