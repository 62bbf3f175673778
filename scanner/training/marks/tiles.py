"""Pieces of simulated sheets, each with the truth at every node."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.puzzles.boards.drawing import XY, Drawing
from judge.puzzles.boards.layers import STROKES, Answer, Kind
from judge.puzzles.pencil_marks import CellMark, EdgeMark, Surface, is_drawn
from judge.puzzles.reading import Field, Template
from scanner.pictures import in_grey
from scanner.reading.canvas import CELL, Canvas, Floats, square
from scanner.reading.ink import Ink, Printing, darkness, separate
from scanner.reading.marks.lattice import HEADS, IN_CELLS, ON_EDGES, middles, nodes, planes, way_of
from scanner.sheets.shapes import render
from scanner.simulation import strays
from scanner.simulation.filling import draw
from scanner.simulation.habits import any_writer
from scanner.simulation.lines import trace
from scanner.simulation.page import Image, Page, Random
from scanner.simulation.pen import GHOST, Pen
from scanner.simulation.signs import lasso, sign_in
from scanner.simulation.truth import crosses, middle
from scanner.simulation.writer import Writer
from scanner.training.marks import spoiling
from scanner.training.marks.answers import any_answer, any_fields
from scanner.training.marks.medley import medley
from scanner.training.marks.visibility import drowned, pencil_of, unseen

SIDE = 8
"""Cells each way."""
UNASKED = -1
_TO_A_PRINT = 6  # Rendering the printing is slow, so it serves several tiles.
_FOREIGN, _MEDLEYS, _ERASED = 0.15, 0.22, 0.3  # Shares of the tiles.
_HOPELESS = 0.3  # Some are kept, to teach the network to doubt.

Hands = Mapping[str, Sequence[Image]]


class Tile(NamedTuple):
    planes: NDArray[np.uint8]
    truth: NDArray[np.int8]
    """For each head, the class at each node."""


def tiles(templates: Sequence[Template], hands: Hands, rng: Random) -> Iterator[Tile]:
    back = np.full((SIDE * CELL,) * 2, 255, np.uint8)
    sorts = list(map(_sort, templates))
    counts = Counter(sorts)  # A rare sort of puzzle needs more than its share.
    weights = np.array([(counts[it] if it[0] else counts.total() / 2) ** -0.4 for it in sorts])
    while True:
        whole = templates[rng.choice(len(templates), p=weights / weights.sum())]
        canvas = _window(whole, rng)
        drawing = expected = whole.drawing
        if foreign := rng.random() < _FOREIGN:
            expected = spoiling.restyled(drawing, rng)
            drawing = spoiling.misprinted(expected, rng)
        printing = Printing(canvas, _rendered(expected, canvas))
        printed = _rendered(drawing, canvas) if foreign else printing.ink
        surface = _within(whole, canvas).surface
        part = _within(whole, canvas, cv2.blur(printed, (CELL * 2 // 3,) * 2) > 0.7)
        for _ in range(_TO_A_PRINT):
            page = Page(
                spoiling.toner(printed, rng), (-canvas.left * CELL, -canvas.top * CELL), CELL
            )
            template = _with_layers(part, rng)
            pen = _scribbled(page, template, hands, rng)
            front = in_grey(pen.lift().image)
            pencil = pencil_of(pen.page.image, front)
            ink = _taken(front, back, printing, rng)
            if drowned(ink, pencil):
                ink = _taken(front, back, printing, rng)
                if drowned(ink, pencil) and rng.random() > _HOPELESS:
                    continue
            if foreign and rng.random() < 0.4:  # An estimate of unknown printing is generous.
                ink = replace(ink, printed=cv2.dilate(ink.printed, square(int(rng.choice([3, 5])))))
            back = front
            truth = truth_of(pen, replace(template, surface=surface), canvas)
            truth[(truth > 0) & unseen(ink, pencil)] = UNASKED
            yield Tile(planes(ink, surface.cells.values()), truth)


def _sort(template: Template) -> tuple[frozenset[tuple[Kind, int]], bool]:
    layers = [field.layer for field in template.fields]
    drawn = {(it.kind, len(it.values)) for it in layers if is_drawn(it) or it.kind is Kind.STROKE}
    return frozenset(drawn), bool(template.surface.borders)


def _taken(front: Image, back: Image, printing: Printing, rng: Random) -> Ink:
    mode = spoiling.MODES[rng.integers(len(spoiling.MODES))]
    seen = darkness(spoiling.photographed(front, back, mode, rng), printing.canvas)
    ink = separate(seen, printing)
    return ink.mended() if mode == "bilevel" and ink.broken_up and ink.usual > 0.15 else ink


def _window(template: Template, rng: Random) -> Canvas:
    whole, grid = Canvas.around(template.drawing), template.drawing.grid
    left, top = (
        start + round(low - 1 + rng.random() * (high - low + 2 - SIDE) - start)
        for start, low, high in (
            (whole.left, grid.left, grid.right),
            (whole.top, grid.top, grid.bottom),
        )
    )
    return Canvas(left, top, SIDE, SIDE)


def _rendered(drawing: Drawing, canvas: Canvas) -> Floats:
    return 1 - canvas.shrunk(render(drawing, canvas.box, 2 * CELL), CELL) / np.float32(255)


def _within(template: Template, canvas: Canvas, black: Floats | None = None) -> Template:
    """Only the sites in the window, and none where it is `black`."""
    surface, box = template.surface, canvas.box.grown(0.6)

    def kept(spots: Mapping[Any, Any]) -> dict[Any, Any]:
        at = middles(spots.values())
        near = ((at > box[:2]) & (at < box[2:])).all(axis=1)
        if black is not None:
            x, y = canvas.pixels(at).astype(int).clip(0, len(black) - 1).T
            near &= ~black[y, x]
        return {site: spots[site] for site, keep in zip(spots, np.ravel(near), strict=True) if keep}

    def without_givens(field: Field) -> Field:
        free = {site: at for site, at in field.spots.items() if site not in field.layer.givens}
        return Field(replace(field.layer, givens={}), kept(free))

    cells = kept(surface.cells)
    return replace(
        template,
        drawing=replace(template.drawing, grid=canvas.box),
        fields=tuple(map(without_givens, template.fields)),
        surface=Surface(
            cells, kept(surface.links), kept(surface.borders), surface.clued & {*cells}
        ),
    )


def _with_layers(template: Template, rng: Random) -> Template:
    if rng.random() < _MEDLEYS:
        return replace(template, fields=())
    kinds = {field.layer.kind for field in template.fields}
    own = 0.25 if all(kind.written for kind in kinds) else 0.6
    if template.surface.borders and (kinds & {Kind.COLOUR, Kind.STICKER} or rng.random() > own):
        return replace(template, fields=any_fields(template.surface, rng))
    drawn = (f for f in template.fields if f.layer.kind not in (Kind.COLOUR, Kind.STICKER))
    return replace(template, fields=tuple(drawn))


def _scribbled(page: Page, template: Template, hands: Hands, rng: Random) -> Pen:
    writer = any_writer(int(rng.integers(1 << 30)))
    writer = replace(writer, borders_as="borders", glyphs=hands if rng.random() < 0.45 else {})
    if len(template.fields) > 1 and writer.shaded_as != "crosses":
        writer = replace(writer, shaded_as="shading")
    share = 1 if rng.random() < 0.85 or not template.fields else rng.uniform(-0.3, 0.9)
    if share == 1 and rng.random() < _ERASED:
        tidy = replace(writer, notes=(), second_tool=None)
        wrong = _filled(page, template, tidy, rng, rng.uniform(0.1, 0.3))[0]
        page = replace(
            page, image=spoiling.rubbed_out(page.image, in_grey(wrong.lift().image), rng)
        )
    pen, answer = _filled(page, template, writer, rng, 1, share)
    if template.fields:
        _afterthoughts(pen, template, answer, writer)
    return pen


def _filled(
    page: Page, template: Template, writer: Writer, rng: Random, density: float, share: float = 1
) -> tuple[Pen, Answer]:
    surface = template.surface
    if not template.fields:
        pen = Pen(page, template.drawing.bounds, writer, rng)
        rates = {cell: 0.35 if cell in surface.clued else 0.85 for cell in surface.cells}
        medley(pen, (surface.cells[it] for it in rates if rng.random() < density * rates[it]))
        return pen, {}
    answer = {
        name: {site: value for site, value in marks.items() if share > 0 and rng.random() < density}
        for name, marks in any_answer(template.fields, surface, rng).items()
    }
    return draw(page, template, answer, writer, rng, max(share, 0)), answer


def _afterthoughts(pen: Pen, template: Template, answer: Answer, writer: Writer) -> None:
    """What is too rare on whole sheets to be learnt from them."""
    rng, cells, box = pen.rng, template.surface.cells, template.drawing.grid
    kinds = {field.layer.kind for field in template.fields}
    ringing, odd = rng.random() < 0.15, rng.random() < 0.2
    for spot in cells.values():
        mark = pen.truth.in_cell(spot)
        if mark is CellMark.GLYPH and ringing and rng.random() < 0.3:
            sign_in(pen, spot, "ring", rng.uniform(0.72, 0.9), off=0.025)
            pen.truth.put(spot, CellMark.RINGED)
        elif mark is CellMark.GLYPH and odd and rng.random() < 0.06:
            sign_in(pen, spot, "cross", rng.uniform(0.5, 0.8))
        elif mark is CellMark.NOTHING and odd and Kind.STROKE not in kinds and rng.random() < 0.1:
            medley(pen, [spot])  # A mark of any kind may turn up among any others.
    if kinds == {Kind.SYMBOL} and template.surface.borders and rng.random() < 0.2:
        for r, c in (cell for marks in answer.values() for cell in marks):
            other = (r, c + 1) if rng.random() < 0.5 else (r + 1, c)
            if other in cells and rng.random() < 0.4:  # A tent is ringed with its tree.
                lasso(pen, [(r, c), other], cells)
    if Kind.STROKE not in kinds and rng.random() < 0.2:  # One step too many is a common slip.
        for on_grid, edges in enumerate((template.surface.links, template.surface.borders)):
            for ends in edges.values():
                if pen.truth.on_edge(ends) is EdgeMark.NOTHING and rng.random() < 0.02:
                    trace(pen, [ends], bool(on_grid))
    for _ in range(rng.integers(1, 5) * (rng.random() < 0.06)):
        strays.stray(pen, box)
    if rng.random() < 0.03:
        strays.cancel(pen, box)


def truth_of(pen: Pen, template: Template, canvas: Canvas) -> NDArray[np.int8]:
    truth = np.full((len(HEADS), 2 * canvas.rows + 1, 2 * canvas.columns + 1), UNASKED, np.int8)
    heads, surface = list(HEADS), template.surface

    def put(head: str | list[str], spots: list[tuple[XY, ...]], classes: list[int]) -> None:
        rows, columns = nodes(canvas, middles(spots))
        index = heads.index(head) if isinstance(head, str) else list(map(heads.index, head))
        if spots:
            truth[index, rows, columns] = classes

    cells = list(surface.cells.values())
    edges = [*surface.links.values(), *surface.borders.values()]
    slanting = False
    for field in template.fields:
        if field.layer.kind is Kind.STROKE:  # These pass over links, and look like slashes.
            ways = [STROKES[str(value)] for value in field.layer.values]
            centres = map(middle, field.spots.values())
            edges = [tuple((x + dx, y + dy) for dx, dy in way) for x, y in centres for way in ways]
            slanting = True
        elif field.layer.kind.on_edges:
            edges += field.spots.values()
            slanting |= any(way_of(ends) in ("falling", "rising") for ends in field.spots.values())
    put(list(map(way_of, edges)), edges, [ON_EDGES.index(pen.truth.on_edge(it)) for it in edges])
    if not slanting:
        put("cell", cells, [IN_CELLS.index(pen.truth.in_cell(it)) for it in cells])
    pressed = [(pen.pressed(at, 0.24), pen.pressed(at, 0.32)) for at in map(middle, cells)]
    put("inked", cells, [1 if a > GHOST else 0 if b < 0.05 else UNASKED for a, b in pressed])
    put("cancelled", cells, [int(crosses(pen.truth.cancels, middle(it), 0.4)) for it in cells])
    # The outermost nodes see too little, and take whatever lies beyond them.
    truth[:, [0, -1]] = truth[:, :, [0, -1]] = UNASKED
    return truth
