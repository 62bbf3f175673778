"""What the simulated pen has really drawn, for a network to learn from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from judge.puzzles.boards.drawing import XY
from judge.puzzles.pencil_marks import CellMark, EdgeMark
from scanner.simulation.glyphs import Path


def middle(points: Iterable[XY] | Path) -> XY:
    xs, ys = zip(*points, strict=True)
    return round(float(sum(xs)) / len(xs), 2), round(float(sum(ys)) / len(ys), 2)


def _key(ends: Iterable[XY] | Path) -> tuple[XY, ...]:
    return tuple(sorted((round(float(x), 2), round(float(y), 2)) for x, y in ends))


@dataclass
class Truth:
    _cells: dict[XY, CellMark] = field(default_factory=dict)
    _edges: dict[tuple[XY, ...], EdgeMark] = field(default_factory=dict)
    strays: list[Path] = field(default_factory=list)
    """Strokes that are no mark and no note."""
    cancels: list[Path] = field(default_factory=list)

    def put(self, cell: Iterable[XY], mark: CellMark) -> None:
        self._cells[middle(cell)] = mark

    def trace(self, ends: Iterable[XY] | Path, mark: EdgeMark = EdgeMark.SINGLE) -> None:
        self._edges[_key(ends)] = mark

    def in_cell(self, cell: Iterable[XY]) -> CellMark:
        centre = middle(cell)
        if centre not in self._cells and crosses([*self.strays, *self.cancels], centre, 0.3):
            return CellMark.OTHER
        return self._cells.get(centre, CellMark.NOTHING)

    def on_edge(self, ends: Iterable[XY]) -> EdgeMark:
        return self._edges.get(_key(ends), EdgeMark.NOTHING)


def crosses(paths: Iterable[Path], centre: XY, reach: float) -> bool:
    return any(np.abs(path - centre).max(axis=1).min() < reach for path in paths)
