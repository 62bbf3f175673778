"""Which notations are tried on a sheet. They go by kind of layer, so every genre has them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import Any

from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.pencil_marks import CellMark, is_drawn
from judge.puzzles.reading import Candidate, Place, Read, mixed, ranked
from judge.verdicts import on_edges
from judge.verdicts.in_cells import Cells
from judge.verdicts.notation import Notation
from judge.verdicts.sheet import Sheet

_MOST = 48
_UNMARKED: Read = (Candidate(None, 1.0),)


def combinations(sheet: Sheet) -> Iterator[dict[str, Notation]]:
    """A notation for each layer, in every way that reads differently. The usual way is first."""
    options = [_distinct(sheet, layer) for layer in sheet.layers]
    for chosen in islice(product(*options), _MOST):
        by_layer = {layer.name: it for layer, it in zip(sheet.layers, chosen, strict=True)}
        yield {name: _struck_out(it, chosen) for name, it in by_layer.items()}


def _distinct(sheet: Sheet, layer: Layer) -> list[Notation]:
    """Of those that stand for the same marks, the one that is surest of them."""
    found: dict[object, Notation] = {}
    for notation in _of_layer(sheet, layer):
        marks = notation.likeliest()
        decoded = notation.decode(marks)
        key = notation.shown.name, frozenset(marks.items()), frozenset(decoded or ())
        if key not in found:
            found[key] = notation
        elif _doubt(notation) < _doubt(found[key]):
            found[key] = replace(notation, name=found[key].name)
    return list(found.values())


def _doubt(notation: Notation) -> float:
    return sum(1 - read[0].confidence for read in notation.reads.values())


def _of_layer(sheet: Sheet, layer: Layer) -> Iterator[Notation]:
    others, candidates = sheet.beside(layer), sheet.reading.candidates
    kinds = {other.kind for other in others}
    if layer.kind.on_edges:
        yield on_edges.as_drawn(sheet, layer)
        if layer.kind is Kind.BORDER and not layer.notation and Kind.LINE not in kinds:
            yield from on_edges.joining_lines(sheet, layer)
            yield from () if others else on_edges.edge_of_shading(sheet, layer)
        return
    cells = Cells(sheet, layer, others)
    if sheet.surface.choices.keys() & cells.sites:
        yield Notation("", layer, {box: _chosen(sheet, layer, box) for box in cells.sites})
    elif not is_drawn(layer):
        reads = {cell: candidates.get(Place(layer.name, cell), _UNMARKED) for cell in cells.sites}
        if layer.kind.written:
            reads = {cell: mixed(read, None, cells.emptied(cell)) for cell, read in reads.items()}
        yield Notation("", layer, reads)
    elif layer.kind is Kind.SHADE:
        yield from cells.marked()
        if not layer.notation and all(other.notation for other in others):
            yield from cells.white_only()
            yield from () if Kind.BORDER in kinds else on_edges.outlines(sheet, layer)
    elif len(layer.values) == 1 and layer.kind is Kind.SYMBOL:
        yield from cells.lone_symbol()
    else:
        yield from cells.signs()


def _chosen(sheet: Sheet, layer: Layer, box: Any) -> Read:
    """A grid is chosen by any mark in its box, or by a ring round it."""
    unchosen = sheet.chance(box, [CellMark.NOTHING]) * (1 - sheet.seen.rings.get(box, 0))
    return ranked([(None, unchosen), (layer.values[0], 1 - unchosen)])


def _struck_out(notation: Notation, chosen: tuple[Notation, ...]) -> Notation:
    """Writing under shading counts for nothing."""
    shadings = [it.reads for it in chosen if it.shown.kind is Kind.SHADE]
    if not shadings or is_drawn(notation.shown) or not notation.shown.kind.written:
        return notation
    reads = dict(notation.reads)
    for shading in shadings:
        for cell in reads.keys() & shading.keys():
            reads[cell] = mixed(reads[cell], None, dict(shading[cell]).get(1, 0))
    return replace(notation, reads=reads)
