from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, one_symbol
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.scenery import Tree
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import LineCounts
from judge.puzzles.rules.patterns import Apart
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tents import Pitched
from judge.puzzles.rules.where import Marked


class Tents(Puzzle):
    id = "tents"
    name = "Tents"
    pzpr = "tents"
    text = """
        Give each tree a tent of its own in an empty cell that shares a side with it. Tents never
        touch each other, not even at a corner. A number counts the tents in its row or column.
        Any one sign, used throughout, counts as a tent. You need not show which tree is its own.
    """

    cells = InCells(Tree())
    top = Outside("top", Number(0, unknown=True))
    left = Outside("left", Number(0, unknown=True))

    def validate(self) -> None:
        Tents.top.at_most((self.rows + 1) // 2, self)
        Tents.left.at_most((self.columns + 1) // 2, self)
        for tree in self.cells:
            if all(cell in self.cells for cell in self.grid.neighbours[tree]):
                raise BadClue("cells", f"{site_name(tree)} has no room for its tent", tree[0])

    def make_layers(self) -> Iterator[Layer]:
        yield one_symbol(self.grid.cells, "triangle")

    def make_rules(self) -> Iterator[Rule]:
        tents = Marked(self.layers["symbol"])
        yield Pitched(tents, self.cells, self.grid.neighbours)
        yield Apart(tents).called("apart", "two tents touch")
        yield LineCounts(tents, self.grid, self.left, self.top)
