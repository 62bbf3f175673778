"""A layer's marks as the text of a puzzle file."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from judge.puzzles.boards.layers import Kind, Layer, Marks
from judge.puzzles.boards.sites import Edge, edge, parse_cell, site_name
from judge.puzzles.boards.symbols import TYPED
from judge.puzzles.clues.picture import read_picture, write_picture
from judge.puzzles.clues.signs import Digit, Letter, Number, Sign, Symbol
from judge.puzzles.clues.table import Mistyped, read_table, typed_lines, write_table
from judge.puzzles.geometries.geometry import Geometry
from judge.puzzles.geometries.grid import Grid


class _Shaded(Sign[int]):
    def parse(self, token: str) -> int:
        if token not in ("#", "1", "■", "█"):
            raise ValueError(f"{token[:20]!r} is not # (shaded) or . (white)")
        return 1

    def format(self, value: int) -> str:
        return "#"

    def is_blank(self, token: str) -> bool:
        return token == "0" or super().is_blank(token)


def sign_of(layer: Layer) -> Sign[Any]:
    """Any value of the layer's kind can be typed: one that the genre forbids is a wrong answer."""
    if layer.kind is Kind.NUMBER:
        return Number() if 0 in layer.values else Digit()
    if layer.kind is Kind.COLOUR:
        return Symbol(red="r", green="g", blue="b", black="k")
    if layer.kind is Kind.HALF:
        return Symbol(nw="nw", ne="ne", sw="sw", se="se")
    if layer.kind is Kind.STROKE:
        return Symbol(across="-", down="|", falling="\\", rising="/")
    if layer.kind is Kind.SYMBOL:
        return Symbol(*(name for name in TYPED if name != "minus" or name in layer.values))
    return Letter() if layer.kind is Kind.LETTER else _Shaded()


def _layout(layer: Layer, geometry: Geometry) -> Sequence[Sequence[Any]]:
    """A layer that lies wholly beside the board is one row."""
    beside = layer.sites and set(geometry.cells).isdisjoint(layer.sites)
    return [layer.sites] if beside else geometry.rows


def read_marks(raw: object, layer: Layer, geometry: Geometry) -> Marks:
    if not layer.kind.on_edges:
        return read_table(raw, _layout(layer, geometry), sign_of(layer))
    if isinstance(raw, str) and raw.lstrip().startswith("+") and isinstance(geometry, Grid):
        return read_picture(
            raw, geometry.height + layer.at_points, geometry.width + layer.at_points
        )
    return _read_paths(raw, layer)


def write_marks(marks: Marks, layer: Layer, geometry: Geometry) -> str:
    if not layer.kind.on_edges:
        return write_table(marks, _layout(layer, geometry), sign_of(layer))
    if isinstance(geometry, Grid) and all(
        abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and (layer.at_points or b in geometry)
        for a, b in marks
    ):
        return write_picture(
            marks, geometry.height + layer.at_points, geometry.width + layer.at_points
        )
    return _write_paths(marks)


def _read_paths(raw: object, layer: Layer) -> Marks:
    """One path a line, as `r3c1 r2c1 r1c1`. A step taken twice is a double line."""
    sites, marks = set(layer.sites), dict[Edge, int]()
    for number, line in typed_lines(raw):
        try:
            path = [parse_cell(name) for name in line.replace("-", " ").replace(",", " ").split()]
        except ValueError as error:
            raise Mistyped(str(error), number) from None
        for link in (edge(a, b) for a, b in pairwise(path)):
            if link not in sites:
                raise Mistyped(f"no {layer.kind} can join {site_name(link)}", number)
            marks[link] = min(marks.get(link, 0) + 1, 2 if 2 in layer.values else 1)
    return marks


def _write_paths(marks: Marks) -> str:
    left = [link for link, times in sorted(marks.items()) for _ in range(times)]
    lines = []
    while left:
        path = list(left.pop(0))
        while onward := next((link for link in left if path[-1] in link), None):
            left.remove(onward)
            path.append(onward[onward[0] == path[-1]])
        lines.append(" ".join(map(site_name, path)) + "\n")
    return "".join(lines)
