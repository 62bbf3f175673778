"""Loops along grid lines, and the cells that they shut in."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import Grid, cells_beside, sides_of
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.ground import FALSE, Literals
from judge.puzzles.rules.loops import OneLine, Unbranched
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where, drawn_at

_BEYOND = (-1, -1)


class Inside(Where):
    """The cells from which every way off the grid crosses a border. The frame is no border."""

    def __init__(self, layer: Layer, grid: Grid) -> None:
        self.layer = layer
        self.grid = grid
        self.parted = {
            border: (a if a in grid else _BEYOND, b if b in grid else _BEYOND)
            for border in grid.borders
            for a, b in [cells_beside(border)]
        }

    def sites(self, answer: Answer) -> Set[Any]:
        drawn, cells = answer[self.layer.name], [_BEYOND, *self.grid.cells]
        ways = (link for border, link in self.parted.items() if border not in drawn)
        return set(cells).difference(areas(cells, joined_by(ways, cells))[0])

    def predicate(self, program: Program) -> str:
        inside = self.literals(program)
        return program.named("inside", {cell: inside[cell] for cell in self.grid.cells})

    def literals(self, program: Program) -> Literals:
        inside = program.shared(("inside", self.layer.name), lambda _: FALSE)
        if not inside:
            drawn, cells = program.marks(self.layer), self.grid.cells
            inside.update(zip(cells, (-atom for atom in program.atoms(len(cells))), strict=True))
            for border, link in self.parted.items():
                for cell, other in (link, link[::-1]):
                    if cell != _BEYOND:
                        program.derive(-inside[cell], (-inside[other], -drawn[border]))
        return inside


class Outdoors(Inside):
    """The other cells."""

    def sites(self, answer: Answer) -> Set[Any]:
        return set(self.grid.cells) - super().sites(answer)

    def literals(self, program: Program) -> Literals:
        inside = super().literals(program)
        return Literals((cell, -inside[cell]) for cell in self.grid.cells)


class _OneFence(OneLine):
    """Also tells the solver that a true loop has the inside on just one side, which saves time."""

    def __init__(self, inside: Inside) -> None:
        super().__init__(inside.layer)
        self.inside = inside

    def encode(self, program: Program) -> None:
        super().encode(program)
        sound = []
        for meeting in drawn_at(program, self.layer).values():
            weighted = [(literal, 1) for literal in meeting.values()]
            one, two, three = (program.at_least(n, weighted) for n in (1, 2, 3))
            sound += [-three, program.any_of((-one, two))]
        unbranched = program.all_of(sound)
        drawn, inside = program.marks(self.layer), self.inside.literals(program)
        for border, (a, b) in self.inside.parted.items():
            program.never((unbranched, drawn[border], inside[a], inside[b]))
            program.never((unbranched, drawn[border], -inside[a], -inside[b]))


def single_fence(inside: Inside) -> Iterator[Rule]:
    """`single_loop`, for a genre whose clues speak of the inside."""
    yield Unbranched(inside.layer)
    yield _OneFence(inside)


def side_counts(loop: Where, clues: Mapping[Cell, int]) -> Rule:
    """Slitherlink's clues. Below 0 is any number."""
    counts = [(sides_of(cell), n) for cell, n in clues.items() if n >= 0]
    return Counts(loop, counts).called("sides", "a clue has the wrong number of sides")


def just_sides(program: Program, loop: Literals, cell: Cell, count: int) -> int:
    """A literal that holds when the loop runs along just so many of the cell's sides."""
    weighted = [(loop[side], 1) for side in sides_of(cell)]
    return program.all_of(
        (program.at_least(count, weighted), -program.at_least(count + 1, weighted))
    )
