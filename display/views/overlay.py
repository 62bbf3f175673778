"""What a judge sees over a straightened scan: the reading, its doubts and its faults."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from display.svg import picture_svg, svg
from judge.puzzles.boards.drawing import (
    MEDIUM,
    WHITE,
    XY,
    Box,
    Circle,
    Polygon,
    Shape,
    Stroke,
    Text,
    box_around,
)
from judge.puzzles.boards.layers import Answer, Kind
from judge.puzzles.boards.sites import Site, is_edge
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Template
from judge.puzzles.rules.fault import Fault
from judge.verdicts.findings import Doubt, Finding, answer_of, doubts_of, faults_of

READ = "#0057d9"
DOUBT = "#e08a00"
FAULT = "#d81b3c"


def overlay(puzzle: Puzzle, finding: Finding) -> str:
    template = puzzle.template()
    bounds = template.drawing.bounds
    # The pencil must still show under a misreading: type goes in a corner, and the rest is faint.
    reading = puzzle.draw_answer(answer_of(finding), READ)
    marks = [
        *_fault_shapes(template, faults_of(finding)),
        *_doubt_shapes(bounds, doubts_of(finding)),
    ]
    marks += [
        replace(it, at=(it.at[0] - 0.4, it.at[1] - 0.29), size=0.3, align="left", bold=True)
        for it in reading
        if isinstance(it, Text)
    ]
    return svg(marks, bounds, faint=[it for it in reading if not isinstance(it, Text)])


def as_read(puzzle: Puzzle, answer: Answer) -> str:
    """On the organiser's own printing, where the puzzle comes from a booklet."""
    drawing, picture = puzzle.drawing(), puzzle.printed_picture()
    shapes = [*(() if picture else drawing.shapes), *puzzle.draw_answer(answer, READ)]
    return svg(shapes, drawing.bounds, WHITE, picture=picture)


def with_faults(puzzle: Puzzle, answer: Answer) -> str:
    drawing, faults = puzzle.drawing(), _fault_shapes(puzzle.template(), puzzle.check(answer))
    return svg([*drawing.shapes, *puzzle.draw_answer(answer, READ), *faults], drawing.bounds, WHITE)


def solved(puzzle: Puzzle, solution: Answer) -> str:
    """The setter's own picture comes first, since a key may have been misread from it."""
    key = puzzle.shown(solution)
    ours, picture = as_read(puzzle, key), puzzle.published_solution()
    return picture_svg(picture, ours if any(key.values()) else "") if picture else ours


def _doubt_shapes(bounds: Box, doubts: Iterable[Doubt]) -> Iterator[Shape]:
    """Solid frames, so that they differ from faults by more than colour."""
    for doubt in doubts:
        corners = tuple(
            (bounds.left + x * bounds.width, bounds.top + y * bounds.height)
            for x, y in _corners(doubt.box)
        )
        yield Polygon(corners, outline=DOUBT, width=0.09)


def _fault_shapes(template: Template, faults: Iterable[Fault]) -> Iterator[Shape]:
    sites = {(site, fault.at_points): None for fault in faults for site in fault.sites}
    for site, at_points in sites:
        if spot := _spot(template, site, at_points):
            if len(spot) == 1:
                yield Circle(spot[0], 0.22, outline=FAULT, width=MEDIUM)
            else:
                corners = _corners(box_around(spot).grown(0.14 if is_edge(site) else -0.09))
                yield Stroke((*corners, corners[0]), MEDIUM, FAULT, dash=(0.12, 0.08))


def _spot(template: Template, site: Site, at_points: bool) -> tuple[XY, ...] | None:
    """Where a site lies: an outline, two ends or one point."""
    for field in template.fields:
        if (field.layer.kind is Kind.BORDER) == at_points and site in field.spots:
            return field.spots[site]
    for field in template.fields:
        if field.layer.kind.on_edges and (field.layer.kind is Kind.BORDER) == at_points:
            for edge, ends in field.spots.items():
                for end, at in zip(edge, ends, strict=True):
                    if end == site:
                        return (at,)
    row, column = site
    if template.square and isinstance(row, int) and isinstance(column, int):
        return ((column, row),) if at_points else _corners(Box(column, row, column + 1, row + 1))
    return None


def _corners(box: Box) -> tuple[XY, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)
