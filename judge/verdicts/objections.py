"""Ink that contradicts an answer, though the notation that gave the answer has no use for it."""

from collections import Counter
from collections.abc import Iterator

from judge.puzzles.boards.layers import Answer, Kind, Layer, Marks
from judge.puzzles.boards.sites import Cell, Edge, Value
from judge.puzzles.geometries.grid import border_between
from judge.puzzles.pencil_marks import BORDERS, CELLS, LINKS, CellMark
from judge.puzzles.reading import UNCLEAR, Place
from judge.verdicts.sheet import Sheet

_THERE = 0.5
_FEW = 2


_Wanted = Iterator[tuple[Place, Value | None]]


def objections(sheet: Sheet, written: Answer) -> dict[Place, Value | None]:
    """With what would have to be at each place. UNCLEAR where only the whole sheet can tell."""
    if sheet.puzzle.clues_are_copied:
        return {}
    meant = sheet.puzzle.understand(written)[0]
    checks = {Kind.SHADE: _to_shading, Kind.LINE: _to_lines, Kind.BORDER: _to_borders}
    return dict(
        objection
        for layer in sheet.layers
        if not layer.notation and layer.kind in checks
        for objection in checks[layer.kind](sheet, layer, meant[layer.name], written[layer.name])
    )


def _to_shading(sheet: Sheet, layer: Layer, shaded: Marks, written: Marks) -> _Wanted:
    kinds = sheet.kinds_beside(layer)
    for border, (a, b) in sheet.borders_in(layer).items():
        joined = Kind.LINE not in kinds and sheet.link((a, b)).drawn > _THERE
        if joined and (a in shaded) != (b in shaded):
            yield Place(LINKS, (a, b)), None
        parted = not kinds and sheet.border(border).drawn > _THERE
        if parted and a not in shaded and b not in shaded:
            yield Place(BORDERS, border), None
    for cell in sheet.cells_of(layer) - shaded.keys() - written.keys():
        if _filled(sheet, cell):
            yield Place(layer.name, cell), None
    yield from ((Place(layer.name, it), UNCLEAR) for it in _marked_alone(sheet, layer, shaded))
    lines = [it for it in sheet.beside(layer) if it.kind is Kind.LINE]
    if all(it.notation for it in lines):
        yield from ((Place(layer.name, it), 1) for it in _off_the_line(sheet, layer, shaded))
        gaps = _gaps(sheet, layer, shaded) if lines else ()
        yield from ((Place(it.name, link), 1) for it in lines for link in gaps)


def _gaps(sheet: Sheet, layer: Layer, shaded: Marks) -> list[Edge]:
    """Where nothing but a line shows a snake, and two ends of it face each other."""
    links = sheet.links_in(layer)
    drawn = {link for link in links if sheet.link(link).drawn > _THERE}
    ends = {
        cell
        for cell, count in Counter(cell for link in drawn for cell in link).items()
        if count == 1 and cell in shaded and sheet.likeliest(cell) is CellMark.NOTHING
    }
    return [link for link in links if ends.issuperset(link) and link not in drawn]


def _off_the_line(sheet: Sheet, layer: Layer, shaded: Marks) -> list[Cell]:
    """Where a line runs through most shaded cells, one that it misses may have been left out."""
    cells = sorted(sheet.cells_of(layer).intersection(shaded).difference(layer.givens))
    missed = [cell for cell in cells if sheet.crossed.get(cell, 0) <= _THERE]
    bare = [cell for cell in missed if sheet.cell(cell).inked <= _THERE]
    return bare if len(missed) < len(cells) / 4 else []


def _marked_alone(sheet: Sheet, layer: Layer, shaded: Marks) -> list[Cell]:
    """Beside outlines, a ring or cross that is not one of many notes may be one more cell."""
    cells, neighbours = sheet.cells_of(layer), sheet.puzzle.geometry.neighbours
    bare = sum(sheet.likeliest(cell) is CellMark.NOTHING for cell in shaded)
    outlined = bare > len(shaded) / 2 and any(sheet.walled(it) > _THERE for it in cells)
    marks = [
        cell
        for cell in sorted(cells)
        if sheet.chance(cell, [CellMark.RING, CellMark.CROSS]) > _THERE
        and any((it in shaded) == (cell in shaded) for it in neighbours.get(cell, ()))
    ]
    return marks if outlined and len(marks) <= _FEW else []


def _to_lines(sheet: Sheet, layer: Layer, lines: Marks, written: Marks) -> _Wanted:
    kinds = sheet.kinds_beside(layer)
    for border, link in () if Kind.BORDER in kinds else sheet.borders_in(layer).items():
        if link in lines and sheet.border(border).drawn > _THERE:
            yield Place(BORDERS, border), None
    visited = {cell for link in lines for cell in link} - sheet.surface.clued
    for cell in sorted(visited) if Kind.SHADE not in kinds else ():
        if sheet.chance(cell, (CellMark.FILL, CellMark.CROSS)) > _THERE:
            yield Place(CELLS, cell), None


def _to_borders(sheet: Sheet, layer: Layer, walls: Marks, written: Marks) -> _Wanted:
    kinds = sheet.kinds_beside(layer)
    for site in layer.sites:
        if site not in walls and site not in written and sheet.border(site).drawn > _THERE:
            yield Place(layer.name, site), None
    for a, b in sheet.links_in(layer):
        if border_between(a, b) not in walls:
            continue
        if Kind.LINE not in kinds and sheet.link((a, b)).drawn > _THERE:
            yield Place(LINKS, (a, b)), None
        if Kind.SHADE not in kinds and _filled(sheet, a) and _filled(sheet, b):
            yield from ((Place(CELLS, it), UNCLEAR) for it in (a, b))


def _filled(sheet: Sheet, cell: object) -> bool:
    return sheet.chance(cell, [CellMark.FILL]) > _THERE
