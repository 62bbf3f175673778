from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.genres.routes.numberlink import Numberlink
from judge.puzzles.geometries.grid import RING


class DiagonalNumberlink(Numberlink):
    id = "diagonal-numberlink"
    name = "Diagonal Numberlink"
    pzpr = None
    text = """
        Join each number to its twin by a path from cell centre to cell centre: across, down or
        diagonally. No cell is used twice, so paths never branch or run through a number. Two
        diagonal steps may cross at the point where four cells meet.
    """

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.pairs(*RING))
