"""Putting an answer on a printed page."""

import numpy as np

from judge.boards.layers import Answer, Kind
from judge.reading import Template
from scanner.simulation.colours import colour_in
from scanner.simulation.lines import trace, trace_cells, trace_doubled
from scanner.simulation.notes import annotate, erase
from scanner.simulation.page import Page
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade, shade_half
from scanner.simulation.writer import Writer
from scanner.simulation.writing import write_in


def fill(page: Page, template: Template, answer: Answer, writer: Writer, seed: int) -> Page:
    """A copy of the page with the answer drawn on it. Givens are printed already."""
    bounds, rng = template.drawing.bounds, np.random.default_rng([seed, 2])
    used = []
    for field in template.fields:
        marks = answer.get(field.layer.name, {})
        if field.layer.kind in (Kind.COLOUR, Kind.STICKER):
            page = colour_in(page, bounds, field, marks, writer, rng)
        elif marks or not field.layer.notation:
            used.append(field)
    pen = Pen(page, bounds, writer, rng)
    for field in used:
        erase(pen, field)
    taken = {
        field.spots[site]
        for field in template.fields
        for site in answer.get(field.layer.name, {})
        if not field.layer.kind.on_edges
    }
    for field in used:
        layer = field.layer
        marks = answer.get(layer.name, {})
        drawn = [site for site in sorted(marks) if site not in layer.givens]
        annotate(pen, field, marks, template, taken)
        if layer.kind is Kind.STROKE:
            trace_cells(pen, {field.spots[site]: str(marks[site]) for site in drawn})
            continue
        if layer.kind is Kind.LINE and 2 in layer.values:
            trace_doubled(pen, {field.spots[s]: marks[s] == 2 for s in drawn}, template.drawing)
            continue
        if layer.kind.on_edges:
            trace(pen, [field.spots[site] for site in drawn], layer.kind is Kind.BORDER)
            continue
        for site in drawn:
            if layer.kind is Kind.SHADE:
                shade(pen, field.spots[site])
            elif layer.kind is Kind.HALF:
                shade_half(pen, field.spots[site], str(marks[site]))
            else:
                write_in(pen, field.spots[site], marks[site])
    return pen.lift()
