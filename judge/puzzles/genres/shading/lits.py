from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, shading
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.regions import Regions
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tetrominoes import Tetrominoes
from judge.puzzles.rules.where import Marked


class Lits(Puzzle):
    id = "lits"
    name = "LITS"
    pzpr = "lits"
    text = """
        In each outlined region shade exactly four cells, joined side to side in the shape of an L,
        I, T or S. All shaded cells together form one area, which never fills a 2x2 block. Two
        pieces of the same shape never share a side; turning or flipping a piece does not change
        its shape.
    """

    regions = Regions()

    def validate(self) -> None:
        for region in self.regions:
            if len(region) < 4:
                cause = f"the region at {site_name(region[0])} is too small for a tetromino"
                raise BadClue("regions", cause)

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_tetrominoes(self) -> Tetrominoes:
        return Tetrominoes(Marked(self.layers["shade"]), self.grid, self.regions)

    def make_rules(self) -> Iterator[Rule]:
        shaded, pieces = Marked(self.layers["shade"]), self.make_tetrominoes()
        yield pieces
        yield NotAll(shaded, self.grid.blocks()).called("no-2x2", "a 2x2 block is shaded")
        # Unless a variant says otherwise, every region has shaded cells.
        sure = not pieces.optional and type(pieces.where) is Marked
        among = min(self.regions, key=len) if sure else ()
        yield Connected(shaded, self.grid.neighbours, among)
