"""Draws loose pieces, in rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from judge.puzzles.boards.drawing import BOLD, GREY, THIN, XY, Circle, Polygon, Shape, Stroke, Text
from judge.puzzles.clues.signs import Sign, cell_fill
from judge.puzzles.genres.assemblies._pieces import Piece
from judge.puzzles.geometries.grid import STEPS, sides_of, step


def draw_pieces(
    pieces: Sequence[Piece], sign: Sign[Any] | None, tint: str, width: float, *, arrows: bool
) -> Iterator[Shape]:
    """With `arrows`, a grey one on each piece says which way is up."""
    x = y = tallest = 0.0
    for piece in sorted(pieces, key=lambda piece: -piece[-1][0][0]):
        across, down = 1 + max(c for (_, c), _ in piece), 1 + piece[-1][0][0]
        if x and x + across > width:
            x, y, tallest = 0, y + tallest + 0.6, 0
        yield from (scaled(shape, (x, y)) for shape in _piece(piece, sign, tint, arrows))
        x, tallest = x + across + 0.6, max(tallest, down)


def _piece(piece: Piece, sign: Sign[Any] | None, tint: str, arrow: bool) -> Iterator[Shape]:
    clues = dict(piece)
    for r, c in clues:
        yield replace(cell_fill((c + 0.5, r + 0.5), tint), outline=GREY, width=THIN)
    for (r, c), clue in piece:
        for by, (a, b) in zip(STEPS, sides_of((r, c)), strict=True):
            if step((r, c), by) not in clues:
                yield Stroke(((a[1], a[0]), (b[1], b[0])), BOLD)
        if clue and sign:
            yield from sign.draw(sign.parse(clue), (c + 0.5, r + 0.5))
    if arrow:
        r, c = next((cell for cell, clue in piece if not clue), piece[0][0])
        yield Polygon(((c + 0.2, r + 0.08), (c + 0.32, r + 0.34), (c + 0.08, r + 0.34)), GREY, None)


def scaled(shape: Shape, origin: XY, scale: float = 1) -> Shape:
    def put(at: XY) -> XY:
        return origin[0] + at[0] * scale, origin[1] + at[1] * scale

    if isinstance(shape, Text):
        return replace(shape, at=put(shape.at), size=shape.size * scale)
    if isinstance(shape, Circle):
        radius, width = shape.radius * scale, shape.width * scale
        return replace(shape, centre=put(shape.centre), radius=radius, width=width)
    return replace(shape, points=tuple(map(put, shape.points)), width=shape.width * scale)
