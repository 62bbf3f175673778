"""Tapa's clues, which describe the ring of cells around them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import TypeAlias

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.signs import UNKNOWN
from judge.puzzles.geometries.grid import RING, Grid, step
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where

Runs: TypeAlias = tuple[int, ...]
Fits: TypeAlias = Callable[[Runs, Runs], bool]


@cache
def ring_runs(ring: tuple[bool, ...]) -> Runs:
    """The lengths of the shaded runs round a ring, least first."""
    start = ring.index(False) if False in ring else 0
    text = "".join(" #"[shaded] for shaded in ring[start:] + ring[:start])
    return tuple(sorted(map(len, text.split())))


def describes(clue: Runs, runs: Runs) -> bool:
    """A question mark stands for a run of any length, but never for none."""
    if clue == (0,):
        return not runs
    return len(clue) == len(runs) and Counter(n for n in clue if n != UNKNOWN) <= Counter(runs)


@cache
def _patterns(clue: Runs, inside: tuple[bool, ...], fits: Fits) -> Sequence[tuple[bool, ...]]:
    rings = product(*((False, True) if there else (False,) for there in inside))
    return [ring for ring in rings if fits(clue, ring_runs(ring))]


class Rings(Rule):
    name = "rings"
    message = "the shaded cells around a clue do not match it"

    def __init__(
        self, shaded: Where, grid: Grid, clues: Mapping[Cell, Runs], fits: Fits = describes
    ) -> None:
        self.shaded = shaded
        self.grid = grid
        self.clues = clues
        self.fits = fits

    def faults(self, answer: Answer) -> Iterator[Fault]:
        shaded = self.shaded.sites(answer)
        for cell, clue in self.clues.items():
            if not self.fits(clue, ring_runs(tuple(step(cell, by) in shaded for by in RING))):
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        shaded = self.shaded.literals(program)
        for cell, clue in self.clues.items():
            ring = [step(cell, by) for by in RING]
            inside = tuple(other in self.grid for other in ring)
            patterns = _patterns(clue, inside, self.fits)
            chosen = program.choices(len(patterns))
            program.count(chosen, 1, 1)
            # A cell takes a state only while some pattern that is left gives it that state.
            for place, other in enumerate(ring):
                for state in (True, False) if inside[place] else ():
                    left = [c for c, p in zip(chosen, patterns, strict=True) if p[place] == state]
                    program.either([-shaded[other] if state else shaded[other], *left])
