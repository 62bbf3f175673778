"""Rules that say the same at every place of a square grid, and so need only a few statements."""

from collections.abc import Iterable, Iterator, Sequence

from judge.boards.layers import Answer
from judge.geometries.grid import Step
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Where
from judge.verdict import Fault

BLOCK = ((0, 0), (0, 1), (1, 0), (1, 1))
STRAIGHT = ((0, 1), (1, 0))
SLANTED = ((1, 1), (1, -1))


def runs(length: int, steps: Iterable[Step] = STRAIGHT) -> list[list[Step]]:
    """A row of cells in each of these directions."""
    return [[(r * i, c * i) for i in range(length)] for r, c in steps]


def moved(by: Step) -> str:
    """The term for the cell that is this far from (R,C)."""
    return f"({f'R{by[0]:+}' if by[0] else 'R'},{f'C{by[1]:+}' if by[1] else 'C'})"


class Nowhere(Rule):
    """No pattern is marked throughout, wherever it is put. Each pattern starts with (0, 0)."""

    name = "pattern"
    message = "these may not all be marked alike"

    def __init__(self, where: Where, patterns: Iterable[Sequence[Step]]) -> None:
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
        marked = self.where.predicate(program)
        for pattern in self.patterns:
            program.forbid(f"{marked}({moved(by)})" for by in pattern)


class Apart(Nowhere):
    """No two marked cells share a side or, with `corners`, a corner."""

    name = "apart"
    message = "these may not touch"

    def __init__(self, where: Where, *, corners: bool = True) -> None:
        super().__init__(where, runs(2, STRAIGHT + SLANTED if corners else STRAIGHT))
