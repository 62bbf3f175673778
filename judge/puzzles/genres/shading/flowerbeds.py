from collections.abc import Iterator, Mapping
from itertools import pairwise

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer, Layer, shading
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.outside import Stacked, clued_lines
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Letter
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.islands import Islands, area_from
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import Runs
from judge.puzzles.rules.snakes import NoCornerTouch
from judge.puzzles.rules.where import Marked, Unmarked, Where


class EqualBeds(Rule):
    name = "equal"
    message = "beds with the same letter differ in size"

    def __init__(self, soil: Where, grid: Grid, labels: Mapping[Cell, str]) -> None:
        self.soil = soil
        self.grid = grid
        kinds = ([c for c in labels if labels[c] == x] for x in sorted(set(labels.values())))
        self.pairs = [pair for kind in kinds for pair in pairwise(kind)]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        beds = areas(self.soil.sites(answer), self.grid.neighbours)
        bed = {cell: cells for cells in beds for cell in cells}
        for a, b in self.pairs:
            if len(bed.get(a, ())) != len(bed.get(b, ())):
                yield self.fault([*bed.get(a, [a]), *bed.get(b, [b])])

    def encode(self, program: Program) -> None:
        soil, grid = self.soil.literals(program), self.grid
        beds = {
            label: area_from(program, soil, label, grid.neighbours, grid.cells).values()
            for label in dict.fromkeys(label for pair in self.pairs for label in pair)
        }
        for a, b in self.pairs:
            program.count([*beds[a], *(-it for it in beds[b])], len(beds[b]), len(beds[b]))


class Flowerbeds(Puzzle):
    id = "flowerbeds"
    name = "Flowerbeds"
    text = """
        Shade cells as paving, all joined side to side and never filling a 2x2 block. The white
        areas that are left are flowerbeds, and no two of them touch, even at a corner. Letters
        stay white, and each bed holds exactly one. Beds with the same letter have the same number
        of cells; beds with different letters may too. The numbers beside a row or column are the
        lengths of all its runs of paving, in any order.
    """

    cells = InCells(Letter())
    top = Stacked("top")
    left = Stacked("left")

    def validate(self) -> None:
        Flowerbeds.top.runs_fit(self)
        Flowerbeds.left.runs_fit(self)
        for cell in self.cells:
            if any(other in self.cells for other in self.grid.touching(cell)):
                cause = f"{site_name(cell)} touches another letter, so their beds would touch"
                raise BadClue("cells", cause, cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        grid, shade = self.grid, self.layers["shade"]
        paving, soil = Marked(shade), Unmarked(shade)
        lines = clued_lines(grid.rows, self.left) + clued_lines(grid.columns, self.top)
        yield Connected(paving, grid.neighbours)
        yield NotAll(paving, grid.blocks()).called("no-2x2", "a 2x2 block is paved")
        # Where connected paving meets itself at a corner, it parts two different beds.
        yield NoCornerTouch(soil, grid).called("beds-apart", "two beds touch at a corner")
        yield Runs(shade, lines, ordered=False)
        yield Islands(soil, grid.neighbours, dict.fromkeys(self.cells, UNKNOWN)).called(
            "labels", "each bed must hold one letter, and each letter be in a bed"
        )
        yield EqualBeds(soil, grid, self.cells)
