"""Readings that are made up, as a scanner that is sure of everything would give them."""

from judge.puzzles.boards.layers import Kind
from judge.puzzles.pencil_marks import CellMark, EdgeMark, InCell, OnEdge, Seen, is_drawn
from judge.puzzles.reading import Candidate, Place, Reading


def reading_of(puzzle, answer):
    candidates, cells, edges = {}, {}, {Kind.LINE: {}, Kind.BORDER: {}}
    for name, layer in puzzle.layers.items():
        for site in (it for it in layer.sites if it not in layer.givens):
            value = answer.get(name, {}).get(site)
            if not is_drawn(layer):
                candidates[Place(name, site)] = (Candidate(value, 0.999),)
                cells |= {site: InCell({CellMark.GLYPH: 1.0}, inked=1)} if value else {}
            elif value and layer.kind.on_edges:
                edges[layer.kind][site] = OnEdge({EdgeMark.SINGLE: 1.0})
            elif value:
                cells[site] = InCell({CellMark.FILL: 1.0}, inked=1, weight=0.5)
    return Reading(candidates, seen=Seen(cells, edges[Kind.LINE], edges[Kind.BORDER]))
