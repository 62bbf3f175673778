"""Trees and flags."""

from collections.abc import Iterator

from judge.puzzles.boards.drawing import BLACK, GREY, MEDIUM, XY, Circle, Polygon, Shape, Stroke
from judge.puzzles.clues.signs import Look, Symbol


class Tree(Symbol):
    def __init__(self) -> None:
        super().__init__(tree="t")

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        x, y = at
        yield Stroke(((x, y), (x, y + 0.34)), 0.11)
        yield Circle((x, y - 0.11), 0.26, GREY, BLACK, MEDIUM)


class Obstacle(Tree):
    """A tree, which other people's puzzles have as a black cell."""

    def seen(self, look: Look) -> str:
        if "symbol" not in look and look.get("fill") in ("black", "hole"):
            del look["fill"]
            return "tree"
        return super().seen(look)


class Flag(Symbol):
    """It stands in a corner of its cell, clear of any line through the centre."""

    def __init__(self) -> None:
        super().__init__(flag="f")

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        x, y = at[0] - 0.39, at[1] - 0.42
        yield Stroke(((x, y), (x, y + 0.34)), MEDIUM)
        yield Polygon(((x, y), (x + 0.29, y + 0.1), (x, y + 0.2)), BLACK)
