"""Fillomino's division of a grid into regions of stated sizes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from judge.puzzles.boards.areas import areas, distances
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import Grid, border_between
from judge.puzzles.rules.connected import regions
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Cut, Rule

Ways: TypeAlias = dict[Cell, dict[Cell, int]]
"""For each cell and neighbour, the literal that says that no border parts them."""

_SMALL = 3
"""The largest region with no clue that the program counts. Larger ones are left to cuts."""


def _small_sizes(program: Program, ways: Ways) -> dict[Cell, dict[int, int]]:
    """For each cell, the literals that say that its region has one, two or three cells."""
    alone, ends, passed = {}, {}, {}
    for cell, others in ways.items():
        weighted = [(way, 1) for way in others.values()]
        one, two, three = (program.at_least(n, weighted) for n in (1, 2, 3))
        alone[cell] = -one
        ends[cell] = program.all_of((one, -two))
        passed[cell] = program.all_of((two, -three))
    tips = {
        cell: [program.any_of((-way, ends[other])) for other, way in others.items()]
        for cell, others in ways.items()
    }
    middle = {cell: program.all_of((passed[cell], *tips[cell])) for cell in ways}
    return {
        cell: {
            1: alone[cell],
            2: program.all_of((ends[cell], *tips[cell])),
            3: program.any_of(
                [middle[cell], *(program.all_of((way, middle[o])) for o, way in others.items())]
            ),
        }
        for cell, others in ways.items()
    }


class SizedRegions(Rule):
    """Clues give their regions' sizes, and every border parts two regions of unequal size."""

    name = "sizes"
    message = "a region's size does not match its clue"

    def __init__(self, walls: Layer, grid: Grid, sizes: Mapping[Cell, Any]) -> None:
        self.walls = walls
        self.grid = grid
        self.sizes = sizes

    def _clashes(self, answer: Answer) -> Iterator[tuple[list[Cell], list[Cell], Cell, Cell]]:
        """Regions of equal size, or one region, on both sides of a border."""
        walls = answer[self.walls.name]
        home = {cell: region for region in regions(self.grid, walls) for cell in region}
        for border in walls:
            a, b = self.grid.inner_borders[border]
            if len(home[a]) == len(home[b]):
                yield home[a], home[b], a, b

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for region in regions(self.grid, answer[self.walls.name]):
            if any(self.sizes.get(cell, len(region)) != len(region) for cell in region):
                yield self.fault(region)
        for first, second, a, b in self._clashes(answer):
            cause = "a border lies inside a region" if first is second else "equal regions touch"
            yield Fault(self.name, cause, (border_between(a, b),), at_points=True)

    def encode(self, program: Program) -> None:
        drawn, parted = program.marks(self.walls), self.grid.inner_borders
        ways: Ways = {cell: {} for cell in self.grid.cells}
        meeting: dict[Cell, list[int]] = defaultdict(list)
        for border, (a, b) in parted.items():
            ways[a][b] = ways[b][a] = -drawn[border]
            for point in border:
                meeting[point].append(drawn[border])
        for walls in meeting.values():
            for wall in walls if len(walls) == 4 else ():  # No border has a loose end.
                program.never([wall, *(-other for other in walls if other != wall)])
        sized = _small_sizes(program, ways)
        for cell, size in self.sizes.items():
            if size <= _SMALL:
                program.either([sized[cell][size]])
        for size in sorted({size for size in self.sizes.values() if size > _SMALL}):
            for cell, atoms in self._grown(program, ways, size).items():
                sized[cell][size] = program.any_of(atoms)
        for literals in sized.values():
            program.count(literals.values(), 0, 1)
        for a, others in ways.items():
            for b, way in others.items():
                for size, here in sized[a].items():
                    there = sized[b].get(size, FALSE)
                    program.never((here, way, -there))
                    if a < b:
                        program.never((here, -way, there))

    def _grown(self, program: Program, ways: Ways, size: int) -> dict[Cell, list[int]]:
        """For each cell, the literals that say that it is in the region of a clue of this size."""
        others = {cell for cell, other in self.sizes.items() if other != size}
        found = defaultdict(list)
        for clues in areas(self.sizes.keys() - others, ways):
            cells = list(distances(clues[0], ways, size - 1, others))
            region = dict(zip(cells, [TRUE, *program.atoms(len(cells) - 1)], strict=True))
            for cell, here in region.items():
                found[cell].append(here)
                for other, way in ways[cell].items():
                    if other not in region:
                        program.never((here, way))
                    elif other != clues[0]:
                        program.derive(region[other], (here, way))
            program.either([program.all_of(region.get(clue, FALSE) for clue in clues)])
            program.count(region.values(), size, size)
        return found

    def cuts(self, answer: Answer) -> Iterator[Cut]:
        walls = answer[self.walls.name]
        for first, second, _, _ in self._clashes(answer):
            borders = {
                border_between(a, b) for a in first + second for b in self.grid.neighbours[a]
            }
            yield [(f"{self.walls.name}({border})", border in walls) for border in sorted(borders)]
