"""Finds digits and letters so much smaller than the writer's others that they may be notes."""

from statistics import median

import numpy as np

from hall.stacks.likeness import pencil, unprinted
from judge.boards.drawing import Box, box_around
from judge.boards.layers import Kind
from judge.reading import Place, Reading, Template
from scanner.reading.canvas import CELL, Floats

_SMALL = 0.62  # Of the height of the writer's usual mark.
_FEWEST = 3


def small_marks(reading: Reading, template: Template) -> list[Place]:
    """The scanner takes a small digit near a cell's rim for a note, but not one in its middle."""
    fields = [it for it in template.fields if it.layer.kind in (Kind.NUMBER, Kind.LETTER)]
    if not fields:
        return []
    ink = pencil(reading.straightened, unprinted(template))
    small: list[Place] = []
    for field in fields:
        heights = {}
        for site, spot in field.spots.items():
            place = Place(field.layer.name, site)
            read = reading.candidates.get(place)
            if read and read[0].value is not None and site not in field.layer.givens:
                heights[place] = _height(ink, box_around(spot), template.drawing.bounds)
        if len(heights) >= _FEWEST:
            least = _SMALL * median(heights.values())
            small += [place for place, height in heights.items() if height < least]
    return small


def _height(ink: Floats, cell: Box, bounds: Box) -> int:
    """The tallest run of inked rows, so that a speck or a neighbour's tail adds nothing."""
    top, bottom = (round((y - bounds.top) * CELL) for y in (cell.top, cell.bottom))
    left, right = (round((x - bounds.left) * CELL) for x in (cell.left, cell.right))
    rows = ink[top:bottom, left:right].max(axis=1, initial=0)
    inked = np.concatenate(([False], rows > 0.4 * rows.max(initial=0), [False]))
    edges = np.flatnonzero(np.diff(inked))
    return int((edges[1::2] - edges[::2]).max(initial=0))
