"""Notations for lines and borders, and those that trade borders for shading or for lines."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Kind, Layer, Marks
from judge.puzzles.boards.sites import Cell, Edge, Value
from judge.puzzles.geometries.grid import cells_beside
from judge.puzzles.pencil_marks import BORDERS, CELLS, LINKS, CellMark, EdgeMark
from judge.puzzles.reading import UNCLEAR, mixed, ranked
from judge.verdicts.in_cells import FEW, Cells
from judge.verdicts.notation import Notation
from judge.verdicts.sheet import Sheet

_FEWEST = 4  # Marks that it takes for a notation to be worth trying.
_MOST_GRIDS = 2


def as_drawn(sheet: Sheet, layer: Layer) -> Notation:
    meaning: dict[EdgeMark, Value | None] = {
        EdgeMark.SINGLE: 1,
        EdgeMark.DOUBLE: 2 if 2 in layer.values else 1,  # Elsewhere it was only gone over again.
        EdgeMark.HIDDEN: UNCLEAR,
    }
    seen = sheet.link if layer.kind is Kind.LINE else sheet.border
    reads = {
        site: ranked((meaning.get(mark), chance) for mark, chance in seen(site).chances.items())
        for site in layer.sites
        if site not in layer.givens
    }
    return Notation("", layer, reads)


def outlines(sheet: Sheet, layer: Layer) -> Iterator[Notation]:
    """Shading, shown by the borders between shaded and white. Either side may be the shaded one."""
    parted = sheet.borders_in(layer)
    drawn = as_drawn(sheet, Layer(BORDERS, Kind.BORDER, tuple(parted)))
    count = len(drawn.likeliest())
    filled = sum(sheet.likeliest(cell) is CellMark.FILL for cell in sheet.cells_of(layer))
    if count < _FEWEST or filled > FEW * count / 2:
        return
    # The outline of one cell is a ring.
    ringed = {
        border: mixed(drawn.reads[border], 1, max(sheet.chance(it, [CellMark.RING]) for it in pair))
        for border, pair in parted.items()
    }
    cells = sheet.cells_of(layer)
    grids = areas(cells, joined_by(parted.values(), cells))
    if len(grids) > _MOST_GRIDS:
        return
    for reads, corners in product((drawn.reads, ringed), product((0, 1), repeat=len(grids))):
        start = {grid[0]: shaded for grid, shaded in zip(grids, corners, strict=True)}
        decode = partial(_coloured, parted, start)
        yield Notation("shading is outlined", drawn.shown, reads, decode, partial(_rim, parted))


def edge_of_shading(sheet: Sheet, layer: Layer) -> Iterator[Notation]:
    """Borders, shown by marking the cells on one side of them."""
    cells = sheet.cells_of(layer)
    sites: Any = layer.sites
    parted = {border: cells_beside(border) for border in sites}
    inner, drawn = sheet.borders_in(layer), len(as_drawn(sheet, layer).likeliest())
    for notation in Cells(sheet, Layer(CELLS, Kind.SHADE, tuple(sorted(cells)))).marked():
        marked = notation.likeliest()
        if len(marked) < _FEWEST or drawn >= FEW * len(_rim(parted, marked)):
            continue
        for outside in (False, True) if len(parted) > len(inner) else (False,):
            yield replace(
                notation,
                name="the borders are the edge of the shading",
                decode=partial(_rim_of_side, parted, cells if outside else None),
                encode=partial(_side, inner, cells, outside),
            )


def joining_lines(sheet: Sheet, layer: Layer) -> Iterator[Notation]:
    """Regions, shown by lines that join their cells."""
    parted = sheet.borders_in(layer)
    links = as_drawn(sheet, Layer(LINKS, Kind.LINE, tuple(parted.values())))
    joined = links.likeliest()

    def decode(marks: Marks) -> Marks:
        cells = sheet.cells_of(layer)
        regions = areas(cells, joined_by(marks, cells))
        home = {cell: number for number, region in enumerate(regions) for cell in region}
        walls = (border for border, (a, b) in parted.items() if home[a] != home[b])
        return dict.fromkeys(set(layer.sites).intersection(walls), 1)

    def encode(walls: Marks) -> Marks:
        """The lines that are drawn and right, and as few others as will join each region up."""
        inside = [link for border, link in parted.items() if border not in walls]
        kept = joined.keys() & inside
        groups = areas(sheet.cells_of(layer), joined_by(kept, sheet.cells_of(layer)))
        home = {cell: number for number, group in enumerate(groups) for cell in group}
        bridges = {frozenset((home[a], home[b])): (a, b) for a, b in inside if home[a] != home[b]}
        return dict.fromkeys((*kept, *bridges.values()), 1)

    drawn = len(as_drawn(sheet, layer).likeliest())
    if len(joined) >= _FEWEST and drawn < FEW * len(decode(joined)):
        yield replace(
            links, name="lines join the cells of each region", decode=decode, encode=encode
        )


def _rim(parted: Mapping[Edge, Edge], cells: Collection[Cell]) -> Marks:
    return {border: 1 for border, (a, b) in parted.items() if (a in cells) != (b in cells)}


def _rim_of_side(parted: Mapping[Edge, Edge], whole: frozenset[Cell] | None, marks: Marks) -> Marks:
    return _rim(parted, marks if whole is None else whole.difference(marks))


def _side(inner: Mapping[Edge, Edge], cells: frozenset[Cell], outside: bool, walls: Marks) -> Marks:
    r, c = corner = min(cells)
    enclosed = ((r, c), (r, c + 1)) in walls
    return _coloured(inner, {corner: int(enclosed != outside)}, walls) or {}


def _coloured(parted: Mapping[Edge, Edge], start: Mapping[Cell, int], walls: Marks) -> Marks | None:
    """The shaded cells, if the shading changes at each of these walls and nowhere else."""
    steps: dict[Cell, list[tuple[Cell, bool]]] = {cell: [] for cell in start}
    for border, (a, b) in parted.items():
        steps.setdefault(a, []).append((b, border in walls))
        steps.setdefault(b, []).append((a, border in walls))
    colours, queue = dict(start), list(start)
    for cell in queue:
        for other, changes in steps[cell]:
            if other not in colours:
                colours[other] = colours[cell] ^ changes
                queue.append(other)
            elif colours[other] != colours[cell] ^ changes:
                return None
    return {cell: 1 for cell, shaded in colours.items() if shaded}
