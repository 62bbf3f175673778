"""A bank of pieces, drawn under the grid."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, TypeAlias

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.drawing import BLACK, PALE, THIN, XY, Polygon, Shape, Text
from judge.puzzles.boards.polyominoes import (
    PENTOMINOES,
    TETROMINOES,
    Polyomino,
    bar,
    extent,
    letter_of,
    normalised,
    picture_of,
    pictured,
)
from judge.puzzles.clues.clue import Clue
from judge.puzzles.clues.table import Mistyped, typed_lines
from judge.puzzles.geometries.grid import Grid

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

Pieces: TypeAlias = tuple[Polyomino, ...]

MOST_PIECES = 100
LARGEST_PIECE = 25


def fleet(longest: int) -> Pieces:
    """One ship of this length, two of the next, and so on down to 1."""
    return tuple(bar(n) for n in range(longest, 0, -1) for _ in range(longest - n + 1))


_PRESETS: Mapping[str, Pieces] = {
    **{f"fleet-{longest}": fleet(longest) for longest in range(2, 9)},
    "tetrominoes": tuple(TETROMINOES.values()),
    "pentominoes": tuple(PENTOMINOES.values()),
}
_LETTERED = {**PENTOMINOES, **{f"{letter}4": shape for letter, shape in TETROMINOES.items()}}
_SPELLINGS = {shape: letter for letter, shape in _LETTERED.items()} | {
    bar(length): str(length) for length in range(1, LARGEST_PIECE + 1)
}


class Bank(Clue[Pieces]):
    """Typed as presets, lengths of straight pieces, letters (`F`, `T4`) or pictures (`##/#.`).

    It is drawn `below` cells under the grid and, if `lettered`, with each piece's name.
    """

    scale = 0.45

    def __init__(self, default: Pieces = (), *, below: float = 0.5, lettered: bool = False) -> None:
        self.default = default
        self.below = below
        self.lettered = lettered

    def read(self, raw: object, puzzle: "Puzzle") -> Pieces:
        if isinstance(raw, int | list):
            raw = list(map(str, raw if isinstance(raw, list) else [raw]))
        pieces: list[Polyomino] = []
        for number, line in typed_lines(raw):
            if re.fullmatch(r"[#.\s]+", line) and "\n" in str(raw).strip():
                raise Mistyped("a piece's picture goes on one line, such as ##/#.", number)
            for token in re.findall(r"fleet[ _-]?\d+|[^\s,;]+", line, re.IGNORECASE):
                try:
                    pieces += _parse(token)
                except ValueError as error:
                    raise Mistyped(f"{token[:20]!r} {error}", number) from None
                if len(pieces) > MOST_PIECES:
                    raise Mistyped(f"has more than {MOST_PIECES} pieces", number)
        return tuple(pieces)

    def write(self, value: Pieces, puzzle: "Puzzle") -> object:
        if not all(value):
            raise Mistyped("has a piece with no cells")
        pieces = tuple(map(normalised, value))
        preset = next((name for name, known in _PRESETS.items() if known == pieces), None)
        return preset or " ".join(_SPELLINGS.get(piece) or picture_of(piece) for piece in pieces)

    def draw(self, value: Pieces, puzzle: "Puzzle") -> Iterator[Shape]:
        box, gap = puzzle.geometry.box, self.scale * 0.8
        x, y, tallest = box.left, box.bottom + self.below, 0.0
        for piece in value:
            height, width = (self.scale * side for side in extent(piece))
            if x > box.left and x + width > max(box.right, box.left + 5):
                x, y, tallest = box.left, y + tallest + gap, 0.0
            yield from self.draw_piece(piece, (x, y))
            x, tallest = x + width + gap, max(tallest, height)

    def draw_piece(self, piece: Polyomino, corner: XY) -> Iterator[Shape]:
        side, letter = self.scale, letter_of(piece) if self.lettered else None
        for r, c in piece:
            x, y = corner[0] + c * side, corner[1] + r * side
            square = (x, y), (x + side, y), (x + side, y + side), (x, y + side)
            yield Polygon(square, PALE, BLACK, THIN)
            if letter:
                yield Text((x + side / 2, y + side / 2), letter, side * 0.7)


def must_fit(pieces: Pieces, puzzle: "Puzzle") -> None:
    """Refuse a bank, all of which is to be placed, that the grid has no room for."""
    from judge.puzzles.puzzle import BadClue  # Here, to avoid an import cycle.

    if not pieces:
        raise BadClue("pieces", "there are none")
    if sum(map(len, pieces)) > len(puzzle.geometry.cells):
        raise BadClue("pieces", "they have more cells than the grid")
    short, long = sorted((puzzle.rows, puzzle.columns))
    for piece in pieces:
        if min(extent(piece)) > short or max(extent(piece)) > long:
            raise BadClue("pieces", f"{picture_of(piece)} does not fit in the grid")


def _parse(token: str) -> Pieces:
    name = re.sub(r"^fleet[ _-]?", "fleet-", token.lower()).replace("minos", "minoes")
    if name in _PRESETS:
        return _PRESETS[name]
    if (letter := token.upper().removesuffix("5")) in _LETTERED:
        return (_LETTERED[letter],)
    if re.fullmatch(r"[1-9]\d?", token):
        piece = bar(int(token))
    elif re.fullmatch(r"[#./]{1,700}", token) and "#" in token:
        piece = pictured(token)
    else:
        raise ValueError(
            "is not a length, a letter such as F or T4, a picture such as ##/#., "
            "fleet-2 to fleet-8, tetrominoes or pentominoes"
        )
    if len(piece) > LARGEST_PIECE:
        raise ValueError(f"has more than {LARGEST_PIECE} cells")
    if len(areas(piece, Grid(*extent(piece)).neighbours)) > 1:
        raise ValueError("is not in one piece")
    return (piece,)
