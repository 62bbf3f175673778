"""Chess pieces, typed by colour and letter: `wK` is the white king and `bN` a black knight."""

import re
from collections.abc import Iterator

from judge.puzzles.boards.drawing import BLACK, WHITE, XY, Polygon, Shape
from judge.puzzles.clues.signs import Look, Sign

KNIGHT_MOVES = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

_FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
# Outlines in twentieths of a cell, down the right side. All but the knight's are then mirrored.
_OUTLINES = {
    "K": "1,-8 1,-6.5 2.5,-6.5 2.5,-5 1,-5 1,-3 5,-4 6.5,-1 3.5,5",
    "Q": "0,-8 1.3,-1 4,-7 3.8,0 7.5,-4.5 4,5",
    "R": "1.2,-7 1.2,-5 2.8,-5 2.8,-7 5,-7 5,-3 3.2,-2 3.8,5",
    "B": "0,-8.5 1.2,-7.3 0.6,-6.3 3.2,-3.5 3.8,-1 2,1.5 3.5,2.2 1.5,3 2.5,5",
    "N": "-4,5 -3,2 0,-1 -2,-1 -5,1 -7,-1 -3,-6 -2,-8 0,-6.5 3,-5 5,-1 5,5",
    "P": "1,-5 2.4,-3.6 2.4,-2 1.2,-0.8 2.8,0 1.2,0.8 3,5",
}


class Chessman(Sign[str]):
    def parse(self, token: str) -> str:
        if len(token) == 1 and token in _FIGURINES:
            colour, kind = divmod(_FIGURINES.index(token), 6)
            return "wb"[colour] + "KQRBNP"[kind]
        if not re.fullmatch(r"[wb][kqrbnp]", token.lower()):
            raise ValueError(f"{token[:20]!r} is not w or b and then one of K, Q, R, B, N and P")
        return token[0].lower() + token[1].upper()

    def seen(self, look: Look) -> str:
        if ring := look.pop("ring", ""):
            return self.parse(ring[0] + look.pop("text"))
        return super().seen(look)

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        pairs = (point.split(",") for point in _OUTLINES[value[1]].split())
        side = [(float(x), float(y)) for x, y in pairs]
        mirrored = [] if value[1] == "N" else [(-x, y) for x, y in reversed(side)]
        outline = [*side, (5.5, 5.5), (5.5, 7.5), (-5.5, 7.5), (-5.5, 5.5), *mirrored]
        points = tuple((at[0] + x / 20, at[1] + y / 20) for x, y in outline)
        yield Polygon(points, WHITE if value[0] == "w" else BLACK, BLACK, 0.03)
