"""What is physically on a sheet, before anyone says what it means."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from judge.puzzles.boards.drawing import XY, Box
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Cell, Edge

CELLS, LINKS, BORDERS = "cell", "line", "border"
"""What a doubt's layer is called, where the puzzle has no layer of that kind."""


class CellMark(StrEnum):
    NOTHING = "nothing"  # A line may still pass through: that is a mark on the cell's links.
    DOT = "dot"
    BLOB = "blob"  # A solid disc, larger than a dot.
    FILL = "fill"  # Shading of any kind, from two thin strokes to solid black.
    CROSS = "cross"
    PLUS = "plus"
    RING = "ring"
    SLASH = "slash"
    DASH = "dash"
    TICK = "tick"
    SIGN = "sign"  # A star, a triangle or some other figure.
    GLYPH = "glyph"  # A number or letter.
    RINGED = "ringed"  # A glyph in a ring.
    NOTES = "notes"  # Small candidates alone.
    NW = "nw"  # The four shaded halves, as in `layers.HALVES`.
    NE = "ne"
    SW = "sw"
    SE = "se"
    OTHER = "other"  # Ink that has no name.


class EdgeMark(StrEnum):
    NOTHING = "nothing"  # Or a small note, such as a cross.
    SINGLE = "single"
    DOUBLE = "double"
    STRUCK = "struck"  # Drawn, then scribbled out.
    HIDDEN = "hidden"  # The picture cannot show it, as under a black streak.


DRAWN_SIGNS = {
    "circle": (CellMark.RING,),
    "white": (CellMark.RING,),
    "blob": (CellMark.BLOB, CellMark.FILL),
    "black": (CellMark.BLOB, CellMark.FILL),
    "cross": (CellMark.CROSS,),
    "plus": (CellMark.PLUS,),
    "minus": (CellMark.DASH,),
}
"""The symbols that are told apart as marks. Others, such as arrows, are read as handwriting."""


def is_drawn(layer: Layer) -> bool:
    """Whether the layer is got from marks by a notation. If not, the scanner reads its values."""
    if layer.kind is Kind.SYMBOL:
        return len(layer.values) == 1 or all(value in DRAWN_SIGNS for value in layer.values)
    return layer.kind.on_edges or layer.kind in (Kind.SHADE, Kind.HALF)


class InCell(NamedTuple):
    chances: Mapping[CellMark, float]
    inked: float
    """The chance of any ink near its middle, whether or not that has a name."""
    cancelled: float = 0
    """The chance that a long stroke across the grid passes through it."""
    weight: float = 0
    """How much darker the solver has made it, from 0 to 1."""
    smudged: bool = False
    """Whether anything in it or on its sides is darker than paper, though it be only an erasure."""


class OnEdge(NamedTuple):
    chances: Mapping[EdgeMark, float]

    @property
    def drawn(self) -> float:
        return self.chances.get(EdgeMark.SINGLE, 0) + self.chances.get(EdgeMark.DOUBLE, 0)


@dataclass(frozen=True)
class Surface:
    """Everywhere that a solver could put a mark, whichever layers the puzzle has."""

    cells: Mapping[Cell, tuple[XY, ...]] = field(default_factory=dict)
    links: Mapping[Edge, tuple[XY, ...]] = field(default_factory=dict)
    borders: Mapping[Edge, tuple[XY, ...]] = field(default_factory=dict)
    clued: frozenset[Cell] = frozenset()
    """The cells with something printed in their middle."""
    choices: Mapping[Cell, Box] = field(default_factory=dict)
    """Boxes that choose one of several grids, each with its grid."""


@dataclass(frozen=True)
class Seen:
    """The marks on a surface, each with calibrated chances. Negligible ones are left out."""

    cells: Mapping[Cell, InCell] = field(default_factory=dict)
    links: Mapping[Edge, OnEdge] = field(default_factory=dict)
    borders: Mapping[Edge, OnEdge] = field(default_factory=dict)
    rings: Mapping[Cell, float] = field(default_factory=dict)
    """For each of the surface's choices, the chance of a ring round its grid."""
