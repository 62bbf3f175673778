from collections.abc import Iterator, Set

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.polyominoes import PENTOMINOES, orientations
from judge.puzzles.boards.sites import Cell
from judge.puzzles.genres.tapa.tapa import Tapa
from judge.puzzles.geometries.grid import Grid, step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class MadeOfTees(Rule):
    name = "tees"
    message = "the wall cannot be cut into Ts here"

    def __init__(self, wall: Marked, grid: Grid) -> None:
        self.wall = wall
        self.grid = grid
        self.tees = [
            frozenset(step(block[0], cell) for cell in shape)
            for block in grid.blocks(3, 3)
            for shape in orientations(PENTOMINOES["T"])
        ]
        self.over: dict[Cell, list[frozenset[Cell]]] = {cell: [] for cell in grid.cells}
        for tee in self.tees:
            for cell in tee:
                self.over[cell].append(tee)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        if stuck := self._uncut(self.wall.sites(answer)):
            yield self.fault(stuck)

    def _uncut(self, cells: Set[Cell]) -> list[Cell]:
        """Where cutting these cells into Ts fails, if it does. Forced cuts come first."""
        left, before = set(cells), 0
        while len(left) != before:
            before = len(left)
            for cell in filter(left.__contains__, sorted(left)):
                if not (ways := self._ways(cell, left)):
                    return [cell]
                if len(ways) == 1:
                    left -= ways[0]
        for part in map(set, areas(left, self.grid.neighbours)):
            ways = min((self._ways(cell, part) for cell in sorted(part)), key=len)
            if len(part) % 5 or all(self._uncut(part - tee) for tee in ways):
                return sorted(part)
        return []

    def _ways(self, cell: Cell, left: Set[Cell]) -> list[frozenset[Cell]]:
        return [tee for tee in self.over[cell] if tee <= left]

    def encode(self, program: Program) -> None:
        wall = self.wall.literals(program)
        used = dict(zip(self.tees, program.choices(len(self.tees)), strict=True))
        for cell, tees in self.over.items():
            program.count([-wall[cell], *(used[tee] for tee in tees)], 1, 1)


class TForTapa(Tapa):
    id = "t-for-tapa"
    name = "T for Tapa"
    text = f"""{Tapa.text}
        It must be possible to cut the whole wall into Ts of five cells, turned any way: a bar of
        three, with a stem of two more from its middle. The cuts need not be drawn.
    """

    def wall_rules(self, wall: Marked) -> Iterator[Rule]:
        yield from super().wall_rules(wall)
        yield MadeOfTees(wall, self.grid)
