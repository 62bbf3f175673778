"""Rules about straight lines that run out from a clue."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import TypeAlias

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Site, Value, edge, site_name
from judge.puzzles.geometries.grid import STEPS, Grid, Step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule

Arm: TypeAlias = Sequence[tuple[Site, Value]]
"""The marks that would make a line, from the clue outwards."""


def drawn_part(arm: Arm, layer: Layer, answer: Answer) -> Arm:
    marks = answer[layer.name]
    return list(takewhile(lambda mark: marks.get(mark[0]) == mark[1], arm))


def reaches(program: Program, layer: Layer, arm: Arm) -> list[int]:
    """For each mark of an arm, a literal that holds if the line gets that far."""
    both = program.shared("both", program.all_of)
    marks = (program.marks(layer, value)[site] for site, value in arm)
    return list(accumulate(marks, lambda nearer, mark: both[nearer, mark]))


class ArmLengths(Rule):
    """The lengths of the lines that run out from a clue add up to its number."""

    name = "lengths"
    message = "the lengths of the lines from this clue do not add up to it"

    def __init__(self, layer: Layer, clues: Iterable[tuple[Cell, Sequence[Arm], int]]) -> None:
        self.layer = layer
        self.clues = list(clues)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for cell, arms, total in self.clues:
            if sum(len(drawn_part(arm, self.layer, answer)) for arm in arms) != total:
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        for _, arms, total in self.clues:
            reached = [n for arm in arms for n in reaches(program, self.layer, arm[: total + 1])]
            program.count(reached, total, total)


def open_ray(grid: Grid, cell: Cell, by: Step, blocks: Container[Cell]) -> list[Cell]:
    """The cells from beside this one up to a block or the frame."""
    return list(takewhile(lambda other: other not in blocks, grid.ray(cell, by)))


def overreaching(grid: Grid, clues: Mapping[Cell, int]) -> Iterator[tuple[Cell, str]]:
    """Each clue that asks for more cells than it can see, and what to say of it."""
    for cell, number in clues.items():
        if number > (room := sum(len(open_ray(grid, cell, by, clues)) for by in STEPS)):
            yield cell, f"{site_name(cell)}: {number} is more than the {room} cells in its reach"


def line_arm(grid: Grid, cell: Cell, by: Step, most: int | None = None) -> Arm:
    """The links straight out from a cell to the frame, or the first `most` of them."""
    return [(edge(a, b), 1) for a, b in pairwise([cell, *grid.ray(cell, by)[:most]])]
