from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, shading
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Cluster, Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.counts import Never, NotAll
from judge.puzzles.rules.rings import Rings
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class Tapa(Puzzle):
    id = "tapa"
    name = "Tapa"
    pzpr = "tapa"
    text = """
        Shade cells to build one wall, joined side to side, that never fills a 2x2 block. Clue
        cells stay white. A clue describes the eight cells around it: each of its numbers is the
        length of one unbroken run of shaded cells there, in any order, with white between the
        runs. Around a 0, nothing is shaded.
    """

    cells = InCells(Cluster(Number(0, 8, unknown=True), most=4))

    def validate(self) -> None:
        for cell, runs in self.cells.items():
            if len(runs) > 1 and (0 in runs or sum(map(abs, runs)) + len(runs) > 8):
                raise BadClue("cells", f"{site_name(cell)}: no ring has these runs", cell[0])

    def instructions(self) -> str:
        hidden = any(min(runs) < 0 for runs in self.cells.values())
        return super().instructions() + " A ? stands for any length but 0." * hidden

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        wall = Marked(self.layers["shade"])
        yield Never(wall, self.cells).called("clues-white", "a clue cell is shaded")
        yield from self.clue_rules(wall)
        yield NotAll(wall, self.grid.blocks()).called("no-2x2", "a 2x2 block is shaded")
        yield from self.wall_rules(wall)

    def clue_rules(self, wall: Marked) -> Iterator[Rule]:
        yield Rings(wall, self.grid, self.cells)

    def wall_rules(self, wall: Marked) -> Iterator[Rule]:
        yield Connected(wall, self.grid.neighbours)
