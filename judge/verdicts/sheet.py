"""A reading beside its puzzle: what is on the paper, looked up by site."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.geometries.grid import cells_beside, sides_of
from judge.puzzles.pencil_marks import CellMark, EdgeMark, InCell, OnEdge
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Reading
from judge.verdicts.hand import in_one_hand

_BLANK = InCell({CellMark.NOTHING: 1.0}, 0)
_UNDRAWN = OnEdge({EdgeMark.NOTHING: 1.0})
_CANCELLED = 4  # Rows, and columns, that a slanting stroke must cross.


class Sheet:
    def __init__(self, puzzle: Puzzle, reading: Reading) -> None:
        self.puzzle, self.reading = puzzle, reading
        self.surface, self.seen = puzzle.surface, reading.seen
        self._in_cells = in_one_hand(self.seen.cells)
        self.layers = puzzle.answered_layers()
        self._cells = {layer.name: self._cells_of(layer) for layer in self.layers}

    def cell(self, cell: Any) -> InCell:
        return self._in_cells.get(cell, _BLANK)

    def link(self, link: Any) -> OnEdge:
        return self.seen.links.get(link, _UNDRAWN)

    def border(self, border: Any) -> OnEdge:
        return self.seen.borders.get(border, _UNDRAWN)

    def chance(self, cell: Any, marks: Iterable[CellMark]) -> float:
        chances = self.cell(cell).chances
        return sum(chances.get(mark, 0) for mark in marks)

    def likeliest(self, cell: Any) -> CellMark:
        chances = self.cell(cell).chances
        return max(chances, key=chances.__getitem__)

    def cells_of(self, layer: Layer) -> frozenset[Cell]:
        """The cells that the layer's marks lie in or between."""
        return self._cells[layer.name]

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset().union(*self._cells.values()).difference(self.surface.choices)

    def beside(self, layer: Layer) -> list[Layer]:
        """The other layers that share its cells."""
        own = self.cells_of(layer)
        return [it for it in self.layers if it is not layer and own & self.cells_of(it)]

    def kinds_beside(self, layer: Layer) -> set[Kind]:
        return {other.kind for other in self.beside(layer)}

    def links_in(self, layer: Layer) -> list[Edge]:
        cells = self.cells_of(layer)
        return [link for link in self.surface.links if cells.issuperset(link)]

    def borders_in(self, layer: Layer) -> dict[Edge, Edge]:
        """The borders between two of the layer's cells, each with those cells."""
        cells = self.cells_of(layer)
        parted = ((border, cells_beside(border)) for border in self.surface.borders)
        return {border: pair for border, pair in parted if cells.issuperset(pair)}

    @cached_property
    def crossed(self) -> Mapping[Cell, float]:
        """For each cell, the chance that a line comes into it."""
        found: dict[Cell, float] = {}
        for link, seen in self.seen.links.items():
            for cell in link:
                found[cell] = max(found.get(cell, 0), seen.drawn)
        return found

    def walled(self, cell: Cell) -> float:
        """The chance of a border on any side of it, seen or not."""
        return 1 - min(self.border(it).chances.get(EdgeMark.NOTHING, 0) for it in sides_of(cell))

    @cached_property
    def cancelled(self) -> bool:
        struck = [cell for cell in self.cells if self.cell(cell).cancelled > 0.5]
        return all(len({cell[axis] for cell in struck}) >= _CANCELLED for axis in (0, 1))

    def _cells_of(self, layer: Layer) -> frozenset[Cell]:
        sites: Any = layer.sites
        if layer.kind.on_edges:
            pairs = map(cells_beside, sites) if layer.kind is Kind.BORDER else sites
            sites = (cell for pair in pairs for cell in pair)
        return frozenset(cell for cell in sites if cell in self.surface.cells)
