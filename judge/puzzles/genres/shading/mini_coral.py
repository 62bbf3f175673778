from collections.abc import Iterator, Mapping
from itertools import combinations

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer, Layer, shading
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Partition, Regions
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.coral import coral
from judge.puzzles.rules.counts import Counts, Never, NotAll
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.islands import area_from
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unmarked, Where


class GroupsReached(Rule):
    name = "groups"
    message = "a number's white area does not reach that many groups"

    def __init__(
        self, white: Where, grid: Grid, groups: Partition, clues: Mapping[Cell, int]
    ) -> None:
        self.white = white
        self.grid = grid
        self.groups = groups
        self.clues = clues

    def faults(self, answer: Answer) -> Iterator[Fault]:
        home = {cell: group for group in self.groups for cell in group}
        for area in areas(self.white.sites(answer), self.grid.neighbours):
            reached = len({home[cell] for cell in area})
            if any(self.clues.get(cell, reached) != reached for cell in area):
                yield self.fault(area)

    def encode(self, program: Program) -> None:
        white, grid = self.white.literals(program), self.grid
        for clue, count in self.clues.items():
            area = area_from(program, white, clue, grid.neighbours, grid.cells)
            reached = [program.any_of(area[cell] for cell in group) for group in self.groups]
            right = [program.at_least(n, [(it, 1) for it in reached]) for n in (count, count + 1)]
            program.never((white[clue], -right[0]))
            program.never((right[1],))


class MiniCoral(Puzzle):
    id = "mini-coral"
    name = "Mini Coral"
    text = """
        In each outlined group of four cells, shade two that share a side. All shaded cells together
        form one area, joined side to side, which never fills a 2x2 block. Every white cell has a
        way to the edge of the grid, side to side through white cells. Numbers stay white. A number
        counts the groups that its white area reaches, its own among them: groups, not cells. A
        white area may hold several numbers, or none.
    """

    regions = Regions()
    cells = InCells(Number(1))

    def validate(self) -> None:
        for group in self.regions:
            if len(group) != 4:
                cause = f"the group at {site_name(group[0])} has {len(group)} cells, not 4"
                raise BadClue("regions", cause, group[0][0])
        for cell, count in self.cells.items():
            if count > len(self.regions):
                cause = f"{site_name(cell)}: there are {len(self.regions)} groups, so not {count}"
                raise BadClue("cells", cause, cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)

    def make_rules(self) -> Iterator[Rule]:
        grid, shade, groups = self.grid, self.layers["shade"], self.regions
        shaded = Marked(shade)
        pairs = (pair for group in groups for pair in combinations(group, 2))
        apart = ((a, b) for a, b in pairs if b not in grid.neighbours[a])
        yield Counts(shaded, ((group, 2) for group in groups)).called(
            "two", "a group does not have two shaded cells"
        )
        yield NotAll(shaded, apart).called("domino", "a group's shaded cells share no side")
        yield Never(shaded, self.cells).called("clues-white", "a number is shaded")
        yield from coral(shade, grid)
        yield GroupsReached(Unmarked(shade), grid, groups, self.cells)
