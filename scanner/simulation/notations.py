"""How a writer puts an answer into their own notation. Nothing here is shared with the judge."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Kind, Layer, Marks
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.boards.traced import traced
from judge.puzzles.geometries.grid import border_between, cells_beside, sides_of
from judge.puzzles.reading import Field, Template
from scanner.simulation.shading import spanning
from scanner.simulation.writer import Writer

_SIGNS = {"crosses": "cross", "rings": "ring", "dots": "dot"}


@dataclass(frozen=True)
class Shown:
    """Marks of one kind, as they go on the paper."""

    field: Field
    marks: Marks
    sign: str | None = None
    """What is drawn in each marked cell, if not the layer's own mark."""
    lassos: tuple[tuple[Cell, ...], ...] = ()
    """Areas that are ringed, in place of any marks."""


def used(template: Template, answer: Answer) -> list[Field]:
    return [f for f in template.fields if answer.get(f.layer.name) or not f.layer.notation]


def suited(writer: Writer, template: Template, answer: Answer) -> Writer:
    """The writer, less any notation that would not be clear for this puzzle and this answer."""
    fields = used(template, answer)
    alone = fields[0] if len(fields) == 1 and template.surface.borders else None
    kind = alone.layer.kind if alone else None
    bold = traced(template.drawing.shapes)
    inner = (ends for edge, ends in template.surface.borders.items() if _inner(template, edge))
    overprinted = any(tuple(sorted(ends)) in bold for ends in inner)
    values = {value for field in fields for value in field.layer.values}
    shading = {"shading"} if values & {"X", "cross"} else {"shading", "crosses"}
    if kind is Kind.SHADE:
        shading |= {"rings", "white-dots", "white-rings"}
        shading |= set() if overprinted else {"outlines", "lassos"}
        # A dot on a printed number would hardly show.
        if alone and template.surface.clued & answer.get(alone.layer.name, {}).keys():
            shading -= {"white-dots"}
        else:
            shading |= {"dots"}
    borders = {"borders"}
    if alone and kind is Kind.BORDER:
        walls = answer.get(alone.layer.name, {}).keys() | alone.layer.givens.keys()
        rim = (edge for edge in template.surface.borders if not _inner(template, edge))
        if alone.spots.keys() & rim:
            if all(n == 2 for n in Counter(end for edge in walls for end in edge).values()):
                borders |= {"inside", "borders-and-inside"}
        elif not overprinted and walls == between(regions(template, walls), template).keys():
            borders |= {"joins", "lassos"}
    return replace(
        writer,
        shaded_as=writer.shaded_as if writer.shaded_as in shading else "shading",
        borders_as=writer.borders_as if writer.borders_as in borders else "borders",
    )


def express(writer: Writer, template: Template, answer: Answer) -> Iterator[Shown]:
    for field in used(template, answer):
        layer = field.layer
        marks = {**layer.givens, **answer.get(layer.name, {})}
        if layer.kind is Kind.SHADE and not layer.notation:
            yield _shading(writer.shaded_as, template, field, marks)
        elif layer.kind is Kind.BORDER and not layer.notation:
            yield from _borders(writer.borders_as, template, field, marks)
        else:
            yield Shown(field, marks)


def _shading(way: str, template: Template, field: Field, marks: Marks) -> Shown:
    surface = template.surface
    if way == "outlines":
        sides = Counter(side for cell in marks for side in sides_of(cell))
        spots = {side: (side[0][::-1], side[1][::-1]) for side in (*surface.borders, *sides)}
        outline = Field(Layer("outline", Kind.BORDER, tuple(spots)), spots)  # type: ignore[arg-type]
        return Shown(outline, {side: 1 for side, count in sides.items() if count == 1})
    if way == "lassos":
        return Shown(field, {}, lassos=pieces(template, marks))
    if way.startswith("white-"):
        few_clues = len(surface.clued) < len(field.spots) / 2
        plain = surface.clued if few_clues and not surface.clued & marks.keys() else ()
        white = {cell: 1 for cell in field.spots if cell not in marks and cell not in plain}
        return Shown(field, white, _SIGNS[way.removeprefix("white-")])
    return Shown(field, marks, _SIGNS.get(way))


def _borders(way: str, template: Template, field: Field, marks: Marks) -> Iterator[Shown]:
    surface = template.surface
    if way in ("borders", "borders-and-inside"):
        yield Shown(field, marks)
    if way in ("inside", "borders-and-inside"):
        cells = Field(Layer("inside", Kind.SHADE, tuple(surface.cells)), surface.cells)  # type: ignore[arg-type]
        yield Shown(cells, dict.fromkeys(inside(template, marks), 1))
    elif way == "lassos":
        yield Shown(field, {}, lassos=tuple(map(tuple, regions(template, marks))))
    elif way == "joins":
        links = Field(Layer("joins", Kind.LINE, tuple(surface.links)), surface.links)  # type: ignore[arg-type]
        yield Shown(links, dict.fromkeys(spanning(_open_links(template, marks)), 1))


def pieces(template: Template, cells: Collection[Cell]) -> tuple[tuple[Cell, ...], ...]:
    links = (link for link in template.surface.links if link[0] in cells and link[1] in cells)
    return tuple(map(tuple, areas(cells, joined_by(links, cells))))


def regions(template: Template, walls: Collection[Edge]) -> list[list[Cell]]:
    cells = template.surface.cells
    return areas(cells, joined_by(_open_links(template, walls), cells))


def between(parts: Collection[Collection[Cell]], template: Template) -> Marks:
    """The borders that part these areas from each other and from the rest of the grid."""
    home = {cell: number for number, part in enumerate(parts) for cell in part}
    beside = {border: cells_beside(border) for border in template.surface.borders}
    return {
        border: 1
        for border, (a, b) in beside.items()
        if home.get(a) != home.get(b) and (len(parts) == 1 or _inner(template, border))
    }


def inside(template: Template, walls: Collection[Edge]) -> list[Cell]:
    """The cells with an odd number of borders to their left."""
    return [
        (r, c)
        for r, c in template.surface.cells
        if sum(((r, x), (r + 1, x)) in walls for x in range(c + 1)) % 2
    ]


def _open_links(template: Template, walls: Collection[Edge]) -> list[Edge]:
    return [link for link in template.surface.links if border_between(*link) not in walls]


def _inner(template: Template, border: Edge) -> bool:
    return all(cell in template.surface.cells for cell in cells_beside(border))
