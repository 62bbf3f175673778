"""Reads a square grid with no corner marks, where the printing is someone else's.

Nothing says which puzzle this is or which way up it lies, so the clues are read as well.
"""

import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import numpy as np

from judge.boards.drawing import Box, box_around
from judge.boards.layers import Kind
from judge.boards.sites import Cell
from judge.reading import (
    UNCLEAR,
    Beside,
    Candidate,
    Field,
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
from scanner.reading.layers import Candidates, read_layers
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
    found = _read(turn, ink, heavily_ruled=np.median(inner.max(axis=0)) > _HEAVY_RULING)
    faint = quality.is_bilevel(picture) and (
        faintness.is_barely_there(ink, 0, False) or ink.broken_up
    )
    return Reading(
        found,
        None,
        for_the_judge(grey, turn.canvas, template.drawing),
        faint or soft,
        _beside(turn.grid, template),
        quality.CLEAN_THE_GLASS if any(streak.on_glass for streak in streaks) else "",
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


def _read(turn: Turn, ink: Ink, heavily_ruled: bool) -> Candidates:
    turn.ask_tesseract()
    template, found = turn.template, turn.givens | turn.writing
    drawn = tuple(field for field in template.fields if not field.layer.kind.written)
    if drawn:
        found |= read_layers(ink, replace(template, fields=drawn))
    for field in (field for field in drawn if field.layer.kind is Kind.BORDER):
        borders = {place: read for place, read in found.items() if place.layer == field.layer.name}
        suspect = borders if heavily_ruled else _right_across(borders, field)
        found |= {place: _doubted(borders[place]) for place in suspect}
    # A clue that is no site cannot be a doubt itself, so the site nearest to it is.
    given = {place.site for place in turn.givens}
    for cell in (c for c, chance in turn.agreed.items() if chance < 0.5 and c not in given):
        place = _nearest(cell, template.fields[0])
        found[place] = _doubted(found.get(place, (Candidate(UNCLEAR, 1),)))
    return found


def _nearest(cell: Cell, field: Field) -> Place:
    centre = cell[1] + 0.5, cell[0] + 0.5
    site = min(field.spots, key=lambda s: math.dist(box_around(field.spots[s]).centre, centre))
    return Place(field.layer.name, site)


def _right_across(found: Candidates, field: Field) -> set[Place]:
    """Borders that run from one side of the grid to the other, as a bolder printed line would."""
    lines: dict[tuple[bool, float], list[Place]] = defaultdict(list)
    for place in found:
        (x, y), (_, end_y) = field.spots[place.site]
        lines[y == end_y, y if y == end_y else x].append(place)
    return {
        place
        for line in lines.values()
        if all(found[place][0].value is not None for place in line)
        for place in line
    }


def _doubted(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    first, *rest = (Candidate(value, chance * _UNSURE) for value, chance in candidates)
    rivals = [*rest, Candidate(UNCLEAR, min(first.confidence, 1 - _UNSURE))]
    return (first, *sorted(rivals, key=lambda rival: -rival.confidence))
