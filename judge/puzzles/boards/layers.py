"""Layers: the kinds of mark that a solver makes, and where each may go."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

from judge.puzzles.boards.sites import Site, Value

Marks: TypeAlias = dict[Any, Any]
"""One layer's value at each marked site. The layer says what kind of site and value."""

Answer: TypeAlias = dict[str, Marks]
"""Marks by the name of their layer. Empty sites are left out."""


STROKES = {
    "across": ((-0.5, 0.0), (0.5, 0.0)),
    "down": ((0.0, -0.5), (0.0, 0.5)),
    "falling": ((-0.5, -0.5), (0.5, 0.5)),
    "rising": ((-0.5, 0.5), (0.5, -0.5)),
}
"""The ends of each stroke, from the centre of its cell."""


HALVES = {
    "nw": ((-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5)),
    "ne": ((0.5, -0.5), (0.5, 0.5), (-0.5, -0.5)),
    "sw": ((-0.5, 0.5), (-0.5, -0.5), (0.5, 0.5)),
    "se": ((0.5, 0.5), (-0.5, 0.5), (0.5, -0.5)),
}
"""The corners of each triangle, from the centre of its cell. It is named by its right angle."""

PENS = {"red": "#d62828", "green": "#1b8a3a", "blue": "#1d4ed8", "black": "#000000"}


class Kind(StrEnum):
    NUMBER = "number"  # A whole number from 0 to 99 in a cell.
    LETTER = "letter"  # A capital in a cell.
    SYMBOL = "symbol"  # A named sign in a cell, such as "circle" or "cross".
    SHADE = "shade"  # A filled cell.
    COLOUR = "colour"  # A cell marked in any way with one of the PENS.
    STICKER = "sticker"  # A cell under a sticker of any colour but white.
    HALF = "half"  # A filled half of a cell: one of HALVES.
    STROKE = "stroke"  # A straight line right across a cell: one of STROKES.
    LINE = "line"  # A line between the centres of two cells.
    BORDER = "border"  # A line along the grid between two points.

    @property
    def on_edges(self) -> bool:
        return self in (Kind.LINE, Kind.BORDER)

    @property
    def written(self) -> bool:
        return self in (Kind.NUMBER, Kind.LETTER, Kind.SYMBOL)


@dataclass(frozen=True)
class Layer:
    name: str
    """Also the layer's key in puzzle files and its predicate in solver programs."""
    kind: Kind
    sites: tuple[Site, ...]
    """Every site of the layer, given ones included."""
    values: tuple[Value, ...] = (1,)
    """What a site may hold. Shading, lines and borders hold 1."""
    givens: Mapping[Any, Value] = field(default_factory=dict)
    """Marks that are printed as clues. They are part of every answer."""
    full: bool = False
    """Whether a finished answer has a value at every site."""
    notation: bool = False
    """Whether this is only another way to show the answer, which the solver leaves empty."""

    @property
    def at_points(self) -> bool:
        """Whether its sites are numbered by grid points rather than by cells."""
        return self.kind is Kind.BORDER

    @property
    def plain(self) -> bool:
        """Whether a site is simply marked or not."""
        return self.values == (1,) and not self.kind.written


def shading(cells: Iterable[Site], *, notation: bool = False) -> Layer:
    return Layer("shade", Kind.SHADE, tuple(cells), notation=notation)


def lines(links: Iterable[Site], *, notation: bool = False) -> Layer:
    return Layer("line", Kind.LINE, tuple(links), notation=notation)


def borders(edges: Iterable[Site], *, notation: bool = False) -> Layer:
    return Layer("border", Kind.BORDER, tuple(edges), notation=notation)


def one_symbol(cells: Iterable[Site], symbol: str) -> Layer:
    """One sign in some cells. On paper it may be drawn as any bold shape."""
    return writing(Kind.SYMBOL, cells, (symbol,), full=False)


def writing(
    kind: Kind,
    cells: Iterable[Site],
    values: Iterable[Value],
    givens: Mapping[Any, Value] | None = None,
    *,
    full: bool = True,
    notation: bool = False,
) -> Layer:
    """Numbers, letters, symbols or strokes in cells, in a layer named after their kind."""
    return Layer(kind.value, kind, tuple(cells), tuple(values), givens or {}, full, notation)
