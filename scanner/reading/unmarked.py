"""Reads a square grid with no corner marks, where the printing is someone else's.

Nothing says which puzzle this is or which way up it lies, so the clues are read as well.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import numpy as np

from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.sites import Edge
from judge.puzzles.pencil_marks import CELLS, EdgeMark, OnEdge, Seen
from judge.puzzles.reading import (
    Beside,
    Place,
    Reading,
    Scanned,
    Template,
    Unreadable,
)
from judge.refusal import Refusal
from scanner.pictures import Picture
from scanner.reading import faintness, quality
from scanner.reading.bare import BareGrid, Wanted, find_dots, find_grid, lattice
from scanner.reading.canvas import CELL, for_the_judge
from scanner.reading.foreign_print import MARGIN, grid_window, has_lines
from scanner.reading.ink import Ink
from scanner.reading.layers import read_layers
from scanner.reading.lifting import advice
from scanner.reading.page_view import PageView
from scanner.reading.streaks import Streak, find_streaks, hiding, without
from scanner.reading.surroundings import beside_theirs
from scanner.reading.turning import Turn, upright

_LEGIBLE = 0.8  # Of the clues.
_UNSURE = 0.6
_HEAVY_RULING = 0.5  # Lines this dark may hide pencil.
_RIM = 0.25  # Cells. Further from the grid lie their captions.
_USUAL_SIDE = 100.0  # Of a grid, in millimetres.


def read_unmarked(picture: Picture, template: Template) -> Scanned:
    try:
        turn = find_puzzle(picture, template)
    except Refusal as refusal:
        return Unreadable(refusal.cause)
    if not turn.agrees:
        return Unreadable(quality.OTHER_CLUES)
    soft = quality.is_soft(picture)
    if soft and turn.agreement < _LEGIBLE:
        return Unreadable(quality.BLURRED)
    grey = turn.on_canvas(turn.grid.straightened(CELL, MARGIN))
    if streaks := [it for it in find_streaks(picture) if _runs_on_past(it, turn.grid)]:
        turn = Turn(replace(turn.grid, picture=without(picture, streaks)), template)
    ink = Ink(turn.canvas, turn.seen, turn.printed.ink).within(template.drawing.grid.grown(_RIM))
    if (hidden := hiding(streaks, picture, ink, lattice.pitch(turn.grid.points))) is not None:
        ink = ink.blinded(
            turn.on_canvas(replace(turn.grid, picture=hidden).straightened(CELL, MARGIN))
        )
    inner = turn.printed.lines[grid_window(turn.canvas, template.drawing)][CELL:-CELL, CELL:-CELL]
    turn.ask_tesseract()
    found, seen, pale, _ = read_layers(ink, template, turn.givens | turn.writing)
    faint = quality.is_bilevel(picture) and (
        faintness.is_barely_there(ink, 0, False) or ink.broken_up
    )
    return Reading(
        found,
        None,
        for_the_judge(grey, turn.canvas, template.drawing),
        faint or soft or pale or faintness.is_black_and_white(picture),
        _beside(turn.grid, template),
        advice(picture, streaks),
        _unsure_borders(seen, heavily_ruled=np.median(inner.max(axis=0)) > _HEAVY_RULING),
        _other_clues(turn),
    )


def find_puzzle(picture: Picture, template: Template) -> Turn:
    """The grid that has this puzzle's clues, or else the one that the picture is meant to show."""
    found: list[Turn] = []

    def has_the_clues(grid: BareGrid) -> bool:
        turn = upright(grid, template)
        if turn.agrees and turn.agreed:
            found.append(turn)
        return bool(found)

    grid = _find(picture, template, has_the_clues)
    return found[0] if found else upright(grid, template)


def _find(picture: Picture, template: Template, wanted: Wanted) -> BareGrid:
    assert template.square
    rows, columns = template.square
    if has_lines(template.drawing):
        return find_grid(picture, rows, columns, wanted)
    try:
        return find_dots(picture, rows, columns, wanted)
    except Refusal:
        with suppress(Refusal):  # Some publishers rule the grids that we print as dots.
            return find_grid(picture, rows, columns, wanted)
        raise


def _runs_on_past(streak: Streak, grid: BareGrid) -> bool:
    """In a picture that the grid fills, its own lines run from edge to edge too."""
    along = grid.points[..., int(not streak.sideways)] / len(streak.rows)
    return bool(along.min() > 0.06 and along.max() < 0.94)


def _beside(grid: BareGrid, template: Template) -> Beside:
    rows, columns = lattice.size(grid.points)
    cell = _USUAL_SIDE / max(rows, columns)
    view = lattice.plane(lattice.flat(rows, columns) * cell, grid.points)
    if view is None:
        return Beside.NOTHING
    puzzle = Box(*(side * cell for side in template.drawing.bounds))
    page = PageView.of(grid.picture, view, puzzle.grown(_USUAL_SIDE))
    return beside_theirs(page, page.box, puzzle, template.drawing.grid)


def _unsure_borders(seen: Seen, heavily_ruled: bool) -> Seen:
    """Heavy printed lines may hide a border, and one that runs right across may be printed."""
    lines: dict[tuple[bool, int], list[Edge]] = defaultdict(list)
    for border in seen.borders:
        (row, column), (end_row, _) = border
        lines[row == end_row, row if row == end_row else column].append(border)
    borders = dict(seen.borders)
    for line in lines.values():
        if heavily_ruled or all(borders[border].drawn > 0.5 for border in line):
            for border in line:
                chances = {mark: p * _UNSURE for mark, p in borders[border].chances.items()}
                borders[border] = OnEdge(chances | {EdgeMark.HIDDEN: 1 - sum(chances.values())})
    return replace(seen, borders=borders)


def _other_clues(turn: Turn) -> tuple[Place, ...]:
    """The cells whose clues seem to differ. Givens are checked with the answer."""
    given = {place.site for place in turn.givens}
    differing = (cell for cell, chance in turn.agreed.items() if chance < 0.5)
    return tuple(Place(CELLS, cell) for cell in differing if cell not in given)
