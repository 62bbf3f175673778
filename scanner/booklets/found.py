"""What is found in a booklet and its solutions when no puzzle file says what to look for.

Pages count from 0, and boxes are in millimetres from the top left of a page as a viewer shows it.
Sites are those of `judge.puzzles.geometries.grid.Grid`.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from judge.engine.messages import Model
from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Cell, Edge, Site, Value
from judge.puzzles.geometries.grid import Ruling

Progress: TypeAlias = Callable[[int, int], None]
"""Is told how many steps are done, and how many there are."""


class FoundGrid(Model):
    """Square cells. Grids that overlap on one lattice, as a Samurai's do, are one grid."""

    box: Box
    """Of the cells, without outside clues."""
    rows: int
    columns: int
    ruling: Ruling = "solid"
    absent: frozenset[Cell] = frozenset()
    """Within the box, but outside an irregular outline."""
    closed: frozenset[Cell] = frozenset()
    """Printed black, so that nothing can be marked there."""
    texts: tuple[tuple[Cell, str], ...] = ()
    """Clues in type so large that they leave no room to write. "?" for one that was not read."""
    walls: frozenset[Edge] = frozenset()
    """Inner borders that are printed bold."""


class FoundPuzzle(Model):
    page: int
    area: Box
    """The grid with its outside clues, or else whatever is to be marked by eye."""
    grid: FoundGrid | None = None
    """None for a figure that is not understood as a square grid."""
    number: str = ""
    title: str = ""
    points: int | None = None
    example: bool = False
    """Whether it is a worked example, or the solution of one."""
    doubts: tuple[str, ...] = ()
    """What a person should check, in plain words."""


class Need(StrEnum):
    REQUIRED = "required"
    OPTIONAL = "optional"  # Decoration, which a solver may draw or leave out.
    ALTERNATIVE = "alternative"  # Any one of these layers will do.


class KeyLayer(Model):
    kind: Kind
    marks: tuple[tuple[Site, Value], ...]
    need: Need = Need.REQUIRED


class FoundKey(Model):
    """What a solution adds to its puzzle."""

    page: int
    """Of the solutions."""
    area: Box
    layers: tuple[KeyLayer, ...] = ()
    """Empty if the solution was paired but not read. Its picture can still be shown."""
    unsure: tuple[Site, ...] = ()
    doubts: tuple[str, ...] = ()
    """With none of these and nothing unsure, the key is offered as sure."""
