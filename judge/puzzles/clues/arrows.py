"""A number that points up, down, left or right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from judge.puzzles.boards.drawing import BLACK, MEDIUM, PALE, XY, Polygon, Shape, Stroke
from judge.puzzles.clues.signs import UNKNOWN, Look, Number, Sign, cell_fill, label
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP

Pointing: TypeAlias = tuple[str, int]
"""One of DIRECTIONS, or "" for no arrow, and a number."""

DIRECTIONS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_TYPED = {"up": "^u↑", "down": "vd↓", "left": "<l←", "right": ">r→"}
_MEANT = {sign: direction for direction, signs in _TYPED.items() for sign in signs}
_ARROW = f"([{re.escape(''.join(_MEANT))}]?)"


@dataclass(frozen=True)
class Arrowed(Sign[Pointing]):
    """Typed as `2^`, `2v`, `2<` or `2>`. A `#` has neither number nor arrow."""

    number: Number
    colour: str = BLACK

    def parse(self, token: str) -> Pointing:
        if token == "#" and self.number.unknown:
            return "", UNKNOWN
        match = re.fullmatch(rf"{_ARROW}(\d+|\?){_ARROW}", token.lower())
        if not match or (match[1] and match[3]):
            raise ValueError(f"{token[:20]!r} is not a number with an arrow, such as 2^ 2v 2< 2>")
        return _MEANT.get(match[1] + match[3], ""), self.number.parse(match[2])

    def format(self, value: Pointing) -> str:
        direction, number = value
        if value == ("", UNKNOWN):
            return "#"
        return self.number.format(number) + (_TYPED[direction][0] if direction else "")

    def seen(self, look: Look) -> Pointing:
        if look.get("arrow", "up") not in _TYPED:
            raise ValueError("an arrow points up, down, left or right")
        filled = look.get("fill") in ("black", "grey", "hole") and look.pop("fill")
        text = look.pop("text", "?") if filled or "arrow" in look else look.pop("text")
        return look.pop("arrow", ""), self.number.parse(text)

    def draw(self, value: Pointing, at: XY) -> Iterator[Shape]:
        (direction, number), (x, y) = value, at
        if value == ("", UNKNOWN):
            yield cell_fill(at, PALE)
            return
        text = self.number.format(number)
        if not direction:
            yield label(text, at, colour=self.colour)
            return
        dy, dx = DIRECTIONS[direction]

        def place(along: float, aside: float) -> XY:
            """Sideways arrows stand above the number, and upright ones to its right."""
            return x + dx * along + abs(dy) * aside, y + dy * along - abs(dx) * aside

        yield label(text, place(0, -0.11), 0.54 if len(text) < 2 else 0.46, self.colour)
        yield Stroke((place(-0.28, 0.29), place(0.15, 0.29)), MEDIUM, self.colour)
        yield Polygon((place(0.33, 0.29), place(0.1, 0.19), place(0.1, 0.39)), self.colour, None)
