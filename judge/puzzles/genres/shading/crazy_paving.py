from collections.abc import Iterator

from judge.puzzles.boards.layers import Answer, Layer, shading
from judge.puzzles.clues.outside import Outside, clued_lines
from judge.puzzles.clues.regions import Partition, Regions
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts, Something
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Where


class WholeRegions(Rule):
    name = "whole-regions"
    message = "a region is only partly shaded"

    def __init__(self, where: Where, regions: Partition) -> None:
        self.where = where
        self.regions = regions

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for region in self.regions:
            if len({cell in marked for cell in region}) > 1:
                yield self.fault(region)

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for first, *others in self.regions:
            for cell in others:
                program.never((marked[first], -marked[cell]))
                program.never((-marked[first], marked[cell]))


class CrazyPaving(Puzzle):
    id = "crazy-paving"
    name = "Crazy Paving"
    pzpr = "tilepaint"
    text = """
        Shade some of the outlined stones. A stone is shaded whole or not at all. A number beside
        the grid counts the shaded cells in its row or column.
    """

    regions = Regions()
    top = Outside("top", Number())
    left = Outside("left", Number())

    def validate(self) -> None:
        for name, line, most in (("top", "column", self.rows), ("left", "row", self.columns)):
            for index, count in getattr(self, name).items():
                if count > most:
                    raise BadClue(name, f"{line} {index + 1} has {most} cells, so not {count}")

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        if not (self.top or self.left):
            yield Something(self.layers["shade"])
        shaded, grid = Marked(self.layers["shade"]), self.grid
        yield WholeRegions(shaded, self.regions)
        yield Counts(
            shaded, clued_lines(grid.columns, self.top) + clued_lines(grid.rows, self.left)
        )
