"""A cell that is printed grey, and is written in like any other."""

from collections.abc import Iterator

from judge.puzzles.boards.drawing import PALE, XY, Shape
from judge.puzzles.clues.signs import Look, Symbol, cell_fill


class Grey(Symbol):
    def __init__(self) -> None:
        super().__init__(grey="#")

    def seen(self, look: Look) -> str:
        look.pop("fill")
        return "grey"

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield cell_fill(at, PALE)
