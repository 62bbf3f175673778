"""The places on a board that can hold a clue or a mark, and their names."""

import re
from typing import TypeAlias, TypeGuard

Cell: TypeAlias = tuple[int, int]
"""Row and column, from 0. A grid point has the numbers of the cell below and right of it."""

Edge: TypeAlias = tuple[Cell, Cell]
"""The two cells that a line joins or the two points that a border joins, the lesser first."""

Site: TypeAlias = Cell | Edge
Value: TypeAlias = int | str

_CELL_NAME = re.compile(r"r(\d{1,3})c(\d{1,3})", re.IGNORECASE)


def edge(a: Cell, b: Cell) -> Edge:
    return (a, b) if a < b else (b, a)


def is_edge(site: Site) -> TypeGuard[Edge]:
    return isinstance(site[0], tuple)


def site_name(site: Site) -> str:
    """`r3c4` or `r3c4-r3c5`, counting from 1 as people do."""
    first, second = site
    if isinstance(first, tuple) and isinstance(second, tuple):
        return f"{site_name(first)}-{site_name(second)}"
    assert isinstance(first, int) and isinstance(second, int)
    return f"r{first + 1}c{second + 1}"


def parse_cell(name: str) -> Cell:
    match = _CELL_NAME.fullmatch(name)
    if not match:
        raise ValueError(f"{name!r} is not a cell's name such as r3c4")
    return int(match[1]) - 1, int(match[2]) - 1
