"""What solvers leave on a sheet besides the answer. No note changes what the sheet means."""

from collections.abc import Collection

import numpy as np

from judge.boards.drawing import XY
from judge.boards.layers import Kind, Layer, Marks
from judge.boards.sites import Value
from judge.reading import Field, Template
from scanner.sheets.clues import clues_at
from scanner.simulation.lines import trace, trace_cells
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade, shade_half
from scanner.simulation.writing import room, write, write_in

_EMPTY_SIGNS = {"dots": "dot", "crosses": "cross", "circles": "circle"}
_RARE = 0.2  # Corrections are this much rarer than other notes.


def erase(pen: Pen, field: Field) -> None:
    """Leave the ghosts of marks that were rubbed out. The answer goes on top."""
    if "erasures" not in pen.writer.notes:
        return
    layer = field.layer
    for site, spot in field.spots.items():
        if site in layer.givens or pen.rng.random() >= pen.writer.note_rate * _RARE:
            continue
        ghost = pen.rng.uniform(0.08, 0.2)
        if layer.kind.on_edges:
            trace(pen, [spot], layer.kind is Kind.BORDER, ghost)
        elif layer.kind is Kind.STROKE:
            trace_cells(pen, {spot: str(_any_value(pen, layer))}, ghost)
        elif layer.kind is Kind.SHADE:
            shade(pen, spot, ghost)
        elif layer.kind is Kind.HALF:
            shade_half(pen, spot, str(_any_value(pen, layer)), ghost)
        else:
            pen.patch(pen.shaken((np.array(spot) + np.array(room(spot)[0])) / 2, 0.08, 1), 0.04)
            write_in(pen, spot, _any_value(pen, layer), ghost)


def annotate(
    pen: Pen, field: Field, marks: Marks, template: Template, taken: Collection[tuple[XY, ...]]
) -> None:
    """`taken` are the cells that have a mark in any layer."""
    writer, layer, rng = pen.writer, field.layer, pen.rng
    signs = [sign for note, sign in _EMPTY_SIGNS.items() if note in writer.notes]
    if layer.kind is Kind.SYMBOL:
        signs = [sign for sign in signs if sign != "circle" and sign not in layer.values]
    elif not layer.kind.on_edges and any(f.layer.kind is Kind.LINE for f in template.fields):
        signs = [sign for sign in signs if sign == "dot"]  # Anything more is in the line's way.
    # Two diagonals share their middle, and a note there would strike out the one that is drawn.
    drawn = {room(field.spots[site])[0] for site in marks}
    for site, spot in field.spots.items():
        if site in layer.givens or rng.random() >= writer.note_rate:
            continue
        if layer.kind.written and (layer.kind is not Kind.SYMBOL or spot in taken or not signs):
            if "crossed-out" in writer.notes and site in marks and rng.random() < _RARE:
                _cross_out(pen, spot, _any_value(pen, layer))
            elif "pencil-marks" in writer.notes:
                _pencil_marks(pen, spot, layer)
        elif signs and room(spot)[0] not in drawn and spot not in taken:
            sign = signs[rng.integers(len(signs))]
            x, y = np.mean(spot, axis=0) + rng.normal(0, 0.03, 2)
            size = rng.uniform(0.16, 0.24) if layer.kind.on_edges else rng.uniform(0.2, 0.34)
            if (
                sign == "circle"
                and layer.kind is Kind.SHADE
                and any(clues_at(template.drawing, [room(spot)[0]]))
            ):
                size = rng.uniform(0.68, 0.88) / writer.note_size  # It goes round the clue.
            write(pen, (x, y), 0.3 if sign == "dot" else size * writer.note_size, sign, 0.9)


def _pencil_marks(pen: Pen, outline: tuple[XY, ...], layer: Layer) -> None:
    (x, y), size = room(outline)
    for dx, dy in ((-1, -1), (1, -1), (-1, 1))[: pen.rng.integers(1, 4)]:
        corner = x + dx * 0.35 * size, y + dy * 0.33 * size
        write(pen, corner, 0.19 * size, _any_value(pen, layer), 0.75)


def _cross_out(pen: Pen, outline: tuple[XY, ...], value: Value) -> None:
    (x, y), size = room(outline)
    centre = x - 0.3 * size, y - 0.22 * size
    write(pen, centre, 0.36 * size, value)
    zigzag = np.array([((-1) ** i * 0.13, i * 0.055 - 0.17) for i in range(7)])
    pen.stroke((zigzag + pen.rng.normal(0, 0.02, zigzag.shape)) * size + centre)


def _any_value(pen: Pen, layer: Layer) -> Value:
    return layer.values[pen.rng.integers(len(layer.values))]
