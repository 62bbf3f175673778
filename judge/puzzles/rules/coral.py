"""Coral: a branching wall that never touches itself."""

from judge.puzzles.boards.layers import Layer
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.rules.connected import Connected, ReachesEdge
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.snakes import NoCornerTouch
from judge.puzzles.rules.where import Marked, Unmarked


def coral(shade: Layer, grid: Grid) -> list[Rule]:
    """The shading is connected, fills no 2x2 block and shuts no white cell in."""
    shaded = Marked(shade)
    return [
        Connected(shaded, grid.neighbours),
        NotAll(shaded, grid.blocks()).called("no-2x2", "a 2x2 block is shaded"),
        *encloses_nothing(shade, grid),
    ]


def encloses_nothing(shade: Layer, grid: Grid) -> list[Rule]:
    """For shading that is connected."""
    return [
        ReachesEdge(Unmarked(shade), grid),
        # This follows from the rest, but the solver is far quicker for being told.
        NoCornerTouch(Marked(shade), grid).called(ReachesEdge.name, "the shading touches itself"),
    ]
