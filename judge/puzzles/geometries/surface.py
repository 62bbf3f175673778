"""Every cell, link and border of a board, for the scanner to look at."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from judge.puzzles.boards.drawing import Box, Circle, Drawing, Shape, Text, box_around
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.geometry import Geometry
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.pencil_marks import Surface

_MIDDLE = 0.36  # How far from a cell's centre its clue may be.


def surface_of(
    geometry: Geometry, layers: Iterable[Layer], drawing: Drawing, choices: Mapping[Cell, Box]
) -> Surface:
    cells: dict[Any, None] = dict.fromkeys(geometry.cells)
    links: dict[Any, None] = {}
    borders: dict[Any, None] = {}
    if isinstance(geometry, Grid):
        links = dict.fromkeys(geometry.inner_borders.values())
        borders = dict.fromkeys(geometry.inner_borders)
    for layer in layers:
        plane = {Kind.LINE: links, Kind.BORDER: borders}.get(layer.kind, cells)
        plane.update(dict.fromkeys(layer.sites))
    clues: dict[tuple[int, int], list[tuple[float, float]]] = {}
    for x, y in filter(None, map(_middle_of_clue, drawing.shapes)):
        clues.setdefault((math.floor(x), math.floor(y)), []).append((x, y))

    def clued(cell: Cell) -> bool:
        x, y = geometry.centre(cell)
        near = clues.get((math.floor(x), math.floor(y)), ())
        return any(math.dist(at, (x, y)) < _MIDDLE for at in near)

    return Surface(
        {cell: geometry.outline(cell) for cell in cells},
        {link: geometry.spot(Kind.LINE, link) for link in links},
        {border: geometry.spot(Kind.BORDER, border) for border in borders},
        frozenset(filter(clued, geometry.cells)),
        choices,
    )


def _middle_of_clue(shape: Shape) -> tuple[float, float] | None:
    if isinstance(shape, Text):
        return shape.at
    if isinstance(shape, Circle):
        return shape.centre
    box = box_around(shape.points)
    return box.centre if max(box.width, box.height) < 0.95 else None
