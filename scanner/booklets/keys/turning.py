"""Grids and keys that are set sideways on their page."""

from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Cell, Edge, Site, edge, is_edge
from scanner.booklets.found import FoundGrid, KeyLayer

_NEXT = {"nw": "ne", "ne": "se", "se": "sw", "sw": "nw", "rising": "falling", "falling": "rising"}


def _cell(cell: Cell, rows: int) -> Cell:
    return cell[1], rows - 1 - cell[0]


def _edge(ends: Edge, rows: int) -> Edge:
    return edge(_cell(ends[0], rows), _cell(ends[1], rows))


def turned_grid(grid: FoundGrid, quarters: int) -> FoundGrid:
    """Clockwise. Its box stays as it is on the page."""
    for _ in range(quarters % 4):
        rows = grid.rows
        grid = grid.model_copy(
            update={
                "rows": grid.columns,
                "columns": rows,
                "absent": frozenset(_cell(it, rows) for it in grid.absent),
                "closed": frozenset(_cell(it, rows) for it in grid.closed),
                "texts": tuple((_cell(it, rows), text) for it, text in grid.texts),
                "walls": frozenset(_edge(it, rows + 1) for it in grid.walls),
            }
        )
    return grid


def turned_site(site: Site, size: tuple[int, int], quarters: int, *, points: bool) -> Site:
    rows, columns = (side + points for side in size)
    for _ in range(quarters % 4):
        site = _edge(site, rows) if is_edge(site) else _cell(site, rows)  # type: ignore[arg-type]
        rows, columns = columns, rows
    return site


def turned_layer(layer: KeyLayer, size: tuple[int, int], quarters: int) -> KeyLayer:
    marks = []
    for site, value in layer.marks:
        for _ in range(quarters % 4):
            value = _NEXT.get(str(value), value)
        marks.append((turned_site(site, size, quarters, points=layer.kind is Kind.BORDER), value))
    return layer.model_copy(update={"marks": tuple(sorted(marks))})
