from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, shading
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.islands import Islands
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unmarked


class Nurikabe(Puzzle):
    id = "nurikabe"
    name = "Nurikabe"
    pzpr = "nurikabe"
    text = """
        Shade cells to make one sea, joined side to side, that never fills a 2x2 block. What is left
        white falls into islands. Each island holds exactly one number, which counts its cells.
        Islands may meet at corners, but never along a side.
    """

    cells = InCells(Number(1, unknown=True))

    def instructions(self) -> str:
        return super().instructions() + " A ? stands for any number." * (
            UNKNOWN in self.cells.values()
        )

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        shade, neighbours = self.layers["shade"], self.grid.neighbours
        # A cell beside a 1, or between two clues, is surely sea.
        sea = [
            cell
            for cell, others in neighbours.items()
            if sum(2 if self.cells[o] == 1 else 1 for o in others if o in self.cells) > 1
        ]
        yield Islands(Unmarked(shade), neighbours, self.cells)
        yield NotAll(Marked(shade), self.grid.blocks()).called("no-2x2", "a 2x2 block is shaded")
        yield Connected(Marked(shade), neighbours, among=sea[:1])
