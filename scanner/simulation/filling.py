"""Putting an answer on a printed page."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import Answer, Kind
from judge.puzzles.boards.sites import Value
from judge.puzzles.pencil_marks import CellMark
from judge.puzzles.reading import Template
from scanner.simulation import strays
from scanner.simulation.colours import colour_in
from scanner.simulation.lines import rims, trace, trace_cells, trace_doubled
from scanner.simulation.notations import Shown, express
from scanner.simulation.notes import Notes, lone_sign
from scanner.simulation.page import Page, Random
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade_all, shade_half
from scanner.simulation.signs import ASKED, lasso, ring_round, sign_in
from scanner.simulation.truth import middle
from scanner.simulation.writer import Writer
from scanner.simulation.writing import overwrite, write_in

LOOKS_LIKE: dict[Value, CellMark] = {0: CellMark.RING, "O": CellMark.RING, "X": CellMark.CROSS}
_OVERWRITTEN = 0.02


def fill(
    page: Page, template: Template, answer: Answer, writer: Writer, seed: int, share: float = 1
) -> Page:
    """A copy of the page with the answer drawn on it, or the `share` of it that was done first."""
    rng = np.random.default_rng([seed, 2])
    page = draw(page, template, answer, writer, rng, share).lift()
    if "margin" in writer.notes:
        page = strays.work_in_margin(page, template.drawing.bounds, writer, rng)
    return page


def draw(
    page: Page, template: Template, answer: Answer, writer: Writer, rng: Random, share: float = 1
) -> Pen:
    """The pen, still on the paper and knowing what it drew. Givens are printed already."""
    bounds = template.drawing.bounds
    everything = list(express(writer, template, answer))
    reached = _progress(template, everything, share, rng)
    drawn = []
    for shown in everything:
        if shown.field.layer.kind in (Kind.COLOUR, Kind.STICKER):
            marks = {s: v for s, v in shown.marks.items() if reached(middle(shown.field.spots[s]))}
            page = colour_in(page, bounds, shown.field, marks, writer, rng)
        else:
            drawn.append(shown)
    pen = Pen(page, bounds, writer, rng)
    parts = [it for it in drawn if not it.marks.keys() & template.surface.choices.keys()]
    notes = [
        Notes(pen, template, shown, [it for it in parts if it is not shown], reached)
        for shown in parts
    ]
    for note in notes:
        note.erase()
    for note in notes:
        note.annotate()
    for shown in drawn:
        _put(pen, template, shown, reached, lines=len(parts) == 1)
    if "flicks" in writer.notes:
        strays.flicks(pen, template.drawing.grid)
    return pen


def reach(
    template: Template, answer: Answer, writer: Writer, seed: int, share: float
) -> Callable[[XY], bool]:
    """Which places `fill` gets to, given the same."""
    rng = np.random.default_rng([seed, 2])
    return _progress(template, list(express(writer, template, answer)), share, rng)


def _progress(
    template: Template, everything: list[Shown], share: float, rng: Random
) -> Callable[[XY], bool]:
    """Solving spreads out from one place."""
    if share >= 1:
        return lambda _: True
    grid = template.drawing.grid
    start = rng.uniform((grid.left, grid.top), (grid.right, grid.bottom)).tolist()
    places = [
        spot
        for it in everything
        for spot in (
            *(it.field.spots[site] for site in it.marks if site not in it.field.layer.givens),
            *(template.surface.cells[area[0]] for area in it.lassos),
        )
    ]
    far = sorted(math.dist(middle(spot), start) for spot in places)
    radius = far[int(len(far) * share)] if far else 0
    return lambda at: math.dist(at, start) < radius


def _put(
    pen: Pen, template: Template, shown: Shown, reached: Callable[[XY], bool], lines: bool
) -> None:
    writer, layer, surface = pen.writer, shown.field.layer, template.surface
    spots = {
        site: shown.field.spots[site]
        for site in sorted(shown.marks)
        if site not in layer.givens and reached(middle(shown.field.spots[site]))
    }
    for area in shown.lassos:
        if reached(middle(surface.cells[area[0]])):
            lasso(pen, area, surface.cells)
    if layer.kind is Kind.STROKE:
        trace_cells(pen, {spot: str(shown.marks[site]) for site, spot in spots.items()})
    elif layer.kind is Kind.LINE and 2 in layer.values:
        trace_doubled(pen, {at: shown.marks[s] == 2 for s, at in spots.items()}, template.drawing)
    elif layer.kind.on_edges:
        ends = (end for spot in spots.values() for end in spot)
        clues = rims(template.drawing, ends) if writer.stops_short else None
        trace(pen, spots.values(), layer.kind is Kind.BORDER, clues=clues)
    elif layer.kind is Kind.SHADE and not shown.sign:
        shade_all(pen, spots, lines and layer.name != "inside")
    else:
        for site, spot in spots.items():
            if grid := surface.choices.get(site):
                if writer.choice == "round-the-grid":
                    ring_round(pen, np.reshape(grid, (2, 2)))
                else:
                    sign_in(pen, spot, writer.choice, 0.65)
            else:
                _mark_cell(pen, shown, spot, shown.marks[site], site in surface.clued)


def _mark_cell(pen: Pen, shown: Shown, spot: tuple[XY, ...], value: Value, clued: bool) -> None:
    writer, layer = pen.writer, shown.field.layer
    size = min(writer.size * writer.sign_size, 0.85)
    if shown.sign:
        round_clue = clued and shown.sign == "ring"
        sign_in(pen, spot, shown.sign, 0.76 if round_clue else max(size, 0.3))
    elif layer.kind is Kind.HALF:
        shade_half(pen, spot, str(value))
    elif layer.kind is Kind.SYMBOL and len(layer.values) == 1:
        sign_in(pen, spot, lone_sign(writer, layer), size)
    elif layer.kind is Kind.SYMBOL:
        shaded = value == "blob" and writer.sign == "shading"
        sign = "shading" if shaded else ASKED.get(str(value), str(value))
        sign_in(pen, spot, sign, max(size, 0.36))
    else:
        if str(value) in writer.fresh:
            pen.writer = replace(writer, glyphs={str(value): [next(writer.fresh[str(value)])]})
        if "overwritten" in writer.notes and pen.rng.random() < _OVERWRITTEN:
            overwrite(pen, spot, layer.values[pen.rng.integers(len(layer.values))], value)
        else:
            write_in(pen, spot, value)
        pen.writer = writer
        pen.truth.put(spot, LOOKS_LIKE.get(value, CellMark.GLYPH))
