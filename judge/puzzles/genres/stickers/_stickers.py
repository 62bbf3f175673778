"""What the puzzles that are answered with stickers share."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from judge.puzzles.boards.drawing import BLACK, XY, Circle, Shape
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.geometries.lattice import Lattice
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.where import Marked


class Stickers(Puzzle):
    def make_layers(self) -> Iterator[Layer]:
        yield Layer("sticker", Kind.STICKER, self.grid.cells)

    @property
    def stuck(self) -> Marked:
        return Marked(self.layers["sticker"])


class Dot(Symbol):
    def __init__(self) -> None:
        super().__init__(blob="@", circle="o")

    def parse(self, token: str) -> str:
        super().parse(token)
        return "blob"

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.17, BLACK, None)


class Dotted(Stickers):
    """Dots on a lattice, among which some squares hide."""

    squares = Option(4, "how many squares are hidden", 1, 20)
    cells = InCells(Dot())

    def make_geometry(self) -> Lattice:
        return Lattice(self.rows, self.columns)

    def expect_dots(self, count: int) -> None:
        if len(self.cells) != count:
            raise BadClue("cells", f"has {len(self.cells)} dots where {count} are needed")

    def expect_squares(self, found: Sequence[Collection[Cell]]) -> None:
        """Solvers are promised that there are no other squares, and that none share a corner."""
        for first, second in combinations(found, 2):
            if shared := set(first) & set(second):
                corner = min(shared)
                raise BadClue("cells", f"two squares share {site_name(corner)}", corner[0])
        if len(found) != self.squares:
            raise BadClue("cells", f"the dots hide {len(found)} squares, not {self.squares}")
