"""Fillomino's division of a grid into regions of stated sizes."""

from collections.abc import Iterator, Mapping
from typing import Any

from judge.boards.areas import distances
from judge.boards.layers import Answer, Layer
from judge.boards.sites import Cell
from judge.geometries.grid import Grid, border_between
from judge.rules.connected import passage, regions
from judge.rules.program import Program
from judge.rules.rule import Cut, Rule
from judge.verdict import Fault

_COUNTED = 4
"""The largest region with no clue that the program counts. Larger ones are left to cuts."""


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
            yield Fault(self.name, cause, (a, b))

    def encode(self, program: Program) -> None:
        neighbours, open_ = self.grid.neighbours, passage(program, self.walls, self.grid)
        beside = program.facts("beside", ((a, b) for a, n in neighbours.items() for b in n))
        reach, size, clued = program.fresh("reach"), program.fresh("size"), program.fresh("clued")
        rows: list[tuple[Cell, Cell]] = []
        for clue, count in self.sizes.items():
            others = {cell for cell, other in self.sizes.items() if other != count}
            rows += ((clue, cell) for cell in distances(clue, neighbours, count - 1, others))
        near, given = program.facts("near", rows), program.facts("given", self.sizes.items())
        empty = [cell for cell in self.grid.cells if cell not in self.sizes]
        close = program.facts(
            "close", ((a, b) for a in empty for b in distances(a, neighbours, _COUNTED, self.sizes))
        )
        hidden, large = program.fresh("hidden"), program.fresh("large")
        program.add(
            f"{reach}(S,S) :- {given}(S,_).",
            f"{reach}(S,B) :- {reach}(S,A), {open_}(A,B), {near}(S,B).",
            f":- {reach}(S,A), {open_}(A,B), not {reach}(S,B).",
            f":- {given}(S,N), not N {{ {reach}(S,C) }} N.",
            f"{size}(C,N) :- {reach}(S,C), {given}(S,N).",
            f"{clued}(C) :- {reach}(_,C).",
            f"{hidden}(S,S) :- {close}(S,S), not {clued}(S).",
            f"{hidden}(S,B) :- {hidden}(S,A), {open_}(A,B), {close}(S,B).",
            f"{large}(S,N) :- {close}(S,S), N = 1..{_COUNTED + 1}, N {{ {hidden}(S,C) }}.",
            f"{size}(S,N) :- {large}(S,N), not {large}(S,N+1), N <= {_COUNTED}.",
            f":- {size}(C,N), {size}(C,M), N < M.",
            f":- {size}(A,N), {size}(B,N), {beside}(A,B), A < B, not {open_}(A,B).",
            f":- {size}(A,N), {open_}(A,B), not {size}(B,N).",
            f":- {hidden}(S,B), {beside}(S,B), not {open_}(S,B).",
        )

    def cuts(self, answer: Answer) -> Iterator[Cut]:
        walls = answer[self.walls.name]
        for first, second, _, _ in self._clashes(answer):
            borders = {
                border_between(a, b) for a in first + second for b in self.grid.neighbours[a]
            }
            yield [(f"{self.walls.name}({border})", border in walls) for border in sorted(borders)]
