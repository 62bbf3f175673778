from collections.abc import Iterator
from functools import cached_property

from judge.puzzles.boards.drawing import BLACK, XY, Shape
from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.boards.polyominoes import PENTOMINOES
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol, cell_fill
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.outlines import Divided, EachOutlined, InStock, PieceOutlines
from judge.puzzles.rules.rule import Rule


class StarOrBlock(Symbol):
    def __init__(self) -> None:
        super().__init__("star", block="#")

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield from [cell_fill(at, BLACK)] if value == "block" else super().draw(value, at)


class PentominoStars(Puzzle):
    id = "pentomino-stars"
    name = "Pentomino Stars"
    ruling = "dashed"
    text = """
        Draw borders on the dashed lines to divide the white cells into the pieces shown, using each
        once, turned or flipped as you like. Every piece holds exactly one star.
    """

    cells = InCells(StarOrBlock())
    pieces = Bank(tuple(PENTOMINOES.values()))

    def _with(self, symbol: str | None) -> set[Cell]:
        return {cell for cell in self.grid.cells if self.cells.get(cell) == symbol}

    def validate(self) -> None:
        stars, area = len(self._with("star")), sum(map(len, self.pieces))
        if area != (white := stars + len(self._with(None))):
            raise BadClue("pieces", f"they cover {area} cells, but {white} are white")
        if stars != len(self.pieces):
            raise BadClue("cells", f"there are {stars} stars for {len(self.pieces)} pieces")

    @cached_property
    def printed_borders(self) -> frozenset[object]:
        """The frame, and the sides of black cells."""
        return frozenset(self.grid.borders).difference(self.layers["border"].sites)

    def make_layers(self) -> Iterator[Layer]:
        black = self._with("block")
        yield borders(e for e, link in self.grid.inner_borders.items() if black.isdisjoint(link))

    def make_rules(self) -> Iterator[Rule]:
        stars, black = self._with("star"), self._with("block")
        outlines = PieceOutlines(self.layers["border"], self.grid, self.pieces, black)
        yield Divided(outlines, stars | self._with(None))
        yield InStock(outlines, whole=False)
        yield EachOutlined(outlines, lambda piece: len(stars.intersection(piece)) == 1).called(
            "stars", "a piece does not hold exactly one star"
        )
