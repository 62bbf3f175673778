"""Rules that say the same at every place of a square grid."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from judge.puzzles.boards.layers import Answer
from judge.puzzles.geometries.grid import Step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

BLOCK = ((0, 0), (0, 1), (1, 0), (1, 1))
STRAIGHT = ((0, 1), (1, 0))
SLANTED = ((1, 1), (1, -1))


def runs(length: int, steps: Iterable[Step] = STRAIGHT) -> list[list[Step]]:
    """A row of cells in each of these directions."""
    return [[(r * i, c * i) for i in range(length)] for r, c in steps]


class Nowhere(Rule):
    """No pattern is marked throughout, wherever it is put. Each pattern starts with (0, 0)."""

    name = "pattern"
    message = "these may not all be marked alike"

    def __init__(self, where: Marked, patterns: Iterable[Sequence[Step]]) -> None:
        self.where = where
        self.patterns = list(patterns)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for pattern in self.patterns:
            starts = list(marked)
            for i, j in pattern[1:]:
                starts = [(r, c) for r, c in starts if (r + i, c + j) in marked]
            for r, c in sorted(starts):
                yield self.fault((r + i, c + j) for i, j in pattern)

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        cells: tuple[Any, ...] = self.where.layer.sites
        possible = {cell: literal for cell in cells if (literal := marked[cell]) != FALSE}
        for pattern in self.patterns:
            shifted = ([possible.get((r + i, c + j)) for r, c in possible] for i, j in pattern[1:])
            for literals in zip(possible.values(), *shifted, strict=True):
                if None not in literals:
                    program.never(literals)


class Apart(Nowhere):
    """No two marked cells share a side or, with `corners`, a corner."""

    name = "apart"
    message = "these may not touch"

    def __init__(self, where: Marked, *, corners: bool = True) -> None:
        super().__init__(where, runs(2, STRAIGHT + SLANTED if corners else STRAIGHT))
