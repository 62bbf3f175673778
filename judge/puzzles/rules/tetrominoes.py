"""LITS's rule: a tetromino in each region, and no two alike side by side."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.polyominoes import TETROMINOES, normalised, orientations
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.regions import Partition
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class Tetrominoes(Rule):
    """The marked cells of each region are one of the `kinds` or, if `optional`, there are none."""

    name = "tetrominoes"
    message = "a region does not hold exactly one allowed tetromino"

    def __init__(
        self,
        where: Where,
        grid: Grid,
        regions: Partition,
        kinds: str = "LITS",
        *,
        optional: bool = False,
    ) -> None:
        self.where = where
        self.grid = grid
        self.regions = regions
        self.optional = optional
        self.kinds = {shape: kind for kind in kinds for shape in orientations(TETROMINOES[kind])}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        pieces: dict[Cell, tuple[str, list[Cell]]] = {}
        for region in self.regions:
            cells = [cell for cell in region if cell in marked]
            if cells and (kind := self.kinds.get(normalised(cells))):
                pieces |= dict.fromkeys(cells, (kind, cells))
            elif cells or not self.optional:
                yield self.fault(region)
        for a, (kind, cells) in pieces.items():
            for b in self.grid.neighbours[a]:
                if a < b and b in pieces and b not in cells and pieces[b][0] == kind:
                    yield Fault(self.name, f"two {kind} tetrominoes share a side", (a, b))

    def places(self, region: Sequence[Cell]) -> Iterator[tuple[str, list[Cell]]]:
        """Each way in which a tetromino fits, with its kind."""
        stride = self.grid.width + 3  # Spare bits keep a shape from wrapping into the next row.
        top = region[0][0]
        room = sum(1 << ((r - top) * stride + c) for r, c in region)
        for shape, kind in self.kinds.items():
            corners = reduce(and_, (room >> (r * stride + c) for r, c in shape))
            while corners:
                corners ^= 1 << (bit := corners.bit_length() - 1)
                down, right = divmod(bit, stride)
                yield kind, [(top + down + r, right + c) for r, c in shape]

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        home = {cell: number for number, region in enumerate(self.regions) for cell in region}
        shaped: dict[Cell, dict[str, int]] = {}
        for region in self.regions:
            places = list(self.places(region))
            chosen = program.choices(len(places))
            program.count(chosen, int(not self.optional), 1)
            covering: dict[Cell, dict[str, list[int]]] = {cell: {} for cell in region}
            for atom, (kind, cells) in zip(chosen, places, strict=True):
                for cell in cells:
                    covering[cell].setdefault(kind, []).append(atom)
            for cell, kinds in covering.items():
                shaped[cell] = {kind: program.any_of(atoms) for kind, atoms in kinds.items()}
                program.count([-marked[cell], *shaped[cell].values()], 1, 1)
            if not self.optional:
                program.count([marked[cell] for cell in region], 4, 4)
        for a, b in self.grid.links:
            if a in home and b in home and home[a] != home[b]:
                for kind, literal in shaped[a].items():
                    if kind in shaped[b]:
                        program.never((literal, shaped[b][kind]))
