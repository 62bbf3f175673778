from collections.abc import Iterator

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.clues.signs import Digit
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import Distinct, EachOnce

HIGHEST = 99


class Suguru(Puzzle):
    id = "suguru"
    name = "Suguru"
    pzpr = "suguru"
    text = """
        Write a number in every cell. A region with a bold outline holds the numbers from 1 up to
        its number of cells, once each. Cells with equal numbers may not share a side or a corner.
    """

    regions = Regions()
    cells = InCells(Digit(1, HIGHEST))

    def validate(self) -> None:
        for region in self.regions:
            if len(region) > HIGHEST:
                cause = f"the region at {site_name(region[0])} has more than {HIGHEST} cells"
                raise BadClue("regions", cause, region[0][0])
            for cell in region:
                if self.cells.get(cell, 0) > len(region):
                    cause = f"{self.cells[cell]} is above {len(region)}, the size of its region"
                    raise BadClue("cells", f"{site_name(cell)}: {cause}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        numbers = range(1, max(map(len, self.regions)) + 1)
        yield writing(Kind.NUMBER, self.grid.cells, numbers, self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        touching = self.grid.blocks(min(2, self.rows), min(2, self.columns))
        yield EachOnce(number, self.regions).called("regions", "a region repeats or lacks a number")
        yield Distinct(number, touching).called("touching", "equal numbers touch")
