from collections.abc import Iterator, Mapping

from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tilings import Tiling


class Rectangles(Tiling):
    name = "rectangles"
    message = "a region must be a rectangle with one number, which is its area"

    def __init__(self, walls: Layer, grid: Grid, sizes: Mapping[Cell, int]) -> None:
        super().__init__(walls, grid)
        self.sizes = sizes

    def misfits(self, parts: list[list[Cell]]) -> Iterator[Fault]:
        for part in parts:
            box = len({r for r, _ in part}) * len({c for _, c in part})
            held = [self.sizes[cell] for cell in part if cell in self.sizes]
            if box != len(part) or held not in ([box], [UNKNOWN]):
                yield self.fault(part)

    def places(self) -> Iterator[list[int]]:
        clues, stride = self.bits(self.sizes), self.stride
        rows, columns = self.grid.height, self.grid.width
        blocks = {size: list(self._blocks(size)) for size in set(self.sizes.values())}
        for (r, c), size in self.sizes.items():
            own = 1 << (r * stride + c)
            yield [
                place
                for height, width, block in blocks[size]
                for lefts in [range(max(0, c - width + 1), min(c, columns - width) + 1)]
                for top in range(max(0, r - height + 1), min(r, rows - height) + 1)
                for left in lefts
                if (place := block << (top * stride + left)) & clues == own
            ]

    def _blocks(self, size: int) -> Iterator[tuple[int, int, int]]:
        """The height, width and bits of each rectangle of this area, in the top left corner."""
        upright = 0
        for height in range(1, self.grid.height + 1):
            upright = upright << self.stride | 1
            for width in range(1, self.grid.width + 1) if size == UNKNOWN else [size // height]:
                if size in (UNKNOWN, height * width) and width <= self.grid.width:
                    yield height, width, upright * ((1 << width) - 1)


class Shikaku(Puzzle):
    id = "shikaku"
    name = "Shikaku"
    pzpr = "shikaku"
    ruling = "dashed"
    text = """
        Draw borders on the dashed lines to cut the whole grid into rectangles. Each rectangle holds
        exactly one number, which counts its cells. No border may lie inside a rectangle.
    """

    cells = InCells(Number(1, unknown=True))

    def instructions(self) -> str:
        unknown = UNKNOWN in self.cells.values()
        return super().instructions() + " A ? stands for any number." * unknown

    def validate(self) -> None:
        for cell, size in self.cells.items():
            if size > self.rows * self.columns:
                raise BadClue("cells", f"{site_name(cell)}: {size} is more than the grid's area")

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.inner_borders)

    def make_rules(self) -> Iterator[Rule]:
        yield Rectangles(self.layers["border"], self.grid, self.cells)
